//! One run's requests: which are needed, sending them, and what each entry makes of the answers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use super::answer::{self, Claim};
use super::brief::{self, Brief, MOST_REQUESTS_AN_ENTRY};
use super::mask::Mask;
use super::{Failure, Request, SecondOpinion, cache, claims};
use crate::judge::locate::presentable;
use crate::model::{
    Field, Finding, Location, Material, OpinionSummary, PlannedRequest, RuleId, Severity,
    SkillReport,
};
use crate::rules::Rules;

/// An answer outside the schema is asked for once more.
const TRIES: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Wanted,
    Blocked,
    Approved,
}

type Answer = Result<Vec<Claim>, String>;
/// What an entry is asked with, or why it cannot be.
type Plan = Result<(Arc<Material>, Brief), String>;

pub struct Consultation<'c> {
    settings: &'c SecondOpinion,
    rules: &'c Rules,
    /// For each entry in turn, unless it is not to be sent.
    entries: Vec<Option<Plan>>,
    /// In the order of sending, each with its key in the cache.
    waiting: Vec<(String, Request)>,
    /// Their keys, so that equal entries share a request.
    keys: BTreeSet<String>,
    answers: BTreeMap<String, Answer>,
    summary: OpinionSummary,
}

impl<'c> Consultation<'c> {
    pub fn new(settings: &'c SecondOpinion, rules: &'c Rules) -> Self {
        let summary = OpinionSummary {
            model: settings.model.name().to_owned(),
            ..OpinionSummary::default()
        };
        Self {
            settings,
            rules,
            entries: Vec::new(),
            waiting: Vec::new(),
            keys: BTreeSet::new(),
            answers: BTreeMap::new(),
            summary,
        }
    }

