//! The identity of a rule. The variants are generated from `rules/catalog/`, so a mistyped one does not compile.

use std::fmt;
use std::sync::Arc;

use serde::Deserialize;

macro_rules! rule_ids {
    ($($variant:ident = $id:literal,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
        #[serde(from = "String")]
        #[non_exhaustive]
        pub enum RuleId {
            $($variant,)*
            /// A rule from a user's own files.
            Own(Arc<str>),
        }

        impl RuleId {
            pub fn as_str(&self) -> &str {
                match self {
                    $(Self::$variant => $id,)*
                    Self::Own(id) => id,
                }
            }
        }

        impl From<String> for RuleId {
            fn from(id: String) -> Self {
                match id.as_str() {
                    $($id => Self::$variant,)*
                    _ => Self::Own(id.into()),
                }
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/rule_ids.rs"));

impl RuleId {
    pub fn family(&self) -> Family {
        Family::of(self.as_str())
    }
}

impl fmt::Display for RuleId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.as_str())
    }
}

/// The families of rules that are treated apart somewhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Family {
    Coverage,
    Drift,
    Hidden,
    Network,
    Opinion,
    Spec,
    Other,
}

impl Family {
    pub fn of(id: &str) -> Self {
        match id.split_once('/').map_or(id, |(family, _)| family) {
            "coverage" => Self::Coverage,
            "drift" => Self::Drift,
            "hidden" => Self::Hidden,
            "network" => Self::Network,
            "opinion" => Self::Opinion,
            "spec" => Self::Spec,
            _ => Self::Other,
        }
    }
}
