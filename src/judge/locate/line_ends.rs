//! The carriage returns that a file's digest passes over, and that change what it does when it is run.

use data_encoding::HEXLOWER;
use rustc_hash::FxHashMap;
use sha2::{Digest, Sha256};

use crate::model::{Detail, Format, Language};

/// A file that has carriage returns.
pub struct LineEnds {
    /// Each line that has one, with its number. `None` if all lines just end in CRLF.
    uneven: Option<String>,
    /// The lines where one changes which text a shell takes for a command.
    decisive: Option<String>,
}

impl LineEnds {
    pub fn of(bytes: &[u8]) -> Option<Self> {
        memchr::memchr(b'\r', bytes).filter(|_| memchr::memchr(0, bytes).is_none())?;
        let (mut all, mut decisive, mut is_even) = (Sha256::new(), None, true);
        let mut here_documents = FxHashMap::default();
        for (number, whole) in (0_u64..).zip(bytes.split_inclusive(|&byte| byte == b'\n')) {
            let line = whole.strip_suffix(b"\n").unwrap_or(whole);
            let text = line.strip_suffix(b"\r").unwrap_or(line);
            let (has_return, has_stray) = (text.len() < line.len(), text.contains(&b'\r'));
            is_even &= !has_stray && (has_return || line.len() == whole.len());
            if has_return || has_stray {
                all.update(number.to_le_bytes());
                all.update(whole);
            }
            // A shell compares the two words of a here-document with their carriage returns.
            let misses = here_documents.remove(text.trim_ascii_start()) == Some(!has_return);
            here_documents
                .extend(delimiter(text).map(|(word, is_last)| (word, is_last && has_return)));
            if misses || (has_return && is_undone_by_return(text)) {
                decisive.get_or_insert_with(Sha256::new).update(whole);
            }
        }
        let finish = |hasher: Sha256| HEXLOWER.encode(&hasher.finalize()[..16]);
        Some(Self {
            uneven: (!is_even).then(|| finish(all)),
            decisive: decisive.map(finish),
        })
    }

    /// What an approval has to hold of them, in a file that is read as `format`.
    pub fn detail(&self, format: Format) -> Option<Detail> {
        let is_shell = format == Format::Script(Language::Shell);
        // Any text can hold commands, but only a shell minds a checkout that converts every line.
        let is_decisive = self.decisive.is_some() && (is_shell || self.uneven.is_some());
        let value = match &self.uneven {
            Some(uneven) if matches!(format, Format::Script(_)) => uneven,
            _ => self.decisive.as_ref().filter(|_| is_decisive)?,
        };
        Some(Detail {
            value: format!("cr:{value}"),
            news: "has new carriage returns, which an editor hides and which can change what it runs",
            // A script that was saved with CRLF may well have been approved so.
            is_suspect: is_decisive && self.uneven.is_some(),
        })
    }
}

/// With a carriage return behind it, a backslash continues no line, and `exit` is no command.
fn is_undone_by_return(text: &[u8]) -> bool {
    let last_word = text
        .rsplit(|byte| b" \t;&|".contains(byte))
        .next()
        .unwrap_or(text);
    let is_comment = text.trim_ascii_start().starts_with(b"#");
    text.ends_with(b"\\") || (!is_comment && matches!(last_word, b"exit" | b"return"))
}

/// The word that ends the here-document which `text` opens, and whether it is the last on the line.
fn delimiter(text: &[u8]) -> Option<(&[u8], bool)> {
    let rest = &text[memchr::memmem::find(text, b"<<")? + 2..];
    let rest = rest.strip_prefix(b"-").unwrap_or(rest).trim_ascii_start();
    let written = rest.split(|byte| b" \t;&|<>()".contains(byte)).next()?;
    let word = written
        .split(|byte| b"'\"\\".contains(byte))
        .find(|part| !part.is_empty())?;
    Some((word, written.len() == rest.len()))
}
