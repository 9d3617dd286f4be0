//! The inputs as they were read, said back to the player.

use super::{counted, joined, placard};
use crate::bomb::{Column, Draft, Ports, ReportedPosition, Setup, has_bob};

/// The line that says how the inputs were read.
pub(super) fn understood(setup: &Setup, rounds_played: u16) -> String {
    inputs(&Draft {
        position: ReportedPosition::after_rounds(rounds_played),
        ..setup.clone().into()
    })
}

/// The same for inputs of which some are missing.
pub(super) fn inputs(draft: &Draft) -> String {
    format!("Read as {}.", given_inputs(draft))
}

/// `AB3CD7; DVI-D, RJ-45; $25 - $5,000; red`
fn given_inputs(draft: &Draft) -> String {
    let lit_bob = has_bob(draft.lit.as_deref());
    let parts = [
        draft.serial.map(|serial| serial.to_string()),
        draft.ports.map(ports),
        lit_bob.then(|| "lit BOB".into()),
        draft.limits.map(placard),
        draft.color.map(|color| color.name().into()),
        draft.solved.map(|solved| format!("{solved} solved at the change")),
        draft
            .position
            .rounds_played
            .filter(|n| *n > 0)
            .map(|n| format!("{} played", counted(n, "round"))),
    ];
    joined(parts.into_iter().flatten(), "; ")
}

/// Only the number of modded ports matters, so they are not named.
pub(super) fn ports(ports: Ports) -> String {
    let own = Column::all().map(|column| (ports.count(column.port()), column.port().label()));
    let named = own.chain([(ports.modded(), "modded")]).filter_map(|(count, name)| match count {
        0 => None,
        1 if name != "modded" => Some(name.to_owned()),
        _ => Some(format!("{count} {name}")),
    });
    if ports.total() == 0 { "no ports".into() } else { joined(named, ", ") }
}
