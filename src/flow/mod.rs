//! One engine that follows values through the shared form of every language.
