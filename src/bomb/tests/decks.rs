use fastrand::Rng;
use serde_json::{Value, json};

use super::fixtures::{self, draft, example, table};
use crate::bomb::{
    Advice, Deck, DeckFacts, Limits, Order, Outcome, Placement, Ports, Position, PositionError,
    Refusal, Verdict, Warning,
};
use crate::game::{Area, Side};
use crate::testing::recorded::{self, COLORS, COLUMNS, DECKS, merged};
use crate::testing::shown;

#[test]
fn all_7293_recorded_rounds() {
    let mut rounds = 0;
    for recorded in DECKS.iter() {
        let (_, mut deck) = table(&recorded.inputs());
        assert_eq!(deck.order().first_index(), recorded.first);
        for expected in &recorded.rounds {
            assert!(!deck.is_spent());
            let play = deck.play();
            let (player, banker) = (play.round.hand(Side::Player), play.round.hand(Side::Banker));
            assert_eq!(
                shown([player.cards(), banker.cards()]),
                json!([expected.player, expected.banker])
            );
            assert_eq!([player.total(), banker.total()], expected.totals);
            assert_eq!(shown(play.round.winner()), expected.winner);
            assert_eq!(play.after.position().cards_dealt, expected.cards_dealt);
            (deck, rounds) = (play.after, rounds + 1);
        }
        assert!(deck.is_spent());
    }
    assert_eq!((Order::all().count(), DECKS.len(), rounds), (1249, 1249, 7293));
}

#[test]
fn the_worked_example() {
    let (setup, deck) = table(&example());
    let advice = Advice::new(&deck.play(), setup.limits);
    assert_eq!(shown(&advice.card_indexes), json!([29, 51, 44, 39]));
    assert_eq!((shown(advice.bet()), advice.net_cents()), (json!({"player": 25}), 2500));
    assert_eq!(
        shown(DeckFacts::of(deck, setup.color)),
        json!({"color": "red", "first_card_index": 29, "multiplier": 31, "unshuffled": false,
            "rounds_played": 0, "cards_dealt": 0, "previous_card_index": null})
    );
}

#[test]
fn every_recorded_press() {
    for game in recorded::games() {
        let mut inputs = recorded::game_inputs(&game);
        let (mut setup, mut deck) = table(&inputs);
        for step in game["steps"].as_array().unwrap() {
            if step["new_deck"].is_string() {
                inputs = merged(
                    &inputs,
                    json!({"color": step["new_deck"], "solved_at_deck_change": step["solved"]}),
                );
                (setup, deck) = table(&inputs);
                continue;
            }
            let misstacked = step["misstacked"] == true;
            let placement = Placement { bets: fixtures::bets(&step["bets"]), misstacked };
            let (verdict, result) = (Verdict::on(placement, deck, setup.limits), &step["result"]);
            assert_eq!(shown(verdict.outcome), recorded::outcome(result), "{game}");
            assert_eq!(result["strikes"], verdict.strikes);
            assert_eq!(result["net_cents"].as_i64().unwrap_or(0), verdict.net_cents);
            if let Ok(round) = verdict.dealt {
                assert_eq!(shown(round.hand(Side::Player).cards()), result["player"]);
                deck = deck.play().after;
            }
        }
    }
}

