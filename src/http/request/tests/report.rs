use serde_json::{Value, json};

use crate::bomb::{Outcome, Report, Seen};
use crate::game::Side;
use crate::http::request::Request;
use crate::http::request::report::{DiagnoseRequest, RoundReport};
use crate::parse::report::seen_in_text;
use crate::testing::recorded::{DECKS, example, merged, ranks};
use crate::testing::{assert_refused, read};

fn report(body: &Value) -> Result<Report, String> {
    read(body, RoundReport::read).map(|report| report.0)
}

/// `Player's / Banker's`, each with its total after `=`, and then the winner.
fn written(seen: &Seen) -> String {
    let hands = [Side::Player, Side::Banker].map(|side| {
        let hand = seen.hand(side);
        let cards = hand.cards.iter().map(|card| card.map_or("?".into(), |card| card.to_string()));
        cards.chain(hand.total.map(|total| format!("={total}"))).collect::<Vec<_>>().join(" ")
    });
    let winner = seen.winner().map(|winner| format!(" {winner:?}")).unwrap_or_default();
    format!("{}/{}{winner}", hands[0], hands[1])
}

fn seen(value: Value) -> Result<String, String> {
    report(&json!({"seen": value})).map(|report| written(&report.seen.unwrap()))
}

#[test]
fn a_round_in_words() {
    for (text, reading) in [
        ("J 9 vs 2 A", "J 9/2 A"),
        ("J 9 vs. 2 A", "J 9/2 A"),
        ("J 9 / 2 A", "J 9/2 A"),
        ("j-9 v 2-a.", "J 9/2 A"),
        ("J9 vs 2A", "J 9/2 A"),
        ("JD9S vs 2SAD", "JD 9S/2S AD"),
        ("104K vs 838", "10 4 K/8 3 8"),
        ("P: J 9 B: 2 A", "J 9/2 A"),
        ("b:2a p:j9", "J 9/2 A"),
        ("Banker: 2 A, Player: J 9", "J 9/2 A"),
        ("banker 2 A against J 9", "J 9/2 A"),
        ("player had jack nine and banker had two ace", "J 9/2 A"),
        ("a jack and a nine for player, 2 and ace on the banker side", "J 9/2 A"),
        ("2 A for the banker, player had J 9", "J 9/2 A"),
        ("two jacks for player", "J J/"),
        ("banker had a pair of 5s", "/5 5"),
        ("? 9 vs 2 ?", "? 9/2 ?"),
        ("?9 vs 2?", "? 9/2 ?"),
        ("banker had 2 A", "/2 A"),
        ("banker had 2 A?", "/2 A"),
        ("the banker’s cards were 2 A", "/2 A"),
        ("banker had a 2 and an ace", "/2 A"),
        ("banker had A 2", "/A 2"),
        ("player had a J 7", "A J 7/"),
        ("player had a J", "J/"),
        ("player had J", "J/"),
        ("player had an 8", "8/"),
        ("player had a 9", "9/"),
        ("player had 9 of spades", "9S/"),
        ("player drew a K", "? ? K/"),
        ("J vs 2 A", "J/2 A"),
        ("player had 9", "=9/"),
        ("9 vs 3", "=9/=3"),
        ("zero to one", "=0/=1"),
        ("totals 9 vs 3", "=9/=3"),
        ("banker 3, player 9", "=9/=3"),
        ("player had a total of 9", "=9/"),
        ("player J 9 total 9", "J 9 =9/"),
        ("player J 9 total 9, banker 2 A", "J 9 =9/2 A"),
        ("banker won", "/ Banker"),
        ("Player wins!", "/ Player"),
        ("it was a tie", "/ Tie"),
        ("tied 6 to 6", "=6/=6 Tie"),
        ("banker won 9 to 3", "=3/=9 Banker"),
        ("banker won 3 vs 9", "=3/=9 Banker"),
        ("banker won with 8", "/=8 Banker"),
        ("banker won, 10 4 vs 8 3", "10 4/8 3 Banker"),
    ] {
        assert_eq!(seen(json!(text)).as_deref(), Ok(reading), "{text}");
    }
}

