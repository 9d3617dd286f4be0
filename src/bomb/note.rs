//! What the parser was unsure of in the edgework, in the form that a session stores.

use super::InputField;

/// Something in the typed edgework that could not be read for certain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub kind: NoteKind,
    /// The words concerned, as typed.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoteKind {
    /// Words that the parser does not know.
    Ignored,
    /// A widget is covered.
    Hidden,
    /// A BOB that is not marked lit or unlit.
    BareBob,
    /// A lit label one typo away from BOB.
    NearBob,
    /// A BOB read as unlit, though a nearby "lit" may refer to it.
    BobMayBeLit,
    /// A BOB read as lit, which may be meant as unlit.
    BobMayBeUnlit,
    /// A "lit", an "unlit" or a star with no label beside it.
    StrayMark,
    /// A number that could be read two ways. Only sessions stored in format 1 hold it.
    UnsureCount,
    /// A count between two ports: `dvi 2 rj`.
    CountBetween,
    /// A count beside several ports: `parallel/serial x2`.
    CountOfList,
    /// A count of plates beside ports: `2 plates with dvi`.
    CountOfPlates,
    /// A "no" before several ports: `no dvi, rj`.
    NoBeforeList,
    /// A number read as part of a name: `ps 2 dvi`.
    NumberAsName,
    /// A number read as a count: `rj 4`, `plate 2 dvi`.
    NumberAsCount,
    /// A count far past any real bomb's.
    UnusualCount,
    /// A serial number that only a mod makes.
    UnusualSerial,
    /// A "serial" that could be a port or the label of the serial number.
    SerialAsLabel,
    /// The same, read as a port.
    SerialAsPort,
    /// A six-letter word taken for the serial number. Only formats 1 and 2 hold it.
    WordAsSerial,
    /// An unmarked CAR, which is one typo away from PAR.
    CarAsIndicator,
    /// A log that names the serial number and no widget.
    NoWidgets,
    /// A widget in a log that no known line describes.
    UnreadWidget,
    /// Ports that the writer took back: `ps2 I mean rj`.
    Retracted,
    /// What was added to the edgework so that it gives the deck that the module logged.
    FollowsLog,
}

impl NoteKind {
    /// The input in doubt. Words that could have been anything are counted with the ports.
    pub fn input(self) -> InputField {
        use NoteKind::*;
        match self {
            WordAsSerial | UnusualSerial => InputField::Serial,
            BareBob | NearBob | BobMayBeLit | BobMayBeUnlit | StrayMark => InputField::Indicators,
            Ignored | Hidden | UnsureCount | CountBetween | CountOfList | CountOfPlates
            | NoBeforeList | NumberAsName | NumberAsCount | UnusualCount | SerialAsLabel
            | SerialAsPort | CarAsIndicator | NoWidgets | UnreadWidget | Retracted | FollowsLog => {
                InputField::Ports
            }
        }
    }
}
