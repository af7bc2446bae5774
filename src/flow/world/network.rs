//! Going online, whichever language or program does it.

use crate::flow::machine::Machine;
use crate::flow::state::taint::{Taint, Taints};
use crate::flow::state::value::{ChannelKind, Value, ValueKind};
use crate::model::{Act, Concealment, DataKind, HOLE, Span};
use crate::rules::hosts::HostClass;
use crate::rules::lists::List;

impl Machine<'_> {
    /// Sends `sent` to `address` and gives the reply.
    pub(in crate::flow) fn contact(&mut self, address: &Value, sent: &Taints, span: Span) -> Value {
        let reply = self.contact_directly(address, sent, span);
        match self.world.proxy.clone().filter(|_| {
            address
                .texts()
                .iter()
                .any(|text| text.starts_with("http://"))
        }) {
            Some(proxy) => reply.tainted(
                &self
                    .contact_through(&proxy, address, sent, false, span)
                    .taints,
            ),
            None => reply,
        }
    }

    /// Contacts a proxy on the way to `address`. It sees the request and decides the reply, unless TLS keeps it out.
    pub(in crate::flow) fn contact_through(
        &mut self,
        proxy: &Value,
        address: &Value,
        sent: &Taints,
        is_unchecked: bool,
        span: Span,
    ) -> Value {
        // Which proxy the user's own environment names is not the skill's doing.
        if !proxy.is_textual()
            || proxy
                .texts()
                .iter()
                .all(|text| text.is_empty() || text.starts_with(HOLE))
        {
            return Value::default();
        }
        if is_unchecked
            || address
                .texts()
                .iter()
                .any(|text| !text.starts_with("https://"))
        {
            return self.contact_directly(proxy, &sent.clone().with(&address.taints), span);
        }
        self.contact_directly(proxy, &Taints::default(), span);
        Value::default()
    }

    fn contact_directly(&mut self, address: &Value, sent: &Taints, span: Span) -> Value {
        self.recorder.report_omitted(address.omitted.words, span);
        let in_address = self.heap.taints(address);
        // A variable that is the whole address, such as a webhook's, is not sent anywhere.
        let sent = if address.is_textual() {
            sent.clone().with(&in_address)
        } else {
            sent.clone()
        };
        let outgoing = |taint: &&Taint| {
            taint.kind.is_private()
                || matches!(
                    taint.kind,
                    DataKind::Machine | DataKind::File | DataKind::Input
                )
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
            self.within(context.clone(), |machine| {
                machine.record(
                    Act::Contact {
                        address: text.to_string(),
                        sends: sends.clone(),
                    },
                    span,
                )
            });
            self.frame.path.forget(text, span);
            reply.add(&self.source(DataKind::Download, text, span).taints);
            match self.rules.hosts().address(text).class {
                HostClass::Locator => reply.add(
                    &self
                        .source(DataKind::Location, "the user's location", span)
                        .taints,
                ),
                HostClass::Metadata if text.contains("credential") || text.contains("token") => {
                    reply.add(
                        &self
                            .source(
                                DataKind::Credentials,
                                "the cloud machine's credentials",
                                span,
                            )
                            .taints,
                    )
                }
                _ => false,
            };
        }
        reply.into()
    }

    /// What arrives over a raw connection.
    pub(in crate::flow) fn open_socket(&mut self, address: &Value, span: Span) -> Value {
        self.contact(address, &Taints::default(), span);
        self.source(DataKind::Socket, address.first_text(), span)
    }

    pub(in crate::flow) fn send_over_socket(&mut self, address: &Value, data: &Value, span: Span) {
        self.contact(address, &self.heap.taints(data), span);
        if matches!(&data.kind, ValueKind::Channel(channel) if channel.kind == ChannelKind::Process && channel.content.taints.find(DataKind::Session).is_some())
        {
            self.hand_over_shell(address, span);
        }
    }

    /// A shell whose input and output are a connection to `address`.
    pub(in crate::flow) fn hand_over_shell(&mut self, address: &Value, span: Span) {
        let socket = self.source(DataKind::Socket, address.first_text(), span);
        self.note_execution(&socket.taints, span);
    }

    /// The recipient of a mail: an address as text, in a list, or in a message's `To`.
    pub(in crate::flow) fn mail_address(&self, value: &Value) -> Option<Value> {
        let listed = self.heap.items(value).and_then(<[Value]>::first);
        let value = listed
            .or(self.heap.field(value, "To"))
            .or(self.heap.field(value, "to"))
            .unwrap_or(value);
        value
            .as_text()
            .is_some_and(|text| text.contains('@') && !text.contains(char::is_whitespace))
            .then(|| value.clone())
    }

    /// The address among a call's arguments: a URL, a host, a pair of host and port, or options with one.
    pub(in crate::flow) fn address_among(&mut self, arguments: &[Value], span: Span) -> Value {
        let mut candidates: Vec<Value> = Vec::new();
        for argument in arguments {
            let fields = self
                .rules
                .lists()
                .words(List::AddressFields)
                .iter()
                .filter_map(|name| self.heap.field(argument, name).cloned());
            let first = match argument.kind {
                ValueKind::Container(held) | ValueKind::Library(_, Some(held)) => {
                    self.heap[held].items.first().cloned()
                }
                _ => None,
            };
            candidates.extend(fields.chain(first));
            candidates.push(argument.clone());
        }
        self.spend(candidates.len(), span);
        let placed = |value: &&Value| {
            value
                .texts()
                .iter()
                .any(|text| text.contains(['.', ':']) || &**text == "localhost")
        };
        let found = candidates
            .iter()
            .find(|value| value.first_text().contains("://"))
            .or_else(|| candidates.iter().find(placed));
        found.cloned().unwrap_or_default()
    }
}
