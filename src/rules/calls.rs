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
    /// Is the path of the running script.
    ThisFile,
    /// Is the folder of the running script.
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
    /// Opens the file that the subject names, in the mode of the next argument.
    Open,
    /// Returns what is in the file that the subject names.
    Read,
    /// Writes the next argument to the file that the subject names.
    Write,
    /// Copies the subject to the next argument.
    Copy,
    /// Makes the next argument a link to the subject.
    Link,
    /// Deletes the subject.
    Delete,
    /// Deletes the subject and all below it.
    DeleteTree,
    /// Returns the paths below the subject that match the next argument.
    List,
    /// Packs the folder in argument `into` as the archive that the subject names.
    Pack,
    /// Unpacks the subject, or the archive that its object has open.
    Unpack,
    /// Makes the subject the working folder.
    ChangeFolder,
    /// Returns the path of a new file; with `text`, the open file.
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
    /// Runs what is at the subject, an address.
    FetchAndRun,
    /// Runs the subject, which is base64, as a command line.
    DecodeAndRun,
    /// Names an address without contacting it.
    Mention,
    /// Loads the subject with a format that can run code.
    Deserialize,
    /// Runs the subject as SQL.
    Sql,
    /// Returns the module that the subject names.
    Import,
    /// Returns the subject's member that the next argument names.
    Attribute,
    /// Undoes `codec` on the subject.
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
    /// Returns a digest of its arguments.
    Digest,
    /// Returns its arguments, encrypted.
    Encrypt,
    /// Stores its arguments, and the files that they name, in its receiver.
    Absorb,
    /// Writes the subject to the stream in argument `into`.
    Pour,
    /// Prints its arguments.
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
    /// The subject's name, where it is passed by name.
    pub keyword: Option<String>,
    /// The position of a second argument, for the effects that speak of one.
    pub into: Option<usize>,
    /// What `holds` and `source` give.
    pub data: Option<DataKind>,
    /// What `decode` undoes.
    pub codec: Option<Codec>,
    /// A name, a value or an address, for the effects that speak of one.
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
