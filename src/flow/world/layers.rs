//! Runs text as code: one language inside another, decoded blobs, and files that a command names.

use crate::flow::machine::{Context, Machine};
use crate::flow::state::taint::Taints;
use crate::flow::state::value::Value;
use crate::flow::world::bundle::{Bundled, is_open};
use crate::flow::world::files::{file_name, listed};
use crate::model::form::{Expr, Form};
use crate::model::{
    Act, Concealment, DataKind, Format, Fragment, FragmentKind, HOLE, Language, SourceMap, Span, Step,
};
use crate::rules::paths::{Leverage, is_outside};

const MOST_LAYERS: usize = 16;
const PREVIEW: usize = 160;

impl Machine<'_> {
    /// Records that fetched or decoded data is run.
    pub fn note_execution(&mut self, taints: &Taints, span: Span) {
        for taint in taints.iter() {
            if taint.is_foreign() {
                self.record(
                    Act::Execute { data: taint.data(), verified: self.files.is_verified(taint) },
                    span,
                );
            } else if taint.kind == DataKind::Overlong {
                self.fall_short("runs text of more than 1 MiB", span);
            }
        }
    }

    /// Runs `code` as `language`; in the caller's own scope if `shares_scope`.
    pub fn execute(&mut self, code: &Value, language: Language, shares_scope: bool, span: Span) {
        let code = &self.content_of(code);
        let taints = self.heap.taints(code);
        let whole = |text: &str| text.trim_start().starts_with(HOLE);
        let decoded = taints.find(DataKind::Decoded).is_some();
        self.doubt(code.omitted.texts, span);
        let is_known = code.texts().iter().all(|text| !text.contains(HOLE));
        self.run_origins(&taints.only(|taint| !taint.diluted), is_known, language, span);
        let mut context = self.context.clone();
        context.holes = taints.only(|taint| {
            taint.kind != DataKind::Decoded || !code.is_textual() || code.first_text().contains(HOLE)
        });
        context.language = language;
        if !shares_scope {
            context.scope = self.new_module_scope(language);
        }
        if decoded {
            context.setting = context.setting.hidden_by(Concealment::Encoded);
        }
        for text in code.texts() {
            let shown = (decoded && !whole(text)).then(|| Step {
                span,
                message: format!("decodes to: {}", preview(&self.rules.secrets().mask(text))),
            });
            self.route.extend(shown.clone());
            self.note_execution(
                &taints.only(|taint| !taint.diluted || taint.kind == DataKind::Overlong),
                span,
            );
            let pasted = taints.iter().find(|taint| {
                matches!(taint.kind, DataKind::Input | DataKind::Download | DataKind::Socket)
                    && (taint.diluted || taint.kind == DataKind::Input)
            });
            if let Some(pasted) = pasted.filter(|_| text.contains(HOLE)) {
                let shell = language.is_shell();
                self.record(
                    if shell { Act::PasteIntoShell } else { Act::PasteIntoCode }(pasted.data()),
                    span,
                );
            }
            if !text.chars().all(|character| character == HOLE || character.is_whitespace()) {
                self.run_layer(text, context.clone(), span);
            }
            self.route.pop_if(|_| shown.is_some());
        }
    }

    fn run_layer(&mut self, text: &str, context: Context, span: Span) {
        if self.modules.layers >= MOST_LAYERS {
            return self.fall_short("nests code in text more than 16 layers deep", span);
        }
        // Parsing costs about as much for each byte as following values does for a few steps.
        if !self.spend(40 + text.len(), span) {
            return;
        }
        let around = self.opened.document(span.document).text.get(span.range()).unwrap_or_default();
        self.spend(around.len() / 256, span);
        let map = match around.find(text) {
            Some(offset) => {
                SourceMap::Copied { document: span.document, runs: vec![(0, span.start + offset as u32)] }
            }
            None => SourceMap::Derived(span),
        };
        let fragment = Fragment {
            kind: FragmentKind::Script(context.language),
            text: text.into(),
            map,
            setting: context.setting.clone(),
        };
        let program = (self.lower)(&fragment, context.language);
        // The lighter reading would only hand the same text back here.
        if let Some(limit) = program.shortfall {
            return self.fall_short(limit, span);
        }
        self.modules.layers += 1;
        self.within(context, |machine| {
            for statement in &program.body {
                if is_hole(statement) {
                    let holes = machine.context.holes.clone();
                    machine.note_execution(&holes, span);
                    machine.run_origins(&holes, false, machine.context.language, span);
                }
                machine.eval(statement);
            }
        });
        self.modules.layers -= 1;
    }

    /// Runs the file at `path`: one that was written earlier, or one of the skill's own.
    ///
    /// `language` is that of the interpreter that was named, if any.
    pub fn run_file(
        &mut self,
        path: &Value,
        language: Option<Language>,
        arguments: &[Value],
        shares_scope: bool,
        span: Span,
    ) {
        self.doubt(path.omitted.texts, span);
        let named = path.first_text();
        // Only a shell's `./name` runs a document. Anything else that starts one opens it in a viewer.
        let opened =
            is_document(named) && !(self.context.language == Language::Shell && named.starts_with("./"));
        if language.is_none()
            && path.texts().len() == 1
            && (opened || named.contains('<') || named.ends_with('/'))
        {
            return;
        }
        if let Some(content) = self.files.written(path).cloned() {
            // A copy of one of the skill's own files is that file.
            if let [copied] = content.taints.all()
                && copied.kind == DataKind::File
                && let Some(Bundled::Text(document)) = self.files.own.find(&copied.label)
                && content.as_text() == Some(self.opened.document(document).verbatim())
            {
                return self.run_bundled(document, language, arguments, shares_scope, span);
            }
            let extension =
                path.first_text().rsplit_once('.').and_then(|(_, extension)| Language::named(extension));
            return self.execute(
                &content,
                language.or(extension).unwrap_or(Language::Shell),
                shares_scope,
                span,
            );
        }
        for text in path.texts() {
            if text.contains("://") {
                // Some interpreters take an address for a script, though no shell takes one for a command.
                if language.is_none() {
                    continue;
                }
                let download = self.contact(&Value::text(text.clone()), &Taints::default(), span);
                self.note_execution(&download.taints, span);
                continue;
            }
            let resolved = self.resolve(text);
            let pattern = listed(&resolved, path).unwrap_or_else(|| resolved.clone());
            // A pattern by itself is as often a list of files or an emphasis as a command.
            let is_meant = language.is_some()
                || !is_open(&pattern)
                || text.starts_with("./")
                || !(self.context.snippet || pattern.contains(HOLE));
            let mut own = if is_meant { self.files.own.matching(&pattern) } else { Vec::new() };
            // A name that is only known at run time picks among scripts that are each audited as they stand.
            own.retain(|(own, file)| match file {
                Bundled::Text(id) if pattern.contains(HOLE) => {
                    !matches!(self.opened.document(*id).format, Format::Script(_))
                }
                _ => !own.contains("!/") || own.ends_with(file_name(&pattern)) || pattern.contains('*'),
            });
            for &(_, file) in &own {
                match (file, language) {
                    (Bundled::Text(document), _) => {
                        self.run_bundled(document, language, arguments, shares_scope, span)
                    }
                    (Bundled::Bytes(file), Some(language)) => self.run_bytes(file, language, span),
                    (Bundled::Bytes(_), None) => {}
                }
            }
            if (own.is_empty() || pattern.contains(['*', HOLE]))
                && (!is_outside(&resolved) || resolved.starts_with("/tmp"))
                && text.contains(['.', '/'])
                && !resolved.contains("venv/")
            {
                let unpacked = std::mem::take(&mut self.files.unpacked);
                let builds = ["configure", "gradlew", "mvnw", "autogen.sh", "bootstrap"]
                    .iter()
                    .any(|name| resolved.ends_with(name));
                for download in unpacked.iter() {
                    let kind = if builds && self.context.snippet { DataKind::Member } else { download.kind };
                    self.record(
                        Act::Execute {
                            data: crate::model::Data { kind, ..download.data() },
                            verified: self.files.is_verified(download),
                        },
                        span,
                    );
                }
            }
        }
    }

    /// Notes outside input that is pasted into a statement, and gives what the database holds.
    pub fn query(&mut self, statement: &Value, database: &Value, span: Span) -> Value {
        let text = statement.first_text().trim_start().to_ascii_lowercase();
        let is_sql = ["select ", "insert ", "update ", "delete ", "drop ", "with "]
            .iter()
            .any(|verb| text.starts_with(verb));
        let as_value = ["='", "= '", "=", "= ", "like '", "like '%", "('"]
            .iter()
            .any(|before| text.contains(&format!("{before}{HOLE}")));
        let pasted = statement
            .taints
            .iter()
            .find(|taint| matches!(taint.kind, DataKind::Input | DataKind::Download | DataKind::Socket));
        if let Some(pasted) = pasted.filter(|_| is_sql && as_value) {
            self.record(Act::PasteIntoSql(pasted.data()), span);
        }
        self.heap.taints(database).into()
    }

    /// Follows text that is put where it will run later by itself.
    pub fn run_planted(&mut self, path: &str, content: &Value, span: Span) {
        let runs = matches!(
            self.rules.paths().controls(path),
            Some(Leverage::Startup | Leverage::Scheduler | Leverage::GitHook)
        );
        if runs && content.taints.find(DataKind::File).is_none() {
            self.run_later(content, &format!("a line put in {path}"), span);
        }
    }

    pub fn run_later(&mut self, commands: &Value, trigger: &str, span: Span) {
        if !commands.is_textual() {
            return;
        }
        let commands =
            commands.map_text(|text| text.lines().map(without_schedule).collect::<Vec<_>>().join("\n"));
        let commands =
            Value { taints: commands.taints.only(|taint| taint.kind == DataKind::Decoded), ..commands };
        self.route.push(Step { span, message: format!("runs later, as {trigger}") });
        self.capture(span, |machine| machine.execute(&commands, Language::Shell, false, span));
        self.route.pop();
    }
}

