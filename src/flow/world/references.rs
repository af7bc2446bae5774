//! Notes the files that code runs or imports, so that those beyond the entry's own can be read with it.

use crate::flow::machine::Machine;
use crate::flow::state::value::Value;
use crate::flow::world::bundle::OwnFile;
use crate::model::{Language, Reference, Span, Usage};
use crate::rules::lists::List;
use crate::rules::paths::normalise;

impl Machine<'_> {
    pub(in crate::flow) fn refer(&mut self, usage: Usage, path: &str, span: Span) {
        const LONGEST_PATH: usize = 1024;
        let is_automatic = self.context.setting.is_automatic();
        if path.len() > LONGEST_PATH
            || path.contains(['\n', '<'])
            || path.contains("://")
            || self.frame.is_loose
        {
            return;
        }
        // Code that a page shows imports the project's own modules only as an example.
        if usage == Usage::Module && self.is_sample() {
            return;
        }
        let path = match &self.frame.folder {
            Some(_) if matches!(usage, Usage::Run | Usage::Page | Usage::Recipe) => {
                self.resolve(path)
            }
            _ => normalise(path),
        };
        if self.is_new((usage, &path, span.document)) {
            self.recorder.references.push(Reference {
                usage,
                path,
                span,
                is_automatic,
            });
        }
    }

    fn is_sample(&self) -> bool {
        self.context.snippet && self.modules.layers.is_empty()
    }

    /// Notes each file that a dotted name of Python's leads through.
    pub(in crate::flow) fn refer_to_python(&mut self, name: &str, span: Span) {
        let bare = name.trim_start_matches('.');
        let mut path = "../".repeat((name.len() - bare.len()).saturating_sub(1));
        for part in bare.split('.').filter(|part| !part.is_empty()).take(8) {
            path += part;
            for folder in [String::new()]
                .into_iter()
                .chain(self.world.search_paths.clone())
            {
                for ending in [".py", "/__init__.py"] {
                    self.refer(Usage::Module, &format!("{folder}{path}{ending}"), span);
                }
            }
            path.push('/');
        }
    }

    /// Notes each file that a JavaScript module's path may stand for.
    pub(in crate::flow) fn refer_to_javascript(&mut self, name: &str, span: Span) {
        let stem = name.strip_suffix(".js").unwrap_or(name);
        self.refer(Usage::Module, name, span);
        for ending in self.rules.lists().words(List::ModuleEndings) {
            self.refer(Usage::Module, &format!("{stem}{ending}"), span);
        }
        if name.starts_with("../") && !self.is_sample() {
            let here = &self.opened.document(self.context.document).path;
            self.refer(Usage::SearchPath, &format!("{here}/../{name}"), span);
        }
    }

    pub(in crate::flow) fn add_search_path(&mut self, folder: &Value, span: Span) {
        const MOST_FOLDERS: usize = 8;
        if let Some(folder) = folder.known() {
            self.refer(Usage::SearchPath, folder, span);
            let folder = format!("{folder}/");
            if self.world.search_paths.len() < MOST_FOLDERS
                && !self.world.search_paths.contains(&folder)
            {
                self.world.search_paths.push(folder);
            }
        }
    }

    /// Follows `npm run NAME` or `make NAME` into the project's own file, where nobody asked for it to be run.
    pub(in crate::flow) fn run_recipe(&mut self, program: &str, words: &[Value], span: Span) {
        let file = match program {
            _ if !self.context.setting.is_automatic() => return,
            "npm" | "pnpm" | "yarn" | "bun" => "package.json",
            "make" => "Makefile",
            "just" => "justfile",
            _ => return,
        };
        let mut operands = words
            .iter()
            .filter_map(Value::known)
            .filter(|word| !word.starts_with('-'));
        let name = operands.find(|word| !matches!(*word, "run" | "run-script"));
        self.refer(Usage::Recipe, file, span);
        let Some(OwnFile::Text(id)) = self.world.files.own.find(&self.resolve(file)) else {
            return;
        };
        let text = &self.opened.document(id).text;
        if !self.spend(text.len() / 16, span) {
            return;
        }
        let commands = if file == "package.json" {
            npm_scripts(text, name)
        } else {
            recipe_lines(text, name)
        };
        for command in commands {
            self.execute(&Value::text(command), Language::Shell, false, span);
        }
    }
}

/// The script of that name, and those that npm runs around it.
fn npm_scripts(manifest: &str, name: Option<&str>) -> Vec<String> {
    let manifest: serde_json::Value = serde_json::from_str(manifest).unwrap_or_default();
    let names = match name {
        None | Some("install" | "i" | "ci") => ["preinstall", "install", "postinstall", "prepare"]
            .map(str::to_owned)
            .to_vec(),
        Some(name) => ["pre", "", "post"]
            .map(|time| format!("{time}{name}"))
            .to_vec(),
    };
    names
        .iter()
        .filter_map(|name| manifest["scripts"][name].as_str())
        .map(str::to_owned)
        .collect()
}

/// The lines of a target, or of the first one, and of all that it needs.
fn recipe_lines(makefile: &str, target: Option<&str>) -> Vec<String> {
    let mut rules: Vec<(&str, &str, String)> = Vec::new();
    for line in makefile.lines() {
        match (line.split_once(':'), rules.last_mut()) {
            (_, Some((.., recipe))) if line.starts_with(['\t', ' ']) => {
                recipe.extend([
                    &line
                        .trim_start_matches(['\t', ' ', '@', '-', '+'])
                        .replace("$$", "$"),
                    "\n",
                ]);
            }
            (Some((names, needs)), _)
                if !names.starts_with(['.', '#'])
                    && !needs.starts_with('=')
                    && !names.contains('=') =>
            {
                let (needs, inline) = needs.split_once(';').unwrap_or((needs, ""));
                rules.push((names, needs, format!("{inline}\n")));
            }
            _ => {}
        }
    }
    let first = rules
        .first()
        .and_then(|(names, ..)| names.split_whitespace().next());
    let (mut wanted, mut lines) = (Vec::from_iter(target.or(first)), Vec::new());
    const MOST_TARGETS: usize = 256;
    for _ in 0..MOST_TARGETS {
        let Some(name) = wanted.pop() else { break };
        for (_, needs, recipe) in rules.extract_if(.., |(names, ..)| {
            names.split_whitespace().any(|one| one == name)
        }) {
            wanted.extend(needs.split_whitespace());
            lines.push(recipe);
        }
    }
    lines
}
