//! The ways to misread the ports.

use arrayvec::ArrayVec;

use super::{PortMisreading, weights};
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

/// Offers the ports that one slip would have turned into `given`, each with its weight.
pub(super) fn near(given: Ports, mut offer: impl FnMut(Ports, PortMisreading, f64)) {
    let mut offer = |actual: Option<Ports>, how, weight| {
        if let Some(actual) = actual {
            offer(actual, how, weight);
        }
    };
    let own = || Column::all().map(Column::port);
    for port in own() {
        offer(given.with(port, 1), PortMisreading::Missed(port), weights::PORT_MISSED / 6.0);
    }
    let present: ArrayVec<(Port, Ports), { Port::ALL.len() }> =
        Port::ALL.into_iter().filter_map(|port| Some((port, given.without(port)?))).collect();
    let kinds = present.len() as f64;
    for (port, rest) in present {
        offer(Some(rest), PortMisreading::Added(port), weights::PORT_ADDED / kinds);
        for actual in own().filter(|actual| *actual != port) {
            let how = PortMisreading::Mistaken { given: port, actual };
            offer(rest.with(actual, 1), how, weights::PORT_MISTAKEN / kinds / 5.0);
        }
    }
    for (one, other) in PLATE_PAIRS {
        let actual = given.with(one, 1).and_then(|ports| ports.with(other, 1));
        let weight = weights::PLATE_MISSED / PLATE_PAIRS.len() as f64;
        offer(actual, PortMisreading::PlateMissed(one, other), weight);
    }
}

/// Ports like `given` that choose `column`. With a lit BOB they are not 8 or 9.
pub(super) fn led_by(given: Ports, column: Column, bob: bool) -> Ports {
    let most = Column::all().map(|column| given.count(column.port())).max().unwrap_or(0);
    let least = u64::from(most + 1 - given.count(column.port()));
    (least..least + 3)
        .filter_map(|more| given.with(column.port(), more))
        .find(|ports| !(bob && ports.let_bob_decide()))
        .or(Ports::default().with(column.port(), 1))
        .unwrap_or(given)
}

/// Eight ports, as many of them from `given` as can be.
pub(super) fn eight(given: Ports) -> Ports {
    let ports = given.iter().chain(Column::all().map(Column::port).cycle());
    collected(ports.take(8))
}

fn collected(ports: impl Iterator<Item = Port>) -> Ports {
    ports.fold(Ports::default(), |all, port| all.with(port, 1).unwrap_or(all))
}
