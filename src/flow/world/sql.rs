//! Statements that are sent to a database.

use crate::flow::machine::Machine;
use crate::flow::state::value::Value;
use crate::model::{Act, DataKind, HOLE, Span};
use crate::rules::lists::List;

impl Machine<'_> {
    /// Notes outside input that is pasted into a statement, and gives what the database holds.
    pub(in crate::flow) fn query(
        &mut self,
        statement: &Value,
        database: &Value,
        span: Span,
    ) -> Value {
        let text = statement.first_text().trim_start().to_ascii_lowercase();
        let is_sql = self.rules.lists().words(List::SqlVerbs).iter().any(|verb| {
            text.strip_prefix(verb)
                .is_some_and(|rest| rest.starts_with(' '))
        });
        let as_value = self
            .rules
            .lists()
            .words(List::SqlValueMarks)
            .iter()
            .any(|before| text.contains(&format!("{before}{HOLE}")));
        let pasted = statement
            .taints
            .iter()
            .filter(|taint| !taint.checked)
            .find(|taint| {
                matches!(
                    taint.kind,
                    DataKind::Input | DataKind::Download | DataKind::Socket
                )
            });
        if let Some(pasted) = pasted.filter(|_| is_sql && as_value) {
            self.record(Act::PasteIntoSql(pasted.data()), span);
        }
        self.heap.taints(database).into()
    }
}
