//! A piece of a log that someone pasted, which must hold one bomb.

use memchr::{memchr, memchr2, memrchr2};

use super::bombs::{Bombs, LoggedBomb};
use super::event::{self, LogEvent};
use super::shuffle::LoggedShuffle;
use super::tag::{Tag, TaggedLine, rest, tag_at, tag_starts};
use crate::bomb::learn::ModuleEvent;
use crate::bomb::{Color, Draft, Limits};
use crate::parse::noun::port;
use crate::parse::text::clean;
use crate::parse::{Doubt, DoubtKind, Unit};

/// The most lines that start like a known one. A real log that fills a body has under 1,500.
const MAX_LINES: usize = 3000;

/// The most text on plates' lines, and the most times that one bomb may be repeated.
const MAX_PLATE_KIB: usize = 16;
const MAX_REPEATS: usize = 20;

/// Lines are longer than this only where they say nothing that is read.
const KEPT_LINE_BYTES: usize = 300;

/// How many lines at each end may be the sender's own.
const TYPED_LINES: usize = 3;

const MAX_DECKS: usize = 100;

#[derive(Default)]
pub struct Piece {
    /// The ports are `None` if the piece has no widget's line.
    pub draft: Draft,
    /// Each deck's color and the modules solved when it appeared, if the piece has the lines of one
    /// module and no more.
    pub decks: Vec<(Color, u32)>,
    /// The first deck of the first module.
    pub shuffle: LoggedShuffle,
    /// What the sender may have typed around the piece.
    pub typed_lines: Vec<String>,
}

/// Returns `None` if the text is not a log.
pub fn read(text: &str) -> Result<Option<Piece>, Doubt> {
    let text = text.trim_ascii();
    let mut reader = PieceReader::default();
    let bytes = text.as_bytes();
    let is_one_line = memchr2(b'\n', b'\r', bytes).is_none();
    let (mut starts, mut line_end, mut is_known) = (tag_starts(bytes).peekable(), 0, false);
    for count in 1.. {
        let Some(at) = starts.next() else { break };
        if count > MAX_LINES {
            return Err(DoubtKind::TooLong(MAX_LINES, Unit::LogLines).into());
        }
        if at >= line_end {
            let start = memrchr2(b'\n', b'\r', &bytes[..at]).map_or(0, |end| end + 1);
            line_end = memchr2(b'\n', b'\r', &bytes[at..]).map_or(bytes.len(), |end| at + end);
            is_known = is_one_line || TaggedLine::parse(&bytes[start..line_end]).is_some();
        }
        let Some((tag, number, length)) = tag_at(&bytes[at..line_end]).filter(|_| is_known) else {
            continue;
        };
        if is_one_line && !reader.is_log {
            reader.typed_line(&text[..at]);
        }
        // A one-line text box and `curl -d @file` both drop line ends, so the next tag ends a line too.
        let next = starts.peek().map_or(line_end, |next| line_end.min(*next)).max(at + length);
        let end = memchr(b'[', &bytes[at + length..next]).map_or(next, |end| at + length + end);
        let said = rest(&bytes[at + length..end]);
        reader.take(tag, number, if end < line_end { without_stamp(&said) } else { &said })?;
    }
    if !reader.is_log {
        return Ok(None);
    }
    let lines = || text.split(['\n', '\r']);
    let ends = lines().take(TYPED_LINES).chain(lines().rev().take(TYPED_LINES));
    for line in ends.filter(|line| TaggedLine::parse(line.as_bytes()).is_none()) {
        reader.typed_line(line);
    }
    reader.finish().map(Some)
}

#[derive(Default)]
struct PieceReader {
    is_log: bool,
    bombs: Bombs,
    plate_bytes: usize,
    /// The first module's number and its limits.
    module: Option<u32>,
    limits: Option<Limits>,
    has_other_modules: bool,
    piece: Piece,
}

