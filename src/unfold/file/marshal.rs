//! The names and strings in a Python bytecode file, by a bounded reading of CPython's `marshal` format.

/// Deeper than the compiler nests functions and constants in practice.
const DEEPEST: usize = 200;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Check {
    /// Python loads the file if the source has this size and a recorded time.
    SourceSize(u32),
    /// Python loads it if the source has a recorded hash.
    SourceHash,
    /// Python loads it without looking at the source.
    Never,
}

#[derive(Debug)]
pub(super) struct Bytecode {
    pub check: Check,
    /// Constants and the names of modules, attributes and globals, in order.
    pub strings: Vec<String>,
    /// Whether the reading reached the end of the module.
    pub whole: bool,
}

/// `None` unless `bytes` start like a `.pyc` file of Python 2.7 or 3.
pub(super) fn read(bytes: &[u8]) -> Option<Bytecode> {
    let [low, high, b'\r', b'\n', ..] = *bytes else {
        return None;
    };
    let word = |at: usize| Some(u32::from_le_bytes(bytes.get(at..at + 4)?.try_into().ok()?));
    let magic = u16::from_le_bytes([low, high]);
    // The size of the header, and how many numbers open a code object.
    let (header, numbers) = match magic {
        62211 => (8, 4),
        3000..3210 => (8, 5),
        3210..3392 => (12, 5),
        3392..3410 => (16, 5),
        3410..3450 => (16, 6),
        3450..4000 => (16, 5),
        _ => return None,
    };
    (bytes.get(header)? & 0x7f == b'c').then_some(())?;
    let check = match (header, word(4)?) {
        (16, 1) => Check::Never,
        (16, 3) | (8, _) => Check::SourceHash,
        _ => Check::SourceSize(word(header - 4)?),
    };
    let since_3_11 = (3450..4000).contains(&magic);
    let mut reader = Unmarshaller {
        rest: &bytes[header..],
        numbers,
        since_3_11,
        shared: Vec::new(),
        strings: Vec::new(),
    };
    let whole = reader.object(true, 0).is_some();
    let strings = reader
        .strings
        .into_iter()
        .map(|text| String::from_utf8_lossy(text).into_owned())
        .collect();
    Some(Bytecode {
        check,
        strings,
        whole,
    })
}

struct Unmarshaller<'a> {
    rest: &'a [u8],
    numbers: usize,
    since_3_11: bool,
    /// Each object that later ones may refer to, with its text if that has not been kept yet.
    shared: Vec<Option<&'a [u8]>>,
    strings: Vec<&'a [u8]>,
}

impl<'a> Unmarshaller<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }

    fn byte(&mut self) -> Option<usize> {
        Some(self.take(1)?[0].into())
    }

    fn number(&mut self) -> Option<i32> {
        Some(i32::from_le_bytes(self.take(4)?.try_into().ok()?))
    }

    fn size(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    fn objects(&mut self, count: usize, keep: bool, depth: usize) -> Option<()> {
        (0..count).try_for_each(|_| self.object(keep, depth + 1))
    }

    fn object(&mut self, keep: bool, depth: usize) -> Option<()> {
        const SHARED: u8 = 0x80;
        let tag = self.take(1).filter(|_| depth < DEEPEST)?[0];
        let slot = (tag & SHARED != 0).then(|| {
            self.shared.push(None);
            self.shared.len() - 1
        });
        let length = match tag & !SHARED {
            b's' | b't' | b'u' | b'a' | b'A' => self.size()?,
            b'z' | b'Z' => self.byte()?,
            other => return self.other(other, keep, depth),
        };
        let text = self.take(length)?;
        match slot {
            _ if keep => self.strings.push(text),
            Some(slot) => self.shared[slot] = Some(text),
            None => {}
        }
        Some(())
    }

    fn other(&mut self, tag: u8, keep: bool, depth: usize) -> Option<()> {
        match tag {
            b'0' | b'N' | b'F' | b'T' | b'S' | b'.' => {}
            b'i' | b'R' => _ = self.take(4)?,
            b'g' | b'I' => _ = self.take(8)?,
            b'y' => _ = self.take(16)?,
            b'l' => {
                _ = self
                    .number()
                    .and_then(|digits| self.take(digits.unsigned_abs() as usize * 2))?
            }
            b'r' => {
                let slot = self.size()?;
                let text = self.shared.get_mut(slot)?.take_if(|_| keep);
                self.strings.extend(text);
            }
            b')' => self
                .byte()
                .and_then(|count| self.objects(count, keep, depth))?,
            b'(' | b'[' | b'<' | b'>' => self
                .size()
                .and_then(|count| self.objects(count, keep, depth))?,
            b':' => self.objects(3, keep, depth)?,
            b'c' => self.code(depth)?,
            _ => return None,
        }
        Some(())
    }

    fn code(&mut self, depth: usize) -> Option<()> {
        self.take(4 * self.numbers)?;
        // The instructions, then the constants and the names.
        self.objects(1, false, depth)?;
        self.objects(2, true, depth)?;
        // The local variables, the file's name and the function's; its first line; the tables of lines and handlers.
        self.objects(5, false, depth)?;
        self.take(4)?;
        self.objects(if self.since_3_11 { 2 } else { 1 }, false, depth)
    }
}
