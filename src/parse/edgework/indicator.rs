//! Recognizing indicators' labels, and the words that say whether they are lit.

use arrayvec::ArrayString;

use super::scan::{Match, Scan};
use super::term::{self, Lean, Link, Meaning, Modifier, Topic};
use super::word::Word::{self, *};
use super::{spelling, word};
use crate::bomb::Indicator;
use crate::parse::noun::port;

pub fn recognize(scan: &Scan<'_>) -> Option<Match> {
    label(scan).or_else(|| as_a_whole(scan)).or_else(|| mark(scan))
}

/// What is said of the indicators together: that there are none, or how many, or a heading.
fn as_a_whole(scan: &Scan<'_>) -> Option<Match> {
    let heading = |lit, length| {
        let is_block = scan.words.get(length) == Some(&Word::Link(Link::Line));
        let modifier = if is_block { Modifier::BlockHeading(lit) } else { Modifier::Heading(lit) };
        (Meaning::Modifier(modifier, Lean::Ahead), length)
    };
    let (meaning, length) = match *scan.words {
        [No | Number(0), Lit(_) | Further, Indicators, ..] => (Meaning::NoIndicators, 3),
        [No | Number(0), Indicators, ..] | [Indicators, Nothing, ..] => (Meaning::NoIndicators, 2),
        [No | Number(0) | Nothing, Lit(true), ..]
            if scan.ends_at(2) && !follows_label(scan) && !is_said_of_last(scan, 2) =>
        {
            (Meaning::NoIndicators, 2)
        }
        [Indicators | Lit(_), Colon | Dash, Nothing, ..] => (Meaning::NoIndicators, 3),
        [Indicators | Lit(_), Colon | Dash, Number(0), ..] if scan.ends_at(3) => {
            (Meaning::NoIndicators, 3)
        }
        [Lit(_), Indicators, Colon | Dash, Nothing | Number(0), ..] => (Meaning::NoIndicators, 4),
        [Nothing, ..] if scan.topic == Topic::Indicators => (Meaning::NoIndicators, 1),

        [Indicators, OpenParen, Number(_), CloseParen, ..] => (Meaning::IndicatorsHeading, 4),
        [Number(_), Indicators, Colon, ..] if scan.follows_port() && scan.counts_trail => {
            return None;
        }
        [Number(_), Indicators, ..] => (Meaning::IndicatorsHeading, 2),
        [Indicators, Colon, Number(_), ..] if scan.ends_at(3) => (Meaning::IndicatorsHeading, 3),
        [Number(..=12), Lit(_), ..] if !scan.follows_port() => {
            if scan.ends_at(2) {
                (Meaning::Aside, 2)
            } else {
                (Meaning::Filler, 1)
            }
        }
        [Lit(lit), Indicators, Colon, ..] => heading(lit, 3),
        [Lit(lit), Colon | Indicators, ..] | [Switch(lit), Colon, ..] => heading(lit, 2),
        [Indicators, ..] if follows_label(scan) && scan.words.get(1) != Some(&Colon) => {
            (Meaning::Filler, 1)
        }
        [Indicators, ..] => (Meaning::IndicatorsHeading, 1),
        _ => return None,
    };
    Some(Match::new(meaning, length))
}

