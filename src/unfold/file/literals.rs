//! The strings that Python's compiler makes of the literals in a source: joined, added and repeated.

use std::iter::Peekable;

use super::tokens::{Token, Tokens};

/// The compiler leaves a longer repetition to run time.
const LONGEST_REPETITION: usize = 4096;
const DEEPEST: usize = 32;

/// The strings, a line each. Those that are folded draw on `allowance`, and are left out past it.
pub(super) fn of(source: &str, allowance: &mut usize) -> String {
    let mut made = String::new();
    fold(source, 0, allowance, &mut made);
    made
}

fn fold(source: &str, depth: usize, allowance: &mut usize, made: &mut String) {
    let mut folder = Folder {
        tokens: Tokens::new(source).peekable(),
        allowance,
        made,
    };
    while folder.tokens.peek().is_some() {
        folder.expression(0, depth);
    }
}

enum Value {
    Text(String),
    Number(i64),
    Unknown,
}

struct Folder<'a> {
    tokens: Peekable<Tokens<'a>>,
    allowance: &'a mut usize,
    made: &'a mut String,
}

impl<'a> Folder<'a> {
    fn mark(&mut self) -> &'a str {
        match self.tokens.peek() {
            Some(Token::Mark(mark)) => mark,
            _ => "",
        }
    }

    /// Takes at least one token, and the operators that bind tighter than `weakest`.
    fn expression(&mut self, weakest: u8, depth: usize) -> Value {
        let mut left = self.operand(depth);
        // A sum is recorded once it is whole, since a long one has as many beginnings as parts.
        let mut is_sum = false;
        loop {
            let operator = self.mark();
            let strength = match operator {
                "<<" => 1,
                "+" | "-" => 2,
                "*" | "/" | "//" | "%" => 3,
                "**" => 4,
                _ => 0,
            };
            let right = (strength > weakest).then(|| {
                self.tokens.next();
                self.expression(strength, depth)
            });
            if let Value::Text(text) = &mut left {
                if let ("+", Some(Value::Text(more))) = (operator, &right)
                    && self.spend(more.len()).is_some()
                {
                    text.push_str(more);
                    is_sum = true;
                    continue;
                }
                if std::mem::take(&mut is_sum) && self.spend(text.len()).is_some() {
                    self.record(text);
                }
            }
            let Some(right) = right else {
                return left;
            };
            left = self.apply(left, operator, right).unwrap_or(Value::Unknown);
        }
    }

    fn operand(&mut self, depth: usize) -> Value {
        match self.tokens.next() {
            Some(Token::Number(number)) => Value::Number(number),
            Some(Token::Text {
                mut text,
                has_fields,
            }) => {
                self.literal(&text, has_fields, depth);
                let first = text.len();
                let is_text = |token: &Token<'_>| matches!(token, Token::Text { .. });
                while let Some(Token::Text {
                    text: next,
                    has_fields,
                }) = self.tokens.next_if(is_text)
                {
                    self.literal(&next, has_fields, depth);
                    text += &next;
                }
                if text.len() > first {
                    self.record(&text);
                }
                Value::Text(text)
            }
            Some(Token::Mark("(")) if depth < DEEPEST && self.mark() != ")" => {
                let inner = self.expression(0, depth + 1);
                match self
                    .tokens
                    .next_if(|token| matches!(token, Token::Mark(")")))
                {
                    Some(_) => inner,
                    None => Value::Unknown,
                }
            }
            _ => Value::Unknown,
        }
    }

    /// The fields of an f-string are source in turn.
    fn literal(&mut self, text: &str, has_fields: bool, depth: usize) {
        self.record(text);
        if has_fields && depth < DEEPEST {
            for field in text.split('{').skip(1) {
                let field = field.split('}').next().unwrap_or(field);
                fold(field, depth + 1, self.allowance, self.made);
            }
        }
    }

    fn apply(&mut self, left: Value, operator: &str, right: Value) -> Option<Value> {
        let text = match (left, operator, right) {
            (Value::Number(left), _, Value::Number(right)) => {
                return arithmetic(left, operator, right).map(Value::Number);
            }
            (Value::Text(text), "*", Value::Number(times))
            | (Value::Number(times), "*", Value::Text(text)) => {
                let times = usize::try_from(times).unwrap_or(0);
                self.spend(text.len())?;
                (text.chars().count().checked_mul(times)? <= LONGEST_REPETITION).then_some(())?;
                self.spend(text.len() * times)?;
                text.repeat(times)
            }
            // The compiler turns this into an f-string, whose pieces lie between the conversions.
            (Value::Text(format), "%", _) => {
                self.spend(format.len())?;
                for piece in format.split('%').skip(1) {
                    let piece = piece
                        .trim_start_matches(|c: char| c.is_ascii_digit() || "-+ #.".contains(c));
                    self.record(piece.strip_prefix(['s', 'r', 'a']).unwrap_or_default());
                }
                return None;
            }
            _ => return None,
        };
        self.record(&text);
        Some(Value::Text(text))
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        *self.allowance = self.allowance.checked_sub(bytes)?;
        Some(())
    }

    fn record(&mut self, text: &str) {
        self.made.extend([text, "\n"]);
    }
}

fn arithmetic(left: i64, operator: &str, right: i64) -> Option<i64> {
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "//" => left.checked_div_euclid(right),
        "%" => left.checked_rem_euclid(right),
        "**" => left.checked_pow(right.try_into().ok()?),
        "<<" => left.checked_mul(2_i64.checked_pow(right.try_into().ok()?)?),
        _ => None,
    }
}
