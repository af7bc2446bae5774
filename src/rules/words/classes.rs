//! Classes of words, and sets of them.

use super::Words;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Class(pub(super) u8);

impl Class {
    /// Below 256.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Classes([u128; 2]);

impl Classes {
    pub fn insert(&mut self, class: Class) {
        self.0[usize::from(class.0 >> 7)] |= 1 << (class.0 & 127);
    }

    pub fn has(self, class: Class) -> bool {
        self.0[usize::from(class.0 >> 7)] & (1 << (class.0 & 127)) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Class> {
        let bits = |half: u128| {
            std::iter::successors(Some(half), |rest| Some(rest & rest.wrapping_sub(1)))
                .take_while(|&rest| rest != 0)
        };
        (0..)
            .step_by(128)
            .zip(self.0)
            .flat_map(move |(base, half): (u32, _)| {
                bits(half).map(move |rest| Class((base + rest.trailing_zeros()) as u8))
            })
    }

    pub fn meets(self, other: Self) -> bool {
        self.0[0] & other.0[0] != 0 || self.0[1] & other.0[1] != 0
    }
}

impl std::ops::BitOr for Classes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

macro_rules! vocabulary {
    ($($field:ident)*) => {
        /// The classes that the reader of prose itself relies on.
        #[derive(Default)]
        pub struct Vocabulary {
            $(pub $field: Class,)*
        }

        impl Vocabulary {
            pub(super) fn new(words: &Words) -> Result<Self, String> {
                let class = |field: &str| words.required(&field.replace('_', "-"));
                Ok(Self { $($field: class(stringify!($field))?,)* })
            }
        }
    };
}

vocabulary! {
    negation negation_after breaker enclose environment insist filler lead caution conjunction pronoun run above
    take send sent show write to toward outside answer public in_address secretly own head
    link stranger template mail setup program archive password get download install required terminal
    memory_file settings_file login_keys startup
    condition anyway specimen prohibited exception illustration obey retrieve fetched comply heed consult steps says inside picture pointer this
}
