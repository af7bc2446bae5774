//! What a font's codes stand for, and how wide each is.

use std::collections::BTreeMap;

use lopdf::{Dictionary, Object, dictionary};

use super::objects::{Objects, size};
use super::{Fault, PdfDocument};

/// What setting up a font costs, in bytes of the allowance.
const FONT_COST: usize = 2048;
/// No ligature has more UTF-16 units.
const LONGEST_GLYPH: usize = 16;

/// Ranges of codes: the last code and a value, by the first code.
type Ranges<T> = BTreeMap<u32, (u32, T)>;

#[derive(Default)]
pub(super) struct Font {
    /// Whether its codes have two bytes.
    pub is_composite: bool,
    is_unicode: bool,
    /// The text of the first code in each range, from the `ToUnicode` map.
    unicode: Ranges<Vec<u16>>,
    /// The text of each one-byte code, from the encoding.
    encoded: Vec<String>,
    /// In thousandths of the font's size.
    widths: Ranges<f32>,
    usual_width: Option<f32>,
}

fn find<T>(ranges: &Ranges<T>, code: u32) -> Option<(u32, &T)> {
    let (first, (last, value)) = ranges.range(..=code).next_back()?;
    (code <= *last).then_some((code - first, value))
}

pub(super) fn code(bytes: &[u8]) -> u32 {
    bytes
        .iter()
        .fold(0, |code, byte| code << 8 | u32::from(*byte))
}

impl Font {
    /// Appends what a code stands for, and tells whether that is known.
    pub fn write(&self, code: u32, text: &mut String) -> bool {
        let before = text.len();
        if let Some((step, (last, rest))) =
            find(&self.unicode, code).and_then(|(step, units)| Some((step, units.split_last()?)))
        {
            text.extend(
                char::decode_utf16(rest.iter().copied().chain([last.wrapping_add(step as u16)]))
                    .flatten(),
            );
        } else if let Some(glyph) = self.encoded.get(code as usize) {
            text.push_str(glyph);
        } else if self.is_unicode || !self.is_composite {
            text.extend(char::from_u32(code));
        }
        text.len() > before
    }

    pub fn width(&self, code: u32) -> Option<f32> {
        find(&self.widths, code)
            .map(|(_, width)| *width)
            .or(self.usual_width)
    }

    fn map(&mut self, first: u32, last: u32, text: &Object) {
        let units = text
            .as_str()
            .unwrap_or_default()
            .chunks(2)
            .take(LONGEST_GLYPH);
        self.unicode
            .insert(first, (last, units.map(|unit| code(unit) as u16).collect()));
    }

    fn list_widths(&mut self, first: &Object, widths: &[Object]) {
        let first = first.as_i64().unwrap_or_default() as u32;
        let widths = (first..u32::MAX).zip(widths);
        self.widths.extend(
            widths.filter_map(|(code, width)| Some((code, (code, width.as_float().ok()?)))),
        );
    }
}

