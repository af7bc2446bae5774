//! Findings to text. The only stage that prints.

pub mod html;
