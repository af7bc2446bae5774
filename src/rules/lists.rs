//! Short lists of words that give code its meaning.

use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::{Rules, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum List {
    /// Endings of files that open in a viewer when they are started.
    DocumentEndings,
    /// Scripts that build a source tree.
    BuildScripts,
    /// What Node adds to an imported path, in the order that it is tried.
    ModuleEndings,
    /// The first words of SQL statements.
    SqlVerbs,
    /// What stands before a value in SQL.
    SqlValueMarks,
    /// Options that hold the address of a request.
    AddressFields,
    /// Members that hold all of their owner's data.
    ContentFields,
    /// Members that hold none of their owner's data.
    StatusFields,
    /// Patterns that pick every secret out of the environment.
    SecretPatterns,
    /// Variables, in lower case, that send plain HTTP through a proxy.
    ProxyVariables,
    /// Switches with which a proxy can read and change a TLS request.
    InsecureSwitches,
    /// Switches that remove all below a folder.
    RecursiveSwitches,
    /// Switches with which a search finds only some files.
    NarrowingSwitches,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListRow {
    list: List,
    words: Vec<String>,
}

pub struct Lists(FxHashMap<List, Vec<String>>);

impl Table for Lists {
    type Row = ListRow;

    fn build(rows: Vec<ListRow>, _rules: &Rules) -> Result<Self, String> {
        let mut lists: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for row in rows {
            lists.entry(row.list).or_default().extend(row.words);
        }
        Ok(Self(lists))
    }
}

impl Lists {
    pub fn words(&self, list: List) -> &[String] {
        self.0.get(&list).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, list: List, word: &str) -> bool {
        self.words(list).iter().any(|listed| listed == word)
    }
}
