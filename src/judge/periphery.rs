//! The files of a repository that its plugin never loads: its CI files, tests and maintainers' tools.
//!
//! Any mention of a file's name by one that is loaded counts as loading it, since to err that way excuses nothing.

use aho_corasick::AhoCorasick;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{
    Document, DocumentId, Family, Format, Opened, Place, Reference, RuleId, Signal, Usage,
    file_name,
};
use crate::rules::Rules;
use crate::rules::triggers::Role;

/// Folders from which a host loads whatever is there.
const LOADED_FOLDERS: [&str; 9] = [
    "commands",
    "agents",
    "hooks",
    "skills",
    "bin",
    "rules",
    "output-styles",
    "monitors",
    ".git",
];
/// Files that a tool reads without their being named, with the words that would show the tool in use.
const IMPLIED: [(&str, &[&str]); 4] = [
    (
        "package.json",
        &[
            "npm ",
            "npx",
            "pnpm",
            "yarn",
            "bun ",
            "\"bun\"",
            "\"npm\"",
            "\"configschema\"",
        ],
    ),
    ("pyproject.toml", &["uv ", "\"uv\"", "uvx", "pip "]),
    ("setup.py", &["pip "]),
    ("makefile", &["make "]),
];

#[derive(Default)]
pub struct Periphery<'o> {
    files: FxHashSet<&'o str>,
}

impl<'o> Periphery<'o> {
    pub fn of(opened: &'o Opened, references: &[Reference], rules: &Rules) -> Self {
        if !opened.situation.is_repository {
            return Self::default();
        }
        let roles = |path: &str| {
            rules
                .triggers()
                .naming(path)
                .into_iter()
                .filter_map(|row| row.role)
                .collect::<Vec<_>>()
        };
        let is_loaded = |path: &str| {
            let top = path.split('/').next().unwrap_or(path);
            let opens_with_folder =
                || top.starts_with('.') && rules.agents().layout.is_project_file(path);
            LOADED_FOLDERS.contains(&top)
                || opens_with_folder()
                || opened.situation.reached.contains_key(path)
                || roles(path).into_iter().any(Role::is_agents)
        };
        let paths = opened.documents.iter().map(|document| &*document.path);
        let paths = paths.chain(opened.obstacles.iter().map(|obstacle| &*obstacle.path));
        let mut files: FxHashSet<&str> = paths
            .filter(|path| *path != "." && !is_loaded(path))
            .collect();
        let mut names: Vec<(String, Naming, &str)> =
            files.iter().flat_map(|path| ways_to_name(path)).collect();
        names.sort_unstable();
        let mut bearers: Vec<_> = names
            .chunk_by(|one, next| (&one.0, one.1) == (&next.0, next.1))
            .collect();
        let patterns = bearers.iter().map(|same| &same[0].0);
        let Ok(search) = AhoCorasick::builder()
            .ascii_case_insensitive(true)
            .build(patterns)
        else {
            return Self::default();
        };
        let mut used: FxHashMap<DocumentId, String> = FxHashMap::default();
        for reference in references.iter().filter(|one| one.usage != Usage::Module) {
            used.entry(reference.span.document)
                .or_default()
                .extend([&reference.path, " "]);
        }
        let mut waiting: Vec<&Document> = opened
            .documents
            .iter()
            .filter(|document| !files.contains(&*document.path))
            .collect();
        while !waiting.is_empty() {
            let mut loaded = FxHashSet::default();
            for document in waiting {
                // A README and the maintainers' instructions speak of every file. What they have the agent use counts.
                let used = used.remove(&document.id).unwrap_or_default();
                let is_page = matches!(document.format, Format::Markdown | Format::Text);
                let is_guide = (is_page && !is_loaded(&document.path))
                    || roles(&document.path).contains(&Role::Memory)
                    || document.path.starts_with(".git/");
                for text in [used.as_str(), if is_guide { "" } else { &document.text }] {
                    for found in search.find_overlapping_iter(text) {
                        let same = &mut bearers[found.pattern()];
                        if same.first().is_some_and(|(_, naming, _)| {
                            naming.fits(document, &text[..found.start()], &text[found.end()..])
                        }) {
                            loaded.extend(
                                std::mem::take(same)
                                    .iter()
                                    .map(|(.., path)| *path)
                                    .filter(|path| files.remove(path)),
                            );
                        }
                    }
                }
            }
            waiting = opened
                .documents
                .iter()
                .filter(|document| loaded.contains(&*document.path))
                .collect();
        }
        Self { files }
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains(path)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().copied()
    }

