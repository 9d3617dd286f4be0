//! Finds the lines that may have a known tag in a stream of bytes, in a fixed amount of memory.

use encoding_rs::{Decoder, Encoding};
use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::LogError;
use super::tag::tag_starts;

/// The most bytes in one line. Some modules log whole drawings.
pub const MAX_LINE: usize = 1 << 20;
/// Lines are truncated to this many bytes. No line that a review needs is longer.
const KEPT: usize = 1024;

/// A line, truncated and without its line end. It may not be valid UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawLine<'a> {
    pub bytes: &'a [u8],
    /// The LFs in earlier chunks.
    ended: usize,
    /// The bytes before it in the chunk where it ends.
    before: &'a [u8],
}

impl RawLine<'_> {
    /// The line's number, from 1. It is counted on request, since few are ever needed.
    pub fn number(&self) -> usize {
        self.ended + memchr_iter(b'\n', self.before).count() + 1
    }
}

/// Takes bytes in chunks of any size. A line ends at LF, CRLF or CR.
pub struct LineSplitter {
    decoder: Decoder,
    /// The start of a line that began in an earlier chunk, and its whole length so far.
    start: Vec<u8>,
    length: usize,
    /// How many LFs have been passed.
    ended: usize,
}

impl LineSplitter {
    pub fn new(charset: &'static Encoding) -> Self {
        Self { decoder: charset.new_decoder(), start: Vec::new(), length: 0, ended: 0 }
    }

    /// Calls `each` with the lines that `bytes` complete, except those that cannot have a known tag.
    pub fn feed(
        &mut self,
        mut bytes: &[u8],
        each: &mut impl FnMut(RawLine<'_>) -> Result<(), LogError>,
    ) -> Result<(), LogError> {
        let mut buffer = [0; 16 * 1024];
        while !bytes.is_empty() {
            let (_, read, written, _) = self.decoder.decode_to_utf8(bytes, &mut buffer, false);
            bytes = &bytes[read..];
            let text = &buffer[..written];
            // ASCII that was saved as UTF-16 with no byte order mark has a NUL beside each byte.
            if memchr(0, text).is_some() {
                let text: Vec<u8> = text.iter().copied().filter(|byte| *byte != 0).collect();
                self.split(&text, each)?;
            } else {
                self.split(text, each)?;
            }
        }
        Ok(())
    }

    /// What follows the last line end, if anything does.
    pub fn unended(&self) -> Option<RawLine<'_>> {
        let line = RawLine { bytes: &self.start, ended: self.ended, before: &[] };
        (!line.bytes.is_empty()).then_some(line)
    }

    fn split(
        &mut self,
        bytes: &[u8],
        each: &mut impl FnMut(RawLine<'_>) -> Result<(), LogError>,
    ) -> Result<(), LogError> {
        let Some((first, last)) = memchr2(b'\n', b'\r', bytes).zip(memrchr2(b'\n', b'\r', bytes))
        else {
            return self.extend(bytes);
        };
        self.extend(&bytes[..first])?;
        if tags(&self.start).next().is_some() {
            each(RawLine { bytes: &self.start, ended: self.ended, before: &[] })?;
        }
        self.start.clear();
        self.length = 0;

        // Going from tag to tag is several times faster than going from line to line.
        let mut from = first;
        for tag in tags(&bytes[first..last]).map(|at| first + at) {
            if tag < from {
                continue;
            }
            let start = memrchr2(b'\n', b'\r', &bytes[..tag]).map_or(0, |end| end + 1);
            from = memchr2(b'\n', b'\r', &bytes[tag..]).map_or(last, |length| tag + length);
            let (before, line) = bytes[..from.min(start + KEPT)].split_at(start);
            each(RawLine { bytes: line, ended: self.ended, before })?;
        }
        self.ended += memchr_iter(b'\n', bytes).count();
        self.extend(&bytes[last + 1..])
    }

    /// Appends to the line that has not ended yet.
    fn extend(&mut self, text: &[u8]) -> Result<(), LogError> {
        self.length += text.len();
        self.start.extend_from_slice(&text[..text.len().min(KEPT - self.start.len())]);
        if self.length > MAX_LINE { Err(LogError::LineTooLong(self.ended + 1)) } else { Ok(()) }
    }
}

fn tags(text: &[u8]) -> impl Iterator<Item = usize> {
    // Most lines with a known tag are the generator's, and only its "Generating bomb" matters.
    let is_of_no_use = |line: &[u8]| {
        matches!(line.strip_prefix(b"[BombGenerator] "), Some([b'A'..=b'F' | b'H'..=b'Z', ..]))
    };
    tag_starts(text).filter(move |at| !is_of_no_use(&text[*at..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(bytes: &[u8], piece: usize) -> Result<Vec<(usize, String)>, LogError> {
        let (mut lines, mut all) = (LineSplitter::new(encoding_rs::UTF_8), Vec::new());
        let mut keep = |line: RawLine<'_>| {
            all.push((line.number(), String::from_utf8_lossy(line.bytes).into_owned()));
            Ok(())
        };
        bytes.chunks(piece).try_for_each(|piece| lines.feed(piece, &mut keep))?;
        lines.unended().map_or(Ok(()), keep)?;
        Ok(all)
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines_in_pieces_of_any_size() {
        for (mark, end) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r\n"), ("\u{feff}", "\r")] {
            // With no byte order mark, UTF-16 keeps only its ASCII.
            let card = if mark.is_empty() { "[Baccarat #1] 3" } else { "[Baccarat #1] 3♠" };
            let lines = ["none", card, "", "[Wires] [", "[INFO] [State] [State]", "cut"];
            let text = format!("{mark}{}", lines.join(end));
            let number = |at: usize| if end == "\r" { 1 } else { at + 1 };
            let expected = [1, 4, 5].map(|at| (number(at), lines[at].to_owned()));
            let encodings = [
                text.clone().into_bytes(),
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            ];
            for bytes in encodings {
                for piece in 1..=bytes.len() {
                    assert_eq!(split(&bytes, piece).unwrap(), expected, "{bytes:?} by {piece}");
                }
            }
        }
    }

    #[test]
    fn a_long_line_is_shortened_and_one_past_the_cap_is_refused() {
        let line = |length: usize| format!("[State]{}", "x".repeat(length - 7));
        let log = |length: usize| format!("a\n{}\n{}\n", line(length), line(KEPT + 1));
        for piece in [700, 4 * MAX_LINE] {
            let lines = split(log(MAX_LINE).as_bytes(), piece).unwrap();
            assert_eq!(lines, [(2, line(KEPT)), (3, line(KEPT))]);
            assert_eq!(split(log(MAX_LINE + 1).as_bytes(), piece), Err(LogError::LineTooLong(2)));
        }
    }
}
