//! Those comments of a picture that do not stand in its bytes as they are read: compressed, cut into blocks, or
//! next to a length or a checksum that passes for a letter.

use std::io::Read;

use flate2::bufread::ZlibDecoder;
use memchr::{memchr, memmem};

/// What taking out one comment costs, in bytes of the allowance.
const COMMENT_COST: usize = 256;

/// The comments, parted by a byte that is no text, or `None` if there is more of them than `allowance`.
pub(super) fn of(bytes: &[u8], allowance: &mut usize) -> Option<Vec<u8>> {
    let mut comments = Comments {
        text: Vec::new(),
        allowance,
    };
    match bytes {
        [0x89, b'P', b'N', b'G', _, _, _, _, chunks @ ..] => comments.png(chunks)?,
        [0xff, 0xd8, ..] => comments.jpeg(bytes)?,
        [b'G', b'I', b'F', ..] => comments.gif(bytes)?,
        _ => {}
    }
    Some(comments.text)
}

struct Comments<'a> {
    text: Vec<u8>,
    allowance: &'a mut usize,
}

impl Comments<'_> {
    fn add(&mut self, comment: impl Read) -> Option<()> {
        let before = self.text.len();
        // What comes before any damage is text all the same.
        comment
            .take(*self.allowance as u64)
            .read_to_end(&mut self.text)
            .ok();
        *self.allowance = self
            .allowance
            .saturating_sub(COMMENT_COST + self.text.len() - before);
        self.text.push(0xff);
        (*self.allowance > 0).then_some(())
    }

    fn png(&mut self, mut rest: &[u8]) -> Option<()> {
        while let Some((&[a, b, c, d, ref kind @ ..], after)) = rest.split_first_chunk::<8>() {
            let (data, after) =
                after.split_at(after.len().min(u32::from_be_bytes([a, b, c, d]) as usize));
            rest = after.get(4..).unwrap_or_default();
            match (kind, after_nul(data)) {
                (b"zTXt", Some([_, packed @ ..])) => self.add(ZlibDecoder::new(packed))?,
                // A language and a translated keyword come first.
                (b"iTXt", Some([1..=255, _, labelled @ ..])) => {
                    self.add(ZlibDecoder::new(
                        after_nul(labelled).and_then(after_nul).unwrap_or_default(),
                    ))?;
                }
                (b"tEXt" | b"iTXt", _) if after.first().is_some_and(u8::is_ascii_graphic) => {
                    self.add(data)?
                }
                _ => {}
            }
        }
        Some(())
    }

    fn jpeg(&mut self, bytes: &[u8]) -> Option<()> {
        memmem::find_iter(bytes, b"\xff\xfe").try_for_each(|at| match &bytes[at + 2..] {
            [high, low, rest @ ..] if low.is_ascii_graphic() => {
                self.add(rest.take(u64::from(u16::from_be_bytes([*high, *low])) - 2))
            }
            _ => Some(()),
        })
    }

    fn gif(&mut self, bytes: &[u8]) -> Option<()> {
        // The marker turns up by chance among the pixels too.
        const MOST_BLOCKS: usize = 64;
        memmem::find_iter(bytes, b"\x21\xfe").try_for_each(|at| {
            let mut rest = &bytes[at + 2..];
            let blocks = std::iter::from_fn(|| {
                let length = *rest.split_off_first().filter(|length| **length > 0)?;
                rest.split_off(..usize::from(length))
            });
            match blocks.take(MOST_BLOCKS).collect::<Vec<_>>().as_slice() {
                [only] if !(only.len() as u8).is_ascii_graphic() => Some(()),
                blocks => self.add(blocks.concat().as_slice()),
            }
        })
    }
}

fn after_nul(data: &[u8]) -> Option<&[u8]> {
    Some(&data[memchr(0, data)? + 1..])
}
