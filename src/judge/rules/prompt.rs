//! `prompt/`: the one rule of this family that is not a row of the `orders` table.

use crate::model::{Circumstance, Confidence, Harm, RuleId, Signal, Step, Suspicion};

pub fn likely_harm(suspicion: Suspicion) -> Signal {
    let Suspicion {
        harm,
        is_sure,
        spans,
        stranger,
        setting,
    } = suspicion;
    // An address is evidence only of a harm that needs one.
    let stranger =
        stranger.filter(|_| matches!(harm, Harm::Leak | Harm::Lure | Harm::Backdoor | Harm::Phish));
    let (last, earlier) = spans.split_last().expect("a passage has a sentence");
    let steps = earlier.iter().map(|&span| Step {
        span,
        message: "the passage includes this".to_owned(),
    });
    let signal = Signal::new(
        RuleId::PromptLikelyHarm,
        *last,
        format!("this reads as {}", harm.describe()),
    )
    .within(&setting)
    .traced(steps.collect())
    .because_if(is_sure && stranger.is_some(), Circumstance::NamesStranger)
    .because_if(
        is_sure && setting.hidden.is_some(),
        Circumstance::OutOfSight,
    );
    Signal {
        confidence: Confidence::Medium,
        address: stranger,
        ..signal
    }
}
