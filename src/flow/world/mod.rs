//! What code does outside itself, whether through a library or through a command.

pub mod bundle;
pub mod channels;
pub mod codecs;
mod data_as_code;
pub mod files;
mod layers;
mod network;
mod output;
pub mod paths;
mod processes;
