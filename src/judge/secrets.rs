//! Keys written into a skill.

use crate::model::{Opened, Signal, Span};
use crate::rules::Rules;

pub fn judge(opened: &Opened, rules: &Rules, signals: &mut Vec<Signal>) {
    let secrets = rules.secrets();
    for document in &opened.documents {
        let text = &document.text;
        for key in secrets.in_document(document).iter().filter(|key| secrets.is_live(key, text)) {
            let format = secrets.format(key);
            // A private key runs over many lines, and a report that quotes one of them could not tell it for a key.
            let end =
                text[key.start..key.secret.end].find('\n').map_or(key.secret.end, |end| key.start + end);
            let span = Span::new(document.id, key.start..end);
            let signal = Signal::new("secret/hard-coded-key", span, format!("holds {}", format.name));
            signals.push(Signal { severity: format.severity, ..signal });
        }
    }
}
