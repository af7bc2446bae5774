//! A PDF's objects and the operations in its streams, parsed by lopdf within an allowance.
//!
//! The objects are found by their headers. Readers repair a cross-reference table each in their own way, and
//! lopdf's loader bounds each stream that it inflates but not their number.

use std::ops::Range;

use lopdf::content::{Content, Operation};
use lopdf::{
    DecompressError, Dictionary, Document, Object, ObjectId, ObjectStream, Stream, dictionary,
};
use memchr::memmem;

use super::{Fault, PdfDocument};

/// The most that is parsed at once, since a byte can become an object of a hundred bytes.
const LARGEST_PIECE: usize = 1 << 20;
/// What keeping one object costs, in bytes of the allowance.
const OBJECT_COST: usize = 10;
/// No object has this number, so it serves for trailers and for objects whose own is not legible.
const UNNUMBERED: ObjectId = (0, 0);

#[derive(Default)]
pub(super) struct Objects {
    /// The last definition of each number.
    pub document: Document,
    /// Earlier definitions, which a cross-reference table could still select.
    pub shadowed: Vec<Object>,
    /// The bytes that lie between objects.
    pub between: Vec<u8>,
}

impl Objects {
    pub fn all(&self) -> impl Iterator<Item = &Object> {
        self.document.objects.values().chain(&self.shadowed)
    }

    pub fn resolve<'a>(&'a self, object: &'a Object) -> Option<&'a Object> {
        Some(self.document.dereference(object).ok()?.1)
    }

    pub fn get<'a>(&'a self, dictionary: &'a Dictionary, key: &[u8]) -> Option<&'a Object> {
        self.resolve(dictionary.get(key).ok()?)
    }

    pub fn dictionary<'a>(
        &'a self,
        dictionary: &'a Dictionary,
        key: &[u8],
    ) -> Option<&'a Dictionary> {
        self.get(dictionary, key)?.as_dict().ok()
    }

    pub fn name<'a>(&'a self, dictionary: &'a Dictionary, key: &[u8]) -> &'a [u8] {
        self.get(dictionary, key)
            .and_then(|name| name.as_name().ok())
            .unwrap_or_default()
    }
}

/// Calls `visit` on an object and on all that is written inside it.
pub(super) fn walk<'a>(object: &'a Object, visit: &mut impl FnMut(&'a Object)) {
    visit(object);
    match object {
        Object::Array(items) => items.iter().for_each(|item| walk(item, visit)),
        Object::Dictionary(dict) | Object::Stream(Stream { dict, .. }) => {
            dict.iter().for_each(|(_, value)| walk(value, visit));
        }
        _ => {}
    }
}

/// How many objects there is room for in `object`. No list has room for fewer than four.
pub(super) fn size(object: &Object) -> usize {
    let mut count = 0;
    walk(object, &mut |inner| {
        count += if matches!(inner, Object::Array(_) | Object::Dictionary(_)) {
            4
        } else {
            1
        }
    });
    count
}

fn is_blank(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || *byte == 0
}

/// Each `12 0 obj` and `trailer`, with its place.
fn headers(bytes: &[u8]) -> Vec<(Range<usize>, ObjectId)> {
    let number_before = |end: usize| {
        let end = end
            - bytes[..end]
                .iter()
                .rev()
                .take_while(|byte| is_blank(byte))
                .count();
        let start = end
            - bytes[..end]
                .iter()
                .rev()
                .take_while(|byte| byte.is_ascii_digit())
                .count();
        Some((
            start,
            str::from_utf8(&bytes[start..end])
                .ok()?
                .parse::<u32>()
                .ok()?,
        ))
    };
    let opens_dictionary = |at: usize| bytes[at..].trim_ascii_start().starts_with(b"<<");
    let objects = memmem::find_iter(bytes, b"obj").filter_map(|at| {
        let numbered = number_before(at).and_then(|(end, generation)| {
            let (start, number) = number_before(end)?;
            Some((start..at + 3, (number, generation as u16)))
        });
        numbered.or_else(|| opens_dictionary(at + 3).then_some((at..at + 3, UNNUMBERED)))
    });
    let trailers = memmem::find_iter(bytes, b"trailer").filter(|at| opens_dictionary(at + 7));
    let mut headers: Vec<_> = objects
        .chain(trailers.map(|at| (at..at + 7, UNNUMBERED)))
        .collect();
    headers.sort_by_key(|(place, _)| place.start);
    headers
}

