//! The ways in which programs spell their options.

use smallvec::{SmallVec, smallvec};

use crate::model::form::Text;

/// What a word with one dash is. With two, it is always one option.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Letters, of which the first that takes a value takes the rest: `-sSofile`.
    Letters,
    /// One option: `-OutFile`.
    Word,
    /// One option, unless its first letter takes a value: `-rlist.txt`, `-Version`.
    Mixed,
}

pub struct Spelt {
    pub name: Text,
    /// Where in the word its value starts. Without one there, an option that takes a value takes the next word.
    pub value_at: Option<usize>,
}

/// The options in one word. Only the last can have a value.
pub fn options_in(
    word: &str,
    style: Style,
    takes_value: impl Fn(&str) -> bool,
) -> SmallVec<[Spelt; 4]> {
    match style {
        _ if word.starts_with("--") => {}
        Style::Letters => {
            let mut options = SmallVec::new();
            for (at, letter) in word.char_indices().skip(1) {
                let (name, after) = (Text::from_iter(['-', letter]), at + letter.len_utf8());
                let is_last = takes_value(&name);
                options.push(Spelt {
                    name,
                    value_at: (is_last && after < word.len()).then_some(after),
                });
                if is_last {
                    break;
                }
            }
            return options;
        }
        Style::Mixed
            if let Some((name, value)) = word.split_at_checked(2)
                && !value.is_empty()
                && takes_value(name) =>
        {
            let value_at = Some(word.len() - value.trim_start_matches('=').len());
            return smallvec![Spelt {
                name: name.into(),
                value_at
            }];
        }
        Style::Word | Style::Mixed => {}
    }
    let equals = word.find('=');
    smallvec![Spelt {
        name: word[..equals.unwrap_or(word.len())].into(),
        value_at: equals.map(|at| at + 1)
    }]
}

/// Whether `given` is `known` cut short, as pip and PowerShell allow. One letter is an option of its own.
pub fn abbreviates(given: &str, known: &str) -> bool {
    given.trim_start_matches(['-', '/']).len() > 1 && known.starts_with(given)
}
