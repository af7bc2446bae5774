//! From fragments to the shared form and to orders.
