//! From files to fragments of prose and code.

pub mod config;
pub mod data;
pub mod file;
