use serde_json::{Value, json};

use super::{Message, add_working, steps};
use crate::bomb::Advice;
use crate::testing::recorded::{DECKS, example, game_inputs, games, merged};
use crate::testing::table;
use crate::wording::instruction;

fn detail(inputs: &Value, name: &str) -> String {
    let (setup, deck) = table(inputs);
    steps(&setup, deck).into_iter().find(|step| step.step == name).unwrap().detail
}

/// The value of `16 x 53 + 51`, where products come first.
fn value(words: &[&str]) -> f64 {
    let number = |word: &str| word.parse::<f64>().unwrap();
    let mut terms = vec![number(words[0])];
    for pair in words[1..].chunks(2) {
        match pair[0] {
            "+" => terms.push(number(pair[1])),
            "-" => terms.push(-number(pair[1])),
            "x" => *terms.last_mut().unwrap() *= number(pair[1]),
            _ => *terms.last_mut().unwrap() /= number(pair[1]),
        }
    }
    terms.iter().sum()
}

/// Checks each equation in `line`, and returns how many there are.
fn check_sums(line: &str) -> usize {
    let spaced = line.replace(',', " ,").replace(". ", " . ");
    let words: Vec<&str> = spaced.trim_end_matches('.').split(' ').collect();
    let is_sum =
        |word: &&str| word.parse::<f64>().is_ok() || ["+", "-", "x", "/", "="].contains(word);
    let equations = words.split(|word| !is_sum(word)).filter(|run| run.contains(&"="));
    let check = |equation: &&[&str]| {
        let sides: Vec<f64> = equation.split(|word| *word == "=").map(value).collect();
        assert!(sides.iter().all(|side| *side == sides[0]), "{line}");
    };
    equations.inspect(check).count()
}

#[test]
fn every_sum_in_the_working_is_true() {
    let mut sums = 0;
    for (number, game) in games().iter().enumerate() {
        let more = json!({"rounds_played": number % 5, "solved_at_deck_change": number % 130});
        let (setup, deck) = table(&merged(&game_inputs(game), more));
        let lines = steps(&setup, deck).into_iter().flat_map(|step| step.lines);
        sums += lines.map(|line| check_sums(&line)).sum::<usize>();
    }
    assert!(sums > 300 * 8, "{sums}");
}

#[test]
fn the_worked_example_can_be_redone_on_paper() {
    for (step, says) in [
        ("letter", "The letters of AB3CD7 are A, B, C, D."),
        ("digit", "over 100 and at most 200"),
        ("first_card", "3 + 26 + 0 = 29"),
        ("column", "1 + 2 + 4 + 5 = 12, and 12 - 6 = 6"),
        ("multiplier", "20, 33, 26, 41, 12, 31"),
        (
            "cards",
            "29 x 31 = 899 = 16 x 53 + 51. 51 x 31 = 1581 = 29 x 53 + 44. 44 x 31 = 1364 = 25 x 53 + 39.",
        ),
        ("cards", "K to A of diamonds"),
        ("drawing", "Player has JD 9S: 0 + 9 = 9. Banker has 2S AD: 2 + 1 = 3."),
    ] {
        let detail = detail(&example(), step);
        assert!(detail.contains(says), "{detail}");
    }
    let sums = merged(
        &example(),
        json!({"serial": "ZX9WV8", "limits": "100-100000", "solved_at_deck_change": 11}),
    );
    assert!(
        detail(&sums, "letter")
            .contains("26 + 24 + 23 + 22 = 95, and 95 - 3 x 26 = 17. The letter is Q")
    );
    assert!(detail(&sums, "digit").contains("9 + 8 = 17. The digit is 7"));
    assert!(detail(&sums, "first_card").contains("17 + 26 + 11 = 54, and 54 - 52 = 2"));
}

#[test]
fn a_later_round_shows_the_recorded_rounds_before_it() {
    for deck in DECKS.iter().step_by(48) {
        let (_, earlier) = deck.rounds.split_last().unwrap();
        let detail =
            detail(&merged(&deck.inputs(), json!({"rounds_played": earlier.len()})), "cards");
        let told: Vec<&str> = detail.split("Round ").skip(1).collect();
        assert_eq!(told.len(), earlier.len());
        for (told, round) in told.iter().zip(earlier) {
            assert!(told.contains(&format!(
                "Player {} ({})",
                round.player.join(" "),
                round.totals[0]
            )));
            assert!(told.contains(&format!(
                "Banker {} ({})",
                round.banker.join(" "),
                round.totals[1]
            )));
        }
    }
}

#[test]
fn bankers_row_of_the_table_is_given_whenever_player_draws() {
    let all: String =
        DECKS.iter().step_by(3).map(|deck| detail(&deck.inputs(), "drawing")).collect();
    let rows = ["always draws", "always draws", "always draws", "draws unless it is 8"]
        .into_iter()
        .chain([
            "draws only if it is 2-7",
            "draws only if it is 4-7",
            "draws only if it is 6-7",
            "never draws",
        ]);
    for (total, row) in rows.enumerate() {
        assert!(all.contains(&format!("on {total}, Banker {row}.")), "{total}");
    }
    assert!(all.contains(
        "When Player stands, Banker draws on 0-5 and stands on 6 or 7. Player stands on"
    ));
}

#[test]
fn the_working_fits_a_chat_message_with_its_sums() {
    for (number, game) in games().iter().enumerate() {
        let (setup, deck) =
            table(&merged(&game_inputs(game), json!({"rounds_played": number % 5})));
        let mut message = Message::default();
        add_working(&mut message, &setup, deck);
        let advice = Advice { clear_felt: true, ..Advice::new(&deck.play(), setup.limits) };
        message.line(&instruction(&advice));
        let text = message.finish_long();
        let whole: String = steps(&setup, deck).iter().map(|step| step.detail()).collect();
        assert!(!text.contains("...") && text.contains("then press the deck."), "{text}");
        assert_eq!(text.matches(" = ").count(), whole.matches(" = ").count());
    }
}
