//! Hostile behaviour in code and prose, each beside a harmless look-alike.
