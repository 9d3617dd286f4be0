//! The inputs in the store.

use serde::{Deserialize, Serialize};

use super::{read_optional, stored_enum};
use crate::bomb::{Color, Draft, Indicator, Limits, Note, NoteKind, Port, Ports, Serial, Setup};

stored_enum!(StoredColor for Color { Red, Blue, Green, Silver });
stored_enum!(StoredNoteKind for NoteKind {
    Ignored,
    Hidden,
    BareBob,
    NearBob,
    UnsureCount,
    SerialAsLabel,
    WordAsSerial,
    CarAsIndicator,
    NoWidgets,
    BobMayBeLit,
    BobMayBeUnlit,
    StrayMark,
    CountBetween,
    CountOfList,
    CountOfPlates,
    NoBeforeList,
    NumberAsName,
    NumberAsCount,
    UnusualCount,
    UnusualSerial,
    UnreadWidget,
    SerialAsPort,
    Retracted,
    FollowsLog,
});

/// Inputs of which any may be missing.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredDraft {
    #[serde(skip_serializing_if = "Option::is_none")]
    serial: Option<String>,
    /// A count for each of `Port::ALL`, which only ever grows at its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    ports: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lit: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<(StoredNoteKind, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limits: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<StoredColor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solved: Option<u32>,
}

impl StoredDraft {
    pub fn new(draft: &Draft) -> Self {
        Self {
            serial: draft.serial.map(|serial| serial.to_string()),
            ports: draft.ports.map(|ports| Port::ALL.map(|port| ports.count(port)).into()),
            lit: draft.lit.as_ref().map(|lit| lit.iter().map(Indicator::to_string).collect()),
            notes: draft.notes.iter().map(|note| (note.kind.into(), note.text.clone())).collect(),
            limits: draft.limits.map(|limits| (limits.min(), limits.max())),
            color: draft.color.map(Into::into),
            solved: draft.solved,
        }
    }

    /// `None` if an input that is there is damaged.
    pub fn read(self) -> Option<Draft> {
        let ports = |counts: Vec<u8>| {
            let mut counts = Port::ALL.into_iter().zip(counts);
            counts.try_fold(Ports::default(), |ports, (port, count)| ports.with(port, count.into()))
        };
        let lit = |labels: Vec<String>| labels.iter().map(|label| Indicator::new(label)).collect();
        let note = |(kind, text): (StoredNoteKind, String)| Note { kind: kind.into(), text };
        Some(Draft {
            serial: read_optional(self.serial, |serial| Serial::new(&serial))?,
            ports: read_optional(self.ports, ports)?,
            lit: read_optional(self.lit, lit)?,
            notes: self.notes.into_iter().map(note).collect(),
            limits: read_optional(self.limits, |(min, max)| Limits::new(min, max).ok())?,
            color: self.color.map(Into::into),
            solved: self.solved,
            ..Draft::default()
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct StoredSetup(StoredDraft);

impl StoredSetup {
    pub fn new(setup: &Setup) -> Self {
        Self(StoredDraft::new(&setup.clone().into()))
    }

    pub fn read(self) -> Option<Setup> {
        self.0.read()?.complete()
    }
}