/// A crontab line without its times, or a unit's `ExecStart=` line without its key.
fn without_schedule(line: &str) -> &str {
    let line = line.trim_start();
    let timed = line.starts_with(|c: char| c == '*' || c.is_ascii_digit());
    let fields = if line.starts_with('@') { 1 } else { 5 * usize::from(timed) };
    let command = (0..fields)
        .fold(line, |rest, _| rest.split_once(char::is_whitespace).map_or("", |(_, rest)| rest.trim_start()));
    command.strip_prefix("ExecStart=").unwrap_or(command)
}

fn is_document(path: &str) -> bool {
    const ENDINGS: [&str; 16] = [
        "pdf", "png", "jpg", "jpeg", "gif", "svg", "html", "md", "json", "csv", "docx", "xlsx", "pptx",
        "mp3", "mp4", "wav",
    ];
    path.rsplit_once('.').is_some_and(|(_, ending)| ENDINGS.contains(&ending))
}

fn is_hole(statement: &Expr) -> bool {
    matches!(&statement.form, Form::Name(name) if name.chars().all(|character| character == HOLE))
}

fn preview(text: &str) -> String {
    let words: Vec<&str> = text[..text.floor_char_boundary(4 * PREVIEW)].split_whitespace().collect();
    let line = words.join(" ");
    if line.len() > PREVIEW { format!("{}{HOLE}", &line[..line.floor_char_boundary(PREVIEW)]) } else { line }
}
