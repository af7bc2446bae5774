//! The `dialects` table.

use super::{Rules, Table};

pub struct Dialects;

impl Table for Dialects {
    type Row = serde_json::Value;

    fn build(_rows: Vec<Self::Row>, _rules: &Rules) -> Result<Self, String> {
        Ok(Self)
    }
}
