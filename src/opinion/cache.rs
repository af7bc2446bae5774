//! Answers on disk. A cache that cannot be read or written only costs a request.

use std::io::{self, Write};
use std::path::Path;

use super::{Model, Request};
use crate::model::digest_of_parts;

pub fn key(model: &dyn Model, request: &Request) -> String {
    digest_of_parts([
        &model.cache_key(),
        request.instructions,
        request.schema,
        &request.brief,
    ])
}

pub fn read(folder: &Path, key: &str) -> Option<String> {
    std::fs::read_to_string(folder.join(format!("{key}.json"))).ok()
}

/// Only the user can read the file, since an answer quotes the skill.
pub fn write(folder: &Path, key: &str, answer: &str) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(answer.as_bytes())?;
    draft.persist(folder.join(format!("{key}.json")))?;
    Ok(())
}
