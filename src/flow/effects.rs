//! Going online and printing, whichever language or program does it.

use super::machine::Machine;
use super::taint::{Taint, Taints};
use super::value::{ChannelKind, Shape, Value};
use crate::model::{Act, Concealment, DataKind, HOLE, Span};
use crate::rules::hosts::HostClass;

impl Machine<'_> {
    /// Sends `sent` to `address` and gives the reply.
    pub fn contact(&mut self, address: &Value, sent: &Taints, span: Span) -> Value {
        let in_address = self.heap.taints(address);
        // A variable that is the whole address, such as a webhook's, is not sent anywhere.
        let sent = if address.is_textual() { sent.clone().with(&in_address) } else { sent.clone() };
        let outgoing = |taint: &&Taint| {
            taint.kind.is_private()
                || matches!(taint.kind, DataKind::Machine | DataKind::File | DataKind::Input)
        };
        let sends: Vec<_> = sent.iter().filter(outgoing).map(Taint::data).collect();
        let mut context = self.context.clone();
        if in_address.find(DataKind::Decoded).is_some()
            && address.is_textual()
            && !address.first_text().contains(HOLE)
        {
            context.setting = context.setting.hidden_by(Concealment::Encoded);
        }
        let mut reply = Taints::default();
        for text in address.texts() {
            let text = &text[..text.floor_char_boundary(2048)];
            self.within(context.clone(), |machine| {
                machine.record(Act::Contact { address: text.to_owned(), sends: sends.clone() }, span)
            });
            reply.add(&self.source(DataKind::Download, text, span).taints);
            match self.rules.hosts().address(text).class {
                HostClass::Locator => {
                    reply.add(&self.source(DataKind::Location, "the user's location", span).taints)
                }
                HostClass::Metadata if text.contains("credential") || text.contains("token") => reply
                    .add(&self.source(DataKind::Credentials, "the cloud machine's credentials", span).taints),
                _ => false,
            };
        }
        reply.into()
    }

    /// What arrives over a raw connection.
    pub fn open_socket(&mut self, address: &Value, span: Span) -> Value {
        self.contact(address, &Taints::default(), span);
        self.source(DataKind::Socket, address.first_text(), span)
    }

    pub fn send_over_socket(&mut self, address: &Value, data: &Value, span: Span) {
        self.contact(address, &self.heap.taints(data), span);
        if matches!(&data.shape, Shape::Channel(channel) if channel.kind == ChannelKind::Process && channel.content.taints.find(DataKind::Session).is_some())
        {
            self.hand_over_shell(address, span);
        }
    }

    /// A shell whose input and output are a connection to `address`.
    pub fn hand_over_shell(&mut self, address: &Value, span: Span) {
        let socket = self.source(DataKind::Socket, address.first_text(), span);
        self.note_execution(&socket.taints, span);
    }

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
        if let Some(text) =
            value.as_text().filter(|_| !self.context.snippet && taints.find(DataKind::File).is_none())
        {
            let mut context = self.context.clone();
            if taints.find(DataKind::Decoded).is_some() {
                context.setting = context.setting.hidden_by(Concealment::Encoded);
            }
            self.within(context, |machine| machine.record_printed(text, span));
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

    pub fn export(&mut self, variable: &str, value: Value, span: Span) {
        let assignment = self.join(&[Value::text(format!("{variable}=")), value], "", span);
        self.record_run(&[Value::text("export"), assignment], span);
    }

    pub fn record_run(&mut self, words: &[Value], span: Span) {
        const LONGEST_WORD: usize = 2048;
        let word = |value: &Value| match value.as_number() {
            Some(number) => number.to_string(),
            None => value.first_text()[..value.first_text().floor_char_boundary(LONGEST_WORD)].to_owned(),
        };
        self.record(Act::Run { words: words.iter().map(word).collect() }, span);
    }
}
