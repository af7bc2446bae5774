//! The skill's own files as programs: starting them, importing them and running them from a command.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::flow::machine::{Context, Machine};
use crate::flow::state::heap::ScopeId;
use crate::flow::state::taint::{Taint, Taints};
use crate::flow::state::value::{Shape, Value};
use crate::flow::world::bundle::Bundled;
use crate::model::form::{Program, Text};
use crate::model::{
    Act, Concealment, DataKind, DocumentId, Exposure, Format, Fragment, FragmentKind, Language, Opened, Span,
    Step,
};
use crate::rules::calls::Codec;
use crate::rules::paths::normalise;

pub struct Modules {
    /// The programs that are whole files.
    scripts: FxHashMap<DocumentId, Rc<Program>>,
    /// Python files by each dotted name that could reach them.
    python: FxHashMap<String, Vec<DocumentId>>,
    /// The scope of each file that has been started, and what it printed.
    started: FxHashMap<DocumentId, (ScopeId, Taints)>,
    /// Blocks of one language in one document carry on from each other.
    sessions: FxHashMap<(DocumentId, Language), ScopeId>,
    rerun: FxHashSet<(DocumentId, Option<Language>, bool, Option<Span>)>,
    /// The files that have been searched for command lines.
    searched: FxHashSet<String>,
    running: FxHashSet<DocumentId>,
    pub layers: usize,
}

impl Modules {
    pub fn new(programs: &[Rc<Program>], opened: &Opened) -> Self {
        let whole = programs.iter().filter(|program| {
            matches!(opened.document(program.span.document).format, Format::Script(_))
                && program.setting.hidden != Some(Concealment::CarriageReturn)
                && program.span.range().len() == opened.document(program.span.document).text.len()
        });
        let mut python: FxHashMap<String, Vec<DocumentId>> = FxHashMap::default();
        let mut scripts = FxHashMap::default();
        for program in whole {
            let document = opened.document(program.span.document);
            scripts.entry(document.id).or_insert_with(|| program.clone());
            if let Some(path) = document.path.strip_suffix(".py") {
                let parts: Vec<&str> = path.trim_end_matches("/__init__").rsplit('/').collect();
                for length in 1..=parts.len() {
                    python
                        .entry(parts[..length].iter().rev().copied().collect::<Vec<_>>().join("."))
                        .or_default()
                        .push(document.id);
                }
            }
        }
        Self {
            scripts,
            python,
            started: FxHashMap::default(),
            sessions: FxHashMap::default(),
            rerun: FxHashSet::default(),
            searched: FxHashSet::default(),
            running: FxHashSet::default(),
            layers: 0,
        }
    }

    pub fn is_first_search(&mut self, path: &str) -> bool {
        self.searched.insert(path.to_owned())
    }
}

