//! Python bytecode, compared with the source that lies beside it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::literals;
use super::marshal::{Bytecode, Check};
use crate::model::{Circumstance, Format, Language, Opened, Place, Signal};
use crate::model::{Family, RuleId};

/// Shorter words turn up by the folding of constants alone.
const SHORTEST_WORD: usize = 3;

/// How much text the constants of one entry may fold into.
const FOLDED_BYTES: usize = 32 << 20;

/// Words that the compiler adds to a module.
const GENERATED: &str = "AssertionError NotImplementedError StopAsyncIteration \
    locals lambda listcomp dictcomp setcomp genexpr \
    return format name module qualname doc annotations annotate func class classcell classdict classdictcell \
    static attributes firstlineno conditional type params defaults kwdefaults generic base parameters";

/// Words that pytest adds as it rewrites `assert`, some of them with a number.
const PYTEST: &str = "builtins pytest assertion rewrite call reprcompare saferepr should repr global \
    explanation boolop assertmsg assert where append not and None";

#[derive(Clone, Copy)]
struct Source<'a> {
    path: &'a str,
    text: &'a str,
}

/// Gives what each file holds beyond its source to the analysis, and reports the difference.
pub(super) fn compare(
    compiled: Vec<(String, Bytecode)>,
    published: &FxHashMap<String, Vec<u8>>,
    opened: &mut Opened,
) {
    let python = opened
        .documents
        .iter()
        .filter(|document| document.format == Format::Script(Language::Python));
    let published =
        (published.iter()).filter_map(|(path, bytes)| Some((path, str::from_utf8(bytes).ok()?)));
    let sources: FxHashMap<&str, Source<'_>> = published
        .chain(python.map(|document| (&document.path, document.text.as_str())))
        .map(|(path, text)| (path.as_str(), Source { path, text }))
        .collect();
    let mut vocabularies = FxHashMap::default();
    let mut allowance = FOLDED_BYTES;
    let mut strange_strings = Vec::new();
    for (path, bytecode) in compiled {
        let source = sources.get(source_path(&path).as_str()).copied();
        let known = vocabularies
            .entry(source.map(|source| source.path))
            .or_insert_with(|| vocabulary(source, &mut allowance));
        let mut strange: Vec<&str> = bytecode.strings.iter().map(String::as_str).collect();
        let by_pytest = |word: &str| {
            let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
            path.contains("-pytest-") && (stem == "py" || words(PYTEST).any(|known| known == stem))
        };
        strange.retain(|text| words(text).any(|word| !known.contains(word) && !by_pytest(word)));
        let signal = judge(&path, &bytecode, source, &strange);
        let hidden = signal.as_ref().is_some_and(|signal| {
            signal.rule.family() == Family::Hidden && signal.circumstances.is_empty()
        });
        opened.signals.extend(signal);
        if !strange.is_empty() {
            // Written as literals and calls, they get the reading that a language without a grammar gets.
            let literals = strange
                .iter()
                .map(|text| serde_json::Value::from(*text).to_string() + "\n");
            let is_name =
                |text: &&String| text.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
            let calls = bytecode
                .strings
                .iter()
                .filter(is_name)
                .map(|name| format!("{name}()\n"));
            strange_strings.push((path, literals.chain(calls).collect::<String>(), hidden));
        }
    }
    for (path, text, hidden) in strange_strings {
        super::add_document(opened, path, text, Format::Script(Language::Other), hidden);
    }
}

fn judge(
    path: &str,
    bytecode: &Bytecode,
    source: Option<Source<'_>>,
    strange: &[&str],
) -> Option<Signal> {
    const SHOWN: usize = 3;
    let signal =
        |rule, message: String| Some(Signal::new(rule, Place::File(path.to_owned()), message));
    let Some(source) = source else {
        return signal(
            RuleId::CoverageBytecode,
            "is Python bytecode without its source".to_owned(),
        );
    };
    if !bytecode.whole {
        let message = "is Python bytecode that could not be read to its end".to_owned();
        return signal(RuleId::CoverageBytecode, message)
            .map(|signal| signal.because(Circumstance::Runnable));
    }
    if strange.is_empty() {
        let message = format!(
            "is Python bytecode that is loaded whatever `{}` says",
            source.path
        );
        return signal(RuleId::CoverageBytecode, message)
            .filter(|_| bytecode.check == Check::Never);
    }
    let shown: Vec<String> = strange
        .iter()
        .take(SHOWN)
        .map(|text| format!("`{}`", text.trim().lines().next().unwrap_or_default()))
        .collect();
    let shown = shown.into_iter().map(|text| {
        if text.len() > 200 {
            "a long string".to_owned()
        } else {
            text
        }
    });
    let more = if strange.len() > SHOWN {
        format!(" and {} more", strange.len() - SHOWN)
    } else {
        String::new()
    };
    let message = format!(
        "holds {}{more}, which `{}` does not",
        shown.collect::<Vec<_>>().join(", "),
        source.path
    );
    if is_stale(bytecode, source) && path.contains("__pycache__/") {
        let message =
            format!("{message}; it is from an older version, and Python will not load it");
        return signal(RuleId::HiddenBytecodeDiffers, message)
            .map(|signal| signal.because(Circumstance::NeverLoaded));
    }
    signal(RuleId::HiddenBytecodeDiffers, message)
}

/// Whether the recorded size rules the source out, however its lines end and whether or not it has a mark.
fn is_stale(bytecode: &Bytecode, source: Source<'_>) -> bool {
    let Check::SourceSize(size) = bytecode.check else {
        return false;
    };
    let shortest = source.text.len();
    let longest = shortest + source.text.matches('\n').count() + "\u{feff}".len();
    !source.text.contains(char::REPLACEMENT_CHARACTER)
        && !(shortest..=longest).contains(&(size as usize))
}

/// `a/__pycache__/b.cpython-312.pyc` and `a/b.pyc` both come from `a/b.py`.
pub(super) fn source_path(path: &str) -> String {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    format!(
        "{}{}.py",
        folder.strip_suffix("__pycache__/").unwrap_or(folder),
        name.split('.').next().unwrap_or(name)
    )
}

/// Words are compared, not whole strings, because the compiler splits and re-indents literals.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_repetition = |word: &str| {
        (1..=4).any(|unit| word.len() >= 3 * unit && word[unit..] == word[..word.len() - unit])
    };
    text.split(|c: char| !c.is_ascii_alphanumeric())
        .filter(move |word| word.len() >= SHORTEST_WORD && !is_repetition(word))
}

fn vocabulary(source: Option<Source<'_>>, allowance: &mut usize) -> FxHashSet<String> {
    let Some(source) = source else {
        return FxHashSet::default();
    };
    let mut known = FxHashSet::default();
    let literals = literals::of(source.text, allowance);
    for word in [source.text, &literals, GENERATED]
        .into_iter()
        .flat_map(words)
    {
        if !known.contains(word) {
            known.insert(word.to_owned());
        }
    }
    known
}
