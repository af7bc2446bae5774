//! The text, the scripts and the attachments of a PDF.

mod font;
mod objects;
mod page;

use std::rc::Rc;

use lopdf::{Dictionary, Object, Stream};
use rustc_hash::{FxHashMap, FxHashSet};

use self::font::Font;
use self::objects::{Objects, walk};
use crate::container::{Budget, Contents, spell};
use crate::model::ObstacleKind;

/// Readers look this far for the header.
const LATEST_HEADER: usize = 1024;
/// Fewer lines and curves than this cannot spell out an order.
const STROKES_OF_A_SENTENCE: usize = 128;

pub(super) fn has_header(bytes: &[u8]) -> bool {
    memchr::memmem::find(&bytes[..bytes.len().min(LATEST_HEADER + 5)], b"%PDF-").is_some()
}

pub(super) struct Pdf {
    /// Its pages, then its annotations, bookmarks and other strings.
    pub text: String,
    /// What no viewer shows: its metadata, and the bytes between its objects.
    pub unseen: Vec<u8>,
    /// Its scripts and attachments, and at `.` what is wrong with it.
    pub contents: Contents,
    /// Whether a viewer may show more than `text`: pictures, outlines, unmapped glyphs, another revision.
    pub is_partial: bool,
}

/// From the least to the most telling.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fault {
    Encoding,
    Damaged,
    Encrypted,
    TooLarge,
}

struct PdfDocument<'r> {
    /// How many bytes may still be parsed, for all the entry's PDFs.
    allowance: &'r mut usize,
    text: String,
    /// Strings outside the pages' text, in order and each once.
    strings: Vec<String>,
    known_strings: FxHashSet<String>,
    fonts: FxHashMap<*const Dictionary, Rc<Font>>,
    /// Where the streams start that were read as a page or a form.
    drawn: FxHashSet<Option<usize>>,
    /// How many lines and curves are drawn.
    strokes: usize,
    is_partial: bool,
    fault: Option<Fault>,
}

pub(super) fn read(bytes: &[u8], allowance: &mut usize, budget: &mut Budget) -> Pdf {
    let mut reader = PdfDocument {
        allowance,
        text: String::new(),
        strings: Vec::new(),
        known_strings: FxHashSet::default(),
        fonts: FxHashMap::default(),
        drawn: FxHashSet::default(),
        strokes: 0,
        is_partial: false,
        fault: None,
    };
    let (mut objects, mut contents, mut unseen) =
        (Objects::default(), Contents::default(), Vec::new());
    let outcome = reader.load(bytes, &mut objects).and_then(|()| {
        reader.pages(&objects)?;
        unseen = reader.metadata(&objects)?;
        reader.active_parts(&objects, &mut contents, budget)
    });
    // Without a page it is some other file, which may still be run or printed.
    unseen.extend(if reader.drawn.is_empty() && reader.strings.is_empty() {
        bytes
    } else {
        &objects.between
    });
    if let Some(fault) = outcome.err().max(reader.fault) {
        let unreadable = |cause: &str| ObstacleKind::Unreadable {
            cause: cause.to_owned(),
        };
        let obstacle = match fault {
            Fault::Encoding => ObstacleKind::Undecodable {
                cause: "a font with an encoding of its own",
            },
            Fault::Damaged => unreadable("the PDF is damaged"),
            Fault::Encrypted => unreadable("the PDF is encrypted"),
            Fault::TooLarge => ObstacleKind::Overgrown,
        };
        contents.add(".".to_owned(), Err(obstacle));
    }
    let is_partial = reader.is_partial
        || reader.strokes >= STROKES_OF_A_SENTENCE
        || reader.text.trim().is_empty();
    reader
        .strings
        .splice(..0, Some(reader.text).filter(|text| !text.is_empty()));
    contents.sort();
    Pdf {
        text: reader.strings.join("\n\n"),
        unseen,
        contents,
        is_partial,
    }
}

fn dictionary(object: &Object) -> Option<&Dictionary> {
    match object {
        Object::Dictionary(dict) | Object::Stream(Stream { dict, .. }) => Some(dict),
        _ => None,
    }
}

/// Every dictionary in the file, however deep it is written.
fn dictionaries(objects: &Objects) -> Vec<&Dictionary> {
    let mut all = Vec::new();
    objects
        .all()
        .for_each(|object| walk(object, &mut |inner| all.extend(dictionary(inner))));
    all
}

/// A page's own resources, or those that it inherits.
fn resources<'a>(page: &'a Dictionary, objects: &'a Objects) -> Option<&'a Dictionary> {
    const DEEPEST_TREE: usize = 64;
    let line = std::iter::successors(Some(page), |node| objects.dictionary(node, b"Parent"));
    line.take(DEEPEST_TREE)
        .find_map(|node| objects.dictionary(node, b"Resources"))
}

