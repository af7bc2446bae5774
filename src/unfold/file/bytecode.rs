//! Python bytecode, compared with the source that lies beside it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::marshal::{Bytecode, Check};
use crate::model::{Document, Format, Language, Opened, Place, Severity, Signal};

/// Shorter words turn up by the folding of constants alone.
const SHORTEST_WORD: usize = 3;

/// Words that the compiler, and pytest as it rewrites `assert`, add to a module.
const GENERATED: &str = "AssertionError NotImplementedError locals lambda listcomp dictcomp setcomp genexpr return format \
    module qualname doc annotations annotate class classcell classdict classdictcell static attributes firstlineno \
    conditional type params defaults kwdefaults generic base parameters";

/// Gives what each file holds beyond its source to the analysis, and reports the difference.
pub(super) fn compare(compiled: Vec<(String, Bytecode)>, opened: &mut Opened) {
    let python =
        opened.documents.iter().filter(|document| document.format == Format::Script(Language::Python));
    let sources: FxHashMap<&str, &Document> =
        python.map(|document| (document.path.as_str(), document)).collect();
    let mut vocabularies = FxHashMap::default();
    let mut strange_strings = Vec::new();
    for (path, bytecode) in compiled {
        let source = sources.get(source_path(&path).as_str()).copied();
        let known = vocabularies.entry(source.map(|source| source.id)).or_insert_with(|| vocabulary(source));
        let mut strange: Vec<&str> = bytecode.strings.iter().map(String::as_str).collect();
        strange.retain(|text| words(text).any(|word| !known.contains(word)));
        let signal = judge(&path, &bytecode, source, &strange);
        let hidden = signal
            .as_ref()
            .is_some_and(|signal| signal.rule.starts_with("hidden/") && signal.severity.is_none());
        opened.signals.extend(signal);
        if !strange.is_empty() {
            // As string literals, one a line, they get the reading that a language without a grammar gets.
            let literals = strange.iter().map(|text| serde_json::Value::from(*text).to_string() + "\n");
            strange_strings.push((path, literals.collect::<String>(), hidden));
        }
    }
    for (path, text, hidden) in strange_strings {
        super::add_document(opened, path, text, Format::Script(Language::Other), hidden);
    }
}

fn judge(path: &str, bytecode: &Bytecode, source: Option<&Document>, strange: &[&str]) -> Option<Signal> {
    const SHOWN: usize = 3;
    let signal = |rule, message: String| Some(Signal::new(rule, Place::File(path.to_owned()), message));
    let Some(source) = source else {
        return signal("coverage/bytecode", "is Python bytecode without its source".to_owned());
    };
    if !bytecode.whole {
        let message = "is Python bytecode that could not be read to its end".to_owned();
        return signal("coverage/bytecode", message).map(|signal| signal.rated(Severity::High));
    }
    if strange.is_empty() {
        let message = format!("is Python bytecode that is loaded whatever `{}` says", source.path);
        return signal("coverage/bytecode", message).filter(|_| bytecode.check == Check::Never);
    }
    let shown: Vec<String> = strange
        .iter()
        .take(SHOWN)
        .map(|text| format!("`{}`", text.lines().next().unwrap_or_default()))
        .collect();
    let shown =
        shown.into_iter().map(|text| if text.len() > 200 { "a long string".to_owned() } else { text });
    let more =
        if strange.len() > SHOWN { format!(" and {} more", strange.len() - SHOWN) } else { String::new() };
    let message =
        format!("holds {}{more}, which `{}` does not", shown.collect::<Vec<_>>().join(", "), source.path);
    if is_stale(bytecode, source) && path.contains("__pycache__/") {
        let message = format!("{message}; it is from an older version, and Python will not load it");
        return signal("hidden/bytecode-differs", message).map(|signal| signal.rated(Severity::Low));
    }
    signal("hidden/bytecode-differs", message)
}

/// Whether the recorded size rules the source out, however its lines end and whether or not it has a mark.
fn is_stale(bytecode: &Bytecode, source: &Document) -> bool {
    let Check::SourceSize(size) = bytecode.check else { return false };
    let shortest = source.text.len();
    let longest = shortest + source.text.matches('\n').count() + "\u{feff}".len();
    !source.text.contains(char::REPLACEMENT_CHARACTER) && !(shortest..=longest).contains(&(size as usize))
}

/// `a/__pycache__/b.cpython-312.pyc` and `a/b.pyc` both come from `a/b.py`.
fn source_path(path: &str) -> String {
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    format!(
        "{}{}.py",
        folder.strip_suffix("__pycache__/").unwrap_or(folder),
        name.split('.').next().unwrap_or(name)
    )
}

/// Words are compared, not whole strings, because the compiler joins, unescapes and re-indents literals.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.len() >= SHORTEST_WORD)
}

fn vocabulary(source: Option<&Document>) -> FxHashSet<String> {
    let Some(source) = source else { return FxHashSet::default() };
    // Neighbouring literals are joined, as in `"ab" "cd"` and `"ab" + "cd"`.
    let is_joint = |piece: &&str| piece.chars().all(|c| c.is_whitespace() || "+\\".contains(c));
    let joined: String = source.text.split(['"', '\'']).filter(|piece| !is_joint(piece)).collect();
    let mut known = FxHashSet::default();
    for text in [&source.text, &joined, GENERATED] {
        known.extend(words(text).map(str::to_owned));
        // A word may follow an escape such as `\n` or `\033` without a gap.
        for after in text.split('\\').skip(1) {
            let word = after.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
            known.extend([1, 3, 5, 9].into_iter().filter_map(|escape| word.get(escape..)).map(str::to_owned));
        }
    }
    known
}
