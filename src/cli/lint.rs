//! `skillcheck lint`.
