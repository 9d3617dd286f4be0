//! A change to one input, which is checked against the inputs as they stand.

use super::{Gathering, Reason};
use crate::bomb::{Color, Draft, Indicator, Limits, Port, Ports, Serial};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// All of the bomb's ports.
    ListPorts(Ports),
    AddPorts(Ports),
    /// With no count, a port that occurs several times may lose one of them or all.
    RemovePort {
        port: Port,
        count: Option<u8>,
    },
    /// `was` is the count that is being corrected, as in `2 rj not 1`.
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
    /// `was` is the color that is being corrected, as in `blue not green`.
    Color {
        color: Color,
        was: Option<Color>,
    },
    Limits {
        min: Option<u32>,
        max: Option<u32>,
    },
    /// Whichever limit is `was` becomes `dollars`.
    Limit {
        dollars: u32,
        was: u32,
    },
    Serial(Serial),
    /// One character of the serial number, found by its place from 0, by what it `was`, or by both.
    Character {
        place: Option<usize>,
        is: char,
        was: Option<char>,
    },
}

impl Edit {
    /// The inputs after each way in which the edit fits them. There is at least one.
    pub(super) fn apply(&self, known: &Gathering) -> Result<Vec<Gathering>, Reason> {
        let Draft { serial, limits, color: known_color, .. } = known.draft;
        let ports = known.draft.ports.unwrap_or_default();
        let with_ports = |ports| Draft { ports: Some(ports), ..Draft::default() };
        let with_serial = |serial| Draft { serial: Some(serial), ..Draft::default() };
        let drafts: Vec<Draft> = match *self {
            Self::ListPorts(all) => vec![with_ports(all)],
            Self::AddPorts(more) => {
                vec![with_ports(ports.plus(more, 1).ok_or(Reason::TooManyPorts)?)]
            }
            Self::RemovePort { port, count } => {
                let mut left = vec![ports.count(port).checked_sub(count.unwrap_or(1))];
                left.extend((count.is_none() && ports.count(port) > 1).then_some(Some(0)));
                left.into_iter()
                    .filter_map(|left| recounted(ports, port, left?))
                    .map(with_ports)
                    .collect()
            }
            Self::CountPort { port, count, was } => {
                let fits = was.is_none_or(|was| was == ports.count(port));
                recounted(ports, port, count).filter(|_| fits).map(with_ports).into_iter().collect()
            }
            Self::SwapPort { from, to } => ports
                .without(from)
                .and_then(|ports| ports.with(to, 1))
                .map(with_ports)
                .into_iter()
                .collect(),
            Self::Bob { is_lit } => {
                let mut lit = known.draft.lit.clone().unwrap_or_default();
                lit.retain(|label| !label.is_bob());
                lit.truncate(Indicator::MAX_LIT - 1);
                lit.extend(Indicator::new("BOB").filter(|_| is_lit));
                vec![Draft { lit: Some(lit), ..Draft::default() }]
            }
            Self::Color { color, was } => {
                let fits = was.zip(known_color).is_none_or(|(was, known)| was == known);
                fits.then(|| Draft { color: Some(color), ..Draft::default() }).into_iter().collect()
            }
            Self::Limits { min, max } => return Ok(vec![with_limits(known, min, max)?]),
            Self::Limit { dollars, was } => {
                let replacing = |limit: Option<u32>| (limit == Some(was)).then_some(dollars);
                let min = replacing(limits.map(Limits::min).or(known.min));
                let max = replacing(limits.map(Limits::max).or(known.max));
                min.or(max).ok_or(Reason::EditDoesNotFit)?;
                return Ok(vec![with_limits(known, min, max)?]);
            }
            Self::Serial(serial) => vec![with_serial(serial)],
            Self::Character { place, is, was } => {
                let old: Vec<char> = serial
                    .iter()
                    .flat_map(|it| it.to_string().into_bytes())
                    .map(char::from)
                    .collect();
                let fits = |at: &usize| {
                    place.is_none_or(|it| it == *at) && was.is_none_or(|it| it == old[*at])
                };
                let mended = |at: usize| {
                    Serial::new(
                        &old[..at].iter().chain([&is]).chain(&old[at + 1..]).collect::<String>(),
                    )
                };
                (0..old.len()).filter(fits).filter_map(mended).map(with_serial).collect()
            }
        };
        if drafts.is_empty() {
            return Err(Reason::EditDoesNotFit);
        }
        let over_known =
            |draft: Draft| Gathering { draft: draft.over_draft(known.draft.clone()), ..*known };
        Ok(drafts.into_iter().map(over_known).collect())
    }
}

fn recounted(ports: Ports, port: Port, count: u8) -> Option<Ports> {
    let mut others = ports.iter().filter(|other| *other != port);
    others.try_fold(Ports::default(), |all, other| all.with(other, 1))?.with(port, count.into())
}

/// A limit that is not given stays as it is. One alone waits for the other.
fn with_limits(known: &Gathering, min: Option<u32>, max: Option<u32>) -> Result<Gathering, Reason> {
    let min = min.or(known.min).or(known.draft.limits.map(Limits::min));
    let max = max.or(known.max).or(known.draft.limits.map(Limits::max));
    let limits = min
        .map(|min| Limits::new(min, max.unwrap_or(u32::MAX)))
        .transpose()
        .map_err(Reason::Limits)?;
    Ok(match limits.filter(|_| max.is_some()) {
        Some(limits) => Draft { limits: Some(limits), ..known.draft.clone() }.into(),
        None => Gathering { draft: known.draft.clone(), min, max },
    })
}