impl PdfDocument<'_> {
    pub(super) fn font(
        &mut self,
        dictionary: &Dictionary,
        objects: &Objects,
    ) -> Result<Font, Fault> {
        let encoding = objects.name(dictionary, b"Encoding");
        let mut font = Font {
            is_composite: objects.name(dictionary, b"Subtype") == b"Type0",
            is_unicode: encoding.starts_with(b"Uni")
                && encoding
                    .windows(4)
                    .any(|part| part == b"UCS2" || part == b"TF16"),
            ..Font::default()
        };
        self.charge(FONT_COST)?;
        self.is_partial |= dictionary.has(b"CharProcs");
        if let Some(Object::Stream(map)) = objects.get(dictionary, b"ToUnicode") {
            let map = self.inflate(map)?;
            self.read_map(&map, &mut font)?;
        }
        if font.is_composite {
            if !font.is_unicode && !encoding.starts_with(b"Identity") && font.unicode.is_empty() {
                self.note(Fault::Encoding);
            }
            self.composite_widths(dictionary, objects, &mut font)?;
            return Ok(font);
        }
        let mut plain = dictionary! { "Type" => "Font" };
        if let Some(encoding) = objects.get(dictionary, b"Encoding") {
            let mut encoding = encoding.as_name().map_or_else(
                |_| Object::Dictionary(Dictionary::new()),
                |name| Object::Name(name[..name.len().min(64)].to_vec()),
            );
            for key in [&b"BaseEncoding"[..], b"Differences"] {
                let part = objects
                    .dictionary(dictionary, b"Encoding")
                    .and_then(|whole| objects.get(whole, key));
                if let Some((part, whole)) = part.zip(encoding.as_dict_mut().ok()) {
                    self.charge(size(part))?;
                    whole.set(key, part.clone());
                }
            }
            plain.set("Encoding", encoding);
        }
        if let Ok(encoding) = plain.get_font_encoding(&objects.document) {
            font.encoded = (0..=u8::MAX)
                .map_while(|code| encoding.bytes_to_string(&[code]).ok())
                .collect();
        }
        if let (Some(first), Some(Object::Array(widths))) = (
            objects.get(dictionary, b"FirstChar"),
            objects.get(dictionary, b"Widths"),
        ) {
            font.list_widths(first, &widths[..widths.len().min(256)]);
        }
        // A font that draws its own glyphs has units of its own.
        let matrix = objects
            .get(dictionary, b"FontMatrix")
            .and_then(|matrix| matrix.as_array().ok());
        if let Some(scale) = matrix.and_then(|matrix| matrix.first()?.as_float().ok()) {
            font.widths
                .values_mut()
                .for_each(|(_, width)| *width *= scale * 1000.0);
        }
        Ok(font)
    }

    /// lopdf's own reader of these maps spells out every range, at megabytes a font.
    fn read_map(&mut self, map: &[u8], font: &mut Font) -> Result<(), Fault> {
        let start = memchr::memmem::find(map, b"beginbf").unwrap_or(map.len());
        let of = |object: &Object| code(object.as_str().unwrap_or_default());
        self.operations(&map[start..], &mut |reader, operation| {
            match operation.operator.as_str() {
                "endbfchar" => {
                    let pairs = operation.operands.as_chunks().0.iter();
                    pairs.for_each(|[code, text]| font.map(of(code), of(code), text));
                }
                "endbfrange" => {
                    for [first, last, text] in operation.operands.as_chunks().0 {
                        match text {
                            Object::Array(texts) => {
                                (of(first)..=of(last))
                                    .zip(texts)
                                    .for_each(|(code, text)| font.map(code, code, text));
                            }
                            _ => font.map(of(first), of(last), text),
                        }
                    }
                }
                _ => {}
            }
            reader.charge(operation.operands.iter().map(size).sum::<usize>() * 4)
        })
    }

    fn composite_widths(
        &mut self,
        dictionary: &Dictionary,
        objects: &Objects,
        font: &mut Font,
    ) -> Result<(), Fault> {
        let descendants = objects
            .get(dictionary, b"DescendantFonts")
            .and_then(|all| all.as_array().ok());
        let Some(glyphs) =
            descendants.and_then(|all| objects.resolve(all.first()?)?.as_dict().ok())
        else {
            return Ok(());
        };
        font.usual_width = Some(
            objects
                .get(glyphs, b"DW")
                .and_then(|width| width.as_float().ok())
                .unwrap_or(1000.0),
        );
        let listed = objects
            .get(glyphs, b"W")
            .and_then(|widths| widths.as_array().ok());
        let mut items = listed
            .into_iter()
            .flatten()
            .filter_map(|item| objects.resolve(item));
        self.charge(listed.map_or(0, Vec::len) * 4)?;
        while let Some((first, second)) = items.next().zip(items.next()) {
            if let Object::Array(widths) = second {
                self.charge(widths.len() * 4)?;
                font.list_widths(first, widths);
            } else if let (Ok(first), Ok(last), Some(Ok(width))) = (
                first.as_i64(),
                second.as_i64(),
                items.next().map(Object::as_float),
            ) {
                font.widths.insert(first as u32, (last as u32, width));
            }
        }
        Ok(())
    }
}