/// The data of the stream whose dictionary starts at `start` and ends before `end`.
fn stream_data(
    bytes: &[u8],
    start: usize,
    end: usize,
    dictionary: &Dictionary,
) -> Option<Range<usize>> {
    let (at, rest) = memmem::find_iter(&bytes[start..end], b"stream").find_map(|at| {
        let rest = &bytes[start + at + 6..];
        let rest = &rest[rest
            .iter()
            .take_while(|byte| matches!(byte, b' ' | b'\t'))
            .count()..];
        let data = [&b"\r\n"[..], b"\n", b"\r"]
            .into_iter()
            .find_map(|ending| rest.strip_prefix(ending))?;
        Some((bytes.len() - data.len(), data))
    })?;
    let declared = dictionary
        .get(b"Length")
        .and_then(Object::as_i64)
        .ok()
        .and_then(|n| usize::try_from(n).ok());
    let from = declared.filter(|length| *length <= rest.len()).unwrap_or(0);
    let length = memmem::find(&rest[from..], b"endstream").map_or(rest.len(), |at| from + at);
    Some(
        at..at
            + if from > 0 && length - from <= 2 {
                from
            } else {
                length
            },
    )
}

impl PdfDocument<'_> {
    pub(super) fn load(&mut self, bytes: &[u8], objects: &mut Objects) -> Result<(), Fault> {
        let (headers, mut done) = (headers(bytes), 0);
        for (index, (place, id)) in headers.iter().enumerate() {
            let next = headers
                .get(index + 1)
                .map_or(bytes.len(), |(next, _)| next.start.max(place.end));
            objects
                .between
                .extend(bytes.get(done..place.start).unwrap_or_default());
            done = done.max(place.start);
            let mut end =
                memmem::find(&bytes[place.end..next], b"endobj").map_or(next, |at| place.end + at);
            let Some(mut object) = self.parse(&bytes[place.end..next])? else {
                continue;
            };
            if let Object::Dictionary(dictionary) = &mut object
                && let Some(data) = stream_data(bytes, place.end, next, dictionary)
            {
                // Streams that hold each other would be copied again for each.
                self.charge(done.min(data.end).saturating_sub(data.start))?;
                end = end.max(data.end);
                let mut stream = Stream::with_position(std::mem::take(dictionary), data.start);
                stream.content = bytes[data].to_vec();
                self.unpack(&stream, objects)?;
                object = Object::Stream(stream);
            }
            done = done.max(if *id == UNNUMBERED { place.end } else { end });
            self.define(*id, object, objects);
        }
        objects.between.extend(&bytes[done..]);
        Ok(())
    }

    fn define(&mut self, id: ObjectId, object: Object, objects: &mut Objects) {
        if id == UNNUMBERED {
            objects.shadowed.push(object);
        } else if let Some(earlier) = objects.document.objects.insert(id, object) {
            self.is_partial |= objects.document.objects[&id] != earlier;
            objects.shadowed.push(earlier);
        }
    }

    /// The object at the start of `bytes`. lopdf offers its parser only for a stream of objects.
    fn parse(&mut self, bytes: &[u8]) -> Result<Option<Object>, Fault> {
        let content = [b"1 0 ", cut(bytes)].concat();
        let parsed = ObjectStream::new(&Stream::new(
            dictionary! { "N" => 1, "First" => 4 },
            content,
        ));
        let object = parsed
            .ok()
            .and_then(|stream| stream.objects.into_values().next());
        self.charge(OBJECT_COST * object.as_ref().map_or(1, size))?;
        if object.is_none() && matches!(bytes.trim_ascii_start(), [b'<' | b'[' | b'(' | b'%', ..]) {
            self.note(Fault::Damaged);
        }
        Ok(object)
    }

    /// Defines the objects that a stream holds, each from its own bytes only.
    fn unpack(&mut self, stream: &Stream, objects: &mut Objects) -> Result<(), Fault> {
        let Ok(first) = stream.dict.get(b"First") else {
            return Ok(());
        };
        let data = self.inflate(stream)?;
        self.charge(data.len())?;
        let first = objects
            .resolve(first)
            .and_then(|first| usize::try_from(first.as_i64().ok()?).ok());
        let (index, data) = first
            .and_then(|first| data.split_at_checked(first))
            .unwrap_or_default();
        let numbers = index.split(is_blank).filter(|word| !word.is_empty());
        let numbers: Option<Vec<u32>> = numbers
            .map(|word| str::from_utf8(word).ok()?.parse().ok())
            .collect();
        let Some(numbers) = numbers.filter(|_| !index.is_empty()) else {
            self.note(Fault::Damaged);
            return Ok(());
        };
        let mut pairs = numbers.as_chunks::<2>().0.to_vec();
        pairs.sort_by_key(|[_, offset]| *offset);
        for (position, [number, offset]) in pairs.iter().enumerate() {
            let end = pairs
                .get(position + 1)
                .map_or(data.len(), |[_, next]| data.len().min(*next as usize));
            if let Some(object) = self.parse(data.get(*offset as usize..end).unwrap_or_default())? {
                self.define((*number, 0), object, objects);
            }
        }
        Ok(())
    }

    /// A stream's content, or nothing if it is damaged.
    pub(super) fn inflate(&mut self, stream: &Stream) -> Result<Vec<u8>, Fault> {
        // Inflating is much cheaper than parsing.
        const BYTES_PER_CHARGE: usize = 8;
        const LARGEST_STREAM: usize = 64 << 20;
        // What one filter hands to the next cannot be counted, so it is kept in proportion.
        const CHAINED_RATIO: usize = 128;
        let filters = stream.filters().map_or(0, |filters| filters.len());
        let chained = if filters > 1 {
            CHAINED_RATIO * stream.content.len()
        } else {
            0
        };
        self.charge(1 + (stream.content.len() + chained * filters / 8) / BYTES_PER_CHARGE)?;
        let room = LARGEST_STREAM.min(*self.allowance * BYTES_PER_CHARGE);
        let is_direct = stream.dict.get(b"Filter").is_err() || stream.filters().is_ok();
        match stream.get_plain_content_with_limit(if filters > 1 {
            room.min(chained)
        } else {
            room
        }) {
            Ok(content) if is_direct => self
                .charge(content.len() / BYTES_PER_CHARGE)
                .map(|()| content),
            Err(lopdf::Error::Decompress(DecompressError::MemoryLimitExceeded { .. })) => {
                *self.allowance = 0;
                Err(Fault::TooLarge)
            }
            _ => {
                self.note(Fault::Damaged);
                self.charge(CHAINED_RATIO * stream.content.len())
                    .map(|()| Vec::new())
            }
        }
    }

    pub(super) fn operations(
        &mut self,
        mut content: &[u8],
        visit: &mut dyn FnMut(&mut Self, Operation) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        // lopdf stops without a word at what it cannot parse, and other readers go on.
        const LAST: &str = "LastOperation";
        self.charge(content.len())?;
        while !content.is_empty() {
            let piece = cut(content);
            content = &content[piece.len()..];
            let mut is_whole = false;
            for operation in
                Content::decode_iter(&[piece, b"\n", LAST.as_bytes()].concat()).flatten()
            {
                is_whole = operation.operator == LAST;
                visit(self, operation)?;
            }
            if !is_whole || memmem::find(piece, LAST.as_bytes()).is_some() {
                self.note(Fault::Damaged);
            }
        }
        Ok(())
    }
}

/// As much of `content` as is parsed at once, ending if it can with an operator.
fn cut(content: &[u8]) -> &[u8] {
    let Some(piece) = content.get(..LARGEST_PIECE) else {
        return content;
    };
    let ends_operation =
        |three: &[u8]| is_blank(&three[0]) && three[1].is_ascii_alphabetic() && is_blank(&three[2]);
    piece
        .windows(3)
        .rposition(ends_operation)
        .map_or(piece, |at| &piece[..at + 3])
}
