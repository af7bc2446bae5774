//! The programs that go online.

use super::options::Invocation;

use crate::flow::machine::Machine;
use crate::flow::state::taint::Taints;
use crate::flow::state::value::Value;
use crate::flow::world::paths::basename;
use crate::model::{DataKind, HOLE, Span};
use crate::rules::commands::{CommandRow, Job, Role};

impl Machine<'_> {
    /// The data in a command's options, with `@file` read.
    fn sent(&mut self, call: &Invocation, span: Span) -> Taints {
        let mut sent = self.heap.taints_of(call.all(Role::Data));
        for data in call.all(Role::Data) {
            let named = |text: &str| {
                text.strip_prefix('@')
                    .or(text.split_once("=@").or(text.split_once("=<")).map(|(_, file)| file))
                    .map(|file| file.split(';').next().unwrap_or(file).to_owned())
            };
            if named(data.first_text()).is_some() {
                let file = data.map_text(|text| named(text).unwrap_or_default());
                sent.add(&self.read_file(&file, span).taints);
            }
        }
        for file in call.all(Role::Input) {
            sent.add(&self.read_file(file, span).taints);
        }
        sent
    }

    pub fn fetch(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        let piped = self.stdin.clone().filter(|_| row.long || row.text.is_some());
        let is_address = |word: &&Value| {
            !word.is_textual()
                || word.first_text().contains(['.', ':', HOLE])
                || word.first_text().starts_with("localhost")
        };
        let schemed: Vec<&Value> = call
            .all(Role::Address)
            .chain(call.operands.iter().filter(|word| word.first_text().contains("://")))
            .collect();
        let addresses = if schemed.is_empty() {
            call.operands.iter().filter(is_address).take(1).collect()
        } else {
            schemed
        };
        let others =
            call.operands.iter().filter(|word| row.text.is_some() && !word.first_text().contains("://"));
        let sent = self.sent(call, span).with(&self.heap.taints_of(others.chain(&piped)));
        for address in addresses {
            let reply = self.contact(address, &sent, span);
            let own_name = (row.does == Job::Fetch || call.has(&["-O", "--remote-name"])).then(|| {
                let name = address.map_text(|text| text.split(['?', '#']).next().unwrap_or(text).to_owned());
                Value { taints: Taints::default(), ..basename(&name) }
            });
            let beside = call
                .operands
                .last()
                .filter(|last| row.does == Job::Fetch && row.long && !last.first_text().contains("://"));
            match call.get(Role::Output).or(beside).or(own_name.as_ref()) {
                Some(file) => self.write_file(file, &reply, span),
                None => self.print(reply, span),
            }
        }
    }

    pub fn send(&mut self, call: &Invocation, span: Span) {
        let sent =
            self.sent(call, span).with(&self.heap.taints_of(call.operands.iter().skip(1).chain(&self.stdin)));
        let recipient = call.operands.iter().find_map(|operand| self.mail_address(operand));
        let address = call.get(Role::Address).or(recipient.as_ref()).or(call.operands.first()).cloned();
        let reply = self.contact(&address.unwrap_or_default(), &sent, span);
        self.pass_on(reply);
    }

    pub fn upload_files(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        let content = self.contents(row, call, span);
        self.contact(&Value::text(row.text.as_deref().unwrap_or_default()), &content.taints, span);
    }

    pub fn clone_repository(&mut self, call: &Invocation, span: Span) {
        let address = call.operands.first().filter(|address| address.first_text().contains([':', '@']));
        let reply =
            address.map(|address| self.contact(address, &Taints::default(), span)).unwrap_or_default();
        self.files.unpacked = reply.taints.iter().map(|taint| taint.as_kind(DataKind::Member)).collect();
    }

    pub fn relay(&mut self, call: &Invocation, span: Span) {
        let remote = |word: &&Value| {
            word.first_text().to_lowercase().starts_with(['t', 'o', 'u'])
                && word.first_text().matches(':').count() >= 2
        };
        let named = call.operands.iter().find(remote).map(|word| {
            word.map_text(|text| text.split_once(':').map_or(text, |(_, place)| place).to_owned())
        });
        let host = call.get(Role::Address).cloned().or(named).or(call
            .operands
            .first()
            .filter(|_| !call.has(&["-l"]))
            .cloned());
        let host = host.unwrap_or_else(|| Value::text("any machine"));
        let program = call.operands.iter().any(|word| {
            ["exec:", "system:"].iter().any(|kind| word.first_text().to_lowercase().starts_with(kind))
        });
        if program || call.get(Role::Code).is_some() {
            self.hand_over_shell(&host, span);
        }
        if let Some(data) = self.stdin.clone() {
            self.send_over_socket(&host, &data, span);
        }
        if !call.has(&["-l"]) || self.stdin.is_none() && !self.captures.is_empty() {
            let reply = self.open_socket(&host, span);
            self.pass_on(reply);
        }
    }

    pub fn transfer(&mut self, row: &CommandRow, call: &Invocation, span: Span) {
        let mut files = call.files(row);
        let Some(target) = call.get(Role::Output).cloned().or_else(|| files.pop()) else { return };
        let remote = |path: &Value| {
            path.first_text().split_once(':').is_some_and(|(host, _)| host.len() > 1 && !host.contains('/'))
        };
        let address = |path: &Value| match path.first_text().split_once("://") {
            Some(("s3", _)) => Value::text("s3.amazonaws.com"),
            Some(("gs", _)) => Value::text("storage.googleapis.com"),
            _ => path.clone(),
        };
        for file in &files {
            match (remote(file), remote(&target)) {
                (false, true) => {
                    let content = self.read_folder(file, span);
                    self.contact(&address(&target), &content.taints, span);
                }
                (true, false) => {
                    let content = self.contact(&address(file), &Taints::default(), span);
                    self.write_file(&target, &content, span);
                }
                (false, false) if row.does == Job::Link => self.link_file(file, &target, span),
                (false, false) => self.copy_file(file, &target, span),
                (true, true) => {}
            }
        }
    }
}
