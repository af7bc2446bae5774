//! The types that the stages share. Stages talk through these and never call each other.

mod budget;
mod data;
mod document;
mod entry;
mod escapes;
mod facts;
pub mod form;
mod fragment;
mod outcome;
mod program;
mod prose;

pub use budget::*;
pub use data::*;
pub use document::*;
pub use entry::*;
pub use escapes::*;
pub use facts::*;
pub use fragment::*;
pub use outcome::*;
pub use program::*;
pub use prose::*;
