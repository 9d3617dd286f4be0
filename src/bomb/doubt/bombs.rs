//! Lists the bombs that the player may really have: the one given, and those with one input
//! misread.

use super::first_indexes::FirstIndexes;
use super::misreading::{Misreading, PortMisreading, PortsClue};
use super::{port_misreadings, serial_misreadings, weights};
use crate::bomb::edgework::has_bob;
use crate::bomb::{Column, Draft, Indicator, Limits, Order, Ports, Serial};

/// The inputs that hold for every deck. What is `None` was not given, and may be anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BombInputs {
    pub serial: Option<Serial>,
    pub limits: Option<Limits>,
    /// The first index that `serial` and `limits` give, with no module solved.
    pub first: Option<u8>,
    pub column: Option<Column>,
    pub unshuffled: Option<bool>,
}

impl BombInputs {
    pub fn given(draft: &Draft) -> Self {
        let unknown =
            Self { serial: None, limits: None, first: None, column: None, unshuffled: None };
        let bomb = unknown.with_start(draft.serial, draft.limits);
        draft.ports.map_or(bomb, |ports| bomb.with_ports(ports, has_bob(draft.lit.as_deref())))
    }

    pub fn with_start(self, serial: Option<Serial>, limits: Option<Limits>) -> Self {
        let first = serial.zip(limits).map(|(s, limits)| Order::first_index_for(s, limits, 0));
        Self { serial, limits, first, ..self }
    }

    fn with_ports(self, ports: Ports, bob: bool) -> Self {
        let unshuffled = Some(bob && ports.let_bob_decide());
        Self { column: Some(ports.column()), unshuffled, ..self }
    }

    pub fn with_any_ports(self) -> Self {
        Self { column: None, unshuffled: None, ..self }
    }
}

/// A callback that receives a possible bomb, the misreading that turns it into the given one, and
/// that misreading's prior weight.
pub(super) trait Visitor: FnMut(BombInputs, Misreading, f64) {}

impl<F: FnMut(BombInputs, Misreading, f64)> Visitor for F {}

/// Visits the bombs with other ports, or with BOB lit where it was given as unlit or the reverse.
pub(super) fn with_other_ports(draft: &Draft, given: BombInputs, mut visit: impl Visitor) {
    let Some(ports) = draft.ports else { return };
    let lit = draft.lit.as_deref().unwrap_or_default();
    let bob = has_bob(Some(lit));
    if ports.let_bob_decide() {
        let others = lit.iter().copied().filter(|indicator| !indicator.is_bob());
        let lit = Indicator::new("BOB").filter(|_| !bob).into_iter().chain(others);
        let misreading = Misreading::Indicators(lit.take(Indicator::MAX_LIT).collect());
        visit(given.with_ports(ports, !bob), misreading, weights::BOB);
    }

    let mut visit = |actual: Ports, how, weight| {
        let bomb = given.with_ports(actual, bob);
        let effect = match (given.unshuffled, bomb.unshuffled, bomb.column) {
            (Some(false), Some(true), _) => PortsClue::EightOrNine,
            (Some(true), Some(false), _) => PortsClue::NotEightOrNine,
            (Some(false), _, Some(column)) if bomb != given => PortsClue::Column(column),
            _ => return,
        };
        visit(bomb, Misreading::Ports { actual, how, effect }, weight);
    };
    port_misreadings::visit_all(ports, &mut visit);
    let made_up = Column::all().map(|column| port_misreadings::selecting(ports, column, bob));
    for actual in made_up.chain(bob.then(|| port_misreadings::eight(ports))) {
        visit(actual, PortMisreading::Several, weights::ANY_VALUE / 6.0);
    }
}

/// Visits the bombs with another placard or another serial number. `elsewhere` are the limits of
/// the bomb's other modules. A bomb whose first index is not in `wanted` may be skipped.
pub(super) fn with_other_start(
    given: BombInputs,
    elsewhere: &[Limits],
    wanted: FirstIndexes,
    mut visit: impl Visitor,
) {
    let Some(limits) = given.limits else { return };
    let mut visit = |bomb: BombInputs, misreading, weight| {
        if bomb.first.is_none_or(|first| wanted.contains(first)) {
            visit(bomb, misreading, weight);
        }
    };
    for (placard, weight) in other_placards(limits) {
        visit(given.with_start(given.serial, Some(placard)), Misreading::Limits(placard), weight);
    }

    let Some((serial, given_first)) = given.serial.zip(given.first) else { return };
    let mut visit = |actual, first, weight| {
        let bomb = BombInputs { serial: Some(actual), first: Some(first), ..given };
        if first != given_first || !elsewhere.is_empty() {
            visit(bomb, Misreading::Serial { given: serial, actual, limits }, weight);
        }
    };
    let mut reached = FirstIndexes::NONE;
    reached.insert(given_first);
    serial_misreadings::visit_all(serial, limits, elsewhere, wanted, |actual, first, weight| {
        reached.insert(first);
        visit(actual, first, weight);
    });
    let made_up = serial_misreadings::MadeUpSerials::new(serial, limits);
    for first in (1..=52).filter(|first| wanted.contains(*first) && !reached.contains(*first)) {
        if let Some(actual) = made_up.starting_at(first) {
            visit(actual, first, weights::ANY_VALUE / 52.0);
        }
    }
}

/// Every placard but `given`, with its weight.
pub(super) fn other_placards(given: Limits) -> impl Iterator<Item = (Limits, f64)> {
    let others = move || Limits::placards().filter(move |placard| *placard != given);
    let is_near =
        move |placard: &Limits| placard.min() == given.min() || placard.max() == given.max();
    let near = others().filter(is_near).count() as f64;
    let far = others().count() as f64 - near;
    others().map(move |placard| match is_near(&placard) {
        true => (placard, weights::ONE_LIMIT / near),
        false => (placard, weights::BOTH_LIMITS / far),
    })
}

/// A bomb for each column and first index, and one with unshuffled decks.
pub(super) fn any(given: BombInputs) -> Vec<BombInputs> {
    let Some((serial, limits)) = given.serial.zip(given.limits) else { return Vec::new() };
    let made_up = serial_misreadings::MadeUpSerials::new(serial, limits);
    let starts = (1..=52).map(|first| given.with_start(made_up.starting_at(first), Some(limits)));
    let shuffled = starts.flat_map(|bomb| {
        Column::all().map(move |column| BombInputs {
            column: Some(column),
            unshuffled: Some(false),
            ..bomb
        })
    });
    shuffled.chain([BombInputs { unshuffled: Some(true), ..given }]).collect()
}
