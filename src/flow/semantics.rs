//! Where the languages differ in what the shared form means.

use crate::model::Language;

/// How an import finds one of the skill's own files.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Imports {
    /// By a dotted name.
    Dotted,
    /// By a path; the file gives its `module.exports`.
    Paths,
    /// It does not: files are included by commands.
    None,
}

pub struct Semantics {
    pub imports: Imports,
    /// Statements are commands: an unset name is a variable of the environment, functions take `$1`, loop
    /// variables are global, a list in text is its words, and `substr` takes a length.
    pub has_commands: bool,
    /// A function is true or false by the status of its last command.
    pub has_exit_status: bool,
    /// `./name` runs a file whatever its ending, where others would open it in a viewer.
    pub runs_any_path: bool,
    /// What is printed stays a list of values, which `$_` and `$input` stand for.
    pub pipes_objects: bool,
    /// Functions are found in any case, and take `-Name value`.
    pub has_named_parameters: bool,
    /// The last rest parameter takes the named arguments: `**options`.
    pub has_keyword_rest: bool,
    /// `join` is a method of the separator and not of the list.
    pub joins_on_separator: bool,
    /// An absolute part of a path discards the parts before it.
    pub root_restarts_path: bool,
    /// What an included file defines is there for the one that includes it.
    pub includes_share_names: bool,
}

const PLAIN: Semantics = Semantics {
    imports: Imports::None,
    has_commands: false,
    has_exit_status: false,
    runs_any_path: false,
    pipes_objects: false,
    has_named_parameters: false,
    has_keyword_rest: false,
    joins_on_separator: false,
    root_restarts_path: false,
    includes_share_names: false,
};

const PYTHON: Semantics = Semantics {
    imports: Imports::Dotted,
    has_keyword_rest: true,
    joins_on_separator: true,
    root_restarts_path: true,
    ..PLAIN
};

const JAVASCRIPT: Semantics = Semantics {
    imports: Imports::Paths,
    ..PLAIN
};

const SHELL: Semantics = Semantics {
    has_commands: true,
    has_exit_status: true,
    runs_any_path: true,
    ..PLAIN
};

const POWERSHELL: Semantics = Semantics {
    has_commands: true,
    pipes_objects: true,
    has_named_parameters: true,
    ..PLAIN
};

const RUBY: Semantics = Semantics {
    includes_share_names: true,
    ..PLAIN
};

impl Semantics {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::Python => &PYTHON,
            Language::JavaScript | Language::TypeScript | Language::Tsx => &JAVASCRIPT,
            Language::Shell => &SHELL,
            Language::PowerShell => &POWERSHELL,
            Language::Ruby => &RUBY,
            Language::Other => &PLAIN,
        }
    }
}