fn mark(scan: &Scan<'_>) -> Option<Match> {
    let after_label = follows_label(scan);
    let (lit, lean, length) = match *scan.words {
        [OpenParen, Lit(lit) | Switch(lit), CloseParen, ..] => (lit, Lean::Back, 3),
        [Is | Colon, No, Lit(lit), ..] if after_label => (!lit, Lean::Back, 3),
        [Is | Colon, Lit(lit) | Switch(lit), ..] if after_label && !is_heading_at(scan, 1) => {
            (lit, Lean::Back, 2)
        }
        [Switch(lit), ..] if after_label && (scan.ends_at(1) || !lit) => (lit, Lean::Back, 1),
        [Lit(lit) | Switch(lit), ..] if is_said_of_last(scan, 1) => (lit, Lean::Back, 1),
        [No, Lit(lit) | Switch(lit), ..] if is_said_of_last(scan, 2) => (!lit, Lean::Back, 2),
        [No, Dash, Lit(true), ..] => (false, Lean::Either, 3),
        [No, Letter('a'), Lit(true), ..] => (false, Lean::Ahead, 3),
        [No, Lit(true), ..] => (false, Lean::Either, 2),
        [No, Label(_), ..] => (false, Lean::Ahead, 1),
        [Lit(lit), ..] => (lit, Lean::Either, 1),
        [Star, Number(_), ref rest @ ..] if rest.first() != Some(&OpenParen) => return None,
        // People correct a word by sending it again behind a star.
        [Star, Color(_) | Limits { .. }, ..] if scan.tokens.is_glued(1) && !after_label => {
            return Some(Match::new(Meaning::Retraction, 1));
        }
        [Word::Link(Link::And), Label(_), ..] if is_sign(scan) => {
            return Some(Match::new(Meaning::Modifier(Modifier::Star, Lean::Ahead), 1));
        }
        [Star, ..] => {
            let leads = scan.tokens.get(1).is_some_and(|next| next.glued && next.is_word());
            let lean = if scan.tokens[0].glued && !leads { Lean::Back } else { Lean::Ahead };
            return Some(Match::new(Meaning::Modifier(Modifier::Star, lean), 1));
        }
        _ => return None,
    };
    Some(Match::new(Meaning::Modifier(Modifier::Lit(lit), lean), length))
}

/// Whether a `+` marks the label after it, as in `+BOB -FRK`, and does not join two.
fn is_sign(scan: &Scan<'_>) -> bool {
    scan.tokens[0].text == "+" && !scan.tokens.is_glued(0) && scan.tokens.is_glued(1)
}

/// Whether the next `length` words end a clause about the label before it: `BOB, and it's lit`.
fn is_said_of_last(scan: &Scan<'_>, length: usize) -> bool {
    let last = scan.terms.iter().rev().take(3).find(|term| !term.meaning.is_gap());
    matches!(scan.word_before().as_str(), "is" | "s" | "its" | "thats")
        && scan.ends_at(length)
        && last.is_some_and(|term| matches!(term.meaning, Meaning::Label(_)))
}

fn is_heading_at(scan: &Scan<'_>, at: usize) -> bool {
    scan.words.get(at + 1) == Some(&Colon)
}

fn follows_label(scan: &Scan<'_>) -> bool {
    matches!(scan.last(), Some(Meaning::Label(_)))
}

/// Whether the last words were a mark or a heading that still lacks its label.
fn awaits_label(scan: &Scan<'_>) -> bool {
    let mut before = scan.terms.iter().rev().map(|term| term.meaning);
    let is_mark =
        |meaning| matches!(meaning, Some(Meaning::Modifier(mark, _)) if mark.lit().is_some());
    match before.next() {
        Some(Meaning::Modifier(mark, lean)) if mark.lit().is_some() => {
            let follows_label = matches!(before.next(), Some(Meaning::Label(_)));
            lean == Lean::Ahead || !follows_label || lean == Lean::Either && is_mark(before.next())
        }
        _ => false,
    }
}

/// Whether the cursor is within a list of indicators, or at the start of one.
fn is_in_list(scan: &Scan<'_>) -> bool {
    let mut before = scan.terms.iter().rev().take(3).map(|term| term.meaning);
    match before.find(|meaning| !matches!(meaning, Meaning::Link(_))) {
        Some(Meaning::Label(_) | Meaning::IndicatorsHeading) => true,
        Some(Meaning::Modifier(mark, _)) => mark.lit().is_some(),
        _ => false,
    }
}

