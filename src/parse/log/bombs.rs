//! Telling a log's games and bombs apart.

use std::mem;
use std::ops::Range;

use super::event::{LogEvent, LoggedWidget, WidgetKind};
use super::widgets::Widgets;
use crate::bomb::{Edgework, Serial};

/// A bomb as its log describes it.
#[derive(Debug, Default)]
pub struct LoggedBomb {
    /// Bombs that were played together have the same number.
    pub game: usize,
    /// `None` if the log is cut off before the serial number's line.
    pub serial: Option<Serial>,
    pub widgets: Widgets,
    /// The widgets after the serial number's line. [`Bombs::finish`] adds them to `widgets`, unless
    /// another serial number has claimed them for a bomb that had no "Generating bomb" line.
    later: Widgets,
}

impl LoggedBomb {
    pub fn edgework(&self) -> Option<Edgework> {
        let (lit, notes) = (Some(self.widgets.lit.clone()), self.widgets.notes());
        Some(Edgework { serial: self.serial?, ports: self.widgets.ports, lit, notes })
    }
}

/// The bombs of a log, gathered an event at a time. Each takes a bounded amount of memory, so a
/// caller bounds the whole by watching [`Bombs::count`].
#[derive(Debug, Default)]
pub struct Bombs {
    bombs: Vec<LoggedBomb>,
    game: usize,
    /// The first bomb of the current game.
    first: usize,
    /// The first bomb of the current game that has no serial number yet.
    unnamed: usize,
    /// The game began with a line of its own, so only another such line ends it.
    announced: bool,
    ended: bool,
    /// What mods wrote outside any bomb. It counts only for a bomb with no line to begin it.
    early: Widgets,
    in_injection: bool,
}

impl Bombs {
    pub fn take(&mut self, event: LogEvent<'_>) {
        match event {
            LogEvent::InjectionBegins => self.in_injection = true,
            LogEvent::InjectionEnds => self.in_injection = false,
            _ if self.in_injection => {}
            LogEvent::Module(_) | LogEvent::Garbled => {}
            LogEvent::GameBegins => self.begin_game(true),
            LogEvent::GameEnds => self.ended = true,
            LogEvent::BombBegins => {
                self.early = Widgets::default();
                self.begin_bomb(Widgets::default());
            }
            LogEvent::Serial(serial) => self.assign_serial(serial),
            LogEvent::Placed(kind) => self.newest().place(kind),
            // Mods write before, between and after games too.
            LogEvent::Widget(WidgetKind::Mod(_), _) if self.ended => {}
            LogEvent::Widget(kind @ WidgetKind::Mod(_), LoggedWidget::Other)
                if self.current().is_empty() =>
            {
                self.early.describe(kind, LoggedWidget::Other);
            }
            LogEvent::Widget(kind, widget) => match self.awaiting(kind) {
                Some(at) => self.bombs[at].widgets.describe(kind, widget),
                None => self.newest().describe(kind, widget),
            },
        }
    }

    /// The number of the current game. It never falls, and may skip.
    pub fn game(&self) -> usize {
        self.game
    }

    /// The indexes, in the result of [`Bombs::finish`], of the current game's bombs so far.
    pub fn current(&self) -> Range<usize> {
        self.first..self.bombs.len()
    }

    pub fn count(&self) -> usize {
        self.bombs.len()
    }

    pub fn finish(mut self) -> Vec<LoggedBomb> {
        for bomb in &mut self.bombs {
            bomb.widgets.absorb(mem::take(&mut bomb.later));
        }
        self.bombs
    }

    fn begin_game(&mut self, announced: bool) {
        self.game += 1;
        (self.first, self.unnamed) = (self.bombs.len(), self.bombs.len());
        (self.announced, self.ended) = (announced, false);
    }

    fn begin_bomb(&mut self, widgets: Widgets) {
        if self.ended || !self.announced && self.unnamed > self.first {
            self.begin_game(false);
        }
        self.bombs.push(LoggedBomb { game: self.game, widgets, ..LoggedBomb::default() });
    }

    /// Gives the serial number to the first bomb that lacks one, or else begins a bomb with it.
    /// With several bombs in a game, the serial numbers come in order after all the widgets.
    fn assign_serial(&mut self, serial: Serial) {
        if self.ended || self.unnamed == self.bombs.len() {
            let before = self.bombs[self.first..].last_mut().filter(|_| !self.ended);
            let widgets = match before {
                Some(bomb) if bomb.serial == Some(serial) && bomb.later.is_empty() => return,
                Some(bomb) if !bomb.widgets.is_empty() => mem::take(&mut bomb.later),
                _ => mem::take(&mut self.early),
            };
            self.begin_bomb(widgets);
        }
        self.bombs[self.unnamed].serial = Some(serial);
        self.unnamed += 1;
    }

    /// The first bomb that still awaits a line from a mod's widget. Some of those write only when the
    /// lights come on, after every serial number, in the order of their bombs.
    fn awaiting(&self, kind: WidgetKind) -> Option<usize> {
        let mut named = (self.first..self.unnamed).filter(|_| matches!(kind, WidgetKind::Mod(_)));
        named.find(|at| self.bombs[*at].widgets.awaits_a_mod())
    }

    /// Where the next widget belongs. This begins a bomb if none is in progress.
    fn newest(&mut self) -> &mut Widgets {
        if self.ended || self.current().is_empty() {
            let early = mem::take(&mut self.early);
            self.begin_bomb(early);
        }
        let newest = self.bombs.len() - 1;
        let bomb = &mut self.bombs[newest];
        if bomb.serial.is_some() { &mut bomb.later } else { &mut bomb.widgets }
    }
}
