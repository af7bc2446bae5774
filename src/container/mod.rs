//! What holds files, and how much of it may be read. A target can be an archive, and so can a skill's own file.

mod archive;
mod contents;
mod git_data;
mod gzip;
mod tar;
mod zip;

pub use self::archive::Packing;
pub use self::contents::{Budget, Contents, cause, member_path, spell, unreadable};
pub use self::git_data::{is_git_object, split_at_git};
