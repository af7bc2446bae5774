//! Standard input and output, pipes and substitutions.

use crate::flow::machine::Machine;
use crate::flow::state::taint::Taint;
use crate::flow::state::value::Value;
use crate::model::{Act, Concealment, DataKind, Span};

impl Machine<'_> {
    pub fn input(&mut self, span: Span) -> Value {
        let outside = || {
            if self.context.snippet {
                Value::default()
            } else {
                self.source(DataKind::Input, "standard input", span)
            }
        };
        self.stdin.clone().unwrap_or_else(outside)
    }

    /// Prints into the innermost pipe or substitution, or else for the agent to read.
    pub fn print(&mut self, value: Value, span: Span) {
        if let Some(capture) = self.captures.last_mut() {
            return capture.push(value);
        }
        let taints = self.heap.taints(&value);
        self.printed_data.add(&taints.only(Taint::is_notable));
        let shown = |taint: &&Taint| {
            matches!(
                taint.kind,
                DataKind::Credentials
                    | DataKind::Environment
                    | DataKind::Wallet
                    | DataKind::Keychain
                    | DataKind::Browser
            )
        };
        for taint in taints.iter().filter(shown) {
            self.record(Act::Show(taint.data()), span);
        }
        if value.is_textual() && !self.context.snippet && taints.find(DataKind::File).is_none() {
            let mut context = self.context.clone();
            if taints.find(DataKind::Decoded).is_some() {
                context.setting = context.setting.hidden_by(Concealment::Encoded);
            }
            self.within(context, |machine| {
                value.texts().iter().for_each(|text| machine.record_printed(text, span))
            });
        }
    }

    /// Output that is only known to derive from some data: worth following down a pipe, not reporting.
    pub fn pass_on(&mut self, value: Value) {
        if let Some(capture) = self.captures.last_mut() {
            capture.push(value);
        }
    }

    /// What `inner` prints.
    pub fn capture(&mut self, span: Span, inner: impl FnOnce(&mut Self)) -> Value {
        self.captures.push(Vec::new());
        inner(self);
        let mut printed = self.captures.pop().unwrap_or_default();
        match printed.len() {
            0 => Value::default(),
            1 => printed.remove(0),
            _ if self.context.language == crate::model::Language::PowerShell => self.heap.list(printed),
            // Each line stands by itself: a download is no less whole for a greeting before it.
            _ => self.join(&printed, "\n", span).tainted(&self.heap.taints_of(&printed)),
        }
    }
}
