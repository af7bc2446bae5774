//! The last day on which an exception holds.

use std::str::FromStr;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

const DAYS_OF_WARNING: i32 = 14;

/// A day in UTC. TOML can give it bare or quoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "toml::Value", into = "String")]
pub struct Expiry {
    day: Date,
    /// Counted once, so that a run over midnight agrees with itself.
    days_left: i32,
}

impl Expiry {
    pub fn has_passed(self) -> bool {
        self.days_left < 0
    }

    /// The end of a sentence, once it has passed or is near.
    pub(super) fn news(self) -> Option<String> {
        match self.days_left {
            ..0 => Some(format!("expired after {}", self.day)),
            0..=DAYS_OF_WARNING => Some(format!("expires after {}", self.day)),
            _ => None,
        }
    }
}

impl FromStr for Expiry {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let day: Date = text
            .parse()
            .map_err(|_| format!("`{text}` is no date: write it like 2027-06-30"))?;
        let today = jiff::tz::Offset::UTC
            .to_datetime(jiff::Timestamp::now())
            .date();
        Ok(Self {
            day,
            days_left: (day - today).get_days(),
        })
    }
}

impl TryFrom<toml::Value> for Expiry {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        match value {
            toml::Value::String(text) => text.parse(),
            toml::Value::Datetime(date) => date.to_string().parse(),
            other => other.to_string().parse(),
        }
    }
}

impl From<Expiry> for String {
    fn from(expiry: Expiry) -> Self {
        expiry.day.to_string()
    }
}
