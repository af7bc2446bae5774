//! What every language has: expressions, branches, functions, objects, text and modules.

mod collections;
mod control;
mod eval;
pub mod functions;
mod members;
pub mod modules;
mod strings;
pub mod text;
