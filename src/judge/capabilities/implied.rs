//! Hosts that no request in the skill names, but that one of its links gives away.

use rustc_hash::FxHashSet;

use crate::model::{
    Act, Basis, Behaviour, CapabilityKind, CapabilitySource, Format, HOLE, Opened, Span, Use,
    program_name,
};
use crate::rules::Rules;
use crate::rules::hosts::{Address, HostClass};
use crate::rules::lists::List;

/// What stands before an address that a page loads by itself.
const LOADED_AFTER: [&str; 4] = [
    "<script src=",
    "<link href=",
    "stylesheet\" href=",
    "@import url(",
];
/// What stands before an address in JSON that a script is handed.
const PASSED_AFTER: [&str; 2] = ["url\":", "endpoint\":"];
/// What a page calls the address that its requests are relative to.
const BASE_NAMES: [&str; 5] = ["base url", "api base", "api url", "endpoint", "api root"];
/// For how many clients a link is looked for.
const MOST_CLIENTS: usize = 32;

/// `listed` is what the skill is known to do.
pub fn uses(behaviours: &[&Behaviour], listed: &[Use], opened: &Opened, rules: &Rules) -> Vec<Use> {
    let programs: FxHashSet<&str> = listed
        .iter()
        .filter(|one| one.kind == CapabilityKind::Program)
        .map(|one| one.target.as_str())
        .collect();
    let mut clients: Vec<(String, &Behaviour, bool)> = Vec::new();
    for behaviour in behaviours {
        if let Act::Run { words } = &behaviour.act
            && let [program, verb, ..] = &words[..]
            && rules.lists().has(List::ClientVerbs, verb)
            && let name = program_name(program)
            && programs.contains(&*name)
            && !rules.is_program(&name)
            && !name.contains('.')
            && clients.len() < MOST_CLIENTS
            && clients.iter().all(|(known, ..)| *known != *name)
        {
            clients.push((name.to_string(), behaviour, false));
        }
    }
    let takes_any_address = listed
        .iter()
        .any(|one| one.kind == CapabilityKind::Network && one.target.chars().eq([HOLE]));
    let mut uses = Vec::new();
    for behaviour in behaviours {
        let Act::Link { url } = &behaviour.act else {
            continue;
        };
        let text = &opened.document(behaviour.span.document).text;
        let before = text
            .get(..behaviour.span.start as usize)
            .unwrap_or_default()
            .trim_end_matches(['"', '\'']);
        let follows = |leads: &[&str]| leads.iter().any(|lead| before.trim_end().ends_with(lead));
        let is_argument = || {
            before[before.floor_char_boundary(before.len().saturating_sub(200))..]
                .rsplit('\n')
                .next()
                .is_some_and(|line| line.contains("'{"))
        };
        let is_base = || {
            let last = before.trim_end_matches(|letter: char| !letter.is_alphanumeric());
            let words = last[last.floor_char_boundary(last.len().saturating_sub(16))..]
                .to_ascii_lowercase();
            before.len() - last.len() < 12 && BASE_NAMES.iter().any(|name| words.ends_with(name))
        };
        let is_loaded = follows(&LOADED_AFTER)
            || is_base()
            || (takes_any_address && follows(&PASSED_AFTER) && is_argument());
        if !is_loaded && clients.is_empty() && !url.contains("mcp") {
            continue;
        }
        let address = rules.hosts().address(url);
        let client = clients
            .iter_mut()
            .find(|(name, ..)| is_home_of(name, &address));
        let is_clients = client.map(|(.., is_placed)| *is_placed = true).is_some();
        if (is_loaded || is_clients || is_mcp_server(&address))
            && address.class != HostClass::Placeholder
            && address.has_real_ending()
        {
            let link = Behaviour {
                basis: Basis::Documentation,
                ..(*behaviour).clone()
            };
            uses.push(Use::new(CapabilityKind::Network, address.site(), &link));
        }
    }
    let is_placed = listed
        .iter()
        .any(|one| one.kind == CapabilityKind::Network && one.source == CapabilitySource::Script);
    if takes_any_address || !is_placed {
        uses.extend(endpoints(opened, rules));
    }
    let unplaced = clients.into_iter().filter(|(.., is_placed)| !is_placed);
    uses.extend(unplaced.map(|(_, run, _)| Use::new(CapabilityKind::Network, HOLE.into(), run)));
    uses
}

/// The hosts that scripts keep in constants such as `API_BASE_URL`, for requests whose address was not worked out.
fn endpoints(opened: &Opened, rules: &Rules) -> Vec<Use> {
    let mut uses = Vec::new();
    for script in opened
        .documents
        .iter()
        .filter(|document| matches!(document.format, Format::Script(_)))
    {
        for name in ["BASE_URL", "API_URL", "API_BASE", "ENDPOINT"] {
            for at in memchr::memmem::find_iter(script.text.as_bytes(), name).take(MOST_CLIENTS) {
                let value = script.text[at + name.len()..]
                    .trim_start_matches(' ')
                    .strip_prefix('=')
                    .map(|rest| rest.trim_start_matches(' '));
                let Some(url) = value.and_then(|rest| {
                    rest.strip_prefix(['"', '\''])?
                        .split(['"', '\'', '\n'])
                        .next()
                }) else {
                    continue;
                };
                let address = rules.hosts().address(url);
                if address.has_real_ending()
                    && !url.contains(['$', '{'])
                    && address.class != HostClass::Placeholder
                {
                    let (kind, span) = (
                        CapabilityKind::Network,
                        Span::new(script.id, at..at + name.len()),
                    );
                    uses.push(Use {
                        kind,
                        target: address.site(),
                        command: None,
                        source: CapabilitySource::Script,
                        span,
                    });
                }
            }
        }
    }
    uses
}

fn is_home_of(program: &str, address: &Address) -> bool {
    let name = program
        .trim_end_matches("cli")
        .trim_end_matches("ctl")
        .replace(['-', '_'], "");
    name.len() > 2
        && address.domain().replace('-', "").starts_with(&name)
        && !address.host.starts_with("docs.")
}

fn is_mcp_server(address: &Address) -> bool {
    address.host.starts_with("mcp.")
        || (address.path == "mcp" && !address.host.starts_with("docs."))
}