/// A label, with the color that a mod's indicator has before or after it. Black is unlit. In
/// Twitch's form only the star says that a label is lit, and `BOB(red)` is not.
fn label(scan: &Scan<'_>) -> Option<Match> {
    let color = |words: &[Word]| match *words {
        [Color(_), Deck, ..] => None,
        [color @ (Color(_) | Black), ..] => Some((color != Black, 1)),
        [OpenParen, color @ (Color(_) | Black), CloseParen, ..] => Some((color != Black, 3)),
        _ => None,
    };
    let before = color(scan.words).filter(|_| scan.words_before.last() != Some(&Deck));
    let start = before.map_or(0, |(_, length)| length);
    let (name, length) = match *scan.words.get(start)? {
        Label(name) => (Indicator::new(name), 1),
        // A numbered indicator whose label is not shown: `*482(red)`.
        Number(_)
            if scan.tokens[start].text.len() == 3
                && matches!(color(&scan.words[start + 1..]), Some((_, 3)))
                && scan.tokens.is_glued(start + 1) =>
        {
            (None, 1)
        }
        _ if let Some((name, length)) = spelled(scan, start) => (Some(name), length),
        _ if start == 0 || awaits_label(scan) => (modded(scan, start)?, 1),
        _ => return None,
    };
    let end = start + length;
    // In `FRK (Red)BOB` the color is BOB's.
    let is_free = |(_, length): &(bool, usize)| {
        before.is_none()
            && !matches!(scan.words.get(end + length), Some(Label(_)) if *length == 1 || scan.tokens[end + length].glued)
    };
    let after = color(&scan.words[end..]).filter(is_free);
    let is_twitch = scan.is_sectioned && after.is_some_and(|(_, length)| length == 3);
    let glows = before.or(after).map(|(glows, _)| glows && !is_twitch);
    let length = end + after.map_or(0, |(_, length)| length);
    Some(Match::new(Meaning::Label(term::Label { name, glows }), length))
}

/// Mods add labels, so where one is expected any three letters will do. After a mark, any other
/// unknown word is a label too, though one with no name.
fn modded(scan: &Scan<'_>, at: usize) -> Option<Option<Indicator>> {
    let (text, word) = (scan.tokens[at].text, scan.words[at]);
    let name = Indicator::new(text);
    if scan.topic == Topic::Indicators {
        let is_alone = scan.terms.is_empty() && scan.words.len() == 1;
        let is_label = word == Other || is_alone && !matches!(word, Port(_) | Lit(_) | No);
        return (is_label && (name.is_some() || is_near_bob(text))).then_some(name);
    }
    let is_shouted = name.is_some() && text.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_listed = || is_in_list(scan) || scan.last() == Some(Meaning::Section);
    let is_label = (word == Other || word == Filler && is_shouted)
        && (awaits_label(scan) || is_shouted && is_listed());
    (is_label && !port::resembles(text)).then_some(name)
}

pub fn is_near_bob(text: &str) -> bool {
    crate::parse::text::is_within(text, "bob", 1)
}

/// A spelled label in a list of indicators, where it must not be taken for the start of a serial
/// number.
pub fn spelled_in_list(scan: &Scan<'_>) -> Option<Match> {
    is_in_list(scan).then(|| spelled(scan, 0)).flatten()?;
    label(scan)
}

/// `B O B`, `November S A`, `November SA`. Only the game's own labels are known without a mark.
fn spelled(scan: &Scan<'_>, start: usize) -> Option<(Indicator, usize)> {
    let (mut letters, mut at) = (ArrayString::<3>::new(), start);
    while !letters.is_full() {
        let joint = matches!(scan.tokens.get(at)?.text, "-" | ".") && scan.tokens[at].glued;
        at += usize::from(joint && at > start);
        let (words, tokens) = (&scan.words[at..], scan.tokens.ahead(at));
        match spelling::character(words, tokens) {
            Some((letter, length)) => {
                letters.try_push(letter).ok()?;
                at += length;
            }
            None if at > start && words.first()? == &Other => {
                letters.try_push_str(&tokens[0].lower()).ok()?;
                at += 1;
            }
            None => return None,
        }
    }
    let is_label = word::label(&letters).is_some() || awaits_label(scan) && scan.ends_at(at);
    Indicator::new(&letters).filter(|_| is_label).map(|name| (name, at - start))
}
