//! Targets, file types, encodings and limits.
