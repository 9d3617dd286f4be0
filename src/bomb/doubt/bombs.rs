//! What the bomb and the placard may be: as given, or with one input misread.

use super::{Misreading, PortMisreading, PortsClue, port_misreadings, serial_misreadings, weights};
use crate::bomb::edgework::has_bob;
use crate::bomb::{Column, Draft, Indicator, Limits, Order, Ports, Serial};

/// The inputs that hold for every deck. What is `None` was not given, and may be anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BombInputs {
    pub serial: Option<Serial>,
    pub limits: Option<Limits>,
    /// The first index that those two give, with no module solved.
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

/// A set of first indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Starts(u64);

impl Starts {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);

    pub fn insert(&mut self, first: u8) {
        self.0 |= 1 << first;
    }

    pub fn contains(self, first: u8) -> bool {
        self.0 >> first & 1 == 1
    }
}

/// Takes a bomb, the slip that would have made the given one of it, and that slip's weight.
pub(super) trait Visitor: FnMut(BombInputs, Misreading, f64) {}

impl<F: FnMut(BombInputs, Misreading, f64)> Visitor for F {}

/// The bombs with other ports, or with BOB the other way.
pub(super) fn with_other_ports(draft: &Draft, given: BombInputs, mut offer: impl Visitor) {
    let Some(ports) = draft.ports else { return };
    let lit = draft.lit.as_deref().unwrap_or_default();
    let bob = has_bob(Some(lit));
    if ports.let_bob_decide() {
        let others = lit.iter().copied().filter(|indicator| !indicator.is_bob());
        let lit = Indicator::new("BOB").filter(|_| !bob).into_iter().chain(others);
        let slip = Misreading::Indicators(lit.take(Indicator::MAX_LIT).collect());
        offer(given.with_ports(ports, !bob), slip, weights::BOB);
    }

    let mut offer = |actual: Ports, how, weight| {
        let bomb = given.with_ports(actual, bob);
        let effect = match (given.unshuffled, bomb.unshuffled, bomb.column) {
            (Some(false), Some(true), _) => PortsClue::EightOrNine,
            (Some(true), Some(false), _) => PortsClue::NotEightOrNine,
            (Some(false), _, Some(column)) if bomb != given => PortsClue::Column(column),
            _ => return,
        };
        offer(bomb, Misreading::Ports { actual, how, effect }, weight);
    };
    port_misreadings::near(ports, &mut offer);
    let far = Column::all().map(|column| port_misreadings::led_by(ports, column, bob));
    for actual in far.chain(bob.then(|| port_misreadings::eight(ports))) {
        offer(actual, PortMisreading::Several, weights::ANY_VALUE / 6.0);
    }
}

/// The bombs with another placard or another serial number. `elsewhere` are the limits of other
/// modules on the bomb. Those that do not start at one of `wanted` may be left out.
pub(super) fn with_other_start(
    given: BombInputs,
    elsewhere: &[Limits],
    wanted: Starts,
    mut offer: impl Visitor,
) {
    let Some(limits) = given.limits else { return };
    let mut offer = |bomb: BombInputs, slip, weight| {
        if bomb.first.is_none_or(|first| wanted.contains(first)) {
            offer(bomb, slip, weight);
        }
    };
    for (placard, weight) in other_placards(limits) {
        offer(given.with_start(given.serial, Some(placard)), Misreading::Limits(placard), weight);
    }

    let Some((serial, given_first)) = given.serial.zip(given.first) else { return };
    let mut offer = |actual, first, weight| {
        let bomb = BombInputs { serial: Some(actual), first: Some(first), ..given };
        if first != given_first || !elsewhere.is_empty() {
            offer(bomb, Misreading::Serial { given: serial, actual, limits }, weight);
        }
    };
    let mut reached = Starts::NONE;
    reached.insert(given_first);
    serial_misreadings::near(serial, limits, elsewhere, wanted, |actual, first, weight| {
        reached.insert(first);
        offer(actual, first, weight);
    });
    let far = serial_misreadings::Far::new(serial, limits);
    for first in (1..=52).filter(|first| wanted.contains(*first) && !reached.contains(*first)) {
        if let Some(actual) = far.starting_at(first) {
            offer(actual, first, weights::ANY_VALUE / 52.0);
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
    let far = serial_misreadings::Far::new(serial, limits);
    let starts = (1..=52).map(|first| given.with_start(far.starting_at(first), Some(limits)));
    let shuffled = starts.flat_map(|bomb| {
        Column::all().map(move |column| BombInputs {
            column: Some(column),
            unshuffled: Some(false),
            ..bomb
        })
    });
    shuffled.chain([BombInputs { unshuffled: Some(true), ..given }]).collect()
}
