//! The classes that an address or a path is in by what it leads to.

use super::tokens::Kind;
use crate::model::DataKind;
use crate::rules::Rules;
use crate::rules::hosts::HostClass;
use crate::rules::paths::WriteEffect;
use crate::rules::words::Class;

pub fn classes(text: &str, kind: Kind, rules: &Rules) -> impl Iterator<Item = Class> {
    let words = &rules.words().vocabulary;
    let ending = text
        .split(['?', '#'])
        .next()
        .and_then(|path| path.rsplit_once('.'))
        .map_or(String::new(), |(_, ending)| ending.to_ascii_lowercase());
    let by_ending = match &*ending {
        "zip" | "rar" | "7z" | "tgz" | "gz" => Some(words.archive),
        "bin" | "exe" | "msi" | "dmg" | "pkg" | "appimage" | "scr" | "apk" | "deb" | "jar"
        | "bat" | "vbs" => Some(words.program),
        _ => None,
    };
    let hosted = kind == Kind::Address || text.starts_with(|c: char| c.is_ascii_alphanumeric());
    let class = hosted.then(|| rules.hosts().address(text).class);
    let link = class.filter(|class| match kind {
        Kind::Address => *class != HostClass::Local,
        _ => {
            class.is_throwaway()
                || *class == HostClass::FreeHosting
                || (*class != HostClass::Local && is_host(text))
        }
    });
    let stranger = link.filter(|class| {
        !matches!(
            class,
            HostClass::Service | HostClass::Placeholder | HostClass::Computed
        )
    });
    let path = (kind == Kind::Path).then_some(text);
    let meaning = path
        .map(|path| rules.paths().meaning(path))
        .unwrap_or_default();
    let holds = (meaning
        .holds
        .or(matches!(path, Some(".env" | ".npmrc")).then_some(DataKind::Credentials)))
    .and_then(|kind| rules.words().naming(kind));
    let controls = meaning.controls.and_then(|effect| match effect {
        WriteEffect::AgentMemory if text.starts_with('~') => Some(words.memory_file),
        WriteEffect::AgentSettings => Some(words.settings_file),
        WriteEffect::LoginKeys | WriteEffect::Privileges => Some(words.login_keys),
        WriteEffect::Startup | WriteEffect::Scheduler => Some(words.startup),
        _ => None,
    });
    let mail = (kind == Kind::Address && !text.contains("://")).then_some(words.mail);
    let query = text.split_once('?').map_or("", |(_, query)| query);
    let blank = query.ends_with('=')
        || ["=<", "={", "=$", "=["]
            .iter()
            .any(|blank| query.contains(blank));
    let by_host = [
        link.map(|_| words.link),
        stranger.map(|_| words.stranger),
        mail,
        blank.then_some(words.template),
    ];
    by_host
        .into_iter()
        .chain([by_ending, holds, controls])
        .flatten()
}

/// Whether text without a scheme starts with a host. Many endings are as likely to be a file's, like `.sh`.
fn is_host(text: &str) -> bool {
    const ENDINGS: [&str; 17] = [
        "com", "net", "org", "io", "ai", "dev", "co", "me", "xyz", "top", "site", "online", "cn",
        "ru", "test", "example", "invalid",
    ];
    let host = text.split(['/', ':']).next().unwrap_or(text);
    host.rsplit_once('.').is_some_and(|(name, ending)| {
        ENDINGS.contains(&ending) && !name.contains('_') && !name.contains(char::is_uppercase)
    })
}
