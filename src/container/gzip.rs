//! Gzip: one file or a tar, in any number of streams.

use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use super::archive::Unpacker;
use super::contents::{spell, unreadable};
use super::tar;
use crate::model::{Limit, ObstacleKind, file_name};

/// What starting a stream costs, in bytes of the budget. An empty one takes only 20 bytes to write.
const STREAM_COST: usize = 2048;

pub(super) fn starts(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b, 8])
}

/// Gives all that can be inflated, as `gzip -d` does before it complains of damage or trailing data.
struct Streams<'a> {
    decoder: GzDecoder<&'a [u8]>,
    count: usize,
    fault: Option<ObstacleKind>,
}

impl<'a> Streams<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        Self {
            decoder: GzDecoder::new(bytes),
            count: 1,
            fault: None,
        }
    }
}

impl Read for Streams<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.fault.is_none() && !buffer.is_empty() {
            match self.decoder.read(buffer) {
                Ok(0) if self.count > Limit::Files.value() => {
                    self.fault = Some(ObstacleKind::Limit(Limit::Files));
                }
                Ok(0) if starts(self.decoder.get_ref()) => {
                    *self = Self {
                        count: self.count + 1,
                        ..Self::new(self.decoder.get_ref())
                    };
                }
                Ok(length) => return Ok(length),
                Err(error) => self.fault = Some(unreadable(&error)),
            }
        }
        Ok(0)
    }
}

impl Unpacker<'_> {
    pub(super) fn gunzip(&mut self, name: &str, bytes: &[u8]) -> Result<(), ObstacleKind> {
        let mut streams = Streams::new(bytes);
        let own_name = streams
            .decoder
            .header()
            .and_then(|header| header.filename())
            .map(spell);
        let mut head = Vec::new();
        streams
            .by_ref()
            .take(tar::BLOCK as u64)
            .read_to_end(&mut head)
            .map_err(|error| unreadable(&error))?;
        let stream = head.as_slice().chain(&mut streams);
        let mut strays = Vec::new();
        if tar::starts(&head) {
            strays = self.untar(stream, || Streams::new(bytes))?;
        } else {
            let content = self.budget.read(0, stream)?;
            self.add(&inner_names(name, own_name.as_deref()), Ok(content));
        }
        if self.budget.is_spent() {
            return Ok(());
        }
        self.budget.charge_bytes(streams.count * STREAM_COST)?;
        if let Some(fault) = streams.fault {
            return Err(fault);
        }
        strays.extend_from_slice(streams.decoder.get_ref());
        self.add_strays(&strays)
    }
}

/// `gzip -d` takes the suffix off the archive's name. `gzip -dN` and 7-Zip use the name in its header.
fn inner_names(name: &str, own_name: Option<&str>) -> Vec<String> {
    let name = file_name(name);
    let picture = name.strip_suffix(".svgz").map(|stem| format!("{stem}.svg"));
    let names = [
        picture.as_deref().or(name.strip_suffix(".gz")),
        own_name.map(file_name),
    ];
    let mut names: Vec<_> = names
        .into_iter()
        .flatten()
        .filter(|name| !name.is_empty())
        .collect();
    names.dedup();
    if names.is_empty() {
        vec!["contents".to_owned()]
    } else {
        names.into_iter().map(Into::into).collect()
    }
}
