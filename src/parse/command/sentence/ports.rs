//! What a sentence does to the ports: it lists, adds, removes, counts or swaps them.

use super::Sentence;
use super::correction::Found;
use super::meaning::Meanings;
use super::model::Intent;
use crate::bomb::{NoteKind, Port, Ports};
use crate::chat::{Command, Edit};
use crate::parse::noun::{Mention, Noun};
use crate::parse::token::number;

/// Words that say that a list is the whole of the ports.
#[rustfmt::skip]
const WHOLE_LIST: [&str; 12] = [
    "ports", "just", "only", "all", "list", "else", "everything", "portless", "thats it",
    "that ' s it", "no port", "redo",
];

const NO_PORTS: [&str; 14] = [
    "no", "zero", "0", "none", "nil", "without", "portless", "not", "t", "arent", "dont", "doesnt",
    "empty", "nothing",
];

/// With one of these, an empty plate is one among others.
const FURTHER: [&str; 8] = ["other", "another", "second", "third", "last", "also", "more", "too"];

/// A port after one of these and `the` only says where another lies: `next to the dvi`.
#[rustfmt::skip]
const PREPOSITIONS: [&str; 14] = [
    "to", "of", "with", "besides", "beside", "from", "under", "above", "below", "by", "near", "as",
    "behind", "than",
];

/// What may stand between the ports of one list.
const JOINTS: [&str; 12] = ["and", "or", "nor", "n", "no", "the", "a", "an", "port", "+", "&", "/"];

/// A port as a sentence names it.
#[derive(Clone, Copy)]
struct Named {
    port: Port,
    count: Option<u8>,
    /// The indexes of its first token and of the token after its last, with its count.
    start: usize,
    end: usize,
}

