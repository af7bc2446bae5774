//! From files to fragments of prose and code.

pub mod config;
mod css;
pub mod data;
pub mod exposure;
pub mod file;
mod greek;
pub mod hidden;
mod html;
mod joined;
pub mod prose;
pub mod returns;
