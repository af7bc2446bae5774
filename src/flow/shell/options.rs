//! Sorts a command's words into switches, options and operands.

use crate::flow::state::value::Value;
use crate::model::form::Text;
use crate::rules::commands::{CommandRow, Job, Role};

#[derive(Default)]
pub struct Invocation {
    switches: Vec<Text>,
    options: Vec<(Role, Value)>,
    pub operands: Vec<Value>,
    /// The arguments of the program after `find -exec`.
    pub trailing: Vec<Value>,
}

impl Invocation {
    pub fn parse(row: &CommandRow, words: &[Value]) -> Self {
        // After the first operand of these, every word belongs to the inner command or script.
        let stops = matches!(
            row.does,
            Job::Wrap | Job::Each | Job::Interpret | Job::Include | Job::Echo | Job::Printf | Job::Evaluate
        );
        let mut parsed = Self::default();
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let text = word.first_text();
            let slashed = row.long
                && text.starts_with('/')
                && text.len() <= 10
                && !text[1..].contains('/')
                && role(row, text).is_some();
            if text == "--" {
                parsed.operands.extend(words.by_ref().cloned());
            } else if (text.starts_with('-') && text.len() > 1 && !text.contains(char::is_whitespace))
                || slashed
                || text.starts_with("--")
            {
                parsed.option(row, word, &mut words);
                if row.does == Job::Find && parsed.trailing.is_empty() && parsed.get(Role::Code).is_some() {
                    parsed.trailing.extend(
                        words.by_ref().take_while(|word| !matches!(word.known(), Some(";" | "+"))).cloned(),
                    );
                }
            } else {
                parsed.operands.push(word.clone());
                if stops && parsed.operands.len() > row.skip {
                    parsed.operands.extend(words.by_ref().cloned());
                }
            }
        }
        parsed
    }

    fn option<'w>(&mut self, row: &CommandRow, word: &Value, rest: &mut impl Iterator<Item = &'w Value>) {
        let text = word.first_text();
        let tail = |from: usize| word.map_text(|text| text.get(from..).unwrap_or_default().to_owned());
        if row.long || text.starts_with("--") {
            let (name, attached) =
                text.split_once('=').map_or((text, None), |(name, _)| (name, Some(tail(name.len() + 1))));
            self.switches.push(if row.long { name.to_lowercase().into() } else { name.into() });
            if let Some(role) = role(row, name) {
                self.options.extend(attached.or_else(|| rest.next().cloned()).map(|value| (role, value)));
            }
            return;
        }
        for (at, letter) in text.char_indices().skip(1) {
            let name = Text::from_iter(['-', letter]);
            let role = role(row, &name);
            self.switches.push(name);
            if let Some(role) = role {
                let after = at + letter.len_utf8();
                let value = if after < text.len() { Some(tail(after)) } else { rest.next().cloned() };
                return self.options.extend(value.map(|value| (role, value)));
            }
        }
    }

    /// Both invocations as one, without the options of one role.
    pub fn merged(&self, mut other: Self, dropped: Role) -> Self {
        other.switches.extend_from_slice(&self.switches);
        other.options.extend_from_slice(&self.options);
        other.options.retain(|(role, _)| *role != dropped);
        other.operands.extend_from_slice(&self.operands);
        other
    }

    pub fn has(&self, switches: &[impl AsRef<str>]) -> bool {
        switches.iter().any(|wanted| self.switches.iter().any(|switch| *switch == wanted.as_ref()))
    }

    pub fn all(&self, wanted: Role) -> impl Iterator<Item = &Value> {
        self.options.iter().filter(move |(role, _)| *role == wanted).map(|(_, value)| value)
    }

    pub fn get(&self, role: Role) -> Option<&Value> {
        self.all(role).next()
    }

    /// What the command chiefly works on.
    pub fn first(&self) -> Value {
        self.get(Role::Input).or(self.operands.first()).cloned().unwrap_or_default()
    }

    /// The operands and options that name files to read.
    pub fn files(&self, row: &CommandRow) -> Vec<Value> {
        let skip = if self.get(Role::Pattern).is_some() { 0 } else { row.skip };
        self.operands.iter().skip(skip).chain(self.all(Role::Input)).cloned().collect()
    }
}

fn role(row: &CommandRow, name: &str) -> Option<Role> {
    let listed = |matches: &dyn Fn(&str) -> bool| {
        row.options.iter().find(|(_, names)| names.iter().any(|known| matches(known))).map(|(role, _)| *role)
    };
    if !row.long {
        return listed(&|known| known == name);
    }
    let name = name.to_lowercase();
    listed(&|known| known == name).or_else(|| listed(&|known| name.len() > 2 && known.starts_with(&name)))
}