impl PieceReader {
    fn take(&mut self, tag: Tag, number: Option<u32>, said: &str) -> Result<(), Doubt> {
        self.is_log = true;
        let said = clean(&said[..said.floor_char_boundary(KEPT_LINE_BYTES)]);
        let line = TaggedLine { tag, number, rest: said.trim().into() };
        if matches!(tag, Tag::PortWidget | Tag::MultipleWidgets | Tag::Widgetry) {
            self.plate_bytes += said.len();
        }
        if self.plate_bytes > MAX_PLATE_KIB * 1024 {
            return Err(DoubtKind::TooLong(MAX_PLATE_KIB, Unit::PlateKib).into());
        }
        let number = number.unwrap_or_default();
        if tag == Tag::Baccarat && *self.module.get_or_insert(number) != number {
            self.has_other_modules = true;
            return Ok(());
        }
        if tag == Tag::SerialNumber && self.piece.typed_lines.len() < TYPED_LINES {
            self.typed_line(event::serial(&line.rest).map_or("", |(_, after)| after));
        }
        match LogEvent::read(&line) {
            Some(LogEvent::Module(event)) => self.take_from_module(event),
            Some(event) => self.bombs.take(event),
            None => {}
        }
        if self.bombs.count() > MAX_REPEATS { Err(DoubtKind::SeveralBombs.into()) } else { Ok(()) }
    }

    fn take_from_module(&mut self, event: ModuleEvent) {
        self.piece.shuffle.take(event);
        match event {
            ModuleEvent::Limits(limits) => self.limits = self.limits.or(Some(limits)),
            ModuleEvent::NewDeck { color, solved } if self.piece.decks.len() < MAX_DECKS => {
                self.piece.decks.push((color, solved));
            }
            _ => {}
        }
    }

    fn typed_line(&mut self, text: &str) {
        let text = text.trim();
        if (1..KEPT_LINE_BYTES).contains(&text.len())
            && !self.piece.typed_lines.iter().any(|seen| seen == text)
        {
            self.piece.typed_lines.push(text.into());
        }
    }

    fn finish(self) -> Result<Piece, Doubt> {
        let mut bombs = self.bombs.finish().into_iter();
        let mut draft = Draft::default();
        if let Some(bomb) = bombs.next() {
            if bombs.any(|other| !is_same(&bomb, &other)) {
                return Err(DoubtKind::SeveralBombs.into());
            }
            let widgets = bomb.widgets;
            if let Some(name) = &widgets.unknown_port {
                return Err(Doubt::new(DoubtKind::NotAPort, name).offering(port::guess(name)));
            }
            (draft.serial, draft.notes) = (bomb.serial, widgets.notes());
            if !widgets.is_empty() {
                (draft.ports, draft.lit) = (Some(widgets.ports), Some(widgets.lit));
            }
        }
        let mut piece = Piece { draft, ..self.piece };
        if self.has_other_modules {
            piece.decks.clear();
        } else {
            piece.draft.limits = self.limits;
        }
        Ok(piece)
    }
}

fn is_same(one: &LoggedBomb, other: &LoggedBomb) -> bool {
    let (a, b) = (&one.widgets, &other.widgets);
    one.serial == other.serial
        && (a.ports, &a.lit, &a.unknown_port) == (b.ports, &b.lit, &b.unknown_port)
}

/// Strips the next line's stamp, which is left at the end where lines ran together:
/// `DEBUG 2017-05-19 16:33:55,569`.
fn without_stamp(text: &str) -> &str {
    let undated = text.trim_end_matches(|c: char| c.is_ascii_digit() || " :,.-".contains(c));
    let levels = ["DEBUG", "INFO", "WARN", "ERROR"];
    let is_time = |word: &str| word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(':');
    (levels.iter().find_map(|level| undated.strip_suffix(level)))
        .or_else(|| text.rsplit_once(' ').filter(|(_, last)| is_time(last)).map(|(text, _)| text))
        .unwrap_or(text)
}
