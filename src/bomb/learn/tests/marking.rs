use serde_json::{Value, json};

use crate::bomb::Placement;
use crate::bomb::learn::{Cards, Letter, Marks, Working};
use crate::bomb::tests::fixtures::{bets, example, list, parsed, table};
use crate::testing::recorded::{COLUMNS, DECKS, merged};
use crate::testing::shown;

/// Marks `steps`, an object with the answer to each step that was given.
fn marks(inputs: &Value, steps: Value) -> Marks {
    let letter = |given: &Value| match given.as_u64() {
        Some(number) => Letter::Numbered(number as u32),
        None => Letter::Named(parsed(given).unwrap()),
    };
    let cards = |given: &Value| match given.get("player") {
        Some(player) => Cards::Hands { player: list(player), banker: list(&given["banker"]) },
        None => Cards::Dealt(list(given)),
    };
    let misstacked = steps["misstacked"] == true;
    let working = Working {
        letter: steps.get("letter").map(letter),
        digit: parsed(&steps["digit"]),
        first_card_index: parsed(&steps["first_card_index"]),
        column: parsed(&steps["column"]),
        multiplier: parsed(&steps["multiplier"]),
        card_indexes: steps.get("card_indexes").map(list),
        cards: steps.get("cards").map(cards),
        totals: steps.get("totals").map(|given| list(given).try_into().unwrap()),
        winner: parsed(&steps["winner"]),
        bets: steps.get("bets").map(|given| Placement { bets: bets(given), misstacked }),
    };
    let (setup, deck) = table(inputs);
    Marks::of(&working, &setup, deck)
}

