//! A chat message: plain ASCII that Discord shows as it is, within a length.

use std::mem;

/// The most characters in a message that is short and has no warnings, and in any message.
const SHORT: usize = 400;
const LONG: usize = 1900;

#[derive(Default)]
pub struct Message {
    warnings: Vec<String>,
    lines: Vec<(String, Priority)>,
    /// How many lines stand before the warnings.
    lead: usize,
}

/// To make room, optional lines are dropped, then extras from the last up. Needed lines are shortened.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    Needed,
    Extra,
    Optional,
}

impl Message {
    pub fn warning(&mut self, text: &str) {
        self.warnings.push(strip_markup(&format!("Warning: {text}")));
    }

    /// Puts the warnings, and all that is added later, after the lines so far.
    pub fn end_lead(&mut self) {
        self.lead = self.lines.len();
    }

    pub fn line(&mut self, text: &str) {
        self.lines.push((strip_markup(text), Priority::Needed));
    }

    pub fn extra(&mut self, text: &str) {
        self.lines.push((strip_markup(text), Priority::Extra));
    }

    pub fn optional_line(&mut self, text: &str) {
        self.lines.push((strip_markup(text), Priority::Optional));
    }

    /// Warnings get only the room that the lines leave, so the bet always shows.
    pub fn finish(self) -> String {
        if self.warnings.is_empty() { self.fit(SHORT, SHORT) } else { self.fit(LONG, LONG / 2) }
    }

    /// For an answer that is long by nature, such as a table's seats.
    pub fn finish_long(self) -> String {
        let for_lines = if self.warnings.is_empty() { LONG } else { LONG / 2 };
        self.fit(LONG, for_lines)
    }

    fn fit(mut self, limit: usize, for_lines: usize) -> String {
        let length = |lines: &[(String, Priority)]| {
            lines.iter().map(|(line, _)| line.len() + 1).sum::<usize>()
        };
        while length(&self.lines) > for_lines
            && let Some((Priority::Extra | Priority::Optional, last)) =
                self.lines.iter().map(|(_, priority)| *priority).zip(0..).max()
        {
            self.lines.remove(last);
        }
        let mut lines: Vec<String> = self.lines.into_iter().map(|(line, _)| line).collect();
        let used = share(&mut lines, for_lines);
        share(&mut self.warnings, limit - used);
        let (lead, rest) = lines.split_at(self.lead.min(lines.len()));
        lead.iter().chain(&self.warnings).chain(rest).flat_map(|line| [line, "\n"]).collect()
    }
}

/// Shortens the longest lines until all fit in `room`, line ends included. Returns what they use.
fn share(lines: &mut Vec<String>, room: usize) -> usize {
    const LEAST: usize = 24;
    lines.truncate(room / LEAST);
    let used = |width: usize| lines.iter().map(|line| line.len().min(width) + 1).sum::<usize>();
    let widths: Vec<usize> = (LEAST - 1..room).collect();
    let width = LEAST - 2 + widths.partition_point(|width| used(*width) <= room);
    let used = used(width);
    for line in lines.iter_mut().filter(|line| line.len() > width) {
        line.replace_range(width - 3.., "...");
    }
    used
}

/// Keeps only characters that start no markup, and breaks up whatever could be a link or an emoji.
///
/// Escaping would do for Discord, but Twitch and a terminal would show the backslashes.
fn strip_markup(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    let mut previous = ' ';
    for c in text.chars() {
        match (mem::replace(&mut previous, c), c) {
            (':', c) if c != ' ' => out.push(' '),
            ('.', c) if c.is_alphabetic() => out.push(' '),
            _ => {}
        }
        match c {
            '…' => out.push_str("..."),
            '_' => out.push(' '),
            '[' | '{' => out.push('('),
            ']' | '}' => out.push(')'),
            c if c.is_ascii_alphanumeric() || " .,;:!?$%'\"()/+-=".contains(c) => out.push(c),
            _ => out.push('?'),
        }
    }
    out
}
