//! From fragments to the shared form, and from prose to orders.

pub mod code;
pub mod prose;
