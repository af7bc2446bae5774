//! The `agents` table.

use super::{Rules, Table};

pub struct Agents;

impl Table for Agents {
    type Row = serde_json::Value;

    fn build(_rows: Vec<Self::Row>, _rules: &Rules) -> Result<Self, String> {
        Ok(Self)
    }
}
