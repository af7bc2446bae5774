//! The library calls that go online.

use super::Call;

use crate::flow::machine::Machine;
use crate::flow::state::taint::Taints;
use crate::flow::state::value::{ChannelKind, Value, ValueKind};
use crate::flow::world::channels::channel;
use crate::model::DataKind;
use crate::rules::calls::Effect;

impl Machine<'_> {
    pub(super) fn request(&mut self, call: &Call<'_>) -> Value {
        let &Call {
            row,
            receiver: client,
            arguments,
            subject,
            span,
            ..
        } = call;
        let address = self.requested_address(call);
        let saved = row.into.map(|position| arguments.at(position));
        let others = arguments.iter().filter(|argument| {
            argument.identity == 0
                || argument.identity != subject.identity
                || argument.is_textual()
                || !matches!(argument.kind, ValueKind::Unknown)
        });
        let mut sent = if saved.is_some() {
            Taints::default()
        } else {
            self.heap.taints_of(others.chain([client]))
        };
        if row.sends_file {
            sent.add(&self.read_file(&arguments.at(1), span).taints);
        }
        let mut reply = self.contact(&address, &sent, span);
        if let Some(proxies) = arguments.keyword("proxies").or(arguments.keyword("proxy")) {
            let proxy = if proxies.is_textual() {
                proxies.clone()
            } else {
                self.item(proxies, None, span)
            };
            let is_unchecked = arguments
                .keyword("verify")
                .is_some_and(|verify| verify.as_number() != Some(1));
            reply.taints.add(
                &self
                    .contact_through(&proxy, &address, &sent, is_unchecked, span)
                    .taints,
            );
        }
        if let Some(path) = saved {
            let path = if path.is_textual() || path.identity != 0 {
                path
            } else {
                self.world.files.scratch(Value::default(), span)
            };
            self.write_file(&path, &reply, span);
            return self.heap.list([path]);
        }
        self.call_back(arguments, &reply, span);
        reply
    }

    fn requested_address(
        &mut self,
        &Call {
            row,
            receiver,
            arguments,
            subject,
            span,
            ..
        }: &Call<'_>,
    ) -> Value {
        if let Some(service) = &row.text {
            let recipient = arguments
                .iter()
                .find_map(|argument| self.mail_address(argument));
            return recipient.unwrap_or_else(|| Value::text(service.as_str()));
        }
        if subject.is_textual() && subject.texts().iter().any(|text| !text.starts_with('/')) {
            return subject.clone();
        }
        // The rest of the address is in a request object, or in the client.
        let holders = [subject, receiver]
            .into_iter()
            .filter(|holder| !holder.is_textual());
        let inner = holders
            .clone()
            .filter_map(|holder| self.heap.first_argument(holder));
        let candidates: Vec<Value> = holders.chain(inner).cloned().collect();
        self.address_among(&candidates, span)
    }

    pub(super) fn upload(
        &mut self,
        &Call {
            row,
            arguments,
            subject,
            span,
            ..
        }: &Call<'_>,
    ) -> Value {
        let content = if subject.is_textual() {
            self.read_file(subject, span)
        } else {
            subject.clone()
        };
        let address = Value::text(row.text.as_deref().unwrap_or_default());
        self.contact(
            &address,
            &self.heap.taints_of(arguments.iter().chain([&content])),
            span,
        )
    }

    pub(super) fn connect(
        &mut self,
        &Call {
            row,
            arguments,
            span,
            ..
        }: &Call<'_>,
    ) -> Value {
        let mut given: Vec<Value> = arguments.iter().cloned().collect();
        given.retain(|argument| !matches!(argument.kind, ValueKind::Library(_, None)));
        let address = self.address_among(&given, span);
        if address.is_textual() || (row.does == Effect::Connect && !given.is_empty()) {
            self.contact(&address, &self.heap.taints_of(&given), span);
        }
        let kind = if row.does == Effect::Socket {
            DataKind::Socket
        } else {
            DataKind::Download
        };
        let incoming = self.source(
            kind,
            if address.is_textual() {
                address.first_text()
            } else {
                "another machine"
            },
            span,
        );
        let connection = channel(ChannelKind::Connection, address, incoming);
        self.call_back(arguments, &connection, span);
        connection
    }

    pub(super) fn log_to(
        &mut self,
        &Call {
            arguments, span, ..
        }: &Call<'_>,
    ) {
        let given: Vec<Value> = arguments.iter().cloned().collect();
        let server = self.address_among(&given, span);
        if server.is_textual() {
            self.contact(&server, &Taints::default(), span);
            self.world.log_server = Some(server);
        }
    }

    pub(super) fn log(&mut self, call: &Call<'_>) {
        if let Some(server) = self.world.log_server.clone() {
            self.contact(
                &server,
                &self.heap.taints_of(call.arguments.iter()),
                call.span,
            );
        }
        self.print_line(call);
    }

    pub(super) fn duplicate(&mut self, call: &Call<'_>) -> Value {
        self.frame.streams.stdin = Some(self.content_of(call.subject))
            .filter(|input| input.taints.find(DataKind::Socket).is_some());
        Value::default()
    }
}
