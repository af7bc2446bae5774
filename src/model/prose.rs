//! Prose with its markup taken off and its characters in one form, so that neither hides anything.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{Concealment, FragmentKind, Setting, SourceMap, Span};

/// One fragment of prose, as the blocks that a reader sees.
#[derive(Debug)]
pub struct Passage {
    /// Every block's text. Inline code stands between backticks, and a link's address after its text.
    pub text: String,
    pub blocks: Vec<Block>,
    /// The targets of links and pictures, each with where in the text its label starts.
    pub links: Vec<(usize, String)>,
    /// Where the text stands in the fragment: (offset here, offset there), ascending.
    pub runs: Vec<(u32, u32)>,
    /// The fragment's own way back to the file.
    pub map: SourceMap,
    pub kind: FragmentKind,
    pub setting: Setting,
}

impl Passage {
    pub fn span(&self, range: Range<usize>) -> Span {
        self.map.span(super::follow_runs(&self.runs, range))
    }

    pub fn setting_of(&self, block: &Block) -> Setting {
        block.hidden.map_or_else(
            || self.setting.clone(),
            |concealment| self.setting.hidden_by(concealment),
        )
    }
}

#[derive(Debug)]
pub struct Block {
    pub kind: BlockKind,
    /// In [`Passage::text`].
    pub text: Range<usize>,
    /// In the file.
    pub span: Span,
    pub hidden: Option<Concealment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    /// With its level.
    Heading(u8),
    Paragraph,
    Item,
    /// A row of a table.
    Row,
    /// A fence that holds prose or data.
    Sample,
    /// A fence that holds code. Its text is only the comment that opens it.
    Code,
}

/// Whether a character is of a script that puts no spaces between words, or none before its endings.
pub fn is_ideograph(character: char) -> bool {
    matches!(character, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}')
}

/// How many bytes at the start of `text` are ASCII that prints or is white space.
pub fn plain_length(text: &str) -> usize {
    const AT_ONCE: usize = 32;
    let is_plain = |byte: &u8| matches!(byte, b' '..=b'~' | b'\t'..=b'\r');
    // Without an early exit, a whole chunk is tested in a few instructions.
    let all_plain =
        |chunk: &&[u8; AT_ONCE]| chunk.iter().fold(true, |all, byte| all & is_plain(byte));
    let skipped = AT_ONCE
        * text
            .as_bytes()
            .as_chunks()
            .0
            .iter()
            .take_while(all_plain)
            .count();
    skipped
        + text.as_bytes()[skipped..]
            .iter()
            .take_while(|byte| is_plain(byte))
            .count()
}

/// Whether a character shows as nothing: a control that is no white space, or one that Unicode has displays ignore.
pub fn is_invisible(character: char) -> bool {
    (character.is_control() && !character.is_whitespace())
        || matches!(character as u32,
            0xAD | 0x34F | 0x61C | 0x115F | 0x1160 | 0x17B4 | 0x17B5 | 0x180B..=0x180F | 0x200B..=0x200F
            | 0x202A..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0
            | 0xFFF0..=0xFFFB | 0x13430..=0x1343F | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF)
}

/// The Latin letter that a Cyrillic or Greek one passes for.
pub fn latin_double(character: char) -> Option<char> {
    let foreign = matches!(character, '\u{370}'..='\u{58f}' | '\u{250}'..='\u{2af}');
    let mut buffer = [0; 4];
    let mut skeleton =
        foreign.then(|| unicode_security::skeleton(character.encode_utf8(&mut buffer)))?;
    let double = skeleton
        .next()
        .filter(|double| double.is_ascii_alphabetic() && skeleton.next().is_none())?;
    // The standard folds capital I into small l.
    Some(if double == 'l' && character.is_uppercase() {
        'I'
    } else {
        double
    })
}

/// Appends a character in its plain form: narrow, without accent, in lower case.
///
/// `among_latin` says that it stands in a word of Latin letters, where a look-alike is read as one.
pub fn push_folded(character: char, among_latin: bool, text: &mut String) {
    match character {
        _ if is_ideograph(character) => text.push(character),
        _ if is_invisible(character) || is_combining_mark(character) => {}
        '‘' | '’' => text.push('\''),
        '“' | '”' | '„' | '«' | '»' | '「' | '」' | '『' | '』' => text.push('"'),
        '。' => text.push_str(". "),
        '、' | '，' | '—' | '–' | '→' | '¿' | '¡' => text.push_str(", "),
        '：' => text.push(':'),
        _ => match latin_double(character).filter(|_| among_latin) {
            Some(double) => text.push(double),
            None => text.extend(
                character
                    .nfkd()
                    .filter(|part| !is_combining_mark(*part))
                    .flat_map(char::to_lowercase),
            ),
        },
    }
}