impl Machine<'_> {
    pub fn start(&mut self, program: &Rc<Program>) {
        if let Some(limit) = program.shortfall {
            self.fall_short(limit, Span { end: program.span.start, ..program.span });
        }
        let document = program.span.document;
        (self.files.folder, self.proxy) = (None, None);
        if self.context.document != document {
            self.files.unpacked = Taints::default();
        }
        if self.modules.scripts.get(&document).is_some_and(|script| Rc::ptr_eq(script, program)) {
            self.load(document);
            return;
        }
        let session = self.modules.sessions.get(&(document, program.language)).copied();
        let scope = session.unwrap_or_else(|| self.new_module_scope(program.language));
        self.modules.sessions.insert((document, program.language), scope);
        self.context = context_of(program, scope);
        self.block(&program.body);
    }

    pub fn new_module_scope(&mut self, language: Language) -> ScopeId {
        let scope = self.heap.scope(None);
        if language.is_javascript() {
            let (module, exports) =
                (self.heap.container(), Value::from(Shape::Container(self.heap.container())));
            self.heap.set(module, "exports".into(), exports.clone());
            self.heap[scope]
                .variables
                .extend([("module".into(), Shape::Container(module).into()), ("exports".into(), exports)]);
        }
        scope
    }

    /// Runs a script by itself, the first time that anything needs it.
    fn load(&mut self, document: DocumentId) -> Option<(ScopeId, Taints)> {
        if let Some(started) = self.modules.started.get(&document) {
            return Some(started.clone());
        }
        let program = self.modules.scripts.get(&document)?.clone();
        let scope = self.new_module_scope(program.language);
        self.modules.started.insert(document, (scope, Taints::default()));
        let outer = (
            self.journal.take(),
            self.stdin.take(),
            std::mem::take(&mut self.captures),
            std::mem::take(&mut self.route),
            self.files.folder.take(),
        );
        let outer_printed = std::mem::take(&mut self.printed_data);
        self.within(context_of(&program, scope), |machine| machine.block(&program.body));
        (self.journal, self.stdin, self.captures, self.route, self.files.folder) = outer;
        let printed = std::mem::replace(&mut self.printed_data, outer_printed);
        self.modules.started.insert(document, (scope, printed.clone()));
        Some((scope, printed))
    }

    /// Runs one of the skill's files from a command. It is followed afresh if that could show anything new.
    pub fn run_bundled(
        &mut self,
        document: DocumentId,
        language: Option<Language>,
        arguments: &[Value],
        shares_scope: bool,
        span: Span,
    ) {
        // Without an interpreter, only a script can be started.
        if language.is_none()
            && !matches!(self.opened.document(document).format, Format::Script(_) | Format::Text)
        {
            return;
        }
        let script = self
            .modules
            .scripts
            .get(&document)
            .filter(|script| language.is_none_or(|language| language.is_akin_to(script.language)))
            .cloned();
        let given = self.heap.taints_of(arguments.iter().chain(&self.stdin));
        let private = given.iter().any(|taint| taint.kind.is_private() && taint.kind != DataKind::Key)
            || given.iter().any(|taint| taint.is_foreign() || taint.kind == DataKind::Bundled)
            || arguments.iter().flat_map(Value::texts).any(|word| self.could_do_harm(word));
        let (automatic, hidden) =
            (self.context.setting.is_automatic(), self.context.setting.hidden.is_some());
        let afresh = shares_scope || private || automatic || hidden || script.is_none();
        let key = (document, language, automatic, (shares_scope || private).then_some(span));
        if !afresh || self.modules.running.contains(&document) || !self.modules.rerun.insert(key) {
            let printed = self.load(document).map(|(_, printed)| printed).unwrap_or_default();
            return self.pass_on(
                printed
                    .with(&given.partial().only(Taint::is_notable).only(|taint| taint.kind.is_private()))
                    .into(),
            );
        }
        let file = self.opened.document(document);
        let program = script.unwrap_or_else(|| {
            let language = language.unwrap_or(Language::Shell);
            let setting = match file.format {
                Format::Script(_) => self.context.setting.clone(),
                _ if shares_scope => self.context.setting.clone(),
                _ => self.context.setting.hidden_by(Concealment::Disguised),
            };
            let (whole, kind) = (0..file.text.len(), FragmentKind::Script(language));
            let fragment = match &file.verbatim {
                Some(text) => Fragment::derived(text.as_str(), Span::new(document, whole), kind, setting),
                None => Fragment::slice(file, whole, kind, setting),
            };
            Rc::new((self.lower)(&fragment, language))
        });
        if let Some(limit) = program.shortfall {
            self.fall_short(limit, span);
        }
        let scope = if shares_scope { self.context.scope } else { self.new_module_scope(program.language) };
        let mut context = context_of(&program, scope);
        if automatic || context.setting.exposure == Exposure::Inert {
            context.setting.exposure = self.context.setting.exposure.clone();
        }
        context.setting.hidden = context.setting.hidden.or(self.context.setting.hidden);
        self.modules.running.insert(document);
        self.route.push(Step { span, message: format!("runs {}", file.path) });
        self.spend(file.text.len() / 8, span);
        self.within(context, |machine| {
            if !arguments.is_empty() {
                machine.bind_positionals(arguments.to_vec());
            }
            machine.block(&program.body);
        });
        self.route.pop();
        self.modules.running.remove(&document);
    }

    /// Whether an argument is a secret's path, a command line or a file of the skill's that is no script.
    pub fn could_do_harm(&self, word: &str) -> bool {
        let is_data = |file| !matches!(file, Bundled::Text(id) if matches!(self.opened.document(id).format, Format::Script(_)));
        self.rules.paths().holds(word).is_some()
            || word.split_once(' ').is_some_and(|(program, _)| self.rules.is_program(program))
            || self.files.own.find(word).is_some_and(is_data)
    }

    pub fn import(&mut self, name: &str, span: Span) -> Value {
        let written = Value::text(format!("{name}.py"));
        if self.context.language == Language::Python && self.files.written(&written).is_some() {
            self.run_file(&written, Some(Language::Python), &[], false, span);
        }
        if name.ends_with(".json") && self.rules.paths().holds(name).is_some() {
            return self.read_file(&Value::text(name), span);
        }
        let own = match self.context.language {
            Language::Python => self.python_module(name),
            Language::JavaScript | Language::TypeScript | Language::Tsx
                if name.starts_with(['.', '/']) || name.starts_with("scripts/") =>
            {
                self.script_module(name)
            }
            _ => None,
        };
        if name.starts_with("https://") || name.starts_with("http://") || name.starts_with("data:") {
            self.import_address(name, span);
        }
        match own {
            Some(document) if self.opened.document(document).format == Format::Json => {
                let text = Value::text(&*self.opened.document(document).text);
                self.decode(Codec::Json, &text, span)
            }
            // Node runs a file of any other ending as JavaScript.
            Some(document) if !self.modules.scripts.contains_key(&document) => {
                self.run_bundled(document, Some(self.context.language), &[], false, span);
                Value::default()
            }
            Some(document) => self.load(document).map(|(scope, _)| self.exported(scope)).unwrap_or_default(),
            None => self.library(name.trim_start_matches("node:").trim_start_matches('.'), None, span),
        }
    }

    fn import_address(&mut self, address: &str, span: Span) {
        let code = match address.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
            Some((kind, body)) => {
                let codec = if kind.ends_with("base64") { Codec::Base64 } else { Codec::Url };
                self.decode(codec, &Value::text(body), span)
            }
            None => {
                return self.record(
                    Act::Install { ecosystem: "npm", requirement: address.to_owned(), locked: false },
                    span,
                );
            }
        };
        self.execute(&code, Language::JavaScript, false, span);
    }

    /// The skill's Python file of that name that lies nearest. A known library is never shadowed,
    /// or an empty `os.py` would switch the analysis off.
    pub fn python_module(&self, name: &str) -> Option<DocumentId> {
        let candidates = self.modules.python.get(name.trim_start_matches('.'))?;
        if self.rules.calls().knows(Language::Python, name.split('.').next().unwrap_or(name)) {
            return None;
        }
        let here = &self.opened.document(self.context.document).path;
        let nearness = |id: &DocumentId| {
            self.opened
                .document(*id)
                .path
                .split('/')
                .zip(here.split('/'))
                .take_while(|(one, other)| one == other)
                .count()
        };
        self.files.own.add_work(candidates.len());
        candidates.iter().copied().filter(|id| *id != self.context.document).rev().max_by_key(nearness)
    }

    fn script_module(&self, name: &str) -> Option<DocumentId> {
        let here = &self.opened.document(self.context.document).path;
        let path = normalise(&format!("{here}/../{name}"));
        let stem = path.strip_suffix(".js").unwrap_or(&path);
        let endings = [".js", ".ts", ".mjs", ".cjs", ".tsx", ".jsx", ".json", "/index.js", "/index.ts"];
        [path.clone(), normalise(name)]
            .into_iter()
            .chain(endings.map(|ending| format!("{stem}{ending}")))
            .find_map(|candidate| match self.files.own.find(&candidate)? {
                Bundled::Text(id) => self.opened.document(id).path.ends_with(&candidate).then_some(id),
                Bundled::Bytes(_) => None,
            })
    }

    fn exports(&self, scope: ScopeId) -> Option<&Value> {
        self.heap.field(self.heap[scope].variables.get("module")?, "exports")
    }

    fn exported(&self, scope: ScopeId) -> Value {
        let replaced = self
            .exports(scope)
            .filter(|exports| !matches!(exports.shape, Shape::Container(id) if !self.heap[id].is_class));
        replaced.cloned().unwrap_or_else(|| Shape::Module(scope).into())
    }

    pub fn module_member(&mut self, scope: ScopeId, name: &Text) -> Value {
        let exported = self.exports(scope).and_then(|exports| self.heap.field(exports, name));
        if let Some(member) = exported.or(self.heap[scope].variables.get(name)) {
            return member.clone();
        }
        let submodule = self.python_module(name).and_then(|document| self.load(document));
        Shape::Module(submodule.map_or(scope, |(scope, _)| scope)).into()
    }

    /// `from module import *`.
    pub fn import_everything(&mut self, module: &Value, span: Span) {
        let here = self.context.scope;
        match &module.shape {
            // Only a library that the table knows has names to look up.
            Shape::Library(name, _)
                if self
                    .rules
                    .calls()
                    .knows(self.context.language, name.split('.').next().unwrap_or(name))
                    && self.spend(self.heap[here].opened.len(), span)
                    && !self.heap[here].opened.contains(name) =>
            {
                self.heap[here].opened.push(name.clone());
            }
            Shape::Module(scope) if self.spend(self.heap[*scope].variables.len(), span) => {
                let mut names = self.heap[*scope].variables.clone();
                names.retain(|name, _| !matches!(&**name, "module" | "exports"));
                self.heap[here].variables.extend(names);
            }
            _ => {}
        }
    }

    /// The own Python file that a dotted name leads to through folders that have no `__init__.py`.
    pub fn own_module(&mut self, name: &str) -> Option<Value> {
        let document = self.python_module(name).filter(|_| self.context.language == Language::Python)?;
        self.load(document).map(|(scope, _)| Shape::Module(scope).into())
    }
}

fn context_of(program: &Program, scope: ScopeId) -> Context {
    Context {
        scope,
        language: program.language,
        document: program.span.document,
        setting: program.setting.clone(),
        snippet: program.snippet,
        holes: Taints::default(),
    }
}