#[test]
fn the_first_card_for_each_rule_worked_by_hand() {
    for (serial, limits, solved, first) in [
        ("AB1CD2", "5-250", 0, 27), // A, and at a ratio of exactly 50 the first digit
        ("AB1CD2", "5-251", 0, 1),  // just past 50: the second digit
        ("AB1C23", "10-1000", 0, 2), // B, second digit
        ("A13C24", "25-2500", 0, 27), // second to last of A C, second digit
        ("A13C24", "25-5000", 0, 1), // second to last digit
        ("A22Z43", "50-10000", 0, 26), // Z, second to last digit
        ("A22Z43", "50-25000", 0, 52), // last digit
        ("A22Z43", "50-25000", 1, 1), // 53 wraps to 1
        ("ZZ9B39", "100-100000", 0, 28), // 54 wraps to 2, and the digits' sum ends in 1
        ("MM9948", "100-100000", 0, 26), // 26 stays 26; 30 is even
        ("Q12345", "25-1000", 0, 43), // a lone letter is its own second to last
        ("123456", "10-300", 0, 28), // no letter: B
        ("ABCDEF", "5-200", 0, 27), // no digit: 9
        ("ABCDE4", "5-500", 10_000, 17), // a lone digit is its own second; 10,001 wraps to 17
    ] {
        let more = json!({"serial": serial, "limits": limits, "solved_at_deck_change": solved});
        assert_eq!(
            table(&merged(&example(), more)).1.order().first_index(),
            first,
            "{serial} {limits}"
        );
    }
}

#[test]
fn the_column_and_the_unshuffled_deck() {
    let dvi = |count| "dvi_d ".repeat(count);
    for (ports, lit, multiplier) in [
        ("", "", Some(26)),
        ("usb usb usb hdmi hdmi", "", Some(26)),
        ("stereo_rca vga vga vga vga vga", "", Some(31)),
        ("stereo_rca stereo_rca serial serial dvi_d", "", Some(12)),
        ("dvi_d parallel", "", Some(26)),
        (&dvi(7), "BOB", Some(20)),
        (&(dvi(7) + "usb"), "BOB", None),
        (&dvi(9), "FRK BOB", None),
        (&dvi(10), "BOB", Some(20)),
        (&dvi(8), "FRK", Some(20)),
    ] {
        let (setup, deck) =
            table(&merged(&example(), json!({"ports": ports, "lit_indicators": lit})));
        let facts = DeckFacts::of(deck, setup.color);
        assert_eq!(
            (facts.multiplier, facts.unshuffled),
            (multiplier, Some(multiplier.is_none())),
            "{ports}"
        );
    }
    assert_eq!("stereo_rca stereo_rca usb usb usb ac".parse().map(Ports::modded), Ok(4));
}

#[test]
fn the_advised_bet_disarms_at_every_placard_and_round() {
    let mut rng = Rng::with_seed(2);
    let placards = recorded::placards();
    assert_eq!(
        Limits::placards().map(|limits| (limits.min(), limits.max())).collect::<Vec<_>>(),
        placards
    );
    for &(min, max) in placards.iter().cycle().take(48 * 8) {
        let serial: String = (0..6).map(|_| rng.alphanumeric().to_ascii_uppercase()).collect();
        let (setup, fresh) = table(&json!({"serial": serial, "ports": rng.choice(COLUMNS),
            "limits": [min, max], "color": rng.choice(COLORS)}));
        assert_eq!(setup.warnings(false).is_empty(), setup.edgework.serial.is_usual());
        for deck in fresh.stages().filter(|deck| !deck.is_spent()) {
            let own = Advice::new(&deck.play(), setup.limits);
            let chip = [5, 25, 100].into_iter().find(|chip| *chip >= min).unwrap();
            assert!(own.bet().placed().all(|(_, dollars)| dollars == chip));
            for advice in [Advice { limits: None, ..own.clone() }, own] {
                let verdict = Verdict::on(
                    Placement { bets: advice.bet(), misstacked: false },
                    deck,
                    setup.limits,
                );
                assert_eq!((verdict.outcome, verdict.strikes), (Outcome::Disarmed, 0));
                assert_eq!(verdict.net_cents, advice.net_cents());
            }
        }
    }
}

