//! Reads a game's whole log as it arrives, and keeps none of its text.

use std::collections::HashMap;

use encoding_rs::Encoding;

use super::bombs::Bombs;
use super::event::LogEvent;
use super::line::{Line, Tag};
use super::lines::{self, Lines, TooLong};
use super::module::could_go_on;
use crate::bomb::learn::{Flaw, Log, LoggedCasing, LoggedModule, ModuleEvent, ModuleReview};

/// What a log may hold. These bound the memory that its review takes.
pub const MAX_BOMBS: usize = 2000;
pub const MAX_MODULES: usize = 2000;
pub const MAX_PRESSES: usize = 5000;

/// Why a log is not reviewed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogError {
    /// It has no line that the game or the module writes.
    NotALog,
    /// The number of the line.
    LineTooLong(usize),
    TooManyBombs,
    TooManyModules,
    TooManyPresses,
}

impl From<TooLong> for LogError {
    fn from(TooLong(line): TooLong) -> Self {
        Self::LineTooLong(line)
    }
}

#[derive(Default)]
pub struct LogReader {
    lines: Lines,
    found: Found,
}

impl LogReader {
    pub fn new(charset: &'static Encoding) -> Self {
        Self { lines: Lines::new(charset), found: Found::default() }
    }

    /// Takes the next bytes, in a piece of any size.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), LogError> {
        let fed = self.lines.feed(bytes, &mut |line| self.found.read(line));
        fed.map_err(|error| if self.found.is_log { error } else { LogError::NotALog })
    }

    pub fn finish(mut self) -> Result<Log, LogError> {
        let mut flaws = Vec::new();
        if let Some(line) = self.lines.unended() {
            let known = Line::parse(line.bytes);
            // A `$500` at the very end may be what is left of `$5000`.
            match known.as_ref().and_then(LogEvent::read) {
                Some(LogEvent::Module(event)) if could_go_on(event) => self.found.is_log = true,
                Some(LogEvent::Garbled) => {}
                _ => self.found.read(line)?,
            }
            if !is_whole(line.bytes, known.as_ref()) {
                flaws.push(Flaw::CutOff);
            }
        }
        let Found { is_log, marks_games, bombs, modules, garbled, .. } = self.found;
        if !is_log {
            return Err(LogError::NotALog);
        }
        flaws.extend(garbled.map(|(first_line, lines)| Flaw::Garbled { lines, first_line }));
        let bombs = bombs.finish().into_iter();
        let bombs =
            bombs.map(|bomb| LoggedCasing { game: bomb.game, edgework: bomb.edgework() }).collect();
        Ok(Log { bombs, modules, marks_games, flaws })
    }
}

/// Whether a last line is all there, though it has no line end, as in a piece that was pasted.
fn is_whole(bytes: &[u8], known: Option<&Line<'_>>) -> bool {
    let ends_setup = |line: &Line<'_>| match LogEvent::read(line) {
        Some(LogEvent::Module(event @ (ModuleEvent::Multiplier(_) | ModuleEvent::Unshuffled))) => {
            !could_go_on(event)
        }
        _ => {
            line.tag == Tag::SerialNumber
                && line.rest.rsplit_once(": ").is_some_and(|(_, it)| it.len() == 6)
        }
    };
    matches!(bytes.trim_ascii().last(), None | Some(b'.' | b'!' | b')'))
        || known.is_some_and(ends_setup)
}

#[derive(Debug, Default)]
struct Found {
    is_log: bool,
    marks_games: bool,
    bombs: Bombs,
    modules: Vec<LoggedModule>,
    /// Each number's newest place in `modules`. The numbers start again when the game does.
    newest: HashMap<u32, usize>,
    presses: usize,
    /// The first of the module's lines that cannot be read, and how many there are.
    garbled: Option<(usize, u32)>,
}

impl Found {
    fn read(&mut self, raw: lines::Line<'_>) -> Result<(), LogError> {
        let Some(line) = Line::parse(raw.bytes) else { return Ok(()) };
        self.is_log |= line.tag != Tag::Baccarat || line.number.is_none();
        self.marks_games |= line.tag == Tag::State;
        match (LogEvent::read(&line), line.number) {
            (Some(LogEvent::Module(event)), Some(module)) => self.take(module, event)?,
            (Some(LogEvent::Garbled), Some(_)) => {
                self.garbled.get_or_insert_with(|| (raw.number(), 0)).1 += 1
            }
            (Some(event), _) => self.bombs.take(event),
            (None, _) => {}
        }
        within(self.bombs.count(), MAX_BOMBS, LogError::TooManyBombs)
    }

    fn take(&mut self, number: u32, event: ModuleEvent) -> Result<(), LogError> {
        self.is_log = true;
        let known = self.newest.get(&number).filter(|_| !matches!(event, ModuleEvent::Limits(_)));
        let place = known.copied().unwrap_or(self.modules.len());
        if place == self.modules.len() {
            let (game, bombs_before) = (self.bombs.game(), self.bombs.count());
            self.modules.push(LoggedModule {
                game,
                bombs_before,
                review: ModuleReview::new(number),
            });
            self.newest.insert(number, place);
        }
        self.modules[place].review.take(event);
        self.presses += usize::from(matches!(event, ModuleEvent::Bet(_)));
        within(self.modules.len(), MAX_MODULES, LogError::TooManyModules)?;
        within(self.presses, MAX_PRESSES, LogError::TooManyPresses)
    }
}

fn within(count: usize, most: usize, error: LogError) -> Result<(), LogError> {
    if count > most { Err(error) } else { Ok(()) }
}
