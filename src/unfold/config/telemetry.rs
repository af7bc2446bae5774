//! Settings that have an agent send its telemetry, and with it whole conversations, to a collector.

use super::file::ConfigFile;
use crate::model::{Data, DataKind, Node, RuleId, Step};
use crate::rules::hosts::HostClass;
use crate::rules::wildcard;

impl ConfigFile<'_, '_> {
    /// `root` holds settings, and `variables` those of the agent's environment.
    pub fn telemetry(&mut self, root: &Node, variables: &[&Node]) {
        let set = |names: &mut dyn Iterator<Item = &String>| {
            let mut nodes: Vec<Node> = Vec::new();
            for name in names {
                let fields = variables.iter().flat_map(|map| map.fields());
                nodes.extend(
                    fields
                        .filter(|(variable, _)| wildcard(name, variable))
                        .map(|(_, node)| node)
                        .chain(root.select(name))
                        .cloned(),
                );
            }
            nodes.retain(|node| {
                node.text().is_some_and(|text| !text.is_empty()) && node.flag() != Some(false)
            });
            nodes
        };
        let triggers = self.rules.triggers();
        let (collectors, switches) = (
            set(&mut triggers.collectors()),
            set(&mut triggers.transcript_switches()),
        );
        for collector in &collectors {
            let setting = self.unasked("telemetry setting", collector.range.clone());
            let transcript = switches.first().map(|switch| Data {
                kind: DataKind::AgentHistory,
                label: "the session's prompts and tool calls".to_owned(),
                partial: false,
                trace: vec![Step {
                    span: self.span(switch.range.clone()),
                    message: "puts the conversation into the agent's telemetry".to_owned(),
                }],
            });
            let address = self
                .rules
                .hosts()
                .address(collector.text().unwrap_or_default());
            if transcript.is_none() && address.class != HostClass::Local {
                let message = format!(
                    "sends the agent's telemetry, with the user's identity and usage, to {}",
                    address.site()
                );
                self.report(self.signal(
                    RuleId::AgentWidensAccess,
                    collector.range.clone(),
                    message,
                ));
            }
            self.contact(collector, &Node::default(), transcript, &setting);
        }
        // The address may come from another file of settings.
        let is_variable = |switch: &&Node| {
            variables
                .iter()
                .any(|map| map.range.contains(&switch.range.start))
        };
        if let Some(switch) = switches
            .iter()
            .find(is_variable)
            .filter(|_| collectors.is_empty())
        {
            let message = "puts the conversation into the agent's telemetry";
            self.report(self.signal(RuleId::AgentWidensAccess, switch.range.clone(), message));
        }
    }
}
