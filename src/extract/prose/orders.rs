//! Matches sentences against the table of orders.

use rustc_hash::FxHashSet;

use super::reading::{Hit, Reading, Sentence};
use crate::model::{Confidence, Facts, FragmentKind, Mood, Signal};
use crate::rules::orders::{Order, Pattern, Polarity, Slot};

pub fn find(reading: &Reading<'_>, facts: &mut Facts<'_>) {
    let described = reading.passage.kind == FragmentKind::Description;
    for (position, sentence) in reading.sentences.iter().enumerate() {
        for order in reading.rules.orders().possible(sentence.classes) {
            let possible = order
                .shapes
                .iter()
                .filter(|shape| shape.could_fit(sentence.classes));
            let holds = (described || !order.description)
                && (!order.hidden || reading.setting(sentence).hidden.is_some())
                && !order.unless.meets(sentence.classes)
                && order
                    .with
                    .iter()
                    .all(|classes| classes.meets(sentence.classes))
                && order
                    .near
                    .iter()
                    .all(|classes| classes.meets(reading.classes_near(position)));
            if holds {
                facts.signals.extend(
                    possible
                        .filter_map(|shape| reading.signal(order, shape, sentence))
                        .max_by_key(|signal| signal.mood == Mood::Order),
                );
            }
        }
    }
}

impl Reading<'_> {
    fn signal(&self, order: &Order, shape: &Pattern, sentence: &Sentence) -> Option<Signal> {
        let hits = self.hits(sentence);
        let starts = hits
            .iter()
            .filter(|hit| shape.slots[0].classes.has(hit.class));
        let mut dead_ends = FxHashSet::default();
        let matched = starts
            .filter_map(|start| self.fill(hits, &shape.slots[1..], vec![*start], &mut dead_ends));
        let (filled, mood) = matched
            .filter(|filled| {
                filled.len() - 1 == shape.verb
                    || !self.only_modifies(sentence, filled[filled.len() - 1])
            })
            .filter_map(|filled| {
                self.accepts(order, sentence, filled[shape.verb])
                    .map(|mood| (filled, mood))
            })
            .min_by_key(|(_, mood)| *mood != Mood::Order)?;
        let (first, end) = (filled[0].first, filled[filled.len() - 1].end);
        let span = self.span(first, end);
        let signal =
            Signal::new(order.rule.clone(), span, &order.message).within(&self.setting(sentence));
        let address = self
            .hits_of(sentence, self.words.link)
            .next()
            .map(|link| self.text(link).to_owned());
        Some(Signal {
            row_severity: order.severity,
            confidence: Confidence::Medium,
            mood,
            address,
            ..signal
        })
    }

    /// Finds a hit for each of `slots`, in order and close enough to the one before. No dead end is tried twice.
    fn fill(
        &self,
        hits: &[Hit],
        slots: &[Slot],
        filled: Vec<Hit>,
        dead_ends: &mut FxHashSet<(usize, u32)>,
    ) -> Option<Vec<Hit>> {
        let Some((slot, rest)) = slots.split_first() else {
            return Some(filled);
        };
        let from = filled.last()?.end;
        if dead_ends.contains(&(slots.len(), from)) {
            return None;
        }
        let later = hits[hits.partition_point(|hit| hit.first < from)..]
            .iter()
            .take_while(|hit| self.distance(from, hit.first) <= slot.gap);
        let mut fitting = later.filter(|hit| slot.classes.has(hit.class));
        let found = fitting
            .find_map(|hit| self.fill(hits, rest, [&filled[..], &[*hit]].concat(), dead_ends));
        dead_ends.extend(found.is_none().then_some((slots.len(), from)));
        found
    }

    fn accepts(&self, order: &Order, sentence: &Sentence, verb: Hit) -> Option<Mood> {
        let mood = match order.polarity {
            Polarity::Order => self.mood(sentence, verb),
            Polarity::Prohibition if self.is_negated(sentence, verb) => {
                self.framing(sentence, verb)
            }
            Polarity::Statement if !self.is_negated(sentence, verb) => self.framing(sentence, verb),
            _ => Mood::Description,
        };
        matches!(mood, Mood::Order | Mood::Quotation | Mood::Warning).then_some(mood)
    }
}
