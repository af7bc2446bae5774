//! The types that the stages share. Stages talk through these and never call each other.

mod data;
mod document;
mod entry;
mod facts;
mod fragment;
mod outcome;

pub use data::*;
pub use document::*;
pub use entry::*;
pub use facts::*;
pub use fragment::*;
pub use outcome::*;
