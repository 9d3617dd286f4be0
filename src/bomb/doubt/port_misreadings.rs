//! The ways to misread the ports.

use arrayvec::ArrayVec;

use super::misreading::PortMisreading;
use super::weights;
use crate::bomb::{Column, Port, Ports};

/// The pairs of ports that one of the game's plates can hold.
const PLATE_PAIRS: [(Port, Port); 7] = [
    (Port::Parallel, Port::Serial),
    (Port::DviD, Port::Ps2),
    (Port::DviD, Port::Rj45),
    (Port::DviD, Port::StereoRca),
    (Port::Ps2, Port::Rj45),
    (Port::Ps2, Port::StereoRca),
    (Port::Rj45, Port::StereoRca),
];

/// Visits the ports that one misreading would have turned into `given`, each with its weight.
pub(super) fn visit_all(given: Ports, mut visit: impl FnMut(Ports, PortMisreading, f64)) {
    let mut visit = |actual: Option<Ports>, how, weight| {
        if let Some(actual) = actual {
            visit(actual, how, weight);
        }
    };
    // Vanilla ports are the six that the game has without mods.
    let vanilla = || Column::all().map(Column::port);
    for port in vanilla() {
        visit(given.with(port, 1), PortMisreading::Missed(port), weights::PORT_MISSED / 6.0);
    }
    let present: ArrayVec<(Port, Ports), { Port::ALL.len() }> =
        Port::ALL.into_iter().filter_map(|port| Some((port, given.without(port)?))).collect();
    let kinds = present.len() as f64;
    for (port, rest) in present {
        visit(Some(rest), PortMisreading::Added(port), weights::PORT_ADDED / kinds);
        for actual in vanilla().filter(|actual| *actual != port) {
            let how = PortMisreading::Mistaken { given: port, actual };
            visit(rest.with(actual, 1), how, weights::PORT_MISTAKEN / kinds / 5.0);
        }
    }
    for (one, other) in PLATE_PAIRS {
        let actual = given.with(one, 1).and_then(|ports| ports.with(other, 1));
        let weight = weights::PLATE_MISSED / PLATE_PAIRS.len() as f64;
        visit(actual, PortMisreading::PlateMissed(one, other), weight);
    }
}

/// Adds the fewest ports to `given` that select `column`. With a lit BOB the total avoids 8 and 9,
/// which would leave the deck unshuffled.
pub(super) fn selecting(given: Ports, column: Column, bob: bool) -> Ports {
    let most = Column::all().map(|column| given.count(column.port())).max().unwrap_or(0);
    let least = u64::from(most + 1 - given.count(column.port()));
    (least..least + 3)
        .filter_map(|more| given.with(column.port(), more))
        .find(|ports| !(bob && ports.let_bob_decide()))
        .or(Ports::default().with(column.port(), 1))
        .unwrap_or(given)
}

/// Eight ports, as many of them as possible from `given`. With a lit BOB they leave the deck
/// unshuffled.
pub(super) fn eight(given: Ports) -> Ports {
    let ports = given.iter().chain(Column::all().map(Column::port).cycle());
    ports.take(8).fold(Ports::default(), |all, port| all.with(port, 1).unwrap_or(all))
}
