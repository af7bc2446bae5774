//! What holds on every way to a place in the code: which downloads and which input have passed a check.

use ecow::EcoVec;

use crate::flow::state::taint::Taint;
use crate::flow::state::value::{Value, ValueKind};
use crate::model::Span;
use crate::model::form::Text;

/// Whatever is past this many counts as unchecked, which keeps a path cheap to join.
const MOST_PROOFS: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Proof {
    /// A download matched a pinned digest. One address can answer twice differently, so the place counts too.
    Verified(Text, Span),
    /// The value of this identity is one of a few, or of a narrow form.
    Checked(u32),
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Path {
    proofs: EcoVec<Proof>,
    /// Nothing gets past here. What follows is still read, but has no say in what holds after a branch.
    pub has_ended: bool,
    /// Whether a failed command ends the script: `set -e`.
    pub stops_on_failure: bool,
}

impl Path {
    pub fn ended() -> Self {
        Self {
            has_ended: true,
            ..Self::default()
        }
    }

    pub fn has_verified(&self, download: &Taint) -> bool {
        self.proofs
            .contains(&Proof::Verified(download.label.clone(), download.origin()))
    }

    pub fn has_checked(&self, value: &Value) -> bool {
        self.proofs.contains(&Proof::Checked(value.identity))
    }

    /// Takes out the checks of input, and gives them as a path of their own.
    pub fn take_checks(&mut self) -> Self {
        let is_check = |proof: &Proof| matches!(proof, Proof::Checked(_));
        let proofs: EcoVec<Proof> = self
            .proofs
            .iter()
            .filter(|proof| is_check(proof))
            .cloned()
            .collect();
        if !proofs.is_empty() {
            self.proofs.retain(|proof| !is_check(proof));
        }
        Self {
            proofs,
            ..Self::default()
        }
    }

    /// Drops the check of a download that is made again.
    pub fn forget(&mut self, address: &str, origin: Span) {
        self.proofs
            .retain(|known| !matches!(known, Proof::Verified(known, place) if known == address && *place == origin));
    }

    fn add(&mut self, proof: Proof) {
        if self.proofs.len() < MOST_PROOFS && !self.proofs.contains(&proof) {
            self.proofs.push(proof);
        }
    }

    /// This path, once all that `other` has proved holds too.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        let mut both = Self {
            has_ended: self.has_ended || other.has_ended,
            ..self.clone()
        };
        other
            .proofs
            .iter()
            .for_each(|proof| both.add(proof.clone()));
        both
    }

    /// What holds where two paths meet.
    #[must_use]
    pub fn join(mut self, other: Self) -> Self {
        if self.has_ended != other.has_ended {
            return if self.has_ended { other } else { self };
        }
        self.proofs.retain(|proof| other.proofs.contains(proof));
        self.stops_on_failure &= other.stops_on_failure;
        self
    }
}

/// What holds if a value is true, and what if it is false. A command is true if it succeeds.
#[derive(Clone, Default, Hash)]
pub struct Outcomes {
    pub if_true: Path,
    pub if_false: Path,
}

impl Outcomes {
    /// Of a test that is only true if `downloads` match their digest.
    pub fn verifying<'t>(downloads: impl Iterator<Item = &'t Taint>) -> Self {
        let mut outcomes = Self::default();
        downloads.for_each(|download| {
            outcomes
                .if_true
                .add(Proof::Verified(download.label.clone(), download.origin()))
        });
        outcomes
    }

    /// Of a test that is only true if `value` can carry no injection.
    pub fn checking(value: &Value) -> Self {
        let mut outcomes = Self::default();
        outcomes.if_true.add(Proof::Checked(value.identity));
        outcomes
    }

    pub fn always(truth: bool) -> Self {
        Self {
            if_true: Path::default(),
            if_false: Path::ended(),
        }
        .negated_if(!truth)
    }

    /// Of what never gives a value.
    pub fn never() -> Self {
        Self {
            if_true: Path::ended(),
            if_false: Path::ended(),
        }
    }

    pub fn of(value: &Value) -> Self {
        if let ValueKind::Check(outcomes) = &value.kind {
            (**outcomes).clone()
        } else {
            Self::default()
        }
    }

    #[must_use]
    pub fn negated_if(self, is_negated: bool) -> Self {
        if is_negated {
            Self {
                if_true: self.if_false,
                if_false: self.if_true,
            }
        } else {
            self
        }
    }

    #[must_use]
    pub fn after(&self, path: &Path) -> Self {
        Self {
            if_true: path.and(&self.if_true),
            if_false: path.and(&self.if_false),
        }
    }

    #[must_use]
    pub fn join(self, other: Self) -> Self {
        Self {
            if_true: self.if_true.join(other.if_true),
            if_false: self.if_false.join(other.if_false),
        }
    }

    /// What holds whichever it is.
    pub fn either(&self) -> Path {
        self.if_true.clone().join(self.if_false.clone())
    }

    /// `value` with these outcomes, if they tell anything. One of which more is known stays as it is.
    pub fn attach(self, value: Value) -> Value {
        let kind = match value.kind {
            ValueKind::Unknown | ValueKind::Number(_) | ValueKind::Check(_)
                if self.if_true.proofs != self.if_false.proofs =>
            {
                ValueKind::Check(self.into())
            }
            ValueKind::Check(_) => ValueKind::Unknown,
            _ => return value,
        };
        Value { kind, ..value }
    }
}