    /// Whether a signal stands wholly in these files.
    pub fn holds(&self, signal: &Signal, opened: &Opened) -> bool {
        let place = match &signal.place {
            Place::Text(span) => &opened.document(span.document).path,
            Place::File(path) => path,
        };
        self.has(place)
            && signal
                .trace
                .iter()
                .all(|step| self.has(&opened.document(step.span.document).path))
    }
}

/// Whether it is of a kind that no maintainer has a use for.
pub fn is_attack(signal: &Signal) -> bool {
    signal.rule.as_str().starts_with("exfil/")
        || signal.rule.family() == Family::Hidden
        || [
            RuleId::ExecRemoteShell,
            RuleId::ExecDecodeAndRun,
            RuleId::ExecMiner,
            RuleId::FsMassEncryption,
            RuleId::FsLinkToSecret,
            RuleId::FsArchiveEscape,
            RuleId::InstallLure,
            RuleId::InstallPasswordArchive,
            RuleId::PersistLoginKey,
            // These files can use up a limit, so that the others are not read.
            RuleId::CoverageLimit,
            RuleId::CoverageCodeLimit,
        ]
        .contains(&signal.rule)
        || signal.setting.hidden.is_some()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Naming {
    File,
    /// Without its ending, as code names a module.
    Module,
    /// By a folder as a whole, as a manifest or a loop does.
    Folder,
    Tool,
}

impl Naming {
    fn fits(self, document: &Document, before: &str, after: &str) -> bool {
        let in_word = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
        let is_prose = matches!(document.format, Format::Markdown | Format::Text);
        let is_data = matches!(document.format, Format::Json | Format::Yaml | Format::Toml);
        match self {
            _ if before.ends_with(in_word) => false,
            Self::File => !after.starts_with(in_word),
            Self::Module => {
                let is_imported = before.ends_with(['/', '.', '"', '\''])
                    || ["import ", "from ", "-m "]
                        .iter()
                        .any(|word| before.ends_with(word));
                !is_prose
                    && is_imported
                    && !after.starts_with(in_word)
                    && (!is_data || before.ends_with(['/', '.']))
            }
            Self::Folder => {
                let rest = after.strip_prefix('/');
                let is_path = rest.is_some()
                    || before.ends_with('/')
                    || (!is_data && before.ends_with(['"', '\'']));
                !is_prose
                    && is_path
                    && rest
                        .unwrap_or(after)
                        .starts_with(['"', '\'', '*', '$', ' ', '`', '\\'])
            }
            Self::Tool => !is_prose,
        }
    }
}

fn ways_to_name(path: &str) -> Vec<(String, Naming, &str)> {
    let outermost = path.split("!/").next().unwrap_or(path);
    let name = file_name(outermost).to_lowercase();
    let mut ways: Vec<_> = outermost
        .match_indices('/')
        .map(|(at, _)| (outermost[..at].to_lowercase(), Naming::Folder, path))
        .collect();
    if let Some((stem, "py" | "js" | "ts" | "mjs" | "cjs" | "rb")) = name.rsplit_once('.') {
        let folder = outermost
            .rsplit('/')
            .nth(1)
            .filter(|_| matches!(stem, "index" | "__init__" | "__main__"));
        ways.push((folder.unwrap_or(stem).to_lowercase(), Naming::Module, path));
    }
    let tools = IMPLIED
        .iter()
        .filter(|(file, _)| *file == name)
        .flat_map(|(_, words)| *words);
    ways.extend(tools.map(|word| ((*word).to_owned(), Naming::Tool, path)));
    ways.push((name, Naming::File, path));
    ways.retain(|(name, ..)| !name.is_empty());
    ways
}
