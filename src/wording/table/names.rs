//! People's names in a table's messages: in their own script, and inert.
//!
//! No line starts with a name, and the next word after a name is always the service's own. That word
//! ends a run of right-to-left text, so such a name cannot reorder the amounts around it, and a
//! message needs no invisible direction marks.

use std::collections::BTreeMap;

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup};
use icu_properties::{CodePointMapData, CodePointSetData};

use crate::casino::SeatName;
use crate::table::{Person, Roster};

/// The widths at which names are cut, in UTF-16 units. A list takes the widest at which it fits.
const WIDTHS: [usize; 3] = [32, 16, 8];

/// The most UTF-16 units in a list of people. A message has at most one such list, and its other
/// lines keep the whole within 1,900.
const ROOM_FOR_LIST: usize = 1500;

/// Scripts stack up to this many marks on a letter. More would spill over the lines above and below.
const MAX_MARKS: usize = 3;

/// What the one player of a table with no authors is called.
pub const YOU: &str = "you";

/// The name of someone who may not have a standing yet.
pub fn of(person: &Person, roster: &Roster) -> String {
    distinct(roster, WIDTHS[0]).remove(&person.seat).unwrap_or_else(|| shown(person, WIDTHS[0]))
}

/// `Label: Ann won $5; Bob lost $5.`, if there is anyone to list. `entry` gives the words for one
/// name. Those for whom there is no room are counted.
pub fn list<'a, T>(
    label: &str,
    roster: &Roster,
    people: impl IntoIterator<Item = (&'a SeatName, T)>,
    entry: impl Fn(&str, &T) -> String,
) -> Option<String> {
    let people: Vec<_> = people.into_iter().collect();
    let (mut entries, mut fitting) = (Vec::new(), 0);
    for width in WIDTHS {
        let names = distinct(roster, width);
        let words = |(seat, value): &(&SeatName, T)| Some(entry(names.get(seat)?, value));
        entries = people.iter().filter_map(words).collect();
        let mut used = 0;
        let fits = |entry: &&String| {
            used += entry.encode_utf16().count() + "; ".len();
            used <= ROOM_FOR_LIST
        };
        fitting = entries.iter().take_while(fits).count();
        if fitting == entries.len() {
            break;
        }
    }
    let left_out = entries.split_off(fitting).len();
    entries.extend((left_out > 0).then(|| format!("and {left_out} more")));
    (!entries.is_empty()).then(|| format!("{label}: {}.", entries.join("; ")))
}

/// Everyone's name. Where several look the same, those who came later are numbered: `Ann (2)`.
fn distinct(roster: &Roster, width: usize) -> BTreeMap<&SeatName, String> {
    let (mut names, mut counts) = (BTreeMap::new(), BTreeMap::new());
    for participant in &roster.0 {
        let name = shown(&participant.person, width);
        let count = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        let name = if count == 1 { name } else { format!("{name} ({count})") };
        names.insert(&participant.person.seat, name);
    }
    names
}

fn shown(Person { author, name, .. }: &Person, width: usize) -> String {
    // Every reader would take `you lost $25` to be about themselves.
    let name =
        name.iter().map(|name| inert(name, width)).filter(|it| !it.eq_ignore_ascii_case(YOU));
    let author = author.as_ref().map_or(YOU.into(), |author| inert(author, width));
    name.chain([author]).find(|shown| !shown.is_empty()).unwrap_or("someone".into())
}

/// The letters, marks and digits of someone's text, within `width` UTF-16 units. A hyphen or an
/// apostrophe stays inside a word, invisible characters go, and anything else is a space.
pub fn inert(text: &str, width: usize) -> String {
    let is_invisible = |c: &char| CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(*c);
    let (mut kept, mut used, mut marks, mut gap) = (String::new(), 0, 0, None);
    for c in text.chars().filter(|c| !is_invisible(c)) {
        let category = CodePointMapData::<GeneralCategory>::new().get(c);
        if GeneralCategoryGroup::Mark.contains(category) {
            marks += 1;
            if marks > MAX_MARKS || gap.is_some() || kept.is_empty() {
                continue;
            }
        } else if GeneralCategoryGroup::Letter.contains(category) || c.is_numeric() {
            marks = 0;
        } else {
            gap = Some(if gap.is_none() && matches!(c, '-' | '\'') { c } else { ' ' });
            continue;
        }
        let joint = gap.take().filter(|_| !kept.is_empty());
        used += usize::from(joint.is_some()) + c.len_utf16();
        if used > width {
            break;
        }
        kept.extend(joint.into_iter().chain([c]));
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::inert;

    #[test]
    fn a_name_keeps_its_script() {
        for name in
            ["田中", "Zoë", "Zoe\u{308}", "محمد علي", "प्रिया", "น้ำฝน", "O'Neil-Ruiz 2", "𐐔𐐯𐑅"]
        {
            assert_eq!(inert(name, 32), name);
        }
    }

    #[test]
    fn a_name_loses_whatever_could_act() {
        for (name, shown) in [
            ("@everyone", "everyone"),
            ("<@&123>", "123"),
            ("https://evil.example/x", "https evil example x"),
            ("evil。example", "evil example"),
            ("**__bold__** ||x|| `y`", "bold x y"),
            (":smile: 🔴", "smile"),
            ("Ann\u{202e}nnA\u{2066}", "AnnnnA"),
            ("Ann won $5;\n# Bob\u{2028}- x", "Ann won 5 Bob x"),
            ("\u{3164}\u{200b}\u{2800}\u{301}", ""),
            ("a\u{301}\u{302}\u{303}\u{304}\u{305}b", "a\u{301}\u{302}\u{303}b"),
        ] {
            assert_eq!(inert(name, 32), shown);
        }
        assert_eq!([inert("Ann Lee", 4), inert("𐐔𐐯𐑅", 5)], ["Ann", "𐐔𐐯"]);
    }
}
