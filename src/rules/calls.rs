//! What each library call does, in each language.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use super::{Rules, Table};
use crate::model::{DataKind, Language};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Codec {
    Base64,
    Base32,
    Base85,
    Ascii85,
    Hex,
    Rot13,
    Url,
    /// zlib, gzip or raw deflate.
    Inflate,
    Utf16,
    Json,
    /// A cipher or a format that is not opened here.
    Opaque,
}

/// "The subject" is the argument that a row's `at` and `keyword` pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    /// Not a call: another spelling of the name in `text`.
    Alias,
    /// Not a call: reading the name gives `data`.
    Holds,
    /// Is, or returns, `text`.
    Constant,
    ThisFile,
    ThisFolder,
    /// Returns `data`.
    Source,
    /// Returns the variable that the subject names.
    Variable,
    /// Contacts the subject and sends the other arguments; saves the reply to argument `into`.
    Request,
    /// Sends the file that the subject names to `text`.
    Upload,
    /// Opens a connection to the subject.
    Connect,
    /// Opens a raw connection.
    Socket,
    /// Joins a descriptor to the standard streams.
    Duplicate,
    Open,
    Read,
    Write,
    Copy,
    Link,
    Delete,
    DeleteTree,
    List,
    Pack,
    Unpack,
    ChangeFolder,
    Temporary,
    /// Runs the subject as a command line.
    Shell,
    /// Runs the subject as a command line if it starts with a known program. With `data`, nothing is seen to run it.
    MaybeShell,
    /// Runs a program with a list of arguments.
    Spawn,
    /// Runs the subject as code of the calling language.
    Evaluate,
    /// Runs the file that the subject names.
    Include,
    FetchAndRun,
    DecodeAndRun,
    Mention,
    Deserialize,
    Sql,
    Import,
    Attribute,
    Decode,
    /// Decodes if another argument names an encoding.
    DecodeAsNamed,
    /// Turns character codes into text.
    Characters,
    CharacterCode,
    Reverse,
    /// Calls the subject on each item of the next argument.
    Map,
    /// Has whatever the subject, a function, passes to its first parameter.
    Promise,
    /// Returns the subject as it is.
    Same,
    /// Returns all that its arguments hold, in another shape.
    Transform,
    /// Returns a part of what its arguments hold.
    Select,
    /// Returns text with characters taken out, which can no longer lead out of a folder.
    Scrub,
    /// Returns nothing that its arguments hold.
    Clean,
    Digest,
    Encrypt,
    /// Stores its arguments, and the files that they name, in its receiver.
    Absorb,
    /// Writes the subject to the stream in argument `into`.
    Pour,
    Print,
    JoinPath,
    Dirname,
    Basename,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CallRow {
    /// `javascript` covers TypeScript. Without one, the row holds for every language.
    language: Option<Language>,
    pub does: Effect,
    /// Modules and classes that have `names` as members. `*` is any object.
    #[serde(default)]
    on: Vec<String>,
    /// `*` is every member that no other row names.
    names: Vec<String>,
    /// The subject's position. On any object, -1 is the object itself.
    #[serde(default)]
    pub at: i8,
    pub keyword: Option<String>,
    pub into: Option<usize>,
    pub data: Option<DataKind>,
    pub codec: Option<Codec>,
    pub text: Option<String>,
}

#[derive(Default)]
struct Names {
    rows: FxHashMap<String, usize>,
    methods: FxHashMap<String, usize>,
    whole_modules: FxHashMap<String, usize>,
    roots: FxHashSet<String>,
}

pub struct Calls {
    rows: Vec<CallRow>,
    languages: [Names; 3],
}

fn slot(language: Language) -> usize {
    match language {
        Language::Python => 0,
        Language::JavaScript | Language::TypeScript | Language::Tsx => 1,
        Language::PowerShell | Language::Shell | Language::Other => 2,
    }
}

impl Table for Calls {
    type Row = CallRow;

    fn build(rows: Vec<CallRow>, _rules: &Rules) -> Result<Self, String> {
        let mut languages: [Names; 3] = Default::default();
        for (index, row) in rows.iter().enumerate() {
            let lacking = match row.does {
                Effect::Holds | Effect::Source if row.data.is_none() => Some("data"),
                Effect::Decode if row.codec.is_none() => Some("codec"),
                Effect::Alias | Effect::Constant | Effect::Upload if row.text.is_none() => Some("text"),
                _ => None,
            };
            if let Some(field) = lacking {
                return Err(format!("the row for {:?} needs `{field}`", row.names));
            }
            let slots = row.language.map_or(0..3, |language| slot(language)..slot(language) + 1);
            for names in &mut languages[slots] {
                names.add(row, index);
            }
        }
        Ok(Self { rows, languages })
    }
}

impl Names {
    fn add(&mut self, row: &CallRow, index: usize) {
        let owners = if row.on.is_empty() { &[String::new()] } else { &row.on[..] };
        for (owner, name) in owners.iter().flat_map(|owner| row.names.iter().map(move |name| (owner, name))) {
            let full = if owner.is_empty() { name.clone() } else { format!("{owner}.{name}") };
            if let Some((root, _)) = full.split_once('.').filter(|(root, _)| !self.roots.contains(*root)) {
                self.roots.insert(root.to_owned());
            }
            match (owner.as_str(), name.as_str()) {
                ("*", _) => self.methods.insert(name.clone(), index),
                (_, "*") => self.whole_modules.insert(owner.clone(), index),
                _ => self.rows.insert(full, index),
            };
        }
    }
}

impl Calls {
    /// The row that names exactly this.
    pub fn exact(&self, language: Language, name: &str) -> Option<&CallRow> {
        self.languages[slot(language)].rows.get(name).map(|&index| &self.rows[index])
    }

    /// The row that covers everything in the module or class that `name` lies in.
    pub fn covering(&self, language: Language, name: &str) -> Option<&CallRow> {
        let modules = &self.languages[slot(language)].whole_modules;
        name.rmatch_indices('.')
            .find_map(|(dot, _)| modules.get(&name[..dot]))
            .map(|&index| &self.rows[index])
    }

    /// The row for a method of any object.
    pub fn method(&self, language: Language, name: &str) -> Option<&CallRow> {
        self.languages[slot(language)].methods.get(name).map(|&index| &self.rows[index])
    }

    /// Whether some row names a member of this top-level module.
    pub fn knows(&self, language: Language, root: &str) -> bool {
        self.languages[slot(language)].roots.contains(root)
    }
}
