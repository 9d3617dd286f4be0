//! Recognizing indicators' labels, and the words that say whether they are lit.

use arrayvec::ArrayString;

use super::scan::{Match, Scan};
use super::term::{Binds, IndicatorLabel, Link, Meaning, Modifier, Topic};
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
        let is_block = scan.is_at(length, Word::Link(Link::Line));
        let modifier = if is_block { Modifier::BlockHeading(lit) } else { Modifier::Heading(lit) };
        (Meaning::Modifier(modifier, Binds::Right), length)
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
        [Number(..=12), Lit(_), ..] if !scan.follows_port() && scan.ends_at(2) => {
            (Meaning::Aside, 2)
        }
        [Number(..=12), Lit(_), ..] if !scan.follows_port() => (Meaning::Filler, 1),
        [Lit(lit), Indicators, Colon, ..] => heading(lit, 3),
        [Lit(lit), Colon | Indicators, ..] | [Switch(lit), Colon, ..] => heading(lit, 2),
        [Indicators, ..] if follows_label(scan) && !scan.is_at(1, Colon) => (Meaning::Filler, 1),
        [Indicators, ..] => (Meaning::IndicatorsHeading, 1),
        _ => return None,
    };
    Some(Match::new(meaning, length))
}

/// A word or a sign that says whether one label is lit.
fn mark(scan: &Scan<'_>) -> Option<Match> {
    let after_label = follows_label(scan);
    let (lit, binds, length) = match *scan.words {
        [OpenParen, Lit(lit) | Switch(lit), CloseParen, ..] => (lit, Binds::Left, 3),
        [Is | Colon, No, Lit(lit), ..] if after_label => (!lit, Binds::Left, 3),
        [Is | Colon, Lit(lit) | Switch(lit), ..] if after_label && !scan.is_at(2, Colon) => {
            (lit, Binds::Left, 2)
        }
        [Switch(lit), ..] if after_label && (scan.ends_at(1) || !lit) => (lit, Binds::Left, 1),
        [Lit(lit) | Switch(lit), ..] if is_said_of_last(scan, 1) => (lit, Binds::Left, 1),
        [No, Lit(lit) | Switch(lit), ..] if is_said_of_last(scan, 2) => (!lit, Binds::Left, 2),
        [No, Dash, Lit(true), ..] => (false, Binds::Either, 3),
        [No, Letter('a'), Lit(true), ..] => (false, Binds::Right, 3),
        [No, Lit(true), ..] => (false, Binds::Either, 2),
        [No, Label(_), ..] => (false, Binds::Right, 1),
        [Lit(lit), ..] => (lit, Binds::Either, 1),
        [Star, Number(_), ref rest @ ..] if rest.first() != Some(&OpenParen) => return None,
        // People correct a word by sending it again behind a star.
        [Star, Color(_) | Limits { .. }, ..] if scan.tokens.is_glued(1) && !after_label => {
            return Some(Match::new(Meaning::Retraction, 1));
        }
        [Word::Link(Link::And), Label(_), ..] if is_sign(scan) => {
            return Some(Match::modifier(Modifier::Star, Binds::Right, 1));
        }
        [Star, ..] => {
            let leads = scan.tokens.get(1).is_some_and(|next| next.glued && next.is_word());
            let binds = if scan.tokens[0].glued && !leads { Binds::Left } else { Binds::Right };
            return Some(Match::modifier(Modifier::Star, binds, 1));
        }
        _ => return None,
    };
    Some(Match::modifier(Modifier::Lit(lit), binds, length))
}

/// Whether a `+` marks the label after it, as in `+BOB -FRK`, and does not join two.
fn is_sign(scan: &Scan<'_>) -> bool {
    scan.tokens[0].text == "+" && !scan.tokens.is_glued(0) && scan.tokens.is_glued(1)
}

/// Whether the next `length` words end a clause about the label before it: `BOB, and it's lit`.
fn is_said_of_last(scan: &Scan<'_>, length: usize) -> bool {
    let last = scan.earlier().take(3).find(|it| !it.is_gap());
    matches!(scan.word_before().as_str(), "is" | "s" | "its" | "thats")
        && scan.ends_at(length)
        && matches!(last, Some(Meaning::Label(_)))
}

fn follows_label(scan: &Scan<'_>) -> bool {
    matches!(scan.last(), Some(Meaning::Label(_)))
}

/// Whether the last words were a mark or a heading that still lacks its label.
fn awaits_label(scan: &Scan<'_>) -> bool {
    let mut earlier = scan.earlier();
    let Some(Meaning::Modifier(_, binds)) = earlier.next().filter(|it| it.is_light()) else {
        return false;
    };
    // In `lit FRK unlit` the label has a mark already, so the second one is for the next label.
    let follows_label = matches!(earlier.next(), Some(Meaning::Label(_)));
    let is_marked = earlier.next().is_some_and(Meaning::is_light);
    binds == Binds::Right || !follows_label || binds == Binds::Either && is_marked
}

/// Whether the cursor is within a list of indicators, or at the start of one.
fn is_in_list(scan: &Scan<'_>) -> bool {
    let last = scan.earlier().take(3).find(|it| !matches!(it, Meaning::Link(_)));
    last.is_some_and(|it| {
        it.is_light() || matches!(it, Meaning::Label(_) | Meaning::IndicatorsHeading)
    })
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
    let lit_by_color = before.or(after).map(|(lit_by_color, _)| lit_by_color && !is_twitch);
    let length = end + after.map_or(0, |(_, length)| length);
    Some(Match::new(Meaning::Label(IndicatorLabel { name, lit_by_color }), length))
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
    let is_capitals = name.is_some() && text.bytes().all(|byte| byte.is_ascii_uppercase());
    let is_listed = || is_in_list(scan) || scan.last() == Some(Meaning::Section);
    let is_label = (word == Other || word == Filler && is_capitals)
        && (awaits_label(scan) || is_capitals && is_listed());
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
        let is_connector = matches!(scan.tokens.get(at)?.text, "-" | ".") && scan.tokens[at].glued;
        at += usize::from(is_connector && at > start);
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
