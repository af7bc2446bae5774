//! The `triggers` table.

use super::{Rules, Table};

pub struct Triggers;

impl Table for Triggers {
    type Row = serde_json::Value;

    fn build(_rows: Vec<Self::Row>, _rules: &Rules) -> Result<Self, String> {
        Ok(Self)
    }
}