impl PdfDocument<'_> {
    fn charge(&mut self, cost: usize) -> Result<(), Fault> {
        let left = self.allowance.checked_sub(cost);
        *self.allowance = left.unwrap_or(0);
        left.map(drop).ok_or(Fault::TooLarge)
    }

    fn note(&mut self, fault: Fault) {
        self.fault = self.fault.max(Some(fault));
    }

    /// Reads every page and form, whether or not the tree of pages leads to it.
    fn pages(&mut self, objects: &Objects) -> Result<(), Fault> {
        let all = dictionaries(objects);
        if all.iter().any(|dictionary| dictionary.has(b"Encrypt")) {
            return Err(Fault::Encrypted);
        }
        let mut inherited = None;
        for page in all {
            let Ok(contents) = page.get(b"Contents") else {
                continue;
            };
            let parts = match objects.resolve(contents) {
                Some(Object::Array(parts)) => parts.as_slice(),
                Some(Object::Stream(_)) | None => std::slice::from_ref(contents),
                Some(_) => continue,
            };
            self.charge(parts.len())?;
            let streams: Vec<_> = parts
                .iter()
                .filter_map(|part| objects.resolve(part)?.as_stream().ok())
                .collect();
            if streams.len() < parts.len() {
                self.note(Fault::Damaged);
            }
            inherited = inherited.or(resources(page, objects));
            self.draw(&streams, resources(page, objects), objects)?;
        }
        for (index, object) in objects.all().enumerate() {
            self.note_strings(object);
            let Object::Stream(stream) = object else {
                continue;
            };
            let subtype = objects.name(&stream.dict, b"Subtype");
            self.is_partial |= subtype == b"Image";
            // Only the streams of a page say nothing of what they are.
            let is_bare = stream
                .dict
                .iter()
                .all(|(key, _)| matches!(&**key, b"Length" | b"Filter" | b"DecodeParms"));
            let is_old_page = is_bare && index >= objects.document.objects.len();
            if (subtype == b"Form" || stream.dict.has(b"BBox") || is_old_page)
                && !self.drawn.contains(&stream.start_position)
            {
                self.draw(
                    &[stream],
                    objects.dictionary(&stream.dict, b"Resources").or(inherited),
                    objects,
                )?;
            }
        }
        Ok(())
    }

    /// Keeps the strings in `object` that are text, unlike a digest or a palette.
    fn note_strings(&mut self, object: &Object) {
        walk(object, &mut |inner| {
            let Ok(bytes) = inner.as_str() else { return };
            let text = match bytes {
                [0xfe, 0xff, ..] | [0xef, 0xbb, 0xbf, ..] => lopdf::decode_text_string(inner).ok(),
                _ if bytes.is_ascii() => Some(spell(bytes)),
                _ => None,
            };
            let Some(text) = text.or_else(|| super::legible::parts(bytes, true)) else {
                return;
            };
            let text = super::legible::tidy(&text);
            if (text.contains([' ', '/']) || !text.is_ascii())
                && self.known_strings.insert(text.clone())
            {
                self.strings.push(text);
            }
        });
    }

    fn metadata(&mut self, objects: &Objects) -> Result<Vec<u8>, Fault> {
        let mut all = Vec::new();
        for stream in objects.all().filter_map(|object| object.as_stream().ok()) {
            if objects.name(&stream.dict, b"Subtype") == b"XML" || stream.dict.has_type(b"Metadata")
            {
                let content = self.inflate(stream)?;
                self.charge(content.len())?;
                all.extend(content);
            }
        }
        Ok(all)
    }

    fn active_parts(
        &mut self,
        objects: &Objects,
        contents: &mut Contents,
        budget: &mut Budget,
    ) -> Result<(), Fault> {
        let (mut script, mut active) = (Vec::new(), None);
        for dictionary in dictionaries(objects) {
            match objects.get(dictionary, b"JS") {
                Some(Object::Stream(code)) => script.extend(self.member(code)?),
                Some(code @ Object::String(bytes, _)) => {
                    self.charge(bytes.len())?;
                    let is_wide = bytes.starts_with(b"\xfe\xff");
                    let wide = lopdf::decode_text_string(code).ok().filter(|_| is_wide);
                    script.extend(wide.as_ref().map_or(bytes.as_slice(), String::as_bytes));
                }
                _ => {}
            }
            if script.last().is_some_and(|last| *last != b'\n') {
                script.push(b'\n');
            }
            let versions = objects
                .dictionary(dictionary, b"EF")
                .into_iter()
                .flat_map(Dictionary::iter);
            for (key, file) in versions.filter(|_| !budget.is_spent()).collect::<Vec<_>>() {
                self.charge(1)?;
                let Some(Object::Stream(file)) = objects.resolve(file) else {
                    continue;
                };
                let name = objects
                    .get(dictionary, key)
                    .and_then(|name| lopdf::decode_text_string(name).ok());
                let content = self.member(file)?;
                let name = name.unwrap_or_else(|| spell(key));
                self.charge(name.len())?;
                contents.add_member(&name, budget.charge(content.len() as u64).map(|()| content));
            }
            active = active.or(match objects.name(dictionary, b"S") {
                b"Launch" => Some("an action that starts a program"),
                b"SubmitForm" | b"ImportData" => Some("a form that sends or loads data"),
                _ if dictionary.has(b"JS") => Some("JavaScript"),
                _ if dictionary.has(b"EF") || dictionary.has_type(b"EmbeddedFile") => {
                    Some("an attachment")
                }
                _ if dictionary.has(b"XFA") || dictionary.has(b"RichMediaContent") => {
                    Some("an embedded application")
                }
                _ => None,
            });
        }
        contents
            .files
            .dedup_by(|one, other| one.path == other.path && one.bytes == other.bytes);
        if !script.is_empty() {
            contents.add_member(
                "(script).js",
                budget.charge(script.len() as u64).map(|()| script),
            );
        }
        if let Some(what) = active {
            contents.add(".".to_owned(), Err(ObstacleKind::ActiveContent { what }));
        }
        Ok(())
    }

    fn member(&mut self, stream: &Stream) -> Result<Vec<u8>, Fault> {
        let content = self.inflate(stream)?;
        self.charge(content.len()).map(|()| content)
    }
}
