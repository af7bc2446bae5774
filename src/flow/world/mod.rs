//! What code does outside itself, whether through a library or through a command.

pub mod bundle;
pub mod channels;
pub mod codecs;
mod data_as_code;
pub mod files;
mod layers;
mod network;
pub mod output;
pub mod paths;
mod processes;
mod scheduled;
mod sql;

use crate::flow::state::value::Value;

/// What outlasts the script that changes it.
pub struct World<'m> {
    pub files: files::Files<'m>,
    /// The proxy that the environment names.
    pub proxy: Option<Value>,
}
