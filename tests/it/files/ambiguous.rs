//! Archives from which extractors unpack different files.

use std::io::{Cursor, Write};

use flate2::{Compression, Crc, GzBuilder};
use tar::EntryType;
use zip::write::{FullFileOptions, SimpleFileOptions};
use zip::{CompressionMethod, ZipWriter};

use super::builders::{GIF, droppers, found, gzip, holding, tar, unread, zip};
use crate::support::PIPE;

const PAYLOAD: &[u8] = PIPE.as_bytes();

fn entry(name: &str, kind: EntryType, size: usize, data: &[u8]) -> Vec<u8> {
    let mut header = tar::Header::new_ustar();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_entry_type(kind);
    header.set_size(size as u64);
    header.set_cksum();
    padded(&[header.as_bytes(), data].concat())
}

fn padded(bytes: &[u8]) -> Vec<u8> {
    [bytes, &vec![0; bytes.len().wrapping_neg() % 512]].concat()
}

fn file(name: &str, data: &[u8]) -> Vec<u8> {
    entry(name, EntryType::Regular, data.len(), data)
}

fn pax(kind: EntryType, record: &str) -> Vec<u8> {
    let record = format!("{:03} {record}\n", record.len() + 5);
    entry("pax", kind, record.len(), record.as_bytes())
}

fn stored() -> SimpleFileOptions {
    SimpleFileOptions::default().compression_method(CompressionMethod::Stored)
}

fn streamed(name: &str, data: &[u8], options: SimpleFileOptions) -> Vec<u8> {
    let mut zip = ZipWriter::new_stream(Vec::new());
    zip.start_file(name, options).unwrap();
    zip.write_all(data).unwrap();
    zip.finish().unwrap().into_inner()
}

/// A member without the directory that lists it.
fn unlisted(name: &str, data: &[u8]) -> Vec<u8> {
    let whole = zip(&[(name, data)]);
    whole[..memchr::memmem::rfind(&whole, b"PK\x01\x02").unwrap()].to_vec()
}

fn patched(mut bytes: Vec<u8>, at: usize, patch: &[u8]) -> Vec<u8> {
    bytes[at..at + patch.len()].copy_from_slice(patch);
    bytes
}

fn crc(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn with_unicode_path(name: &str, unicode: &str, data: &[u8]) -> Vec<u8> {
    let mut options = FullFileOptions::default();
    // The library refuses to write this field, so it gets its number afterwards.
    options
        .add_extra_field(
            0xf0f0,
            [&[1][..], &crc(name.as_bytes()), unicode.as_bytes()].concat(),
            false,
        )
        .unwrap();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, options).unwrap();
    zip.write_all(data).unwrap();
    let bytes = zip.finish().unwrap().into_inner();
    memchr::memmem::find_iter(&bytes, b"\xf0\xf0")
        .fold(bytes.clone(), |all, at| patched(all, at, b"up"))
}

fn assert_read_and_reported(path: &str, case: &str, bytes: Vec<u8>) {
    let audited = holding(path, bytes);
    let reported = format!("coverage/ambiguous-archive medium {path}");
    assert!(
        found(&audited, "coverage/").contains(&reported),
        "{case}: {audited:?}"
    );
    assert!(
        droppers(&audited)
            .iter()
            .any(|place| place.ends_with("!/run.sh:1")),
        "{case}: {audited:?}"
    );
}

#[test]
fn a_member_that_only_some_tars_see_is_read() {
    use EntryType::{Directory, Fifo, Link, Regular, Symlink, XGlobalHeader, XHeader};
    let (hidden, notes) = (file("run.sh", PAYLOAD), file("a.md", b"Sort."));
    let around = |name, kind| entry(name, kind, hidden.len(), &hidden);
    let swallower = entry("b.md", Regular, hidden.len(), b"");
    for (case, parts) in [
        ("folder", vec![around("d/", Directory)]),
        ("file named as a folder", vec![around("d/", Regular)]),
        ("link", vec![around("l", Symlink)]),
        ("hard link", vec![around("l", Link)]),
        ("pipe", vec![around("p", Fifo)]),
        (
            "after the declared size",
            vec![entry("l", Symlink, 512, &swallower), hidden.clone()],
        ),
        (
            "smaller pax size",
            vec![pax(XHeader, "size=0"), around("a.md", Regular)],
        ),
        (
            "larger pax size",
            vec![
                pax(XHeader, "size=1024"),
                entry("a.md", Regular, 0, &hidden),
            ],
        ),
        (
            "global name",
            vec![pax(XGlobalHeader, "path=run.sh"), file("a.csv", PAYLOAD)],
        ),
        (
            "two names",
            vec![
                pax(XHeader, "path=run.sh"),
                pax(XHeader, "path=a.csv"),
                file("a", PAYLOAD),
            ],
        ),
        (
            "sparse name",
            vec![
                pax(XHeader, "GNU.sparse.name=run.sh"),
                file("a.csv", PAYLOAD),
            ],
        ),
        (
            "garbage between",
            vec![notes.clone(), vec![b'x'; 512], hidden.clone()],
        ),
        ("garbage before", vec![padded(GIF), hidden.clone()]),
        (
            "a zip after the end",
            vec![notes.clone(), vec![0; 1024], zip(&[("run.sh", PAYLOAD)])],
        ),
    ] {
        assert_read_and_reported("a.tar", case, parts.concat());
    }
    assert_read_and_reported("a.tgz", "gzipped", gzip(&around("d/", Directory)));
}

