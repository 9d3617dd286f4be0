//! Turns a text into terms. At each word the recognizers are tried in turn, and the first match wins.

use super::scan::{Match, Scan};
use super::term::{Binds, Meaning, Modifier, Term, Topic};
use super::word::{self, Word};
use super::{aside, count, every_port, fallback, indicator, plate, retraction, serial};
use crate::parse::markup::Plain;
use crate::parse::noun::{placard, port};
use crate::parse::token::{Cursor, Token, tokens_within};
use crate::parse::{DoubtKind, Doubts, Unit};

/// Only this many unknown words are checked for typos, which bounds the cost of a long text. By then
/// the answer has a warning whatever follows.
pub const MAX_TYPO_CHECKS: usize = 50;

/// Reads the texts of one field. The entries of a list share the field's limit on tokens.
pub struct Scanner {
    topic: Topic,
    tokens_left: usize,
}

impl Scanner {
    pub fn new(topic: Topic) -> Self {
        Self { topic, tokens_left: topic.max_tokens() }
    }

    /// A text past the limit has no terms.
    pub fn terms(&mut self, text: &Plain<'_>, doubts: &mut Doubts) -> Vec<Term> {
        let Ok(tokens) = tokens_within(text, self.tokens_left) else {
            self.tokens_left = 0;
            doubts.push(DoubtKind::TooLong(self.topic.max_tokens(), Unit::Tokens));
            return Vec::new();
        };
        self.tokens_left -= tokens.len();
        let words = self.words(&tokens, doubts);
        let mut scan = Scan {
            text,
            topic: self.topic,
            tokens: Cursor::new(&tokens),
            words: &words,
            words_before: &[],
            terms: Vec::with_capacity(tokens.len()),
            counts_trail: count::counts_trail(&words),
            has_usual_serial: words.iter().any(|word| matches!(word, Word::Serial(_))),
            is_sectioned: words.windows(2).any(|pair| pair == [Word::Slash; 2]),
            brackets: 0,
            in_plate: false,
            numbered: 0,
            unknowns: 0,
            all_tokens: Cursor::new(&tokens),
        };
        while !scan.words.is_empty() {
            let Match { meaning, length, doubt } = scan.recognize();
            doubt.into_iter().for_each(|doubt| doubts.push(*doubt));
            scan.take(meaning, length);
            scan.words_before = &words[..words.len() - scan.words.len()];
        }
        retraction::apply(text, &mut scan.terms, doubts);
        scan.terms
    }

    fn words(&self, tokens: &[Token<'_>], doubts: &mut Doubts) -> Vec<Word> {
        let mut words = word::classify(tokens);
        if self.topic == Topic::Everything {
            let pairs = placard::find(tokens).map_err(|doubt| doubts.push(doubt));
            for pair in pairs.unwrap_or_default() {
                words[pair.start..pair.end].fill(Word::InLimits);
                words[pair.start] =
                    Word::Limits { min: pair.min, max: pair.max, length: pair.end - pair.start };
            }
        }
        words
    }
}

impl Scan<'_> {
    fn recognize(&mut self) -> Match {
        let may_be_serial = self.tokens[0].text.len() == 6;
        if self.unknowns > MAX_TYPO_CHECKS && self.words[0] == Word::Other && !may_be_serial {
            return Match::new(Meaning::Unknown, 1);
        }
        let serial_or_aside = || {
            (indicator::spelled_in_list(self))
                .or_else(|| serial::recognize(self))
                .or_else(|| aside::recognize(self))
        };
        (self.topic.has_serial().then(serial_or_aside).flatten())
            .or_else(|| plate::port(self))
            .or_else(|| indicator::recognize(self))
            .or_else(|| every_port::recognize(self))
            .or_else(|| plate::numbering(self))
            .or_else(|| plate::recognize(self))
            .or_else(|| count::recognize(self))
            .unwrap_or_else(|| fallback::recognize(self))
    }

    /// Whether the unknown word here was meant as a port: it is an item of a plate's list, "port"
    /// follows it, or it is a typo of a port's name. Many short English words are one typo from such a
    /// name, so a short word in the middle of a sentence does not count.
    fn stands_for_a_port(&self) -> bool {
        let is_item = self.ends_at(1) || self.is_port_at(1) && self.follows_port();
        let is_prose =
            |word| matches!(word, Some(&(Word::Filler | Word::Other | Word::Letter('i'))));
        let in_sentence = is_prose(self.words_before.last()) && is_prose(self.words.get(1));
        let token = self.tokens[0];
        let is_called_one =
            &self.tokens.word(1) == "port" && self.ends_at(2) && !self.is_at(2, Word::OpenParen);
        token.is_word() && (self.in_plate && is_item || is_called_one)
            || self.unknowns <= MAX_TYPO_CHECKS
                && (token.text.len() > 4 || !in_sentence)
                && port::near_miss(token.text).is_some()
    }

    /// Records the next `length` words as a term, and moves past them.
    fn take(&mut self, mut meaning: Meaning, length: usize) {
        let span = self.span(length);
        let is_unknown = meaning == Meaning::Unknown
            || matches!(meaning, Meaning::Serial { serial, labelled: false } if !serial.has_digit());
        self.unknowns += usize::from(is_unknown);
        if is_unknown && self.stands_for_a_port() {
            meaning = Meaning::NotAPort;
        }
        match meaning {
            Meaning::PlateHeading => self.in_plate = true,
            Meaning::OpenBracket => self.brackets += 1,
            Meaning::CloseBracket => self.brackets = self.brackets.saturating_sub(1),
            Meaning::Port(_) | Meaning::NotAPort | Meaning::Filler => {}
            Meaning::Link(link) if link.joins() => {}
            _ if meaning.is_count() => {}
            _ => self.in_plate = false,
        }
        // In `DVI and RJ, two each` and `BOB, and it's lit` the comma must not cut the modifier off its list.
        if let Meaning::Modifier(Modifier::Each(_) | Modifier::Lit(_), Binds::Left) = meaning {
            while self.terms.pop_if(|term| term.meaning.is_gap()).is_some() {}
        }
        if let Word::CountedPort(_, count) = self.words[0]
            && matches!(meaning, Meaning::Port(_))
        {
            let meaning = Meaning::Modifier(Modifier::Count(count), Binds::Right);
            self.terms.push(Term { meaning, span });
        }
        self.terms.extend((meaning != Meaning::Filler).then_some(Term { meaning, span }));
        self.tokens.advance(length);
        self.words = &self.words[length..];
    }
}
