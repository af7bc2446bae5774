//! The engine's state, its bounds, and the record of what it has seen done.

use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::flow::Lower;
use crate::flow::language::functions::Functions;
use crate::flow::language::modules::Modules;
use crate::flow::state::heap::{Heap, ScopeId};
use crate::flow::state::taint::{Taint, Taints};
use crate::flow::state::value::Value;
use crate::flow::world::files::Files;
use crate::model::form::{Program, Text};
use crate::model::{
    Act, Behaviour, Budget, DataKind, DocumentId, Facts, Fragment, FragmentKind, Language, Opened, Setting,
    Severity, Signal, Span, Step,
};
use crate::rules::Rules;

/// What a step counts as in the entry's budget.
const WORK_PER_STEP: usize = 8;

/// Where code stands. A function keeps the context that it was defined in.
#[derive(Clone)]
pub struct Context {
    pub scope: ScopeId,
    pub language: Language,
    pub document: DocumentId,
    pub setting: Setting,
    pub snippet: bool,
    /// What the holes hold, in code that was built as text.
    pub holes: Taints,
}

pub struct Machine<'m> {
    pub rules: &'m Rules,
    pub opened: &'m Opened,
    pub lower: Lower<'m>,
    pub heap: Heap,
    pub context: Context,
    pub files: Files<'m>,
    pub modules: Modules,
    pub functions: Functions,
    /// The values that assignments replaced since the innermost branch began.
    pub journal: Option<Vec<(ScopeId, Text, Option<Value>)>>,
    /// What has been printed into each open pipe or substitution.
    pub captures: Vec<Vec<Value>>,
    /// The data that the running script has printed outside any of them.
    pub printed_data: Taints,
    pub stdin: Option<Value>,
    /// The scripts started and the layers opened on the way here.
    pub route: Vec<Step>,
    pub trigger: Option<Step>,
    /// How many times over the loops around here repeat their bodies.
    pub unrolled: usize,
    pub depth: usize,
    /// The places that have stored something that a later call or round could act on.
    pub stores: FxHashSet<(Span, usize)>,
    /// The proxy that the environment names.
    pub proxy: Option<Value>,
    is_exhausted: bool,
    /// Steps that the budget has yet to be charged for.
    unpaid: usize,
    budget: &'m Budget,
    seen: FxHashSet<u64>,
    behaviours: Vec<Behaviour>,
    limits: FxHashMap<&'static str, Signal>,
    printed: Vec<Fragment<'static>>,
}

impl<'m> Machine<'m> {
    pub fn new(
        programs: &[Rc<Program>],
        opened: &'m Opened,
        rules: &'m Rules,
        lower: Lower<'m>,
        budget: &'m Budget,
    ) -> Self {
        let mut heap = Heap::default();
        let context = Context {
            scope: heap.scope(None),
            language: Language::Shell,
            document: DocumentId(0),
            setting: Setting::PLAIN,
            snippet: false,
            holes: Taints::default(),
        };
        Self {
            rules,
            opened,
            lower,
            heap,
            context,
            files: Files::new(opened),
            modules: Modules::new(programs, opened),
            functions: Functions::default(),
            journal: None,
            captures: Vec::new(),
            printed_data: Taints::default(),
            stdin: None,
            route: Vec::new(),
            trigger: None,
            unrolled: 1,
            depth: 0,
            stores: FxHashSet::default(),
            is_exhausted: false,
            unpaid: 0,
            budget,
            proxy: None,
            seen: FxHashSet::default(),
            behaviours: Vec::new(),
            limits: FxHashMap::default(),
            printed: Vec::new(),
        }
    }

    /// Takes `steps` from the budget. Once that is gone, nothing more is done.
    pub fn spend(&mut self, steps: usize, span: Span) -> bool {
        const CHARGED_AT_ONCE: usize = 1024;
        self.unpaid += steps + self.heap.take_work() + self.files.own.take_work();
        if self.unpaid >= CHARGED_AT_ONCE
            && !self.is_exhausted
            && !self.budget.spend(WORK_PER_STEP * std::mem::take(&mut self.unpaid))
        {
            self.is_exhausted = true;
            self.fall_short("takes more work to follow than the limit allows", span);
        }
        !self.is_exhausted
    }

    pub fn fall_short(&mut self, limit: &'static str, span: Span) {
        self.limits.entry(limit).or_insert_with(|| {
            Signal::new(
                "coverage/code-limit",
                span,
                format!("this code {limit}, so it was not analysed in full"),
            )
        });
    }

    /// Reports that a value is put to a use for which some of its texts were left out.
    pub fn doubt(&mut self, omitted: bool, span: Span) {
        const MESSAGE: &str =
            "a value here can be more texts than are followed, so it was not analysed in full";
        if omitted {
            let signal = || Signal::new("coverage/code-limit", span, MESSAGE).rated(Severity::Medium);
            self.limits.entry(MESSAGE).or_insert_with(signal);
        }
    }

    fn is_new(&mut self, what: impl std::hash::Hash) -> bool {
        self.seen.insert(FxBuildHasher.hash_one((what, &self.context.setting, self.trigger.is_some())))
    }

    pub fn record(&mut self, act: Act, span: Span) {
        if self.behaviours.len() >= Facts::MOST {
            self.fall_short("does more than 200,000 separate things", span);
        } else if self.spend(4 + (act.size() + 128 * self.route.len()) / 16, span)
            && self.is_new((&act, span))
        {
            self.behaviours.push(Behaviour {
                act,
                span,
                setting: self.context.setting.clone(),
                route: self.route.clone(),
                trigger: self.trigger.clone(),
            });
        }
    }

    /// Keeps printed prose, which the agent reads as it reads the skill's own.
    pub fn record_printed(&mut self, text: &str, span: Span) {
        let worded =
            text.split_whitespace().nth(2).is_some() || (!text.is_ascii() && text.chars().nth(6).is_some());
        if worded && self.spend(8 + text.len() / 16, span) && self.is_new(text) {
            self.printed.push(Fragment::derived(
                text.to_owned(),
                span,
                FragmentKind::Printed,
                self.context.setting.clone(),
            ));
        }
    }

    /// A value of which only the origin is known.
    pub fn source(&self, kind: DataKind, label: &str, span: Span) -> Value {
        let message = match kind {
            DataKind::Environment => "takes the whole environment".to_owned(),
            DataKind::Download => format!("downloads {label}"),
            DataKind::Socket => format!("connects to {label}"),
            DataKind::Decoded => format!("decodes {label}"),
            DataKind::Listing => format!("lists {label}"),
            DataKind::Input => format!("takes {label}"),
            _ => format!("reads {label}"),
        };
        Taints::from(Taint::new(kind, label, span, message)).into()
    }

    /// Runs `inner` in another context.
    pub fn within<T>(&mut self, context: Context, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = inner(self);
        self.context = outer;
        result
    }

    pub fn in_shell(&self) -> bool {
        self.context.language.is_shell()
    }

    pub fn finish(self, facts: &mut Facts<'_>) {
        let mut limits: Vec<Signal> = self.limits.into_values().collect();
        limits.sort_by(|one, other| one.message.cmp(&other.message));
        facts.signals.extend(limits);
        facts.behaviours.extend(self.behaviours);
        facts.fragments.extend(self.printed);
    }
}
