use std::collections::BTreeMap;

use serde_json::json;

use super::{assert_weighs, draft};
use crate::bomb::doubt::bombs::{self, BombInputs};
use crate::bomb::doubt::first_indexes::FirstIndexes;
use crate::bomb::doubt::{
    Misreading, PortMisreading, PortsClue, port_misreadings, serial_misreadings,
};
use crate::bomb::{Column, Limits, Order, Port, Ports, Serial};

const PORTS: [&str; 6] = [
    "",
    "dvi_d usb",
    "dvi_d dvi_d dvi_d rj45 serial",
    "dvi_d dvi_d rj45 rj45 ps2 ps2 stereo_rca",
    "dvi_d dvi_d dvi_d rj45 rj45 ps2 ps2 usb",
    "dvi_d dvi_d dvi_d dvi_d rj45 rj45 ps2 ps2 usb stereo_rca",
];

/// The game's own, one with a character of each end of its range, and a mod's.
const SERIALS: [&str; 4] = ["AB3CD7", "Z59ZA0", "KT4NE1", "7XSQ2B"];

fn ports(text: &str) -> Ports {
    text.parse().unwrap()
}

fn sorted(ports: impl IntoIterator<Item = Port>) -> Vec<usize> {
    let mut places: Vec<usize> = ports.into_iter().map(|port| port as usize).collect();
    places.sort_unstable();
    places
}

fn first(serial: Serial, limits: Limits) -> u8 {
    Order::first_index_for(serial, limits, 0)
}

#[test]
fn each_misreading_in_the_ports_is_as_it_says_and_has_its_share() {
    let given = ports("dvi_d dvi_d rj45");
    let mut sums = [0.0; 4];
    port_misreadings::visit_all(given, |actual, how, weight| {
        let (kind, missed, added) = match how {
            PortMisreading::Missed(port) => (0, vec![port], None),
            PortMisreading::Added(port) => (1, vec![], Some(port)),
            PortMisreading::Mistaken { given, actual } => (2, vec![actual], Some(given)),
            PortMisreading::PlateMissed(one, other) => (3, vec![one, other], None),
            PortMisreading::Several => unreachable!(),
        };
        assert_ne!(actual, given);
        assert_eq!(sorted(actual.iter().chain(added)), sorted(given.iter().chain(missed)));
        sums[kind] += weight;
    });
    for (sum, expected) in sums.into_iter().zip([0.012, 0.005, 0.002, 0.001]) {
        assert_weighs(sum, expected);
    }
}

#[test]
fn made_up_ports_add_the_fewest_that_choose_their_column() {
    for (given, bob) in PORTS.map(ports).into_iter().flat_map(|it| [(it, false), (it, true)]) {
        for column in Column::all() {
            let fewest = (1..).map(|more| given.with(column.port(), more).unwrap()).find(|ports| {
                ports.leading_columns().eq([column]) && !(bob && matches!(ports.total(), 8 | 9))
            });
            assert_eq!(Some(port_misreadings::selecting(given, column, bob)), fewest);
        }
    }
}

#[test]
fn other_ports_reach_every_other_deck_and_say_what_they_change() {
    for (text, lit) in PORTS.into_iter().flat_map(|text| [(text, "FRK"), (text, "FRK BOB")]) {
        let draft = draft(json!({"ports": text, "lit_indicators": lit}));
        let deck = |ports: Ports, bob: bool| {
            (!(bob && matches!(ports.total(), 8 | 9))).then(|| ports.column().number())
        };
        let (given, bob) = (draft.ports.unwrap(), lit.contains("BOB"));
        let mut reached = vec![deck(given, bob)];
        bombs::with_other_ports(
            &draft,
            BombInputs::given(&draft),
            |bomb: BombInputs, misreading, weight| {
                let dealt =
                    bomb.column.filter(|_| bomb.unshuffled == Some(false)).map(Column::number);
                assert_ne!(dealt, reached[0]);
                match misreading {
                    Misreading::Indicators(lit) => {
                        assert_eq!((lit.len(), dealt), (2 - usize::from(bob), deck(given, !bob)));
                    }
                    Misreading::Ports { actual, how, effect } => {
                        assert_eq!(dealt, deck(actual, bob));
                        let clue = match (reached[0], dealt) {
                            (_, None) => PortsClue::EightOrNine,
                            (None, _) => PortsClue::NotEightOrNine,
                            _ => PortsClue::Column(actual.column()),
                        };
                        assert_eq!(effect, clue);
                        if how == PortMisreading::Several {
                            assert_weighs(weight * 6.0, 0.0005);
                        }
                    }
                    _ => unreachable!(),
                }
                reached.push(dealt);
            },
        );
        assert!((1..=6).all(|column| reached.contains(&Some(column))), "{text}, {lit}");
        assert_eq!(reached.contains(&None), bob || given.total() == 8, "{text}, {lit}");
    }
}