#[test]
fn the_working_that_the_module_logged_is_right() {
    let mut modules = 0;
    for bomb in include_str!("../../../../tests/data/logs.jsonl").lines() {
        let bomb: Value = serde_json::from_str(bomb).unwrap();
        for module in bomb["modules"].as_array().unwrap() {
            let said = |start: &str| {
                let start = format!("[Baccarat #{}] {start}", module["number"]);
                bomb["lines"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .find_map(|line| line.as_str()?.strip_prefix(&start))
            };
            let Some((letter, digit)) =
                said("Relevant characters: ").and_then(|both| both.split_once(", "))
            else {
                continue;
            };
            let column = said("Use column ").map(|text| text[..1].parse().unwrap()).or_else(|| {
                let port = said("Most common vanilla port: ")?.to_lowercase();
                Some(1 + COLUMNS.iter().position(|name| name.replace('_', "") == port)?)
            });
            let inputs = json!({"serial": bomb["serial"], "ports": bomb["plates"], "lit_indicators": bomb["lit"],
                "limits": [module["min"], module["max"]], "color": module["color"]});
            let working = json!({"letter": letter, "digit": digit, "column": column,
                "first_card_index": said("Index of first card is "), "multiplier": said("Successor multiplier is ")});
            let marks = marks(&inputs, working);
            assert_eq!((marks.right.len(), marks.first_wrong), (5, None));
            modules += 1;
        }
    }
    assert_eq!(modules, 57);
}

/// A card's index, by the manual's order of the pack.
fn index(card: &str) -> usize {
    let (rank, suit) = card.split_at(card.len() - 1);
    let number =
        "A 2 3 4 5 6 7 8 9 10 J Q K".split(' ').position(|symbol| symbol == rank).unwrap() + 1;
    "HCDS".find(suit).unwrap() * 13 + if "HC".contains(suit) { number } else { 14 - number }
}

#[test]
fn every_recorded_round_is_right() {
    for deck in DECKS.iter() {
        for (played, round) in deck.rounds.iter().enumerate() {
            let dealt = (0..3)
                .flat_map(|place| [round.player.get(place), round.banker.get(place)])
                .flatten();
            let bets = if round.winner == "tie" {
                json!({"banker": 5, "tie": 1})
            } else {
                json!({round.winner: 7})
            };
            let working = json!({
                "first_card_index": deck.first, "card_indexes": dealt.map(|card| index(card)).collect::<Vec<_>>(),
                "cards": {"player": round.player, "banker": round.banker}, "totals": round.totals,
                "winner": round.winner, "bets": bets,
            });
            let marks = marks(&merged(&deck.inputs(), json!({"rounds_played": played})), working);
            assert_eq!((marks.right.len(), marks.first_wrong), (6, None));
        }
    }
}

/// Each row is one step's answer, and the slip behind it: `right` if it has none, or `?` if it is
/// wrong for no known reason. The answers were worked out from the manual's tables.
#[track_caller]
fn assert_marked(more: Value, rows: &[&str]) {
    for row in rows {
        let (working, expected) = row.split_once(" => ").unwrap();
        let (step, given) = working.split_once(": ").unwrap();
        let given = match given.split_once(" vs ") {
            Some((player, banker)) => json!({"player": player, "banker": banker}),
            None => serde_json::from_str(given).unwrap_or(json!(given)),
        };
        let found = match marks(&merged(&example(), more.clone()), json!({step: given})).first_wrong
        {
            None => json!("right"),
            Some(fault) => {
                assert_eq!(shown(fault.step), step);
                fault.slip.map_or(json!("?"), shown)
            }
        };
        assert_eq!(found, expected, "{row}");
    }
}

/// The round is 29, 51, 44, 39: JD 9S against 2S AD.
#[test]
fn slips_on_the_worked_example_are_named() {
    assert_marked(
        json!({}),
        &[
            "letter: B => wrong_row",
            "letter: D => counted_all_characters",
            "letter: 2 => counted_from_zero",
            "letter: Z => ?",
            "digit: 7 => ratio_on_bound",
            "digit: 0 => wrong_row",
            "first_card_index: 3 => 26_not_added",
            "first_card_index: 6 => digit_added",
            "first_card_index: 33 => solved_added_to_first_deck",
            "first_card_index: 1 => ?",
            "column: 12 => not_wrapped",
            "column: 0 => not_wrapped",
            "column: 4 => tie_not_added",
            "column: 3 => ?",
            "multiplier: 8 => wrong_color",
            "multiplier: 26 => wrong_column",
            "multiplier: 20 => tie_not_added",
            "card_indexes: 29 51 44 39 43 8 => right",
            "card_indexes: 29 51 44 39 42 => ?",
            "card_indexes: 29 51 => ?",
            "card_indexes: 29 15 49 11 => modulo_52",
            "card_indexes: 29 7 38 16 => multiplier_added",
            "card_indexes: 51 44 39 43 => first_card_skipped",
            "card_indexes: 3 40 21 15 => 26_not_added",
            "cards: J 2 9 A => right",
            "cards: 3D QS 5S KD => suit_runs_backwards",
            "cards: JD QS 5S AD => suit_runs_backwards",
            "cards: JS 2S 9S AD => wrong_suit",
            "cards: J 2 vs 9 A => dealt_in_pairs",
            "cards: 2 A vs J 9 => hands_swapped",
            "cards: J 9 vs 2 A 10 => drew_on_natural",
            "cards: 3H KS 8C 2C => 26_not_added",
            "totals: 3 9 => hands_swapped",
            "totals: 0 3 => faces_counted",
            "totals: 9 4 => ?",
            "totals: 9 9 => ?",
            "winner: banker => ?",
            r#"bets: {"player": 5000, "tie": 3} => right"#,
            r#"bets: {"player": 25, "banker": 25} => ?"#,
            r#"bets: {"tie": 25} => tie_alone"#,
            r#"bets: {"player": 25, "tie": 2} => side_bet_minimum"#,
            r#"bets: {"player": 25, "tie": 501} => side_bet_maximum"#,
        ],
    );
    let wrong = marks(&example(), json!({"bets": {"player": 30}, "misstacked": true})).first_wrong;
    assert_eq!(shown(wrong.map(|wrong| (wrong.step, wrong.slip))), json!(["bets", "misstacked"]));
}

/// The round is 43, 8, 36, 3, 40, 21: 10S 4D KS against 8H 3H 8C.
#[test]
fn slips_on_a_later_round_are_named() {
    assert_marked(
        json!({"rounds_played": 1}),
        &[
            "card_indexes: 43 8 36 3 => right",
            "card_indexes: 29 51 44 39 => deck_restarted",
            "card_indexes: 39 43 8 36 => last_card_repeated",
            "card_indexes: 15 41 52 22 => round_skipped",
            "cards: 10 4 vs 8 3 K => player_draw_misjudged",
            "cards: 10 8 4 3 => player_draw_misjudged",
            "cards: 10 8 4 3 K => banker_draw_misjudged",
            "cards: 10 4 K vs 8 3 => banker_draw_misjudged",
            "totals: 4 19 => not_wrapped",
            "totals: 4 1 => third_card_left_out",
            "winner: player => shortened_manual",
            r#"bets: {"player": 25} => shortened_manual"#,
        ],
    );
    assert_marked(
        json!({"rounds_played": 2}),
        &["card_indexes: 40 21 15 41 => third_cards_not_counted"],
    );
}

#[test]
fn slips_on_the_harder_bombs_are_named() {
    assert_marked(
        json!({"serial": "ZX9WV8", "limits": "100-100000", "solved_at_deck_change": 11}),
        &[
            "letter: 95 => not_wrapped",
            "digit: 17 => not_wrapped",
            "first_card_index: 2 => right",
            "first_card_index: 54 => not_wrapped",
            "first_card_index: 35 => digit_added",
            "first_card_index: 43 => solved_not_added",
            "first_card_index: 28 => 26_not_added",
        ],
    );
    assert_marked(json!({"serial": "ZZ1ZZ1", "limits": "100-3000"}), &["letter: 0 => not_wrapped"]);
    assert_marked(json!({"limits": "25-3000"}), &["digit: 7 => wrong_row"]);
    assert_marked(json!({"ports": "usb"}), &["column: 1 => ?"]);
    assert_marked(json!({"serial": "AB4CD7"}), &["first_card_index: 29 => 26_added_for_even"]);
    assert_marked(json!({"lit_indicators": "BOB"}), &["first_card_index: 1 => unshuffled_assumed"]);
    assert_marked(
        json!({"ports": "stereo_rca usb ".repeat(4), "lit_indicators": "BOB"}),
        &[
            "first_card_index: 29 => unshuffled_missed",
            "multiplier: 31 => unshuffled_missed",
            "cards: J 9 vs 2 A => unshuffled_missed",
        ],
    );
    let tie = DECKS.iter().find(|deck| deck.rounds[0].winner == "tie").unwrap();
    assert_marked(tie.inputs(), &[r#"bets: {"banker": 5} => tie_not_backed"#]);
}

#[test]
fn the_right_letter_is_written_as_the_wrong_one_was() {
    for (given, expected) in [(json!("B"), json!("C")), (json!(2), json!(3))] {
        let fault = marks(&example(), json!({"letter": given})).first_wrong.unwrap();
        assert_eq!((shown(fault.given), shown(fault.expected)), (given, expected));
    }
}
