//! The widgets of one bomb, added up from their lines.

use super::event::{LoggedWidget, WidgetKind};
use super::tag::Tag;
use crate::bomb::{Indicator, Note, NoteKind, Ports};
use crate::parse::text::excerpt;

/// The most numbered mods' widgets that are told apart on one bomb.
const MAX_NUMBERED: usize = 64;

/// The index of mods' widgets in `Widgets::counts`.
const MODS: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Widgets {
    pub ports: Ports,
    pub lit: Vec<Indicator>,
    /// The first name on a plate that is no port's.
    pub unknown_port: Option<String>,
    /// One count each for plates, indicators, mods' widgets, and the rest.
    counts: [Count; 4],
    /// The widgets that write several lines under one number.
    numbered: Vec<(Tag, u32)>,
    unreadable: bool,
}

/// How many widgets of a kind the game says it placed, and how many have described themselves.
#[derive(Clone, Copy, Debug, Default)]
struct Count {
    placed: usize,
    described: usize,
}

impl Count {
    fn is_short(self) -> bool {
        self.described < self.placed
    }
}

impl Widgets {
    fn count(&mut self, kind: WidgetKind) -> &mut Count {
        &mut self.counts[match kind {
            WidgetKind::Plate => 0,
            WidgetKind::Indicator => 1,
            WidgetKind::Mod(_) => MODS,
            WidgetKind::Batteries | WidgetKind::OnModule => 3,
        }]
    }

    pub fn place(&mut self, kind: WidgetKind) {
        self.count(kind).placed += 1;
    }

    pub fn describe(&mut self, kind: WidgetKind, widget: LoggedWidget<'_>) {
        let id = if let WidgetKind::Mod(id) = kind { id } else { None };
        if !id.is_some_and(|id| self.numbered.contains(&id)) {
            self.count(kind).described += 1;
            self.numbered.extend(id.filter(|_| self.numbered.len() < MAX_NUMBERED));
        }
        match widget {
            LoggedWidget::Plate(ports) => self.add_ports(ports),
            LoggedWidget::Lit(label) => self.add_lit(label),
            LoggedWidget::Other => {}
            LoggedWidget::UnknownPort(name) => {
                self.unknown_port.get_or_insert_with(|| excerpt(name));
                self.unreadable = true;
            }
            LoggedWidget::Unreadable => self.unreadable = true,
        }
    }

    fn add_ports(&mut self, ports: Ports) {
        match self.ports.plus(ports, 1) {
            Some(sum) => self.ports = sum,
            None => self.unreadable = true,
        }
    }

    fn add_lit(&mut self, label: Indicator) {
        match self.lit.binary_search(&label) {
            Ok(_) => {}
            Err(_) if self.lit.len() == Indicator::MAX_LIT => self.unreadable = true,
            Err(place) => self.lit.insert(place, label),
        }
    }

    pub fn absorb(&mut self, other: Self) {
        for (count, more) in self.counts.iter_mut().zip(other.counts) {
            count.placed += more.placed;
            count.described += more.described;
        }
        // A widget that wrote on both sides of the serial number's line is still one widget.
        self.counts[MODS].described -=
            other.numbered.iter().filter(|id| self.numbered.contains(id)).count();
        self.add_ports(other.ports);
        other.lit.into_iter().for_each(|label| self.add_lit(label));
        self.unknown_port = self.unknown_port.take().or(other.unknown_port);
        self.unreadable |= other.unreadable;
    }

    pub fn is_empty(&self) -> bool {
        self.counts.iter().all(|count| count.placed + count.described == 0)
    }

    /// Whether a mod's widget was placed and has yet to describe itself.
    pub fn awaits_a_mod(&self) -> bool {
        self.counts[MODS].is_short()
    }

    /// The notes carry no text, since a log holds its player's names and paths.
    pub fn notes(&self) -> Vec<Note> {
        let is_short = self.counts[..=MODS].iter().any(|count| count.is_short());
        let kind = if self.is_empty() {
            Some(NoteKind::NoWidgets)
        } else {
            (is_short || self.unreadable).then_some(NoteKind::UnreadWidget)
        };
        kind.map(|kind| Note { kind, text: String::new() }).into_iter().collect()
    }
}
