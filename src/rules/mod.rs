//! The knowledge in `rules/`: the catalog of rules and the tables that the stages look things up in.
//!
//! Every YAML file, built in or a team's own, maps section names to lists of rows. Rows of one
//! section add up to one table, which is built the first time that it is asked for.

pub mod agents;
pub mod catalog;
pub mod dialects;
pub mod hosts;
pub mod packages;
pub mod paths;
pub mod secrets;
pub mod triggers;

use std::sync::OnceLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// A section of the rule files, ready for look-ups.
trait Table: Sized {
    type Row: DeserializeOwned + Clone;

    /// The error says what is wrong with which row.
    fn build(rows: Vec<Self::Row>, rules: &Rules) -> Result<Self, String>;
}

/// Why a team's own rules could not be loaded.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{file}: {cause}")]
    Syntax { file: String, cause: Box<serde_saphyr::Error> },
    #[error("in the `{section}` of your own rules: {cause}")]
    Row { section: &'static str, cause: String },
}

macro_rules! sections {
    ($($section:ident => $table:ident: $type:ty,)*) => {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct RuleFile {
            $($section: Vec<<$type as Table>::Row>,)*
        }

        /// The built-in rules and tables, and any that a team adds.
        #[derive(Default)]
        pub struct Rules {
            own: RuleFile,
            $($table: OnceLock<$type>,)*
        }

        impl Rules {
            /// The built-in rules with those of `files`, each given as a name and its YAML.
            pub fn with_own<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, Error> {
                let mut rules = Self::default();
                for (name, yaml) in files {
                    let options = serde_saphyr::options! { strict_booleans: true };
                    let file: RuleFile = serde_saphyr::from_str_with_options(yaml, options)
                        .map_err(|cause| Error::Syntax { file: name.to_owned(), cause: Box::new(cause) })?;
                    $(rules.own.$section.extend(file.$section);)*
                }
                $(if !rules.own.$section.is_empty() {
                    let table = rules.build::<$type>(built_in!($section), &rules.own.$section)
                        .map_err(|cause| Error::Row { section: stringify!($section), cause })?;
                    rules.$table = OnceLock::from(table);
                })*
                Ok(rules)
            }

            $(pub fn $table(&self) -> &$type {
                self.$table.get_or_init(|| {
                    self.build(built_in!($section), &self.own.$section)
                        .unwrap_or_else(|cause| panic!("built-in `{}`: {cause}", stringify!($section)))
                })
            })*
        }

        #[test]
        fn every_built_in_table_builds() {
            let rules = Rules::default();
            $(assert_eq!(rules.build::<$type>(built_in!($section), &[]).err(), None, stringify!($section));)*
        }
    };
}

macro_rules! built_in {
    ($section:ident) => {
        include_str!(concat!(env!("OUT_DIR"), "/", stringify!($section), ".json"))
    };
}

sections! {
    rules => catalog: catalog::Catalog,
    hosts => hosts: hosts::Hosts,
    paths => paths: paths::Paths,
    secrets => secrets: secrets::Secrets,
    agents => agents: agents::Agents,
    dialects => dialects: dialects::Dialects,
    triggers => triggers: triggers::Triggers,
    packages => packages: packages::Packages,
}

impl Rules {
    fn build<T: Table>(&self, built_in: &str, own: &[T::Row]) -> Result<T, String> {
        let mut rows: Vec<T::Row> = serde_json::from_str(built_in).map_err(|error| error.to_string())?;
        rows.extend_from_slice(own);
        T::build(rows, self)
    }
}
