//! TOML.

use std::ops::Range;

use toml::de::{DeTable, DeValue};

use super::builder::{Builder, DEEPEST};
use crate::model::{NodeValue, Quoting, Tree};

/// The library holds every token in memory before it builds anything.
const MOST_BYTES: usize = 8 << 20;

pub fn parse(text: &str, mut builder: Builder) -> Tree {
    if text.len() > MOST_BYTES {
        builder.past_limit(0..0, format!("it is larger than {} MiB", MOST_BYTES >> 20));
        return builder.finish();
    }
    match DeTable::parse(text) {
        Ok(table) => add(
            &DeValue::Table(table.into_inner()),
            0..text.len(),
            text,
            &mut builder,
        ),
        Err(error) => builder.fault(error.span().unwrap_or(0..0), error.message()),
    }
    builder.finish()
}

fn add(value: &DeValue<'_>, range: Range<usize>, text: &str, builder: &mut Builder) {
    let written = text.get(range.clone()).unwrap_or_default();
    match value {
        _ if builder.depth() > DEEPEST || builder.is_full() => {}
        DeValue::Table(table) => {
            builder.open(true, range.start);
            let mut pairs: Vec<_> = table.iter().collect();
            pairs.sort_by_key(|(key, _)| key.span().start);
            for (key, value) in pairs {
                add(
                    &DeValue::String(key.get_ref().clone()),
                    key.span(),
                    text,
                    builder,
                );
                add(value.get_ref(), value.span(), text, builder);
            }
            builder.close(None);
        }
        DeValue::Array(items) => {
            builder.open(false, range.start);
            items
                .iter()
                .for_each(|item| add(item.get_ref(), item.span(), text, builder));
            builder.close(None);
        }
        DeValue::String(value) => {
            let quoting = if written.starts_with('"') {
                Quoting::Escaped
            } else {
                Quoting::Literal
            };
            builder.leaf(NodeValue::Scalar(value.to_string(), quoting), range);
        }
        _ => builder.leaf(NodeValue::Scalar(written.to_owned(), Quoting::Bare), range),
    }
}
