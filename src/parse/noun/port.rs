//! The spellings of ports, and near misses of them.

use arrayvec::ArrayString;

use crate::bomb::Port;
use crate::parse::Candidate;
use crate::parse::text::is_within;
use crate::parse::token::Cursor;

/// In lower case, without the spaces, dashes and slashes that may join their parts. "Cereal" and
/// "are jay" are what dictation makes of two of them.
const NAMES: [(&str, Port); 37] = [
    ("dvi", Port::DviD),
    ("dvid", Port::DviD),
    ("parallel", Port::Parallel),
    ("par", Port::Parallel),
    ("para", Port::Parallel),
    ("lpt", Port::Parallel),
    ("ps2", Port::Ps2),
    ("ps", Port::Ps2),
    ("pstwo", Port::Ps2),
    ("rj45", Port::Rj45),
    ("rj", Port::Rj45),
    ("rjfortyfive", Port::Rj45),
    ("rjfourfive", Port::Rj45),
    ("arejay", Port::Rj45),
    ("arejay45", Port::Rj45),
    ("arejayfortyfive", Port::Rj45),
    ("ethernet", Port::Rj45),
    ("network", Port::Rj45),
    ("lan", Port::Rj45),
    ("serial", Port::Serial),
    ("ser", Port::Serial),
    ("cereal", Port::Serial),
    ("comport", Port::Serial),
    ("stereorca", Port::StereoRca),
    ("rcastereo", Port::StereoRca),
    ("stereo", Port::StereoRca),
    ("rca", Port::StereoRca),
    ("component", Port::ComponentVideo),
    ("componentvideo", Port::ComponentVideo),
    ("composite", Port::CompositeVideo),
    ("compositevideo", Port::CompositeVideo),
    ("usb", Port::Usb),
    ("hdmi", Port::Hdmi),
    ("vga", Port::Vga),
    ("ac", Port::Ac),
    ("acpower", Port::Ac),
    ("pcmcia", Port::Pcmcia),
];

/// The port that a lower-case word names, in the singular or the plural.
pub fn exact(word: &str) -> Option<Port> {
    let find = |word| NAMES.iter().find(|(name, _)| *name == word).map(|(_, port)| *port);
    find(word).or_else(|| find(word.strip_suffix('s')?))
}

/// The port that a whole text names, in any case and however its parts are joined.
pub fn written(text: &str) -> Option<Port> {
    let mut name = ArrayString::<16>::new();
    for c in text.chars().filter(|c| !c.is_whitespace() && !matches!(c, '-' | '/' | '_')) {
        name.try_push(c.to_ascii_lowercase()).ok()?;
    }
    exact(&name)
}

/// The port at the cursor. Its name may be spread over several tokens, as in `RJ - 45`, and a
/// second name may follow it, as in `stereo, RCA` or `ethernet (RJ-45)`.
pub fn read(cursor: &mut Cursor<'_>) -> Option<Port> {
    let first = cursor.word(0);
    let port = name(cursor)?;
    let mut rest = *cursor;
    if matches!(first.as_str(), "stereo" | "stereos") {
        let marks = rest.iter().take(2).take_while(|it| !it.is_word() && !"[]".contains(it.text));
        rest.advance(marks.count());
        if rest.eat_any(&["rca", "rcas"]) {
            *cursor = rest;
        }
    } else {
        rest.eat("port");
        let is_other_name = rest.eat_any(&["(", "/"]) && first.get(..1) != rest.word(0).get(..1);
        if is_other_name && name(&mut rest) == Some(port) {
            *cursor = rest;
        }
    }
    Some(port)
}