    fn mask(&self) -> Mask<'c> {
        Mask {
            rules: self.rules,
            secret: self
                .settings
                .model
                .secret()
                .filter(|secret| !secret.is_empty()),
        }
    }

    /// Takes the material out of `skill`, and keeps it only if it is to be sent.
    pub fn add(&mut self, skill: &mut SkillReport, need: Need) {
        self.summary.blocked += usize::from(need == Need::Blocked);
        self.summary.approved += usize::from(need == Need::Approved);
        let material = skill.material.take();
        let entry = (need == Need::Wanted)
            .then(|| self.plan(skill, material.ok_or("its files could not be read")?));
        self.entries.push(entry);
    }

    fn plan(&mut self, skill: &SkillReport, material: Arc<Material>) -> Plan {
        let settings = self.settings;
        let brief = brief::of(
            skill,
            &material,
            settings.context.max(SecondOpinion::SMALLEST_CONTEXT),
            self.mask(),
        );
        let mut new = Vec::new();
        for (request, _) in &brief.requests {
            let key = cache::key(&*settings.model, request);
            if self.keys.contains(&key) || self.answers.contains_key(&key) {
                continue;
            }
            match settings
                .cache
                .as_ref()
                .and_then(|folder| answer::claims(&cache::read(folder, &key)?))
            {
                Some(claims) => {
                    self.summary.cached += 1;
                    self.answers.insert(key, Ok(claims));
                }
                None => new.push((key, request.clone())),
            }
        }
        let room = settings.most_requests - self.waiting.len();
        if room == 0 && new.len() == brief.requests.len() && !new.is_empty() {
            return Err(self.at_limit());
        }
        new.truncate(room);
        for (key, request) in new {
            self.summary.tokens += request.tokens();
            self.summary
                .planned
                .extend(settings.is_dry_run.then(|| PlannedRequest {
                    path: skill.path.clone(),
                    tokens: request.tokens(),
                    instructions: request.instructions,
                    brief: request.brief.clone(),
                }));
            self.keys.insert(key.clone());
            self.waiting.push((key, request));
        }
        Ok((material, brief))
    }

    fn at_limit(&self) -> String {
        format!(
            "the run is at its limit of requests, {}",
            self.settings.most_requests
        )
    }

    /// Sends the requests, and adds the findings to `skills`, which are those that were added, in order.
    pub fn finish(mut self, skills: &mut [SkillReport]) -> OpinionSummary {
        if !self.settings.is_dry_run {
            self.send();
        }
        for (skill, entry) in skills.iter_mut().zip(std::mem::take(&mut self.entries)) {
            let cause = match entry {
                Some(Ok((material, brief))) => self.conclude(skill, &material, &brief),
                Some(Err(cause)) => Some(cause),
                None => continue,
            };
            let Some(cause) = cause.map(|cause| presentable(&self.mask().own(&cause), self.rules))
            else {
                self.summary.answered += 1;
                continue;
            };
            let message = format!("{} gave no opinion: {cause}", self.summary.model);
            let location = skill.location_of(Field::Name);
            skill.findings.push(self.rules.catalog().finding(
                &RuleId::OpinionMissing,
                message,
                location,
                &[],
            ));
            self.summary.failed += 1;
            if !self.summary.causes.contains(&cause) {
                self.summary.causes.push(cause);
            }
        }
        self.summary
    }

    fn send(&mut self) {
        let waiting = &self.waiting;
        let answers: Vec<OnceLock<Answer>> = waiting.iter().map(|_| OnceLock::new()).collect();
        let [next, done, sent] = [0; 3].map(AtomicUsize::new);
        let outage = OnceLock::<String>::new();
        let work = || {
            let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for ((key, request), answer) in
                turns.map_while(|at| waiting.get(at).zip(answers.get(at)))
            {
                answer.get_or_init(|| {
                    outage.get().map_or(Ok(()), |cause| Err(cause.clone()))?;
                    sent.fetch_add(1, Ordering::Relaxed);
                    self.ask(key, request).map_err(|failure| match failure {
                        Failure::Request(cause) => cause,
                        Failure::Service(cause) => outage.get_or_init(|| cause).clone(),
                    })
                });
                (self.settings.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, waiting.len());
            }
        };
        if !waiting.is_empty() {
            (self.settings.progress)(0, waiting.len());
        }
        std::thread::scope(|scope| {
            for _ in 1..self.settings.jobs.min(waiting.len()) {
                scope.spawn(work);
            }
            work();
        });
        self.summary.requests = sent.into_inner();
        let answers = answers.into_iter().filter_map(OnceLock::into_inner);
        self.answers
            .extend(self.waiting.iter().map(|(key, _)| key.clone()).zip(answers));
    }

    fn ask(&self, key: &str, request: &Request) -> Result<Vec<Claim>, Failure> {
        for _ in 0..TRIES {
            let answer = self.mask().own(&self.settings.model.ask(request)?);
            if let Some(claims) = answer::claims(&answer) {
                self.settings
                    .cache
                    .iter()
                    .for_each(|folder| drop(cache::write(folder, key, &answer)));
                return Ok(claims);
            }
        }
        Err(Failure::Request(
            "its answer is outside the schema".to_owned(),
        ))
    }

    /// Gives the cause if a part of the entry got no answer. What the other parts got still counts.
    fn conclude(
        &mut self,
        skill: &mut SkillReport,
        material: &Material,
        brief: &Brief,
    ) -> Option<String> {
        let (mut placed, mut cause, opened) = (Vec::new(), None, &material.opened);
        for (request, pieces) in &brief.requests {
            let key = cache::key(&*self.settings.model, request);
            match self.answers.get(&key) {
                Some(Ok(claims)) => {
                    let found = claims::place(claims.clone(), pieces, opened);
                    self.summary.dropped_claims += claims.len() - found.len();
                    placed.extend(found);
                }
                Some(Err(failure)) => cause = Some(failure.clone()),
                None if self.keys.contains(&key) => {}
                None => cause = Some(self.at_limit()),
            }
        }
        let model = &self.summary.model;
        skill
            .findings
            .extend(claims::findings(placed, model, opened, self.rules));
        for (document, (bytes, is_inert)) in &brief.unsent {
            let file = presentable(&opened.document(*document).path, self.rules);
            let message = format!(
                "about {bytes} bytes of it were not sent to {model}: a skill gets {MOST_REQUESTS_AN_ENTRY} requests at most"
            );
            let parts = [&file, skill.digest_of(&file).unwrap_or_default()];
            let finding = self.rules.catalog().finding(
                &RuleId::OpinionUnsent,
                message,
                Location::file(&file),
                &parts,
            );
            let severity = if *is_inert {
                Severity::Low
            } else {
                finding.severity
            };
            skill.findings.push(Finding {
                severity,
                ..finding
            });
            self.summary.unsent_files += 1;
        }
        cause
    }
}
