//! Reads a game's whole log as it arrives, and keeps none of its text.

use std::collections::HashMap;

use encoding_rs::Encoding;

use super::LogError;
use super::bombs::Bombs;
use super::event::LogEvent;
use super::lines::{LineSplitter, RawLine};
use super::module::may_be_truncated;
use super::tag::{Tag, TaggedLine};
use crate::bomb::learn::{Flaw, Log, LoggedCasing, LoggedModule, ModuleEvent, ModuleReview};

/// What a log may hold. These bound the memory that its review takes.
pub const MAX_BOMBS: usize = 2000;
pub const MAX_MODULES: usize = 2000;
pub const MAX_PRESSES: usize = 5000;

/// Reviews a log that arrives in chunks.
pub struct LogReader {
    lines: LineSplitter,
    contents: LogContents,
}

impl LogReader {
    pub fn new(charset: &'static Encoding) -> Self {
        Self { lines: LineSplitter::new(charset), contents: LogContents::default() }
    }

    /// Takes the next bytes, in a chunk of any size.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<(), LogError> {
        let fed = self.lines.feed(bytes, &mut |line| self.contents.read(line));
        fed.map_err(|error| if self.contents.is_log { error } else { LogError::NotALog })
    }

    pub fn finish(mut self) -> Result<Log, LogError> {
        let mut flaws = Vec::new();
        if let Some(line) = self.lines.unended() {
            let known = TaggedLine::parse(line.bytes);
            // The last line may be truncated, so it counts only if that could not change its meaning.
            match known.as_ref().and_then(LogEvent::read) {
                Some(LogEvent::Module(event)) if may_be_truncated(event) => {
                    self.contents.is_log = true
                }
                Some(LogEvent::Garbled) => {}
                _ => self.contents.read(line)?,
            }
            if !is_whole(line.bytes, known.as_ref()) {
                flaws.push(Flaw::CutOff);
            }
        }
        let LogContents { is_log, marks_games, bombs, modules, garbled, .. } = self.contents;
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
fn is_whole(bytes: &[u8], known: Option<&TaggedLine<'_>>) -> bool {
    let ends_setup = |line: &TaggedLine<'_>| match LogEvent::read(line) {
        Some(LogEvent::Module(event @ (ModuleEvent::Multiplier(_) | ModuleEvent::Unshuffled))) => {
            !may_be_truncated(event)
        }
        _ => {
            line.tag == Tag::SerialNumber
                && line.rest.rsplit_once(": ").is_some_and(|(_, it)| it.len() == 6)
        }
    };
    matches!(bytes.trim_ascii().last(), None | Some(b'.' | b'!' | b')'))
        || known.is_some_and(ends_setup)
}

/// What the lines so far have said.
#[derive(Debug, Default)]
struct LogContents {
    is_log: bool,
    /// The log has the `[State]` lines that begin and end games.
    marks_games: bool,
    bombs: Bombs,
    modules: Vec<LoggedModule>,
    /// The index in `modules` of the latest module with each number. Restarting the game reuses them.
    newest: HashMap<u32, usize>,
    presses: usize,
    /// The number of the first unreadable line of the module's, and the count of such lines.
    garbled: Option<(usize, u32)>,
}

impl LogContents {
    fn read(&mut self, raw: RawLine<'_>) -> Result<(), LogError> {
        let Some(line) = TaggedLine::parse(raw.bytes) else { return Ok(()) };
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
        check_limit(self.bombs.count(), MAX_BOMBS, LogError::TooManyBombs)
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
        check_limit(self.modules.len(), MAX_MODULES, LogError::TooManyModules)?;
        check_limit(self.presses, MAX_PRESSES, LogError::TooManyPresses)
    }
}

fn check_limit(count: usize, most: usize, error: LogError) -> Result<(), LogError> {
    if count > most { Err(error) } else { Ok(()) }
}
