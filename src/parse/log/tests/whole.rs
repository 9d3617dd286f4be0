//! Logs that are damaged. Whole ones are reviewed in `tests/api/logs.rs`.

use serde_json::Value;

use crate::bomb::learn::{Flaw, Review, ReviewedPress};
use crate::parse::log::{LogError, LogReader, MAX_BOMBS, MAX_LINE, MAX_MODULES, MAX_PRESSES};
use crate::wording::learn::review_message;

fn review(log: &[u8]) -> Result<Review, LogError> {
    let mut reader = LogReader::new(encoding_rs::UTF_8);
    reader.feed(log)?;
    reader.finish().map(Review::of)
}

/// The lines of each recorded module, each with its line end.
fn modules() -> Vec<Vec<String>> {
    let mut modules = Vec::new();
    for bomb in include_str!("../../../../tests/data/logs.jsonl").lines() {
        let bomb: Value = serde_json::from_str(bomb).unwrap();
        for module in bomb["modules"].as_array().unwrap() {
            let lines = bomb["lines"]
                .as_array()
                .unwrap()
                .iter()
                .map(|line| format!("{}\n", line.as_str().unwrap()));
            let tag = format!("[Baccarat #{}]", module["number"]);
            modules.push(lines.filter(|line| line.starts_with(&tag)).collect());
        }
    }
    modules
}

fn presses(review: &Review) -> &[ReviewedPress] {
    review.bombs.first().map_or(&[], |bomb| bomb.modules()[0].presses())
}

/// Those beyond the lack of edgework, which the module never logs.
fn flaws(review: &Review) -> Vec<Flaw> {
    let all = review.flaws.iter().chain(review.bombs.iter().flat_map(|bomb| bomb.flaws()));
    all.copied().filter(|flaw| *flaw != Flaw::NoEdgework).collect()
}

#[test]
fn a_log_cut_at_any_byte_says_nothing_false_and_says_that_it_is_cut() {
    for lines in modules().into_iter().filter(|lines| lines.len() < 60).step_by(9) {
        let log = lines.concat().into_bytes();
        let whole = review(&log).unwrap();
        for end in lines[0].len()..log.len() {
            let cut = review(&log[..end]).unwrap();
            assert!(presses(&whole).starts_with(presses(&cut)), "at {end}");
            let module = &cut.bombs[0].modules()[0];
            assert_eq!(module.limits(), whole.bombs[0].modules()[0].limits());
            if let Some(wager) = module.unfinished() {
                assert_eq!(
                    wager.placement.bets,
                    presses(&whole)[presses(&cut).len()].wager.placement.bets
                );
            }
            let is_between_lines = log[end - 1] == b'\n' || log[end] == b'\n';
            let ends_sentence = b".!)".contains(log[..end].trim_ascii().last().unwrap());
            assert!(is_between_lines || ends_sentence || !flaws(&cut).is_empty(), "at {end}");
        }
    }
}

#[test]
fn a_lost_line_changes_no_press_in_silence() {
    for lines in modules().into_iter().filter(|lines| lines.len() < 120) {
        let whole = review(lines.concat().as_bytes()).unwrap();
        // Nothing else in a log tells that chips were misstacked.
        for lost in (0..lines.len()).filter(|lost| !lines[*lost].contains("Multi-chip")) {
            let log = [lines[..lost].concat(), lines[lost + 1..].concat()].concat();
            let holed = review(log.as_bytes()).unwrap();
            assert!(
                presses(&holed) == presses(&whole) || !flaws(&holed).is_empty(),
                "{}",
                lines[lost]
            );
            for press in presses(&holed).iter().filter(|press| press.round.is_some()) {
                let is_same = |real: &ReviewedPress| {
                    real.round == press.round && real.outcome == press.outcome
                };
                assert!(presses(&whole).iter().any(is_same), "{}", lines[lost]);
            }
        }
    }
}

#[test]
fn a_log_that_starts_in_mid_game_is_reviewed_from_its_cards() {
    for lines in modules() {
        let Some(first_bet) =
            lines.iter().position(|line| line.contains("Betting") || line.contains("seriously"))
        else {
            continue;
        };
        let (whole, rest) = (
            review(lines.concat().as_bytes()).unwrap(),
            review(lines[first_bet..].concat().as_bytes()).unwrap(),
        );
        let told = |review| {
            presses(review)
                .iter()
                .map(|it| (it.round.clone(), it.net_cents(), it.causes()))
                .collect::<Vec<_>>()
        };
        assert_eq!(told(&rest), told(&whole));
        assert!(presses(&rest).iter().all(|press| press.wager.advice().is_none()));
        assert!(flaws(&rest).contains(&Flaw::LinesMissing(rest.bombs[0].modules()[0].number())));
    }
}

#[test]
fn suits_lost_to_another_encoding_change_nothing() {
    for lines in modules() {
        let log = lines.concat();
        for stand_in in [b'?', 0xe9] {
            let saved: Vec<u8> =
                log.chars().map(|c| if c.is_ascii() { c as u8 } else { stand_in }).collect();
            let saved = review(&saved).unwrap();
            assert_eq!(presses(&saved), presses(&review(log.as_bytes()).unwrap()));
            assert_eq!(flaws(&saved), []);
        }
    }
}

#[test]
fn a_web_pages_spaces_and_emoji_suits_change_nothing() {
    let log = modules().concat().concat();
    let copied = log.replace(" on ", "\u{a0}on\u{a0}").replace('♥', "♥\u{fe0f}");
    let [log, copied] = [log, copied].map(|log| review(log.as_bytes()).unwrap());
    assert_eq!((presses(&copied), flaws(&copied)), (presses(&log), Vec::new()));
}

#[test]
fn mangled_logs_are_reviewed_without_a_panic() {
    let (mut random, lines) = (fastrand::Rng::with_seed(15), modules().concat());
    for _ in 0..400 {
        let start = random.usize(..lines.len() - 80);
        let mut piece = lines[start..start + 80].to_vec();
        (0..random.usize(..6)).for_each(|_| piece.swap(random.usize(..80), random.usize(..80)));
        let mut log = piece.concat().into_bytes();
        for _ in 0..random.usize(..40) {
            let place = random.usize(2..log.len());
            log[place] =
                if log[place].is_ascii_digit() { random.u8(b'0'..=b'9') } else { random.u8(..) };
        }
        assert!(review_message(&review(&log).unwrap()).len() <= 1900);
    }
}

#[test]
fn each_cap_is_exact() {
    for (line, most, error) in [
        ("[BombGenerator] Generating bomb with seed 1\n", MAX_BOMBS, LogError::TooManyBombs),
        ("[Baccarat #1] Table limits are $5 to $200\n", MAX_MODULES, LogError::TooManyModules),
        ("[Baccarat #1] Betting $5 on Player\n", MAX_PRESSES, LogError::TooManyPresses),
    ] {
        assert!(review(line.repeat(most).as_bytes()).is_ok());
        assert_eq!(review(line.repeat(most + 1).as_bytes()).err(), Some(error));
    }
    let long = "x".repeat(MAX_LINE + 1);
    let log = format!("[State] Enter GameplayState\n{long}");
    assert_eq!(review(log.as_bytes()).err(), Some(LogError::LineTooLong(2)));
    assert_eq!(review(long.as_bytes()).err(), Some(LogError::NotALog));
}
