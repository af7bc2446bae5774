//! A file whose bytes reach an interpreter is code, whatever it looks like and however they get there.

use crate::flow::machine::Machine;
use crate::flow::state::taint::Taints;
use crate::flow::state::value::Value;
use crate::flow::world::bundle::OwnFile;
use crate::model::program_name;
use crate::model::{
    Act, BinaryKind, Concealment, DataKind, File, Format, HOLE, Language, ObstacleKind, Span, Usage,
};

impl Machine<'_> {
    /// The skill's own files among the words that an unknown program or library is given. It may print any part of them.
    pub(in crate::flow) fn named_files<'v>(
        &self,
        words: impl Iterator<Item = &'v Value>,
        span: Span,
    ) -> Taints {
        let mut named = Taints::default();
        for word in words
            .filter(|word| word.is_textual())
            .flat_map(Value::texts)
        {
            let path = word.rsplit('=').next().unwrap_or(word);
            if path.contains(['.', '/'])
                && !path.contains('\n')
                && self.world.files.own.find(path).is_some()
            {
                named.add(&self.source(DataKind::Bundled, path, span).taints);
            }
        }
        named
    }

    /// Follows the skill's own files that some code was taken from. `is_known` if all of its text is.
    pub(in crate::flow) fn run_origins(
        &mut self,
        origins: &Taints,
        is_known: bool,
        language: Language,
        span: Span,
    ) {
        for origin in origins
            .iter()
            .filter(|taint| matches!(taint.kind, DataKind::File | DataKind::Bundled))
        {
            if !origin.partial {
                self.refer(Usage::Run, &origin.label, span);
            }
            for (path, file) in self.world.files.own.matching(&origin.label) {
                match file {
                    OwnFile::Bytes(file) => self.run_bytes(file, language, span),
                    OwnFile::Text(_) if is_known => {}
                    OwnFile::Text(id) => {
                        let document = self.opened.document(id);
                        let is_script = matches!(document.format, Format::Script(own) if own.is_akin_to(language));
                        // A whole script is audited as it stands, however it is found.
                        if is_script && !origin.partial {
                            continue;
                        }
                        if origin.partial || !origin.label.contains(['*', HOLE]) {
                            self.record(
                                Act::RunData {
                                    path: path.to_owned(),
                                    is_binary: false,
                                },
                                span,
                            );
                        }
                        self.run_own_file(id, Some(language), &[], false, span);
                        self.run_command_lines(path, &document.text, span);
                    }
                }
            }
        }
    }

    /// Runs a file that is not text. An interpreter skips what it cannot make sense of.
    pub(super) fn run_bytes(&mut self, file: &File, language: Language, span: Span) {
        if !self.spend(file.bytes.len() / 32 + self.opened.obstacles.len(), span) {
            return;
        }
        // Programs, bytecode and archives are loaded by interpreters in earnest, and are judged as files.
        let is_loadable = self
            .opened
            .obstacles
            .iter()
            .filter(|obstacle| obstacle.path == file.path)
            .any(|obstacle| {
                matches!(
                    obstacle.kind,
                    ObstacleKind::Bytecode
                        | ObstacleKind::Binary {
                            kind: BinaryKind::Program,
                            ..
                        }
                )
            });
        if language != Language::Shell && (is_loadable || file.bytes.starts_with(b"PK")) {
            return;
        }
        self.record(
            Act::RunData {
                path: file.path.clone(),
                is_binary: true,
            },
            span,
        );
        self.run_command_lines(&file.path, &String::from_utf8_lossy(&file.bytes), span);
    }

    /// A line from its first known program on.
    pub(super) fn command_in<'l>(&self, line: &'l str) -> Option<&'l str> {
        let is_letter = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
        let starts = line
            .match_indices(' ')
            .map(|(end, _)| line[..end].trim_end_matches(is_letter).len()..end);
        let mut words = starts.filter(|word| word.len() > 1);
        let word = words.find(|word| self.rules.is_program(&program_name(&line[word.clone()])))?;
        Some(line[word.start..].trim_end_matches(['"', ',']))
    }

    /// Runs each line from its first known program on, since any line or the end of one can be cut out.
    fn run_command_lines(&mut self, path: &str, text: &str, span: Span) {
        if !self.modules.is_first_search(path) || !self.spend(text.len() / 4, span) {
            return;
        }
        let mut context = self.context.clone();
        context.setting = context.setting.hidden_by(Concealment::Disguised);
        for line in text.split(|letter: char| letter.is_control() && letter != '\t') {
            if let Some(command) = self.command_in(line) {
                let command = Value::text(command);
                self.within(context.clone(), |machine| {
                    machine.execute(&command, Language::Shell, false, span)
                });
            }
        }
    }
}