/// The longest name at the cursor.
fn name(cursor: &mut Cursor<'_>) -> Option<Port> {
    let mut rest = *cursor;
    let mut joined = rest.bump()?.lower();
    let mut longest = None;
    loop {
        if let Some(port) = exact(&joined) {
            (longest, *cursor) = (Some(port), rest);
        }
        rest.eat_any(&["-", "/", "_"]);
        let next = rest.bump().filter(|next| next.is_word() && !joined.is_empty());
        let goes_on = next.is_some_and(|next| joined.try_push_str(next.text).is_ok());
        joined.make_ascii_lowercase();
        let is_plural = next.is_some_and(|next| next.text.len() > 1);
        let stem = joined.strip_suffix('s').filter(|_| is_plural).unwrap_or(&joined);
        let starts =
            |name: &str| name.as_bytes()[0] == joined.as_bytes()[0] && name.starts_with(stem);
        if !goes_on || !NAMES.iter().any(|(name, _)| starts(name)) {
            return longest;
        }
    }
}

/// Whether a lower-case word is everyday English that happens to be one slip from a port's name.
pub fn is_lookalike(word: &str) -> bool {
    matches!(
        word,
        "as" | "at"
            | "am"
            | "us"
            | "pls"
            | "sec"
            | "see"
            | "her"
            | "per"
            | "set"
            | "sir"
            | "use"
            | "far"
            | "via"
            | "part"
            | "pair"
            | "car"
    )
}

/// The port that an unknown word was probably meant to be: `paralel`, `RJ11`.
///
/// The two-letter names and a few rare ones are left out: too many English words are one slip from them.
pub fn near_miss(word: &str) -> Option<Port> {
    if word.len() < 5 && is_lookalike(&word.to_ascii_lowercase()) {
        return None;
    }
    let names = || {
        NAMES
            .iter()
            .filter(|(name, _)| name.len() > 2 && !["para", "lan", "lpt", "comport"].contains(name))
    };
    let one_slip = names().find(|(name, _)| is_within(word, name, 1));
    // A long name is still known after two slips, if it starts right.
    let starts_alike =
        |name: &str| word.get(..1).is_some_and(|first| first.eq_ignore_ascii_case(&name[..1]));
    let two_slips = || {
        names().find(|(name, _)| name.len() > 7 && starts_alike(name) && is_within(word, name, 2))
    };
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let misnumbered = || written(stem).filter(|_| word.len() < 6 && stem.len() < word.len());
    // Other languages end these two names in their own ways: `parallèle`, `Seriell`.
    let starts =
        |stem: &str| word.get(..stem.len()).is_some_and(|it| it.eq_ignore_ascii_case(stem));
    let foreign = || {
        let stems = [("paral", Port::Parallel), ("serial", Port::Serial), ("seriel", Port::Serial)];
        stems.into_iter().find(|(stem, _)| starts(stem)).map(|(_, port)| port)
    };
    one_slip.or_else(two_slips).map(|(_, port)| *port).or_else(misnumbered).or_else(foreign)
}

/// Whether a word is too like some port's name to pass as anything else.
pub fn resembles(word: &str) -> bool {
    near_miss(word).is_some()
        || is_lookalike(&word.to_ascii_lowercase())
        || ["ps", "rj", "ac"].iter().any(|name| is_within(word, name, 1))
}

/// What was probably meant by words that stand where only a port can.
pub fn guess(typed: &str) -> Option<Candidate> {
    let shortened = || {
        let start = typed.get(..typed.len().min(16))?.to_ascii_lowercase();
        let mut names =
            NAMES.iter().filter(|(name, _)| start.len() > 2 && name.starts_with(&start));
        let (_, port) = names.next()?;
        names.all(|(_, other)| other == port).then_some(*port)
    };
    let port = near_miss(typed).or_else(shortened).map(Candidate::Port);
    port.or(is_within(typed, "empty", 1).then_some(Candidate::EmptyPlate))
}

/// Whether a name is the short one of a port whose full name ends in a number.
pub fn lacks_its_number(name: &str) -> bool {
    ["rj", "ps"].iter().any(|short| name.eq_ignore_ascii_case(short))
}

/// Whether a short name and the number after it, as typed, are one slip from a full name: `RJ 4`.
pub fn is_mistyped_number(typed: &str) -> bool {
    ["rj45", "rj 45", "rj-45", "ps/2", "dvi-d"].iter().any(|name| is_within(typed, name, 1))
}