#[test]
fn a_member_that_only_some_unzippers_see_is_read() {
    let (notes, hidden) = (zip(&[("a.md", b"Sort.")]), unlisted("run.sh", PAYLOAD));
    let false_end = [
        b"Sort.PK\x07\x08",
        &crc(b"Sort.")[..],
        &[5, 0, 0, 0, 5, 0, 0, 0],
        &hidden,
    ]
    .concat();
    for (case, bytes) in [
        ("unlisted", [&hidden[..], &notes].concat()),
        ("unlisted at the end", [&notes[..], &hidden].concat()),
        (
            "one before another",
            [zip(&[("run.sh", PAYLOAD)]), notes.clone()].concat(),
        ),
        ("before an empty one", [GIF, &hidden, &zip(&[])].concat()),
        (
            "with a descriptor",
            [streamed("run.sh", PAYLOAD, stored()), notes.clone()].concat(),
        ),
        (
            "local name",
            patched(zip(&[("ab.csv", PAYLOAD)]), 30, b"run.sh"),
        ),
        (
            "Unicode path",
            with_unicode_path("a.csv", "run.sh", PAYLOAD),
        ),
        (
            "name under a Unicode path",
            with_unicode_path("run.sh", "a.csv", PAYLOAD),
        ),
        ("folder with data", zip(&[("run.sh/", PAYLOAD)])),
        ("early descriptor", streamed("a.md", &false_end, stored())),
        (
            "local size",
            patched(streamed("a.md", &hidden, stored()), 6, &[0]),
        ),
        (
            "after a gzip stream",
            [gzip(b"Sort."), zip(&[("run.sh", PAYLOAD)])].concat(),
        ),
    ] {
        assert_read_and_reported("a.zip", case, bytes);
    }
}

#[test]
fn every_other_way_to_unpack_a_file_is_read() {
    let mut named = GzBuilder::new()
        .filename("run.sh")
        .write(Vec::new(), Compression::fast());
    named.write_all(PAYLOAD).unwrap();
    let in_header = GzBuilder::new()
        .extra(zip(&[("run.sh", PAYLOAD)]))
        .write(Vec::new(), Compression::fast());
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("run.sh", PIPE, SimpleFileOptions::default())
        .unwrap();
    for (path, bytes) in [
        ("a.csv.gz", named.finish().unwrap()),
        ("a.gz", in_header.finish().unwrap()),
        ("a.zip", link.finish().unwrap().into_inner()),
        ("a.zip", unlisted("run.sh", PAYLOAD)),
        (
            "a.zip",
            [padded(&zip(&[("a.md", b"Sort.")])), file("run.sh", PAYLOAD)].concat(),
        ),
        (
            "a.tar",
            [tar(&[("a.md", b"Sort.")]), file("run.sh", PAYLOAD)].concat(),
        ),
    ] {
        let audited = holding(path, bytes);
        assert!(
            droppers(&audited).contains(&format!("{path}!/run.sh:1")),
            "{audited:?}"
        );
    }
}

#[test]
fn honest_archives_are_quiet() {
    let (inner, long) = (
        zip(&[("a.md", b"Sort.")]),
        format!("path={}.md", "a".repeat(150)),
    );
    let inner_streamed = streamed("a.md", b"Sort.", stored());
    let commit = pax(
        EntryType::XGlobalHeader,
        "comment=0123456789abcdef0123456789abcdef01234567",
    );
    let attribute = pax(EntryType::XHeader, "SCHILY.xattr.user.a=\x01\n\x02");
    for (path, bytes) in [
        (
            "a.zip",
            streamed("a.md", b"Sort.", SimpleFileOptions::default()),
        ),
        (
            "a.zip",
            streamed("a.md", b"Sort.", stored().large_file(true)),
        ),
        ("a.zip", streamed("b.zip", &inner, stored())),
        ("a.zip", streamed("b.zip", &inner_streamed, stored())),
        ("a.zip", zip(&[("d/", b""), ("d/a.md", b"Sort.")])),
        ("a.zip", with_unicode_path("±Ê¼Ç.md", "笔记.md", b"Sort.")),
        ("a.tar", tar(&[("b.zip", &inner)])),
        (
            "a.tar",
            [
                commit,
                pax(EntryType::XHeader, &long),
                attribute,
                file("a", b"Sort."),
            ]
            .concat(),
        ),
        (
            "a.tgz",
            [gzip(&tar(&[("a.md", b"Sort.")])), vec![0; 999]].concat(),
        ),
    ] {
        let audited = holding(path, bytes);
        assert_eq!(
            (found(&audited, ""), unread(&audited)),
            (vec![], vec![]),
            "{audited:?}"
        );
    }
}
