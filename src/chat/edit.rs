//! A change to one input, which is checked against the inputs as they stand.

use super::{PartialInputs, Reason};
use crate::bomb::{Color, Draft, Indicator, Limits, Port, Ports, Serial};

/// A field named `was` holds the value that the message says is wrong, as in `2 rj, not 1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// `is_whole` is whether the words say that there are no other ports.
    ListPorts {
        ports: Ports,
        is_whole: bool,
    },
    AddPorts(Ports),
    /// With no count, a port that occurs several times may lose one of them or all.
    RemovePort {
        port: Port,
        count: Option<u8>,
    },
    CountPort {
        port: Port,
        count: u8,
        was: Option<u8>,
    },
    SwapPort {
        from: Port,
        to: Port,
    },
    Bob {
        is_lit: bool,
    },
    Color {
        color: Color,
        was: Option<Color>,
    },
    Limits {
        min: Option<u32>,
        max: Option<u32>,
        was: Option<u32>,
    },
    Serial(Serial),
    /// One character of the serial number, found by its place, by what it was, or by both.
    Character {
        place: Option<Place>,
        is: char,
        was: Option<char>,
    },
}

/// Where a character stands in the serial number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// 0 is the first, and -1 the last.
    pub index: isize,
    /// "The second letter" may count the letters alone, or every character.
    pub counts_its_kind: bool,
}

impl Edit {
    /// The inputs after each way in which the edit can be done. There is at least one.
    pub(super) fn apply(&self, known: &PartialInputs) -> Result<Vec<PartialInputs>, Reason> {
        let ports = known.draft.ports.unwrap_or_default();
        let with_ports = |ports: Option<Ports>| match ports {
            Some(_) => Ok(Draft { ports, ..Draft::default() }),
            None => Err(Reason::TooManyPorts),
        };
        let with_serial = |serial| Draft { serial: Some(serial), ..Draft::default() };
        let drafts = match *self {
            Self::ListPorts { ports, .. } => vec![with_ports(Some(ports))?],
            Self::AddPorts(more) => vec![with_ports(ports.plus(more, 1))?],
            Self::RemovePort { port, count } => {
                let one_less = ports.count(port).checked_sub(count.unwrap_or(1));
                let none = (count.is_none() && ports.count(port) > 1).then_some(0);
                let left = one_less.into_iter().chain(none);
                left.map(|left| with_ports(recounted(ports, port, left)))
                    .collect::<Result<_, _>>()?
            }
            Self::CountPort { port, count, .. } => vec![with_ports(recounted(ports, port, count))?],
            Self::SwapPort { from, to } => {
                vec![with_ports(ports.without(from).unwrap_or(ports).with(to, 1))?]
            }
            Self::Bob { is_lit } => {
                let mut lit = known.draft.lit.clone().unwrap_or_default();
                lit.retain(|label| !label.is_bob());
                lit.truncate(Indicator::MAX_LIT - 1);
                lit.extend(Indicator::new("BOB").filter(|_| is_lit));
                vec![Draft { lit: Some(lit), ..Draft::default() }]
            }
            Self::Color { color, .. } => vec![Draft { color: Some(color), ..Draft::default() }],
            Self::Limits { min, max, .. } => return Ok(vec![with_limits(known, min, max)?]),
            Self::Serial(serial) => vec![with_serial(serial)],
            Self::Character { place, is, was } => {
                let serial = known.draft.serial.ok_or(Reason::EditDoesNotFit)?;
                mended(serial, place, is, was).into_iter().map(with_serial).collect()
            }
        };
        if drafts.is_empty() {
            return Err(Reason::EditDoesNotFit);
        }
        let over_known =
            |draft: Draft| PartialInputs { draft: draft.over_draft(known.draft.clone()), ..*known };
        Ok(drafts.into_iter().map(over_known).collect())
    }

    /// Whether the inputs are as the edit takes them to be.
    pub(super) fn fits(&self, known: &PartialInputs) -> bool {
        let Draft { serial, ports, limits, color, .. } = known.draft;
        let old = ports.unwrap_or_default();
        match *self {
            Self::ListPorts { ports, is_whole } => {
                is_whole || old.iter().try_fold(ports, Ports::without).is_some()
            }
            Self::CountPort { port, was: Some(was), .. } => was == old.count(port),
            Self::SwapPort { from, .. } => old.count(from) > 0,
            Self::Color { was: Some(was), .. } => color.is_none_or(|color| color == was),
            Self::Limits { was: Some(was), .. } => {
                limits.is_none_or(|it| [it.min(), it.max()].contains(&was))
            }
            Self::Character { was: Some(was), .. } => {
                serial.is_some_and(|serial| serial.to_string().contains(was.to_ascii_uppercase()))
            }
            _ => true,
        }
    }
}

fn recounted(ports: Ports, port: Port, count: u8) -> Option<Ports> {
    let mut others = ports.iter().filter(|other| *other != port);
    others.try_fold(Ports::default(), |all, other| all.with(other, 1))?.with(port, count.into())
}

/// A limit that is not given stays as it is. One alone waits for the other.
fn with_limits(
    known: &PartialInputs,
    min: Option<u32>,
    max: Option<u32>,
) -> Result<PartialInputs, Reason> {
    let min = min.or(known.min).or(known.draft.limits.map(Limits::min));
    let max = max.or(known.max).or(known.draft.limits.map(Limits::max));
    let limits = min
        .map(|min| Limits::new(min, max.unwrap_or(u32::MAX)))
        .transpose()
        .map_err(Reason::Limits)?;
    Ok(match limits.filter(|_| max.is_some()) {
        Some(limits) => Draft { limits: Some(limits), ..known.draft.clone() }.into(),
        None => PartialInputs { draft: known.draft.clone(), min, max },
    })
}

/// The serial numbers that replacing one character may give. Each clue narrows the places down,
/// unless it would leave none.
fn mended(serial: Serial, place: Option<Place>, is: char, was: Option<char>) -> Vec<Serial> {
    let old = serial.to_string();
    let with = |at: usize| Serial::new(&format!("{}{is}{}", &old[..at], &old[at + 1..]));
    let was_at =
        |at: &usize| was.is_some_and(|was| old[*at..].starts_with(was.to_ascii_uppercase()));
    let mut places: Vec<usize> = match place {
        None => (0..old.len()).filter(was_at).collect(),
        Some(Place { index, counts_its_kind }) => {
            let nth = |places: Vec<usize>| {
                let from = if index < 0 { places.len() } else { 0 };
                places.get(from.checked_add_signed(index)?).copied()
            };
            let is_of_kind =
                |at: &usize| old.as_bytes()[*at].is_ascii_digit() == is.is_ascii_digit();
            let of_kind =
                nth((0..old.len()).filter(is_of_kind).collect()).filter(|_| counts_its_kind);
            of_kind.into_iter().chain(nth((0..old.len()).collect())).collect()
        }
    };
    places.dedup();
    let keeps_shape = |at: &usize| with(*at).is_some_and(Serial::has_usual_shape);
    for clue in [&was_at as &dyn Fn(&usize) -> bool, &keeps_shape] {
        if places.iter().any(clue) {
            places.retain(clue);
        }
    }
    places.into_iter().filter_map(with).collect()
}
