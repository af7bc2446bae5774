//! A virtual environment's hundreds of published files, as one line of the report.

use std::collections::BTreeMap;

use crate::model::{Obstacle, ObstacleKind, Unread};

/// The `site-packages` folder of a published file or of its cache, and whether it is the cache.
fn place(obstacle: &Obstacle) -> Option<(&str, bool)> {
    match &obstacle.kind {
        ObstacleKind::Published { folder } => Some((folder, false)),
        ObstacleKind::PublishedCache { folder } => Some((folder, true)),
        _ => None,
    }
}

pub(super) fn is_counted(obstacle: &Obstacle) -> bool {
    place(obstacle).is_some()
}

pub(super) fn by_folder(obstacles: &[Obstacle]) -> impl Iterator<Item = Unread> {
    let mut counts = BTreeMap::<_, usize>::new();
    for place in obstacles.iter().filter_map(place) {
        *counts.entry(place).or_default() += 1;
    }
    counts.into_iter().map(|((folder, is_cache), count)| {
        let what = match is_cache {
            false => "Python's packaging tools, as published",
            true => "Python bytecode: only its names and strings were read",
        };
        let files = if count == 1 { "file" } else { "files" };
        Unread {
            file: folder.to_owned(),
            reason: format!("{count} {files} of {what}"),
        }
    })
}
