//! The text that a page or a form draws, with spaces and line breaks where its positions imply them.

use std::rc::Rc;

use lopdf::content::Operation;
use lopdf::{Dictionary, Object, Stream};

use super::font::{self, Font};
use super::objects::Objects;
use super::{Fault, PdfDocument};

/// Gaps, as parts of the font's size.
const WORD_GAP: f32 = 0.15;
const LINE_GAP: f32 = 0.6;
const PARAGRAPH_GAP: f32 = 2.2;
/// The standard fonts need not list their widths.
const GUESSED_WIDTH: f32 = 500.0;
const BYTES_PER_STROKE: usize = 8;

/// The part of the graphics state that `q` saves.
#[derive(Clone, Default)]
struct Style {
    font: Rc<Font>,
    size: f32,
    spacing: f32,
    leading: f32,
}

/// Positions are those of unturned text, without the page's own transformation.
#[derive(Default)]
struct Pen {
    style: Style,
    saved: Vec<Style>,
    scale: f32,
    line: (f32, f32),
    x: f32,
    /// Where the last text ended, and by how much guessed widths may have missed.
    last: (f32, f32),
    error: f32,
}

impl Pen {
    fn start_line(&mut self, x: f32, y: f32) {
        self.line = (self.line.0 + x * self.scale, self.line.1 + y * self.scale);
        self.x = self.line.0;
    }

    fn separator(&self) -> &'static str {
        let size = (self.style.size * self.scale).abs();
        let (across, down) = (self.x - self.last.0, (self.line.1 - self.last.1).abs());
        match () {
            () if down > PARAGRAPH_GAP * size => "\n\n",
            () if down > LINE_GAP * size => "\n",
            () if across > WORD_GAP * size + self.error || across < -size - self.error => " ",
            () => "",
        }
    }
}

impl PdfDocument<'_> {
    pub(super) fn draw(
        &mut self,
        streams: &[&Stream],
        resources: Option<&Dictionary>,
        objects: &Objects,
    ) -> Result<(), Fault> {
        let mut content = Vec::new();
        for stream in streams {
            // An indirect length may reach past an `endstream` that is only data.
            let declared = objects
                .get(&stream.dict, b"Length")
                .and_then(|length| length.as_i64().ok());
            if declared.is_some_and(|length| length > stream.content.len() as i64 + 2) {
                self.note(Fault::Damaged);
            }
            content.extend(self.inflate(stream)?);
            content.push(b'\n');
        }
        self.drawn
            .extend(streams.iter().map(|stream| stream.start_position));
        let has = |operator: &str| memchr::memmem::find(&content, operator.as_bytes()).is_some();
        if !["Tj", "TJ", "'", "\"", "BI"].into_iter().any(has) {
            self.strokes += content.len() / BYTES_PER_STROKE;
            return Ok(());
        }
        let fonts = resources.and_then(|resources| objects.dictionary(resources, b"Font"));
        let mut pen = Pen {
            scale: 1.0,
            ..Pen::default()
        };
        self.separate("\n\n");
        self.operations(&content, &mut |reader, operation| {
            reader.apply(&operation, &mut pen, fonts, objects)
        })
    }

    fn apply(
        &mut self,
        operation: &Operation,
        pen: &mut Pen,
        fonts: Option<&Dictionary>,
        objects: &Objects,
    ) -> Result<(), Fault> {
        const DEEPEST_SAVE: usize = 1024;
        let operands = operation.operands.as_slice();
        let number = |index: usize| {
            operands
                .get(index)
                .and_then(|one| one.as_float().ok())
                .unwrap_or_default()
        };
        match operation.operator.as_str() {
            "q" if pen.saved.len() == DEEPEST_SAVE => self.note(Fault::Damaged),
            "q" => pen.saved.push(pen.style.clone()),
            "Q" => pen.style = pen.saved.pop().unwrap_or_else(|| pen.style.clone()),
            "l" | "c" | "v" | "y" | "re" => self.strokes += 1,
            "BI" => self.is_partial = true,
            "BT" => (pen.scale, pen.line, pen.x) = (1.0, (0.0, 0.0), 0.0),
            "Tm" => {
                (pen.scale, pen.line, pen.x) = (
                    number(0).hypot(number(1)),
                    (number(4), number(5)),
                    number(4),
                )
            }
            "Td" => pen.start_line(number(0), number(1)),
            "TD" => {
                pen.style.leading = -number(1);
                pen.start_line(number(0), number(1));
            }
            "TL" => pen.style.leading = number(0),
            "Tc" => pen.style.spacing = number(0),
            "Tf" => {
                let name = operands
                    .first()
                    .and_then(|name| name.as_name().ok())
                    .unwrap_or_default();
                let font = fonts.and_then(|fonts| objects.dictionary(fonts, name));
                pen.style.font = font
                    .map(|font| self.known_font(font, objects))
                    .transpose()?
                    .unwrap_or_default();
                pen.style.size = number(1);
            }
            "T*" | "'" | "\"" => {
                pen.start_line(0.0, -pen.style.leading);
                self.separate("\n");
                self.show(&operands[operands.len().saturating_sub(1)..], pen)?;
            }
            "Tj" | "TJ" => self.show(operands, pen)?,
            // The text that stands in for the glyphs, when they are copied or read aloud.
            "BDC" => operands
                .iter()
                .for_each(|properties| self.note_strings(properties)),
            _ => {}
        }
        Ok(())
    }

    fn known_font(
        &mut self,
        dictionary: &Dictionary,
        objects: &Objects,
    ) -> Result<Rc<Font>, Fault> {
        let key = std::ptr::from_ref(dictionary);
        if !self.fonts.contains_key(&key) {
            let font = self.font(dictionary, objects)?;
            self.fonts.insert(key, font.into());
        }
        Ok(Rc::clone(&self.fonts[&key]))
    }

    fn show(&mut self, items: &[Object], pen: &mut Pen) -> Result<(), Fault> {
        let unit = pen.style.size * pen.scale / 1000.0;
        for item in items {
            let codes = match item {
                Object::String(codes, _) => codes,
                Object::Array(items) => {
                    self.show(items, pen)?;
                    continue;
                }
                _ => {
                    (pen.x, pen.error) = (pen.x - item.as_float().unwrap_or_default() * unit, 0.0);
                    continue;
                }
            };
            self.separate(pen.separator());
            let (font, before) = (&pen.style.font, self.text.len());
            pen.error = 0.0;
            for code in codes
                .chunks(1 + usize::from(font.is_composite))
                .map(font::code)
            {
                self.is_partial |= !font.write(code, &mut self.text);
                let width = font.width(code);
                pen.x += width.unwrap_or(GUESSED_WIDTH) * unit + pen.style.spacing * pen.scale;
                // Errors partly cancel out over a long text.
                pen.error = pen.error.hypot(if width.is_none() {
                    0.2 * GUESSED_WIDTH * unit
                } else {
                    0.0
                });
            }
            pen.last = (pen.x, pen.line.1);
            self.charge(self.text.len() - before)?;
        }
        Ok(())
    }

    pub(super) fn separate(&mut self, separator: &str) {
        if !self.text.is_empty() && !self.text.ends_with(separator) {
            self.text.push_str(separator);
        }
    }
}
