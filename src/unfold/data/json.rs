//! JSON, with comments, trailing commas and several values a file, as hosts variously accept.
//!
//! Built from tokens rather than the library's tree, so that a fault loses nothing around it.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::builder::Builder;
use crate::model::{NodeValue, Quoting, Tree};

/// Each recovery may scan to the end of the text once more.
const MOST_RECOVERIES: usize = 16;

pub fn parse(text: &str, mut builder: Builder) -> Tree {
    let mut from = 0;
    for _ in 0..=MOST_RECOVERIES {
        let Err((at, cause)) = scan(text, from, &mut builder) else {
            break;
        };
        builder.fault(at..at, cause);
        from = step_over(text, at, &mut builder);
    }
    if builder.depth() > 0 {
        builder.fault(text.len()..text.len(), "a bracket is not closed");
    }
    builder.finish()
}

/// The error holds the start of the token that could not be read.
fn scan(text: &str, from: usize, builder: &mut Builder) -> Result<(), (usize, String)> {
    let mut scanner = Scanner::new(&text[from..], &ScannerOptions::default());
    let mut end = from;
    while !builder.is_full() {
        let token = scanner.scan().map_err(|error| {
            (
                text.len() - text[end..].trim_start().len(),
                error.kind().to_string().to_lowercase(),
            )
        })?;
        let Some(token) = token else { break };
        end = from + scanner.token_end();
        let range = from + scanner.token_start()..end;
        match token {
            Token::OpenBrace => builder.open(true, range.start),
            Token::OpenBracket => builder.open(false, range.start),
            Token::CloseBrace | Token::CloseBracket => builder.close(Some(end)),
            Token::Comma if builder.awaits_key() == Some(false) => {
                builder.fault(range.clone(), "a key has no value");
                builder.leaf(NodeValue::Null, range);
            }
            Token::Comma | Token::Colon | Token::CommentLine(_) | Token::CommentBlock(_) => {}
            Token::Null => builder.leaf(NodeValue::Null, range),
            Token::String(value) => builder.leaf(
                NodeValue::Scalar(value.into_owned(), Quoting::Escaped),
                range,
            ),
            Token::Word(_) | Token::Boolean(_) | Token::Number(_) => {
                let is_key =
                    builder.awaits_key() == Some(true) && text[end..].trim_start().starts_with(':');
                if matches!(token, Token::Word(_)) && !is_key {
                    builder.fault(range.clone(), "text stands outside quotes");
                }
                builder.leaf(
                    NodeValue::Scalar(text[range.clone()].to_owned(), Quoting::Bare),
                    range,
                );
            }
        }
    }
    Ok(())
}

/// Skips a bad character, or keeps a bad string as it is written. JavaScript accepts strings that the
/// library refuses, such as one with half a surrogate pair.
fn step_over(text: &str, at: usize, builder: &mut Builder) -> usize {
    let Some(rest) = text[at..].strip_prefix('"') else {
        return text.ceil_char_boundary(at + 1);
    };
    let mut escaped = false;
    let length = rest.bytes().position(|byte| {
        let closes = !escaped && matches!(byte, b'"' | b'\n');
        escaped = !escaped && byte == b'\\';
        closes
    });
    let value = &rest[..length.unwrap_or(rest.len())];
    let end = (at + value.len() + 2).min(text.len());
    builder.leaf(
        NodeValue::Scalar(value.to_owned(), Quoting::Literal),
        at..end,
    );
    end
}
