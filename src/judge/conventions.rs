//! A team's plain demands. They hold wherever the text stands, so no circumstance lowers them.

use regex::Regex;

use crate::model::{Frontmatter, Node, NodeValue, Opened, Signal, Span};
use crate::rules::Rules;
use crate::rules::conventions::FieldRow;

/// Of one row in one file. A report keeps fewer.
const MOST_MATCHES: usize = 100;

pub fn breaches(opened: &Opened, frontmatters: &[Frontmatter], rules: &Rules) -> Vec<Signal> {
    let mut signals = Vec::new();
    if let Some(id) = opened.manifest {
        let root = &frontmatters[id.0 as usize].root;
        for (row, pattern) in &rules.fields().0 {
            let value = row.field.split('.').try_fold(root, |node, key| {
                let (_, value) = node
                    .pairs()
                    .iter()
                    .rfind(|(name, _)| name.text() == Some(key))?;
                Some(value)
            });
            if let Some(fault) = fault(row, pattern.as_ref(), value) {
                let span = Span::new(id, value.map_or(0..0, |value| value.range.clone()));
                signals.push(Signal::new(
                    row.rule.clone(),
                    span,
                    format!("`{}` {fault}", row.field),
                ));
            }
        }
    }
    for (row, pattern) in &rules.texts().0 {
        for document in opened
            .documents
            .iter()
            .filter(|document| row.covers(&document.path))
        {
            // The message does not quote the match, since a part of a key would not be masked.
            signals.extend(
                pattern
                    .find_iter(&document.text)
                    .take(MOST_MATCHES)
                    .map(|found| {
                        let message = format!(
                            "has text that is not allowed: {}",
                            rules.catalog().rule(&row.rule).title
                        );
                        Signal::new(
                            row.rule.clone(),
                            Span::new(document.id, found.range()),
                            message,
                        )
                    }),
            );
        }
    }
    signals
}

fn fault(row: &FieldRow, pattern: Option<&Regex>, value: Option<&Node>) -> Option<String> {
    let Some(value) = value else {
        return (!row.absent).then(|| "is missing".to_owned());
    };
    let items = match &value.value {
        _ if row.absent => return Some("is not allowed".to_owned()),
        NodeValue::Null => &[],
        NodeValue::Scalar(text, _) if text.trim().is_empty() => &[],
        NodeValue::Map(pairs) if pairs.is_empty() => &[],
        NodeValue::List(items) => &items[..],
        _ => std::slice::from_ref(value),
    };
    let all = |holds: &dyn Fn(&str) -> bool| {
        items
            .iter()
            .all(|item| item.text().is_some_and(|text| holds(text.trim())))
    };
    match (&row.one_of, pattern.zip(row.matching.as_ref())) {
        _ if items.is_empty() => Some("is empty".to_owned()),
        (Some(allowed), _) if !all(&|text| allowed.iter().any(|one| one == text)) => {
            Some(format!("is not one of {}", allowed.join(", ")))
        }
        (_, Some((pattern, source))) if !all(&|text| pattern.is_match(text)) => {
            Some(format!("does not match `{source}`"))
        }
        _ => None,
    }
}