#[test]
fn words_that_are_no_report_are_refused() {
    for text in [
        "",
        "lol",
        "nice one",
        "that was a close strike",
        "is it red or blue?",
        "did banker win?",
        "banker won?",
        "player",
        "ask the banker",
        "player that",
        "vs",
        "9",
        "?",
        "? vs ?",
        "J 9",
        "J 9 2 A",
        "player had 9, 3 for banker",
        "2 A for banker, J 9",
        "J 9 for player, 2 A for player",
        "J 9 vs 2",
        "9 vs 2 A",
        "J 9 2 2 vs 2 A",
        "banker won player won",
        "player won 3 vs 9",
        "blue 3",
        "25-5000",
        "25 to 5000",
        "25 to 200",
        "AB3CD7",
    ] {
        assert!(seen_in_text(text).is_err(), "{text}");
    }
}

#[test]
fn a_round_as_an_object() {
    for (value, reading) in [
        (json!({"Player": "j, 9", "BANKER": [2, "ace"]}), "J 9/2 A"),
        (json!({"player": "J9", "banker": []}), "J 9/"),
        (json!({"banker": ["2", "?"]}), "/2 ?"),
        (json!({"banker": ["2"]}), "/2"),
        (json!({"player": ["?", "?"], "banker": ["?", "?"]}), "? ?/? ?"),
        (json!({"totals": {"player": 9, "banker": "3"}}), "=9/=3"),
        (json!({"totals": {"banker": 0}, "winner": "Tie"}), "/=0 Tie"),
    ] {
        assert_eq!(seen(value).as_deref(), Ok(reading));
    }
    for (value, words) in [
        (json!({}), "seen: Give the cards just dealt"),
        (json!(["J"]), "seen: Give the cards just dealt"),
        (json!({"player": ["J", ""]}), "player: A card is blank"),
        (json!({"player": "J 9 2 2"}), "at most three cards"),
        (json!({"player": "J lol"}), "\"lol\" is not a card"),
        (json!({"totals": {"player": 10}}), "player: Give a whole number from 0 to 9"),
        (json!({"totals": "9 3"}), "totals: Give an object"),
        (json!({"winner": "bankr"}), "Did you mean banker?"),
        (json!({"totals": {"player": 9, "banker": 3}, "winner": "banker"}), "seen: No deck"),
    ] {
        assert_refused(seen(value), words);
    }
}

#[test]
fn cards_that_no_deck_deals_are_refused() {
    for text in ["A A vs A A", "JH 9S vs 2S AD", "J 9 5 vs 2 A", "J 9 vs 2 A 5", "2 A vs J 9"] {
        assert_refused(seen(json!(text)), "seen: No deck");
    }
}

#[test]
fn recorded_rounds_are_taken_as_dealt_and_as_they_lie() {
    for round in DECKS.iter().flat_map(|deck| &deck.rounds).step_by(7) {
        let mut as_they_lie = ranks(&round.player);
        as_they_lie.rotate_left(2);
        for player in [&round.player[..], &as_they_lie, &as_they_lie[..2]] {
            let text = format!("{} vs {}", player.join(" "), round.banker.join(" "));
            assert_eq!(seen(json!(text)), Ok(text.replace(" vs ", "/")));
        }
    }
}

#[test]
fn outcomes_as_players_say_them() {
    for (word, outcome) in [
        ("struck", Outcome::Lost),
        ("Strike.", Outcome::Lost),
        ("solved", Outcome::Disarmed),
        ("push", Outcome::BreakEven),
        ("break even", Outcome::BreakEven),
    ] {
        assert_eq!(report(&json!({"outcome": word})).unwrap().outcome, outcome);
    }
    assert_refused(report(&json!({"outcome": "lsot"})), "Did you mean lost?");
    assert_refused(report(&json!({"outcome": "refused", "seen": "9 vs 3"})), "seen: A refused bet");
}

#[test]
fn a_diagnosis_needs_something_seen_or_else_all_the_inputs() {
    let diagnose = |body: Value| read(&body, DiagnoseRequest::read);
    assert_refused(diagnose(example()), "seen: Give the cards just dealt");
    assert_refused(diagnose(json!({"as_advised": true, "color": "red"})), "serial: ");
    assert!(diagnose(merged(&example(), json!({"as_advised": true}))).is_ok());
    assert!(diagnose(json!({"as_advised": true, "seen": "banker won"})).is_ok());
}
