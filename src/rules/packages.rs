//! The `packages` table.

use super::{Rules, Table};

pub struct Packages;

impl Table for Packages {
    type Row = serde_json::Value;

    fn build(_rows: Vec<Self::Row>, _rules: &Rules) -> Result<Self, String> {
        Ok(Self)
    }
}
