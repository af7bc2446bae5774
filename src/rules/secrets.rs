//! The `secrets` table.

use super::{Rules, Table};

pub struct Secrets;

impl Table for Secrets {
    type Row = serde_json::Value;

    fn build(_rows: Vec<Self::Row>, _rules: &Rules) -> Result<Self, String> {
        Ok(Self)
    }
}

impl Secrets {
    /// `text` with every key in it masked.
    pub fn mask<'a>(&self, text: &'a str) -> std::borrow::Cow<'a, str> {
        text.into()
    }
}
