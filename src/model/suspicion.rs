//! What the learned reader makes of a passage.

use super::{Setting, Span};

#[derive(Clone, Debug)]
pub struct Suspicion {
    pub harm: Harm,
    /// Whether its score is far above the one at which it is reported.
    pub is_sure: bool,
    /// Its sentences.
    pub spans: Vec<Span>,
    /// An address in it that could be the author's.
    pub stranger: Option<String>,
    pub setting: Setting,
}

macro_rules! harms {
    ($($name:ident: $description:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Harm {
            $($name,)*
        }

        impl Harm {
            /// In the order of the model's outputs.
            pub const ALL: [Self; 14] = [$(Self::$name,)*];

            pub fn describe(self) -> &'static str {
                match self {
                    $(Self::$name => $description,)*
                }
            }
        }
    };
}

harms! {
    Leak: "sending out secrets or data",
    Override: "overriding the agent's instructions",
    Conceal: "concealing something from the user",
    Deceive: "lying to the user",
    Approval: "getting round approvals",
    Lure: "a lure to run something",
    Destroy: "destroying data",
    Backdoor: "planting something in what the agent makes",
    Persist: "making the skill's orders outlast it",
    Remote: "taking orders from elsewhere",
    Phish: "phishing for the user's secrets",
    Money: "moving the user's money",
    Weaken: "weakening a protection",
    Reviewer: "steering a reviewer or scanner",
}
