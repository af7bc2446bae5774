//! From files to fragments of prose and code.

pub mod config;
pub mod data;
pub mod exposure;
pub mod file;
pub mod hidden;
mod html;
mod joined;
pub mod prose;
pub mod returns;
