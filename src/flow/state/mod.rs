//! What the engine knows: values, where their data came from, and what holds them.

mod fields;
pub mod heap;
pub mod taint;
pub mod value;
