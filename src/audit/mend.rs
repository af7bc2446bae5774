//! What `lint --fix` mends.
