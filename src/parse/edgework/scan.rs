//! Text into terms. At each word the recognizers are tried in turn, and the first to match wins.

use super::term::{Lean, Meaning, Modifier, Term, Topic};
use super::word::{self, Word};
use super::{aside, count, every_port, indicator, plate, retraction, serial, single};
use crate::bomb::Port;
use crate::parse::markup::Plain;
use crate::parse::noun::{placard, port};
use crate::parse::token::{Cursor, Lower, Span, Token, tokens_within};
use crate::parse::{Doubt, DoubtKind, Doubts, Unit};

/// After so many unknown words the answer warns whatever follows, and further ones are not worth
/// trying as parts of names or as slips.
pub const STUDIED_UNKNOWNS: usize = 50;

/// What the next words say.
pub struct Match {
    pub meaning: Meaning,
    pub length: usize,
    pub doubt: Option<Doubt>,
}

impl Match {
    pub fn new(meaning: Meaning, length: usize) -> Self {
        Self { meaning, length, doubt: None }
    }

    pub fn doubted(self, doubt: Option<Doubt>) -> Self {
        Self { doubt: doubt.or(self.doubt), ..self }
    }
}

/// A place in a text, with the words that follow it and the terms that came before it.
pub struct Scan<'a> {
    pub text: &'a Plain<'a>,
    pub topic: Topic,
    /// The tokens from here on, and their words.
    pub tokens: Cursor<'a>,
    pub words: &'a [Word],
    pub words_before: &'a [Word],
    pub terms: Vec<Term>,
    /// Somewhere in the text a bare number follows a port and is no part of its name.
    pub counts_trail: bool,
    /// Somewhere in the text is a serial number such as the game makes.
    pub has_usual_serial: bool,
    /// The text has the `//` of Twitch's form.
    pub is_sectioned: bool,
    pub brackets: usize,
    /// Between the word "plate" and the next comma.
    pub in_plate: bool,
    /// The last number in a numbered list of plates or ports.
    pub numbered: u64,
    unknowns: usize,
    all_tokens: Cursor<'a>,
}

/// Reads the texts of one field, which share its limit.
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
            doubt.into_iter().for_each(|doubt| doubts.push(doubt));
            scan.take(meaning, length);
            scan.words_before = &words[..words.len() - scan.words.len()];
        }
        retraction::apply(text, &mut scan.terms, doubts);
        scan.terms
    }

    fn words(&self, tokens: &[Token<'_>], doubts: &mut Doubts) -> Vec<Word> {
        let mut words = word::classify(tokens);
        if self.topic == Topic::Everything {
            for pair in
                placard::find(tokens).map_err(|doubt| doubts.push(doubt)).unwrap_or_default()
            {
                words[pair.start..pair.end].fill(Word::InLimits);
                words[pair.start] =
                    Word::Limits { min: pair.min, max: pair.max, length: pair.end - pair.start };
            }
        }
        words
    }
}

