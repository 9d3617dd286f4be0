//! What a recognizer is given, a [`Scan`], and what it returns, a [`Match`].

use super::term::{Binds, Meaning, Modifier, Term, Topic};
use super::word::Word;
use crate::bomb::Port;
use crate::parse::markup::Plain;
use crate::parse::noun::port;
use crate::parse::token::{Cursor, Lower, Span};
use crate::parse::{Doubt, DoubtKind};

/// The meaning of the next `length` words.
pub struct Match {
    pub meaning: Meaning,
    pub length: usize,
    /// Boxed, since it is rare and every recognizer returns a `Match`.
    pub doubt: Option<Box<Doubt>>,
}

impl Match {
    pub fn new(meaning: Meaning, length: usize) -> Self {
        Self { meaning, length, doubt: None }
    }

    pub fn modifier(modifier: Modifier, binds: Binds, length: usize) -> Self {
        Self::new(Meaning::Modifier(modifier, binds), length)
    }

    pub fn doubted(self, doubt: impl Into<Option<Doubt>>) -> Self {
        Self { doubt: doubt.into().map(Box::new), ..self }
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
    /// How many brackets are open.
    pub brackets: usize,
    /// This place is between the word "plate" and the next comma.
    pub in_plate: bool,
    /// The last number in a numbered list of plates or ports.
    pub numbered: u64,
    pub unknowns: usize,
    pub all_tokens: Cursor<'a>,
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

    /// The previous token in lower case. At the start of the text it is empty.
    pub fn word_before(&self) -> Lower {
        self.all_tokens.word(self.words_before.len().wrapping_sub(1))
    }

    /// Whether `word` stands `ahead` places on.
    pub fn is_at(&self, ahead: usize, word: Word) -> bool {
        self.words.get(ahead) == Some(&word)
    }

    /// The meanings of the terms so far, the latest first.
    pub fn earlier(&self) -> impl Iterator<Item = Meaning> + Clone {
        self.terms.iter().rev().map(|term| term.meaning)
    }

    pub fn last(&self) -> Option<Meaning> {
        self.terms.last().map(|term| term.meaning)
    }

    pub fn follows_port(&self) -> bool {
        matches!(self.last(), Some(Meaning::Port(_)))
    }

    /// The port whose name starts `ahead` places on, and how many words the name takes.
    pub fn port_at(&self, ahead: usize) -> Option<(Port, usize)> {
        use Word::{Is, Letter, Other};
        let may_start = matches!(self.words.get(ahead)?, Word::Port(_) | Letter(_) | Is | Other);
        may_start.then(|| self.tokens.ahead(ahead).peek(port::read))?
    }

    pub fn is_port_at(&self, ahead: usize) -> bool {
        self.port_at(ahead).is_some()
    }

    /// Whether the text, or an item of a list, ends `ahead` places on.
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
}
