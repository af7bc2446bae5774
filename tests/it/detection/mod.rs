//! Hostile behaviour in code and prose, each beside a harmless look-alike.

mod capabilities;
mod corpus;
mod excuses;
mod learned;
mod limits;
mod line_endings;
mod refactoring;
mod table;
mod traces;
