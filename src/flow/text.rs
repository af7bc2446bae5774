//! Folds text: joins, formats, slices and the string methods of every language.

use smallvec::{SmallVec, smallvec};

use super::machine::Machine;
use super::value::{Arguments, MOST_CHOICES, Shape, Value, identity_of};
use crate::model::form::Text;
use crate::model::{DataKind, HOLE, Language, Span};
use crate::rules::calls::Codec;
use crate::rules::paths::normalise;

/// Longer text is no longer folded. Code that runs it is reported as past the limit.
pub const LONGEST_TEXT: usize = 1 << 20;

const LONGEST_VARIED: usize = 512;

impl Machine<'_> {
    pub fn join(&mut self, parts: &[Value], separator: &str, span: Span) -> Value {
        let mut joined: SmallVec<[String; 1]> = smallvec![String::with_capacity(64)];
        let mut taints = super::taint::Taints::default();
        let (mut identity, mut has_plain_text) = (0, false);
        for (position, part) in parts.iter().enumerate() {
            let part = self.as_words(part, span);
            let options = part.texts();
            has_plain_text |= part.taints.is_empty() && options.iter().any(|text| !text.trim().is_empty());
            taints.add(&part.taints);
            identity = if part.known().is_some() { identity } else { identity_of((identity, part.identity)) };
            // Long texts are prose or markup, and their variants would only fill memory.
            let options =
                if joined[0].len() + options[0].len() > LONGEST_VARIED { &options[..1] } else { options };
            if options.len() > 1 {
                joined = joined
                    .iter()
                    .flat_map(|start| options.iter().map(move |_| start.clone()))
                    .take(MOST_CHOICES.max(options.len()))
                    .collect();
            }
            for (text, option) in joined.iter_mut().zip(options.iter().cycle()) {
                text.push_str(if position > 0 { separator } else { "" });
                if !(text.ends_with(HOLE) && option.chars().eq([HOLE])) {
                    text.push_str(option);
                }
            }
            if joined[0].len() > LONGEST_TEXT || !self.spend(1 + options[0].len() * joined.len() / 64, span) {
                return self.overlong(parts, span);
            }
        }
        let taints = if has_plain_text { taints.diluted() } else { taints };
        let shape = match &joined[..] {
            [only] => Shape::Text(only.into()),
            _ => Value::choice(joined.iter().map(Text::from)).shape,
        };
        Value { shape, taints, identity }
    }

    fn overlong(&self, parts: &[Value], span: Span) -> Value {
        Value::from(self.heap.taints_of(parts)).tainted(&self.source(DataKind::Overlong, "", span).taints)
    }

    /// A value as text would show it.
    fn as_words(&mut self, value: &Value, span: Span) -> Value {
        match &value.shape {
            Shape::Text(_) | Shape::Choice(_) | Shape::Unknown => value.clone(),
            Shape::Number(number) => Value::text(number.to_string()).tainted(&value.taints),
            Shape::Channel(channel) if channel.content.is_textual() => channel.content.clone(),
            _ => match self.heap.items(value).filter(|items| {
                self.in_shell()
                    && !items.is_empty()
                    && items.iter().all(|item| self.heap.items(item).is_none())
            }) {
                Some(_) => {
                    let words = self.elements(value, span);
                    self.join(&words, " ", span)
                }
                None => {
                    Value { shape: Shape::Unknown, taints: self.heap.taints(value), identity: value.identity }
                }
            },
        }
    }

    pub fn join_path(&mut self, parts: &[Value], span: Span) -> Value {
        let restarts = |part: &Value| {
            self.context.language == Language::Python
                && part.known().is_some_and(|text| text.starts_with('/'))
        };
        let start = parts.iter().rposition(restarts).unwrap_or(0);
        let path = self.join(&parts[start..], "/", span);
        if parts.len() == 1 { Value { identity: parts[0].identity, ..path } } else { path }
    }

    pub fn path_attribute(&mut self, path: &Value, name: &str) -> Option<Value> {
        Some(match name {
            "parent" => dirname(path),
            "name" | "stem" => basename(path),
            "parents" => {
                let parents: Vec<Value> =
                    std::iter::successors(Some(dirname(path)), |path| Some(dirname(path))).take(6).collect();
                self.heap.list(parents)
            }
            "path" | "pathname" | "fullname" | "href" => path.clone(),
            _ => return None,
        })
    }

    /// `"%s" % values` and `printf`.
    pub fn percent_format(&mut self, template: &Value, values: &Value, span: Span) -> Value {
        let mut given = if self.heap.items(values).is_some() {
            self.elements(values, span)
        } else {
            vec![values.clone()]
        }
        .into_iter();
        let mut pieces = template.first_text().split('%');
        let mut parts = vec![Value::text(pieces.next().unwrap_or_default())];
        for piece in pieces {
            let used =
                piece.find(|c: char| c.is_ascii_alphabetic()).filter(|&at| at < 6).map_or(0, |at| at + 1);
            parts.push(if used > 0 {
                given.next().unwrap_or_else(|| self.heap.taints(values).into())
            } else {
                Value::text("%")
            });
            parts.push(Value::text(&piece[used..]));
        }
        parts.extend(given);
        self.join(&parts, "", span).tainted(&template.taints)
    }

    fn brace_format(&mut self, template: &Value, arguments: &Arguments, span: Span) -> Value {
        let (mut rest, mut next) = (template.first_text(), 0);
        let mut parts = Vec::new();
        while let Some((before, (field, after))) =
            rest.split_once('{').and_then(|(before, after)| Some((before, after.split_once('}')?)))
        {
            let field = field.split([':', '!']).next().unwrap_or(field);
            let value = match field.parse() {
                Ok(position) => arguments.at(position),
                Err(_) if field.is_empty() => arguments.at(next),
                Err(_) => arguments.keyword(field).cloned().unwrap_or_default(),
            };
            next += usize::from(field.is_empty());
            parts.extend([Value::text(before), value]);
            rest = after;
        }
        parts.push(Value::text(rest));
        self.join(&parts, "", span)
            .tainted(&self.heap.taints_of(arguments.iter()).diluted())
            .tainted(&template.taints)
    }

    pub fn slice(&mut self, value: &Value, [start, end, step]: [Option<i64>; 3], span: Span) -> Value {
        fn cut<T: Clone>(items: &[T], start: Option<i64>, end: Option<i64>, step: Option<i64>) -> Vec<T> {
            let place = |at: i64| {
                (if at < 0 { at.saturating_add(items.len() as i64) } else { at }).clamp(0, items.len() as i64)
                    as usize
            };
            let stride = step.map_or(1, |step| step.unsigned_abs().max(1) as usize);
            if step.is_some_and(|step| step < 0) {
                let range = end.map_or(0, |end| place(end) + 1)
                    ..start.map_or(items.len(), |start| (place(start) + 1).min(items.len()));
                return items.get(range).unwrap_or_default().iter().rev().step_by(stride).cloned().collect();
            }
            items
                .get(start.map_or(0, place)..end.map_or(items.len(), place))
                .unwrap_or_default()
                .iter()
                .step_by(stride)
                .cloned()
                .collect()
        }
        if self.heap.items(value).is_some() {
            let items = cut(&self.elements(value, span), start, end, step);
            return self.heap.list(items).tainted(&self.heap.taints(value));
        }
        match value.known().filter(|text| self.spend(text.len() / 16, span)) {
            Some(_) if step.is_some_and(|step| step < 0) && start.is_none() && end.is_none() => {
                self.reversed(value, span)
            }
            Some(text) => {
                Value::text(String::from_iter(cut(&Vec::from_iter(text.chars()), start, end, step)))
                    .tainted(&value.taints)
            }
            None => self.heap.taints(value).into(),
        }
    }

    pub fn reversed(&mut self, value: &Value, span: Span) -> Value {
        if self.heap.items(value).is_some() {
            let items = self.elements(value, span);
            return self.heap.list(items.into_iter().rev());
        }
        let reversed = value.map_text(|text| text.trim_end_matches('\n').chars().rev().collect());
        let hides = value.known().is_some_and(|text| text.contains(' ') || text.contains('/'));
        if hides {
            reversed.tainted(&self.source(DataKind::Decoded, "reversed text", span).taints)
        } else {
            reversed.tainted(&self.heap.taints(value))
        }
    }

    /// Text from character codes.
    pub fn characters(&mut self, codes: &[Value], span: Span) -> Value {
        let codes: Vec<Value> = codes
            .iter()
            .flat_map(|code| {
                if self.heap.items(code).is_some() { self.elements(code, span) } else { vec![code.clone()] }
            })
            .collect();
        if codes.iter().all(Value::is_textual) {
            return self.join(&codes, "", span);
        }
        let character = |code: &Value| char::from_u32(code.as_number()?.try_into().ok()?);
        let text: String = codes.iter().map(|code| character(code).unwrap_or(HOLE)).collect();
        let value = Value::text(&*text).tainted(&self.heap.taints_of(&codes));
        if text.contains(char::is_alphabetic) {
            value.tainted(&self.source(DataKind::Decoded, "character codes", span).taints)
        } else {
            value
        }
    }

    pub fn text_method(
        &mut self,
        text: &Value,
        name: &str,
        arguments: &Arguments,
        span: Span,
    ) -> Option<Value> {
        if matches!(text.shape, Shape::Library(_, None))
            || !self.spend(text.texts().len() * text.first_text().len() / 64, span)
        {
            return None;
        }
        let (first, second) = (arguments.at(0), arguments.at(1));
        let name = name.to_ascii_lowercase();
        Some(match name.as_str() {
            "join" => {
                let (list, separator) =
                    if text.is_textual() && !arguments.positional.is_empty() && !first.is_textual()
                        || self.context.language == Language::Python
                    {
                        (&first, text)
                    } else {
                        (text, &first)
                    };
                let items = self.elements(list, span);
                self.join(
                    &items,
                    if arguments.positional.is_empty() { "," } else { separator.first_text() },
                    span,
                )
            }
            "strip" | "trim" | "lstrip" | "rstrip" | "trimend" | "trimstart" if text.is_textual() => text
                .map_text(|text| {
                    first
                        .known()
                        .map_or(text.trim(), |marks| text.trim_end_matches(|c| marks.contains(c)))
                        .to_owned()
                }),
            "lower" | "tolowercase" | "tolower" if text.is_textual() => text.map_text(str::to_lowercase),
            "upper" | "touppercase" | "toupper" if text.is_textual() => text.map_text(str::to_uppercase),
            "tostring" | "decode" | "encode" if text.is_textual() => {
                match first.known().and_then(super::codecs::named) {
                    Some(Codec::Utf16) if name != "encode" => self.decode(Codec::Utf16, text, span),
                    Some(Codec::Rot13) => self.decode(Codec::Rot13, text, span),
                    Some(_) => text.taints.clone().into(),
                    None => text.clone(),
                }
            }
            "replace" | "replaceall" if text.is_textual() => {
                match (first.known().filter(|old| !old.is_empty()), second.is_textual()) {
                    (Some(old), _)
                        if text.first_text().len().saturating_mul(second.first_text().len()) / old.len()
                            > 8 * LONGEST_TEXT
                            && text.first_text().matches(old).count() * second.first_text().len()
                                > LONGEST_TEXT =>
                    {
                        self.overlong(&[text.clone(), second], span)
                    }
                    (Some(old), _) if text.texts().iter().any(|text| text.contains(old)) => text
                        .map_text(|text| text.replace(old, second.first_text()))
                        .tainted(&self.heap.taints(&second).diluted()),
                    _ => text.clone(),
                }
            }
            "removeprefix" | "removesuffix" => {
                match (text.known(), first.known().filter(|affix| !affix.contains('*'))) {
                    (Some(_), Some(affix)) if name == "removeprefix" => {
                        text.map_text(|text| text.strip_prefix(affix).unwrap_or(text).to_owned())
                    }
                    (_, Some(affix)) if name == "removesuffix" => {
                        text.map_text(|text| text.strip_suffix(affix).unwrap_or(text).to_owned())
                    }
                    _ => text.taints.partial().into(),
                }
            }
            "format" if text.is_textual() => self.brace_format(text, arguments, span),
            "concat" | "joinpath" if text.is_textual() || name == "joinpath" => {
                let parts: Vec<Value> = [text].into_iter().chain(&arguments.positional).cloned().collect();
                self.join(&parts, if name == "concat" { "" } else { "/" }, span)
            }
            "split" | "splitlines" | "tochararray"
                if text.as_text().is_some()
                    && text.taints.iter().all(|taint| taint.kind != DataKind::Listing) =>
            {
                let whole = text.first_text();
                let pieces: Vec<&str> = match first.known().or((name == "tochararray").then_some("")) {
                    _ if name == "splitlines" => whole.lines().collect(),
                    Some("") => whole.split_inclusive(|_| true).collect(),
                    Some(separator) => whole.split(separator).collect(),
                    None => whole.split_whitespace().collect(),
                };
                self.spend(pieces.len(), span);
                self.heap.list(pieces.into_iter().map(|piece| Value::text(piece).tainted(&text.taints)))
            }
            "slice" | "substring" | "substr"
                if arguments.positional.iter().all(|bound| bound.as_number().is_some()) =>
            {
                let counted = name == "substr" || self.in_shell();
                let end = second.as_number().map(|end| {
                    if counted { end.saturating_add(first.as_number().unwrap_or(0)) } else { end }
                });
                self.slice(text, [first.as_number(), end, None], span)
            }
            "charcodeat" | "codepointat" => character_code(&self.item(
                text,
                first.as_number().or(arguments.positional.is_empty().then_some(0)),
                span,
            )),
            "dirname" => dirname(text),
            "basename" => basename(text),
            _ => return None,
        })
    }
}

pub fn character_code(character: &Value) -> Value {
    let code = character
        .known()
        .and_then(|text| text.chars().next())
        .map(|character| Shape::Number(character as i64));
    Value::from(code.unwrap_or_default()).tainted(&character.taints)
}

pub fn dirname(path: &Value) -> Value {
    path.map_text(|text| match normalise(&format!("{text}/..")) {
        _ if text.ends_with(HOLE) || text.contains("://") => {
            text.rsplit_once('/').map_or(HOLE.to_string(), |(folder, _)| folder.to_owned())
        }
        folder if folder.is_empty() => ".".to_owned(),
        folder => folder,
    })
}

/// A bare name cannot lead out of a folder, so outside input in it no longer decides a path.
pub fn basename(path: &Value) -> Value {
    let name = path.map_text(|text| match text.rsplit(['/', '\\']).next().unwrap_or(text) {
        "." | ".." | "~" => HOLE.to_string(),
        name => name.to_owned(),
    });
    Value { taints: name.taints.scrubbed().diluted(), ..name }
}