impl Scan<'_> {
    /// The span of the next `length` words.
    pub fn span(&self, length: usize) -> Span {
        self.tokens[0].span().with(self.tokens[length - 1].span())
    }

    /// A doubt about the next `length` words.
    pub fn doubt(&self, kind: impl Into<DoubtKind>, length: usize) -> Doubt {
        self.text.doubt(kind, self.span(length))
    }

    /// The token before these in lower case, which is empty at the start.
    pub fn word_before(&self) -> Lower {
        self.all_tokens.word(self.words_before.len().wrapping_sub(1))
    }

    pub fn last(&self) -> Option<Meaning> {
        self.terms.last().map(|term| term.meaning)
    }

    pub fn follows_port(&self) -> bool {
        matches!(self.last(), Some(Meaning::Port(_)))
    }

    /// The port whose name starts so many words ahead, and how many words the name takes.
    pub fn port_at(&self, ahead: usize) -> Option<(Port, usize)> {
        use Word::{Is, Letter, Other};
        let may_start = matches!(self.words.get(ahead)?, Word::Port(_) | Letter(_) | Is | Other);
        may_start.then(|| self.tokens.ahead(ahead).peek(port::read))?
    }

    pub fn is_port_at(&self, ahead: usize) -> bool {
        self.port_at(ahead).is_some()
    }

    /// Whether the word this far ahead is missing, or separates one item of a list from the next.
    pub fn ends_at(&self, ahead: usize) -> bool {
        use Word::{Close, CloseParen, Link, OpenParen, Slash};
        matches!(
            self.words.get(ahead),
            None | Some(Link(_) | Slash | Close | OpenParen | CloseParen)
        )
    }

    /// Whether the word is an "a" or an "an" that leads to another.
    pub fn is_article(&self) -> bool {
        let leads =
            self.tokens.get(1).is_some_and(|next| next.is_word() || "*$".contains(next.text));
        leads && ["a", "an"].contains(&self.tokens.word(0).as_str())
    }

    fn recognize(&mut self) -> Match {
        let may_be_serial = self.tokens[0].text.len() == 6;
        if self.unknowns > STUDIED_UNKNOWNS && self.words[0] == Word::Other && !may_be_serial {
            return Match::new(Meaning::Unknown, 1);
        }
        let of_the_bomb = || {
            (indicator::spelled_in_list(self))
                .or_else(|| serial::recognize(self))
                .or_else(|| aside::recognize(self))
        };
        (self.topic.has_serial().then(of_the_bomb).flatten())
            .or_else(|| plate::port(self))
            .or_else(|| indicator::recognize(self))
            .or_else(|| every_port::recognize(self))
            .or_else(|| plate::numbering(self))
            .or_else(|| plate::recognize(self))
            .or_else(|| count::recognize(self))
            .unwrap_or_else(|| single::recognize(self))
    }

    /// Whether the unknown word here was meant as a port: it is an item of a plate's list, it is called
    /// one, or it is a slip from a port's name. Many short words are, so in the middle of a sentence they are not.
    fn stands_for_a_port(&self) -> bool {
        let is_item = self.ends_at(1) || self.is_port_at(1) && self.follows_port();
        let is_prose =
            |word| matches!(word, Some(&(Word::Filler | Word::Other | Word::Letter('i'))));
        let in_sentence = is_prose(self.words_before.last()) && is_prose(self.words.get(1));
        let token = self.tokens[0];
        let is_called_one = &self.tokens.word(1) == "port"
            && self.ends_at(2)
            && self.words.get(2) != Some(&Word::OpenParen);
        token.is_word() && (self.in_plate && is_item || is_called_one)
            || self.unknowns <= STUDIED_UNKNOWNS
                && (token.text.len() > 4 || !in_sentence)
                && port::near_miss(token.text).is_some()
    }

    fn take(&mut self, mut meaning: Meaning, length: usize) {
        let span = self.span(length);
        let is_stray = meaning == Meaning::Unknown
            || matches!(meaning, Meaning::Serial { serial, labelled: false } if !serial.has_digit());
        self.unknowns += usize::from(is_stray);
        if is_stray && self.stands_for_a_port() {
            meaning = Meaning::NotAPort;
        }
        match meaning {
            Meaning::PlateHeading => self.in_plate = true,
            Meaning::OpenBracket => self.brackets += 1,
            Meaning::CloseBracket => self.brackets = self.brackets.saturating_sub(1),
            Meaning::Port(_) | Meaning::NotAPort | Meaning::Filler => {}
            Meaning::Link(link) if link.joins() => {}
            Meaning::Modifier(modifier, _) if modifier.count().is_some() => {}
            _ => self.in_plate = false,
        }
        // In `DVI and RJ, two each` and `BOB, and it's lit` no link parts the modifier from its list.
        if let Meaning::Modifier(Modifier::Each(_) | Modifier::Lit(_), Lean::Back) = meaning {
            while self.terms.pop_if(|term| term.meaning.is_gap()).is_some() {}
        }
        if let Word::CountedPort(_, count) = self.words[0]
            && matches!(meaning, Meaning::Port(_))
        {
            let meaning = Meaning::Modifier(Modifier::Count(count), Lean::Ahead);
            self.terms.push(Term { meaning, span });
        }
        self.terms.extend((meaning != Meaning::Filler).then_some(Term { meaning, span }));
        self.tokens.advance(length);
        self.words = &self.words[length..];
    }
}
