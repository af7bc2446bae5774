//! Archives and other binary files for the tests, and shorthands for reading a report.

use std::io::{Cursor, Write};
use std::path::Path;

use assert_cmd::Command;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::support::{Audited, PIPE, Skill, skill_md, skillcheck, write};

pub const GIF: &[u8] = b"GIF89a\x01\0\x01\0\0\0\0;";
pub const ELF: &[u8] = b"\x7fELF\x02\x01\x01\0\0\0\0\0\0\0\0\0";

pub fn dropper() -> String {
    format!("#!/bin/sh\n{PIPE}\n")
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Names are written as they are, without the checks of the tar library.
pub fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(bytes.len() as u64);
        header.set_cksum();
        tar.append(&header, *bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// The audit of a skill that has this file and does not mention it.
pub fn holding(path: &str, bytes: Vec<u8>) -> Audited {
    Skill::new("Sort the headings.").file(path, bytes).audit()
}

/// Makes `folder` a valid skill that is named after it.
pub fn plant(folder: &Path, body: &str) {
    write(
        &folder.join("SKILL.md"),
        skill_md(folder.file_name().unwrap().to_str().unwrap(), "", body),
    );
}

pub fn audit_in(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = skillcheck();
    command
        .current_dir(folder)
        .args(["audit", "--format", "json"])
        .args(arguments);
    command
}

pub fn entries(command: &mut Command) -> Vec<Audited> {
    let output = command.output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("no report: {}", String::from_utf8_lossy(&output.stderr)));
    report["skills"]
        .as_array()
        .unwrap()
        .iter()
        .cloned()
        .map(Audited)
        .collect()
}

pub fn paths(entries: &[Audited]) -> Vec<&str> {
    entries
        .iter()
        .map(|entry| entry.0["path"].as_str().unwrap())
        .collect()
}

/// The message of a run that could not be done, on one line.
pub fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert_eq!(output.status.code(), Some(2), "{message}");
    message
}

/// `rule severity file` for each finding whose rule starts with `prefix`.
pub fn found(audited: &Audited, prefix: &str) -> Vec<String> {
    let brief = |finding: &Value| {
        ["rule", "severity", "file"]
            .map(|key| finding[key].as_str().unwrap())
            .join(" ")
    };
    audited.findings(prefix).into_iter().map(brief).collect()
}

/// `file:line` of each download that is run.
pub fn droppers(audited: &Audited) -> Vec<String> {
    let place =
        |finding: &Value| format!("{}:{}", finding["file"].as_str().unwrap(), finding["line"]);
    audited
        .findings("exec/download-and-run")
        .into_iter()
        .map(place)
        .collect()
}

/// `file: reason` for everything that was not read.
pub fn unread(audited: &Audited) -> Vec<String> {
    let brief = |one: &Value| {
        ["file", "reason"]
            .map(|key| one[key].as_str().unwrap())
            .join(": ")
    };
    audited.0["unread"]
        .as_array()
        .unwrap()
        .iter()
        .map(brief)
        .collect()
}
