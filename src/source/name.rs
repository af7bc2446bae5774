//! The `name` that a SKILL.md declares, read just well enough to choose among skills.

use serde::Deserialize;

fn frontmatter(manifest: &[u8]) -> Option<String> {
    let text = encoding_rs::UTF_8.decode(manifest).0;
    let lines = text
        .trim_start()
        .strip_prefix("---")?
        .lines()
        .take_while(|line| line.trim_end() != "---");
    Some(lines.flat_map(|line| [line, "\n"]).collect())
}

fn parsed(front: &str) -> Option<String> {
    const LONGEST: usize = 64 << 10;
    #[derive(Deserialize)]
    struct Named {
        name: String,
    }
    (front.len() <= LONGEST)
        .then(|| serde_saphyr::from_str::<Named>(front).ok())?
        .map(|named| named.name)
}

pub(super) fn declared(manifest: &[u8]) -> Option<String> {
    let front = frontmatter(manifest)?;
    // Hosts take the name from frontmatter that is not quite YAML, too.
    parsed(&front).or_else(|| {
        let name = front
            .lines()
            .find_map(|line| line.strip_prefix("name:"))?
            .split(" #")
            .next()?;
        Some(name.trim().trim_matches(['"', '\'']).to_owned())
    })
}

/// Whether the frontmatter could spell `wanted`, which is far quicker to ask than what it declares.
pub(super) fn is_mentioned(manifest: &[u8], wanted: &str) -> bool {
    let front = frontmatter(manifest).unwrap_or_default().to_lowercase();
    let first = wanted
        .split_whitespace()
        .next()
        .unwrap_or_default()
        .to_lowercase();
    front.contains(&first) || front.contains('\\')
}

/// Whether an installer could take `wanted` for the name. It ignores case and drops control sequences.
pub(super) fn may_be(manifest: &[u8], wanted: &str) -> bool {
    let (front, wanted) = (
        frontmatter(manifest).unwrap_or_default(),
        wanted.to_lowercase(),
    );
    match parsed(&front) {
        Some(name) => {
            name.trim().to_lowercase() == wanted || name.trim().contains(char::is_control)
        }
        None => front.to_lowercase().contains(&wanted) || front.contains('\\'),
    }
}
