//! Spans that can be asked whether one of them overlaps another.

use crate::model::Span;

#[derive(Default)]
pub struct Stretches(Vec<Span>);

impl Stretches {
    pub fn new(mut spans: Vec<Span>) -> Self {
        spans.sort_unstable();
        spans.dedup_by(|next, kept| {
            let joins = next.document == kept.document && next.start <= kept.end;
            kept.end = if joins {
                kept.end.max(next.end)
            } else {
                kept.end
            };
            joins
        });
        Self(spans)
    }

    pub fn touch(&self, span: Span) -> bool {
        let next = self
            .0
            .partition_point(|other| (other.document, other.end) <= (span.document, span.start));
        self.0.get(next).is_some_and(|other| other.overlaps(span))
    }
}
