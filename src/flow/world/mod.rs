//! What code does outside itself, whether through a library or through a command.

pub mod channels;
pub mod codecs;
pub mod files;
mod layers;
mod network;
mod output;
pub mod paths;
mod processes;
