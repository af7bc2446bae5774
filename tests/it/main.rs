//! Tests of the real binary, in one crate so that they link once.

mod support;

mod detection;
mod files;
mod interface;
mod layers;
mod manifests;