#[test]
fn each_area_is_held_to_its_own_limits() {
    let (setup, deck) = table(&example());
    let outside =
        |area, dollars| Some(Refusal::OutsideLimits { area, dollars, limits: setup.limits });
    for (bets, refusal) in [
        (json!({}), Some(Refusal::NoSide)),
        (json!({"tie": 25}), Some(Refusal::NoSide)),
        (json!({"player": 25, "banker": 25}), Some(Refusal::BothSides)),
        (json!({"player": 24}), outside(Area::Player, 24)),
        (json!({"banker": 5001}), outside(Area::Banker, 5001)),
        (json!({"player": 25, "tie": 2}), outside(Area::Tie, 2)),
        (json!({"player": 25, "banker_pair": 501}), outside(Area::BankerPair, 501)),
        (json!({"player": 5000, "tie": 3, "player_pair": 500}), None),
    ] {
        let placement = Placement { bets: fixtures::bets(&bets), misstacked: false };
        assert_eq!(Verdict::on(placement, deck, setup.limits).dealt.err(), refusal, "{bets}");
    }
}

#[test]
fn a_position_is_taken_by_any_measure_and_checked() {
    // The example's rounds end at 4, 10, 15, 20, 24 and 29 cards.
    let ends: Vec<u16> = recorded::deck("red", "stereo_rca", 29)
        .rounds
        .iter()
        .map(|round| round.cards_dealt)
        .collect();
    let fresh = table(&example()).1;
    let at = |measures: Value| draft(&measures).position.locate(fresh).map(Deck::position);
    let after_one =
        at(json!({"rounds_played": 1, "cards_dealt": 4, "previous_card_index": 39})).unwrap();
    for measure in
        [json!({"rounds_played": 1}), json!({"cards_dealt": 4}), json!({"previous_card_index": 39})]
    {
        assert_eq!(at(measure), Ok(after_one));
    }
    assert_eq!(
        at(json!({"rounds_played": 0, "cards_dealt": 0, "previous_card_index": 0})),
        at(json!({}))
    );

    let index_after = |cards: u16| (1..cards).fold(29, |index, _| index * 31 % 53) as u8;
    let (last, live) = ends.split_last().unwrap();
    let end = |(&cards_dealt, rounds_played)| Position {
        rounds_played,
        cards_dealt,
        previous_card_index: Some(index_after(cards_dealt)),
    };
    let no_round_ends = PositionError::NoRoundEnds(live.iter().zip(1..).map(end).collect());
    let spent = PositionError::Spent { rounds: ends.len() as u16 };
    for (measure, value, error) in [
        ("cards_dealt", 5, &no_round_ends),
        ("cards_dealt", 26, &no_round_ends),
        ("previous_card_index", 29, &no_round_ends),
        ("rounds_played", ends.len(), &spent),
        ("rounds_played", 99, &spent),
        ("cards_dealt", 27, &spent),
        ("previous_card_index", index_after(*last).into(), &spent),
    ] {
        assert_eq!(at(json!({measure: value})), Err(vec![(measure, error.clone())]));
    }
    assert_eq!(
        at(json!({"rounds_played": 2, "cards_dealt": 4})).unwrap_err(),
        ["rounds_played", "cards_dealt"].map(|measure| (measure, PositionError::Disagree))
    );
    assert_eq!(
        at(json!({"rounds_played": 1, "cards_dealt": 5})).unwrap_err(),
        [("cards_dealt", no_round_ends)]
    );
}

#[test]
fn assumptions_are_warned_of() {
    let warnings = |more, change_seen| table(&merged(&example(), more)).0.warnings(change_seen);
    assert_eq!(warnings(json!({"ports": vec!["dvi_d"; 8]}), false), [Warning::IndicatorsNotGiven]);
    assert_eq!(warnings(json!({"ports": vec!["dvi_d"; 8], "lit_indicators": []}), false), []);
    assert_eq!(
        warnings(json!({"solved_at_deck_change": 3}), false),
        [Warning::AssumesReplacedDeck(3)]
    );
    assert_eq!(warnings(json!({"solved_at_deck_change": 3}), true), []);
    assert_eq!(warnings(json!({"solved_at_deck_change": 0}), false), []);
    assert_eq!(
        warnings(json!({"limits": "25-500"}), false),
        [Warning::UnusualLimits(Limits::new(25, 500).unwrap())]
    );
}