impl Sentence<'_> {
    /// `intent` is one of the five about ports.
    pub(super) fn port_meanings(&self, intent: Intent) -> Option<Meanings> {
        let named = self.named_ports();
        let sure = |edit| Some(vec![(Command::Edit(edit), 1.0)]);
        match intent {
            Intent::PortsList => sure(self.list(&named)?),
            Intent::PortsAdd => {
                let lists = self.lists(&named);
                let is_place = |list: &&[Named]| {
                    let before = |by| list[0].start.checked_sub(by);
                    self.words.is(before(1), &["the", "that"])
                        && self.words.is(before(2), &PREPOSITIONS)
                };
                let new = lists.iter().copied().filter(|list| lists.len() == 1 || !is_place(list));
                sure(Edit::AddPorts(self.total(new.flatten()).filter(|ports| ports.total() > 0)?))
            }
            Intent::PortsRemove => {
                let lists = self.lists(&named);
                let denied = lists.iter().find(|list| self.is_denied(list[0].start));
                let removal =
                    |it: &Named| Command::Edit(Edit::RemovePort { port: it.port, count: it.count });
                let removals = Command::several(denied.or(lists.first())?.iter().map(removal));
                // The other ports that it names may be those that stay.
                Some(vec![(removals, if lists.len() == 1 { 1.0 } else { 0.75 })])
            }
            Intent::PortsCount => self.recount(&named),
            _ => {
                let found: Vec<Found<Port>> = named.iter().map(|it| (it.port, it.start)).collect();
                let (to, from) = self.correction(&found)?;
                let swap = |from, to| Command::Edit(Edit::SwapPort { from, to });
                Some(vec![(swap(from?, to), 0.97), (swap(to, from?), 0.03)])
            }
        }
    }

    /// Whether it names a port by any word but `serial`, which may be the serial number.
    pub(super) fn names_a_port(&self) -> bool {
        let is_port = |it: &Mention| matches!(it.noun, Noun::Port(port) if port != Port::Serial);
        self.nouns.iter().any(|it| is_port(it) && !it.is_mistyped)
    }

    fn named_ports(&self) -> Vec<Named> {
        let is_label = |it: &Mention| {
            let is_serial_next = self.nouns.iter().any(|next| {
                matches!(next.noun, Noun::Serial(_))
                    && (0..=1).contains(&next.tokens.start.wrapping_sub(it.tokens.end))
            });
            it.noun == Noun::Port(Port::Serial)
                && (is_serial_next || self.words.is(it.tokens.end, &["number", "num", "#"]))
        };
        let named = |it: &Mention| {
            let Noun::Port(port) = it.noun else { return None };
            let (start, end) = (it.tokens.start, it.tokens.end);
            let before = self.count_before(start);
            let after = self.words.tokens.get(end).and_then(|next| times(&next.lower()));
            let count = before.map(|(count, _)| count).or(after);
            Some(Named {
                port,
                count,
                start: before.map_or(start, |(_, at)| at),
                end: end + usize::from(after.is_some()),
            })
        };
        self.nouns.iter().filter(|it| !is_label(it)).filter_map(named).collect()
    }

    /// The count in `2 dvi`, `two more dvi` or `one of the dvis`, but not in `plate 2 dvi`.
    fn count_before(&self, port: usize) -> Option<Found<u8>> {
        const BETWEEN: [&str; 8] = ["more", "extra", "further", "less", "fewer", "x", "of", "the"];
        let at = (0..port).rev().find(|at| !self.words.is(*at, &BETWEEN))?;
        self.counts()
            .into_iter()
            .find(|it| it.1 == at && !self.words.is(at.checked_sub(1), &["plate"]))
    }

    /// Every number that could count ports.
    fn counts(&self) -> Vec<Found<u8>> {
        let count = |at: usize| {
            let word = self.words.tokens[at].lower();
            let count = match (
                self.nouns.iter().find(|it| it.tokens.start == at).map(|it| it.noun),
                word.as_str(),
            ) {
                (Some(Noun::Amount(count @ ..=20)), _) => count as u8,
                (_, "single") => 1,
                (_, "pair" | "double" | "both") => 2,
                (_, "triple") => 3,
                (_, word) => times(word)?,
            };
            (!self.words.is(at + 1, &["plate", "plates"])).then_some((count, at))
        };
        (0..self.words.tokens.len()).filter_map(count).collect()
    }

    /// The runs of ports that are named together, as in `the dvi and the rj`.
    fn lists<'n>(&self, named: &'n [Named]) -> Vec<&'n [Named]> {
        named.chunk_by(|a, b| (a.end..b.start).all(|at| self.words.is(at, &JOINTS))).collect()
    }

    /// The sum of the ports that are not denied.
    fn total<'n>(&self, named: impl Iterator<Item = &'n Named>) -> Option<Ports> {
        let mut present = named.filter(|it| !self.is_denied(it.start));
        present
            .try_fold(Ports::default(), |all, it| all.with(it.port, it.count.unwrap_or(1).into()))
    }

    fn list(&self, named: &[Named]) -> Option<Edit> {
        let read = self.inputs.ports.filter(|_| !self.inputs.has_note(NoteKind::Ignored));
        let ports = read.or_else(|| self.total(named.iter()))?;
        let is_none = named.is_empty() && self.words.has(&NO_PORTS) && !self.words.has(&FURTHER);
        (ports.total() > 0 || is_none)
            .then(|| Edit::ListPorts { ports, is_whole: self.words.has(&WHOLE_LIST) })
    }

    fn recount(&self, named: &[Named]) -> Option<Meanings> {
        let port = named.first()?.port;
        let recount = |port, count, was| Command::Edit(Edit::CountPort { port, count, was });
        let command = if named.iter().all(|it| it.port == port) {
            let (count, was) = self.correction(&self.counts())?;
            recount(port, count, was)
        } else {
            let counted = named.iter().filter(|it| !self.is_denied(it.start));
            Command::several(
                counted
                    .map(|it| Some(recount(it.port, it.count?, None)))
                    .collect::<Option<Vec<_>>>()?,
            )
        };
        Some(vec![(command, 1.0)])
    }
}

/// `x2` or `2x`
fn times(word: &str) -> Option<u8> {
    number(word.strip_prefix('x').or(word.strip_suffix('x'))?)?.try_into().ok()
}
