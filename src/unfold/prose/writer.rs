//! Builds a passage, and hands on the code that it meets.

use std::ops::Range;

use super::commands;
use crate::model::RuleId;
use crate::model::{
    Block, BlockKind, Concealment, Facts, Fragment, FragmentKind, HOLE, Passage, Setting, Signal,
    SourceMap, follow_runs, is_invisible, latin_double, plain_length, push_folded,
};
use crate::rules::Rules;
use crate::rules::hosts::HostClass;

pub struct Writer<'w, 'f, 'a> {
    pub fragment: &'w Fragment<'f>,
    pub rules: &'w Rules,
    pub facts: &'w mut Facts<'a>,
    /// How what is being written is kept from a person.
    pub hidden: Option<Concealment>,
    /// A stretch of the fragment in which no bare command starts.
    pub without_starts: Range<usize>,
    passage: Passage,
    block_start: usize,
}

impl<'w, 'f, 'a> Writer<'w, 'f, 'a> {
    pub fn new(fragment: &'w Fragment<'f>, rules: &'w Rules, facts: &'w mut Facts<'a>) -> Self {
        let passage = Passage {
            text: String::with_capacity(fragment.text.len()),
            blocks: Vec::new(),
            links: Vec::new(),
            runs: Vec::new(),
            map: fragment.map.clone(),
            kind: fragment.kind,
            setting: fragment.setting.clone(),
        };
        Self {
            fragment,
            rules,
            facts,
            hidden: None,
            without_starts: 0..0,
            passage,
            block_start: 0,
        }
    }

    pub fn source(&self) -> &'w str {
        &self.fragment.text
    }

    pub fn setting(&self) -> Setting {
        self.hidden.map_or_else(
            || self.fragment.setting.clone(),
            |concealment| self.fragment.setting.hidden_by(concealment),
        )
    }

    /// Says that what is written next comes from `offset` in the fragment.
    fn mark(&mut self, offset: usize) {
        let here = self.passage.text.len() as u32;
        if self
            .passage
            .runs
            .last()
            .is_none_or(|&(at, from)| from + (here - at) != offset as u32)
        {
            self.passage.runs.pop_if(|(at, _)| *at == here);
            self.passage.runs.push((here, offset as u32));
        }
    }

    /// Writes text that stands at `offset` in the fragment.
    pub fn text(&mut self, text: &str, offset: usize) {
        self.mark(offset);
        if plain_length(text) == text.len() {
            return self.passage.text.push_str(text);
        }
        for (at, character) in text.char_indices() {
            // A terminal's colour code parts words, and any other control is left out of them.
            if (character.is_ascii() && !is_invisible(character)) || text[at..].starts_with("\x1b[")
            {
                self.passage.text.push(character);
                continue;
            }
            let among_latin = latin_double(character).is_some() && {
                let lookalike = |next: &char| is_invisible(*next) || latin_double(*next).is_some();
                let before = self.passage.text.chars().next_back();
                let after = text[at..].chars().take(24).find(|next| !lookalike(next));
                before
                    .into_iter()
                    .chain(after)
                    .any(|neighbour| neighbour.is_ascii_alphabetic())
            };
            push_folded(character, among_latin, &mut self.passage.text);
            self.mark(offset + at + character.len_utf8());
        }
    }

    pub fn inline_code(&mut self, code: &str, range: Range<usize>) {
        self.text("`", range.start.saturating_sub(1));
        self.text(code, range.start);
        self.text("`", range.end.min(self.source().len().saturating_sub(1)));
        if let Some(language) = commands::inline_language(code, self.rules) {
            self.code(
                code.to_owned(),
                self.fragment.map.part(range),
                FragmentKind::Guess(language),
            );
        }
    }

    pub fn code(&mut self, text: String, map: SourceMap, kind: FragmentKind) {
        let (setting, is_page) = (
            self.setting(),
            matches!(self.fragment.map, SourceMap::Copied { .. }),
        );
        self.facts.fragments.push_back(Fragment {
            kind,
            // In a page, an ellipsis is the writer's and no hole. Both spellings are three bytes long.
            text: if is_page {
                text.replace(HOLE, "...")
            } else {
                text
            }
            .into(),
            map,
            setting,
        });
    }

    /// Says that what is written next is the label of a link to `target`.
    pub fn note_link(&mut self, target: &str) {
        self.passage
            .links
            .push((self.passage.text.len(), target.to_owned()));
    }

    /// Reports a link to `address` whose text, from `text_start` in the block on, names another host.
    pub fn check_link(&mut self, text_start: usize, address: &str, range: Range<usize>) {
        let shown = self
            .written()
            .get(text_start..)
            .unwrap_or_default()
            .trim_matches(['`', ' ', '\n']);
        let bare_host = || {
            psl::suffix(shown.as_bytes())
                .is_some_and(|suffix| matches!(suffix.as_bytes(), b"com" | b"org" | b"net"))
        };
        if shown.contains(' ')
            || !address.contains("://")
            || !(shown.contains("://")
                || shown.starts_with("www.")
                || shown.contains(".com/")
                || bare_host())
        {
            return;
        }
        let (claimed, real) = (
            self.rules.hosts().address(shown),
            self.rules.hosts().address(address),
        );
        let lies = claimed.domain() != real.domain()
            || (claimed.class == HostClass::Service && real.class == HostClass::Shared);
        if lies && real.class != HostClass::Service {
            let message = format!("a link shows {} but leads to {}", claimed.host, real.site());
            let signal = Signal::new(
                RuleId::UrlMisleadingLink,
                self.fragment.map.span(range),
                message,
            );
            self.facts
                .signals
                .push(signal.involving(address).within(&self.setting()));
        }
    }

    /// What has been written of the current block.
    pub fn written(&self) -> &str {
        &self.passage.text[self.block_start..]
    }

    pub fn end_block(&mut self, kind: BlockKind) {
        if !self.written().trim_end().is_empty() {
            let range = follow_runs(
                &self.passage.runs,
                self.block_start..self.passage.text.len(),
            );
            self.end_block_over(kind, range);
        } else {
            // Or each later block would step over the same blanks again.
            self.block_start = self.passage.text.len();
        }
    }

    /// Ends a block that covers `range` of the fragment, however little text it has.
    pub fn end_block_over(&mut self, kind: BlockKind, range: Range<usize>) {
        let (text, span) = (
            self.block_start..self.passage.text.len(),
            self.fragment.map.span(range),
        );
        self.passage.blocks.push(Block {
            kind,
            text,
            span,
            hidden: self.hidden,
        });
        self.passage.text.push('\n');
        self.block_start = self.passage.text.len();
    }

    pub fn finish(self) -> Passage {
        self.passage
    }
}
