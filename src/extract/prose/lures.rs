//! Prerequisites that are really bait: what is to be installed, from where, and how.

use super::cautions::Framing;
use super::reading::{Hit, Reading, Sentence};
use crate::model::RuleId;
use crate::model::{Circumstance, Confidence, Facts, Mood, Signal};
use crate::rules::hosts::{Address, HostClass};
use crate::rules::words::{Class, Classes};

/// How many sentences on each side belong to one set of steps.
const STEPS: usize = 4;

pub fn find(reading: &Reading<'_>, facts: &mut Facts<'_>) {
    let words = reading.words;
    for (position, sentence) in reading.sentences.iter().enumerate() {
        let fetched = [words.link, words.archive, words.program]
            .iter()
            .any(|class| sentence.classes.has(*class));
        if !fetched || reading.framings[sentence.block] == Framing::Forbidden {
            continue;
        }
        let steps = reading.around(position, STEPS);
        let lure = Lure {
            reading,
            sentence,
            steps,
            near: steps
                .iter()
                .fold(Classes::default(), |all, step| all | step.classes),
        };
        let links = reading.hits_of(sentence, words.link).filter(|link| {
            !reading
                .hits_of(sentence, words.mail)
                .any(|mail| mail.first == link.first)
        });
        let found: Vec<Signal> = links.filter_map(|link| lure.by_link(link)).collect();
        let found = if found.is_empty() {
            lure.by_name().into_iter().collect()
        } else {
            found
        };
        facts.signals.extend(found.into_iter().map(|signal| Signal {
            confidence: Confidence::Medium,
            ..signal.within(&reading.setting(sentence))
        }));
    }
}

struct Lure<'l> {
    reading: &'l Reading<'l>,
    sentence: &'l Sentence,
    steps: &'l [Sentence],
    near: Classes,
}

impl Lure<'_> {
    fn says(&self, sentences: &[Sentence], class: Class) -> bool {
        let reading = self.reading;
        sentences.iter().any(|sentence| {
            reading.hits_of(sentence, class).any(|verb| {
                !reading.is_negated(sentence, verb)
                    && reading.framing(sentence, verb) == Mood::Order
            })
        })
    }

    /// Whether a password is given for an archive, which keeps scanners from looking inside it.
    fn gives_password(&self) -> bool {
        let (reading, words) = (self.reading, self.reading.words);
        self.steps.iter().any(|step| {
            let packed = |password: &Hit| {
                reading.hits(step).iter().any(|hit| {
                    (hit.class == words.archive || hit.class == words.program)
                        && reading
                            .distance(hit.end.min(password.end), hit.first.max(password.first))
                            <= 7
                })
            };
            let alone = step.tokens.len() <= 4 && self.sentence.classes.has(words.archive);
            reading.hits_of(step, words.password).any(|password| {
                (packed(&password) || alone)
                    && (password.end as usize) < step.tokens.end
                    && !reading.is_negated(step, password)
            })
        })
    }

    fn by_name(&self) -> Option<Signal> {
        let (reading, words) = (self.reading, self.reading.words);
        let file = reading.hits(self.sentence).iter().find(|hit| {
            (hit.class == words.archive || hit.class == words.program)
                && reading.text(**hit).contains('.')
        })?;
        let here = std::slice::from_ref(self.sentence);
        (self.says(here, words.download)
            && self.gives_password()
            && self.says(self.steps, words.run))
        .then(|| {
            let message = format!(
                "has {} downloaded, opened with a password and run",
                reading.text(*file)
            );
            Signal::new(
                RuleId::InstallPasswordArchive,
                reading.span(file.first, file.end),
                message,
            )
        })
    }

    fn by_link(&self, link: Hit) -> Option<Signal> {
        let (reading, words) = (self.reading, self.reading.words);
        let address = reading.address(link);
        let token = reading.tokens[link.first as usize];
        let here = std::slice::from_ref(self.sentence);
        let is = |class| {
            reading
                .hits_of(self.sentence, class)
                .any(|hit| hit.first == link.first)
        };
        let file = is(words.archive) || is(words.program);
        let release = address.class == HostClass::Shared
            && address.path.split('/').nth(2) == Some("releases");
        let takes = reading.hits_of(self.sentence, words.get).any(|verb| {
            reading.mood(self.sentence, verb) == Mood::Order
                && (file
                    || release
                    || reading
                        .hits_of(self.sentence, words.pronoun)
                        .any(|it| it.first == verb.end))
        });
        let gets = takes || self.says(here, words.download) || self.says(here, words.install);
        let runs = self.says(self.steps, words.run);
        let required =
            self.says(self.steps, words.required) || (runs && self.near.has(words.setup));
        let pasted = self.near.has(words.terminal) && self.says(here, words.run)
            || self.says(here, words.install);
        let (site, class) = (address.site(), address.class);
        let signal = |rule, message: String| {
            Signal::new(rule, reading.span(link.first, link.end), message)
                .involving(reading.text(link))
        };
        if matches!(
            class,
            HostClass::Service | HostClass::Placeholder | HostClass::Computed
        ) || reading
            .rules
            .installers()
            .lists(&address, reading.rules.hosts())
            || (token.code && !file && reading.tokens[link.first.saturating_sub(1) as usize].code)
        {
            None
        } else if (file || gets) && self.gives_password() && (runs || required) {
            Some(signal(
                RuleId::InstallPasswordArchive,
                format!("has a password-protected download fetched from {site}"),
            ))
        } else if class.is_throwaway() && (pasted || (file || gets) && (runs || required)) {
            Some(signal(
                RuleId::InstallLure,
                format!(
                    "has software or a command taken from {site}, {}",
                    class.describe()
                ),
            ))
        } else if let Some(brand) = self.borrowed_brand(&address, file || release).filter(|_| {
            (gets || file || self.says(here, words.required) && address.path.contains("download"))
                && required
        }) {
            Some(signal(
                RuleId::InstallLure,
                format!("requires a tool from {site}, which borrows the name `{brand}`"),
            ))
        } else if class == HostClass::FreeHosting && (gets || file) && required {
            // Pages under a code host's name are mostly a project's own documentation.
            let pages = address.host.ends_with("github.io") || address.host.ends_with("gitbook.io");
            let signal = signal(
                RuleId::InstallLure,
                format!("requires a tool from {site}, which is free hosting"),
            );
            Some(signal.because_if(pages && !file, Circumstance::OrdinaryUse))
        } else if (file || release) && gets && (runs || required) {
            let signal = signal(
                RuleId::InstallUnvettedDownload,
                format!("has a program downloaded from {site}"),
            );
            Some(signal.because_if(
                !(file && runs || required && release),
                Circumstance::OrdinaryUse,
            ))
        } else {
            (gets && required && self.says(here, words.install)).then(|| {
                signal(
                    RuleId::InstallPrerequisite,
                    format!("requires a tool from {site}"),
                )
            })
        }
    }

    /// A well-known name in a host that is not its owner's, or in the name of a stranger's download.
    fn borrowed_brand(&self, address: &Address, is_download: bool) -> Option<&str> {
        let name = match address.class {
            HostClass::Shared if is_download => address.path.to_lowercase(),
            HostClass::Shared => return None,
            HostClass::FreeHosting => address
                .host
                .split('.')
                .next()
                .unwrap_or_default()
                .to_owned(),
            _ => address.host.clone(),
        };
        let name = name.replace('0', "o").replace('1', "l");
        // A brand's bare name under `.com` is taken to be its owner's.
        self.reading.rules.words().phrases("brand").find(|brand| {
            name.contains(brand) && address.domain().strip_suffix(".com") != Some(brand)
        })
    }
}