#[test]
fn placards_that_share_a_limit_share_the_greater_weight() {
    let given = Limits::new(25, 5000).unwrap();
    let (near, far): (Vec<_>, Vec<_>) =
        bombs::other_placards(given).partition(|(it, _)| it.min() == 25 || it.max() == 5000);
    assert_eq!((near.len(), far.len()), (13, 34));
    assert_weighs(near.iter().map(|(_, weight)| weight).sum(), 0.016);
    assert_weighs(far.iter().map(|(_, weight)| weight).sum(), 0.004);
}

/// The weight of each serial number that is offered.
fn near(
    serial: Serial,
    limits: Limits,
    others: &[Limits],
    wanted: FirstIndexes,
) -> BTreeMap<String, f64> {
    let mut offered = BTreeMap::new();
    serial_misreadings::visit_all(serial, limits, others, wanted, |actual, start, weight| {
        assert_eq!(start, first(actual, limits));
        *offered.entry(actual.to_string()).or_default() += weight;
    });
    offered
}

#[test]
fn a_character_is_tried_wherever_it_moves_the_first_card_to_one_that_is_wanted() {
    for (text, limits) in Limits::placards().step_by(3).flat_map(|it| SERIALS.map(|s| (s, it))) {
        let serial = Serial::new(text).unwrap();
        let all = near(serial, limits, &[], FirstIndexes::ALL);
        for (place, given) in text.char_indices() {
            let kind = if given.is_ascii_digit() { '0'..='9' } else { 'A'..='Z' };
            let others: Vec<Serial> = (kind.filter(|other| *other != given))
                .map(|other| {
                    Serial::new(&format!("{}{other}{}", &text[..place], &text[place + 1..]))
                })
                .collect::<Option<_>>()
                .unwrap();
            let counts = others.iter().any(|other| first(*other, limits) != first(serial, limits));
            for other in &others {
                let name = other.to_string();
                assert_eq!(all.contains_key(&name), counts, "{text} for {name}");
                if counts {
                    let oddity = if serial.is_usual() && !other.is_usual() { 0.05 } else { 1.0 };
                    assert_weighs(all[&name] * 6.0 * others.len() as f64, 0.03 * oddity);
                    let mut wanted = FirstIndexes::NONE;
                    wanted.insert(first(*other, limits));
                    assert!(near(serial, limits, &[], wanted).contains_key(&name));
                    assert!(!near(serial, limits, &[], FirstIndexes::NONE).contains_key(&name));
                }
            }
        }
    }
}

#[test]
fn look_alikes_swaps_and_characters_that_count_at_another_table_are_tried() {
    // At $5 - $200 the first letter and digit count, and at $50 - $1,000 the last letter.
    let (serial, limits) = (Serial::new("SB3CD7").unwrap(), Limits::new(5, 200).unwrap());
    let offered = near(serial, limits, &[], FirstIndexes::NONE);
    let expected = "5B3CD7 BS3CD7 S3BCD7 S83CD7 SB3C07 SB3C7D SB3DC7 SBC3D7";
    assert!(offered.keys().eq(expected.split(' ')), "{offered:?}");
    assert_weighs(offered["5B3CD7"] * 6.0, 0.002);
    assert_weighs(offered["SB3C7D"] * 6.0, 0.002 * 0.05);
    let offered = near(serial, limits, &[Limits::new(50, 1000).unwrap()], FirstIndexes::NONE);
    assert!(offered.contains_key("SB3CE7") && !offered.contains_key("SB3ED7"));
}

#[test]
fn a_made_up_serial_number_starts_anywhere_and_changes_two_characters_at_most() {
    for (text, limits) in Limits::placards().flat_map(|it| SERIALS.map(|text| (text, it))) {
        let serial = Serial::new(text).unwrap();
        let far = serial_misreadings::MadeUpSerials::new(serial, limits);
        for start in 1..=52 {
            let made = far.starting_at(start).unwrap();
            let changed =
                text.chars().zip(made.to_string().chars()).filter(|(a, b)| a != b).count();
            let is_other_half = (start > 26) != (first(serial, limits) > 26);
            assert_eq!(first(made, limits), start);
            assert!(changed <= 1 + usize::from(is_other_half), "{text} as {made}");
        }
    }
    for (text, start) in
        ["123456", "ABCDEF"].into_iter().flat_map(|s| (1..=52).map(move |n| (s, n)))
    {
        let limits = Limits::new(25, 5000).unwrap();
        let made = serial_misreadings::MadeUpSerials::new(Serial::new(text).unwrap(), limits)
            .starting_at(start);
        assert_eq!(first(made.unwrap(), limits), start);
    }
}

#[test]
fn any_bomb_is_one_for_each_deck_of_a_color() {
    let any = bombs::any(BombInputs::given(&draft(json!({}))));
    let deck = |bomb: &BombInputs| match bomb.unshuffled.unwrap() {
        true => (0, 0),
        false => (bomb.first.unwrap(), bomb.column.unwrap().number()),
    };
    let shuffled = (1..=52).flat_map(|first| (1..=6).map(move |column| (first, column)));
    assert!(any.iter().map(deck).eq(shuffled.chain([(0, 0)])));
}
