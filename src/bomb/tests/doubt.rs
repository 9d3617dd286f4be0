//! Evidence of every kind, over rounds, decks and modules.

use fastrand::Rng;
use serde_json::json;

use super::fixtures::example;
use super::game::{Game, bodies, diagnose, fields, misreadings, random_session, random_sighting};
use crate::bomb::{
    Chance, Color, Forbidden, InputField, Limits, Misreading, Next, Outlook, Status, Suspect,
    Warning,
};
use crate::testing::recorded::{self, COLORS, DECKS, merged, ranks};
use crate::testing::shown;
use crate::wording::doubt::label;
use crate::wording::{WarningNote, chat, directions, instruction};

/// The rounds that the rules' example really deals, and those of its other colors.
fn real(color: &str) -> &'static [recorded::Round] {
    &recorded::deck(color, "stereo_rca", 29).rounds
}

fn codes(warnings: &[Warning]) -> Vec<&'static str> {
    WarningNote::all(warnings).iter().map(|note| note.code).collect()
}

fn backs(outlook: &Outlook, round: &recorded::Round) -> bool {
    shown(outlook.next.as_ref().unwrap().bet()).get(round.winner).is_some()
}

fn chance(outlook: &Outlook) -> Chance {
    outlook.next.as_ref().unwrap().chance
}

#[test]
fn a_misread_color_stays_a_suspect_after_its_deck_has_gone() {
    let mut game = Game::misread(json!({"color": "blue"}));
    game.saw(&real("red")[0]);
    let later = game.deck("green", 0).unwrap();
    assert_eq!(fields(&later.suspects), ["color", "ports"]);
    assert!(backs(&later, &real("green")[0]) && !chance(&later).is_certain());
    assert_eq!(codes(&later.warnings), ["edgework_in_doubt", "bet_uncertain"]);
    assert_eq!(label(&later.suspects[0].corrections[0]), "An earlier deck was red");

    let mended = game.correct(bodies(&later.suspects[0]).remove(0));
    assert_eq!((mended.setup.color, chance(&mended)), (Color::Green, Chance::CERTAIN));
    assert_eq!((mended.warnings, mended.suspects), (vec![], vec![]));
    assert_eq!(game.0.forget_deck(2), Err(Forbidden::NoSuchDeck));
    game.0.undo().unwrap();
    assert_eq!(game.0.outlook(), later);
}

#[test]
fn a_doubt_that_only_a_past_deck_explains_ends_with_that_deck() {
    let mut game = Game::misread(json!({"color": "green"}));
    assert_eq!(fields(&game.saw(&real("red")[0]).suspects), ["color"]);
    let later = game.deck("silver", 0).unwrap();
    assert!(backs(&later, &real("silver")[0]));
    assert_eq!((later.warnings, later.suspects), (vec![], vec![]));
}

#[test]
fn a_count_of_rounds_corrected_and_put_back_loses_nothing() {
    for (rounds, and) in
        [(0, json!({})), (1, json!({})), (9, json!({})), (0, json!({"color": "green"}))]
    {
        let mut game = Game::misread(json!({"ports": "dvi_d"}));
        game.saw(&real("red")[0]);
        game.round();
        game.correct(json!({"lit_indicators": []}));
        let before = game.0.outlook();
        game.correct(merged(&and, json!({"rounds_played": rounds})));
        assert_eq!(game.correct(json!({"rounds_played": 2, "color": "red"})), before);
    }
}

#[test]
fn a_disarmed_session_speaks_of_no_bet() {
    let mut game = Game::misread(json!({"ports": "dvi_d"}));
    game.report(json!({"seen": {"banker": "2 ?"}}));
    let done = game.report(json!({"outcome": "disarmed"}));
    assert_eq!(
        done.warnings,
        [Warning::EdgeworkInDoubt { cards_differ: true, next: Next::Nothing }]
    );
    assert!(!chat::session(&done, "", 3).contains("bet"));
}

#[test]
fn an_outcome_is_evidence_only_of_the_advised_bet() {
    for (as_advised, warnings) in [(None, vec![Warning::UnverifiedRound]), (Some(false), vec![])] {
        let report = json!({"outcome": "lost", "as_advised": as_advised});
        let outlook = Game::new(&example()).report(report.clone());
        assert_eq!((&outlook.warnings, chance(&outlook)), (&warnings, Chance::CERTAIN));
        assert_eq!(shown(outlook.next.unwrap().bet()), json!({real("red")[1].winner: 25}));
        let diagnosis = diagnose(&merged(&example(), report));
        assert_eq!(shown(diagnosis.next.unwrap().bet()), json!({real("red")[1].winner: 25}));
    }
    let outlook = Game::new(&example()).report(json!({"as_advised": true}));
    assert_eq!(codes(&outlook.warnings), ["edgework_in_doubt", "bet_uncertain"]);
}

#[test]
fn cards_outrank_an_outcome() {
    // Player did win this round, so the advised bet cannot have lost it.
    let mut game = Game::new(&example());
    let outlook = game.report(json!({"as_advised": true, "seen": {"totals": [9, 3]}}));
    assert_eq!((outlook.warnings, outlook.suspects), (vec![Warning::EvidenceDropped], vec![]));

    for outcome in ["lost", "refused"] {
        let mut game = Game::new(&example());
        assert!(!game.report(json!({"as_advised": true, "outcome": outcome})).suspects.is_empty());
        let next = usize::from(outcome == "lost");
        let outlook = game.saw(&real("red")[next]);
        assert!(backs(&outlook, &real("red")[next + 1]) && chance(&outlook).is_certain());
        assert!(outlook.suspects.is_empty() || outcome == "refused");
    }
}

#[test]
fn of_two_rounds_that_no_deck_deals_the_newer_counts() {
    let mut game = Game::new(&example());
    game.saw(&real("green")[0]);
    let outlook = game.saw(&real("red")[1]);
    assert!(backs(&outlook, &real("red")[2]));
    assert_eq!((outlook.warnings, outlook.suspects), (vec![Warning::EvidenceDropped], vec![]));
}

#[test]
fn a_past_deck_that_contradicts_this_one_gives_way() {
    let mut game = Game::new(&example());
    game.saw(&recorded::deck("green", "ps2", 7).rounds[2]);
    game.deck("silver", 0).unwrap();
    let outlook = game.saw(&real("silver")[0]);
    assert_eq!((outlook.warnings, outlook.suspects), (vec![Warning::EvidenceDropped], vec![]));
}

#[test]
fn two_wrong_inputs_are_learned_for_the_next_deck() {
    for misread in
        [json!({"ports": "dvi_d", "serial": "AB3QD7"}), json!({"ports": "ps2", "color": "green"})]
    {
        let mut game = Game::misread(misread);
        assert_eq!(
            game.report(json!({"seen": {"player": "JD 9S", "banker": "2S AD"}})).suspects,
            []
        );
        let later = game.deck("silver", 0).unwrap();
        assert_eq!(codes(&later.warnings)[0], "edgework_in_doubt");
        assert!(backs(&later, &real("silver")[0]));
        let mended = game.correct(json!({"ports": "stereo_rca", "serial": "AB3CD7"}));
        assert_eq!(mended.warnings, []);
    }
}

#[test]
fn a_wrong_count_on_the_next_deck_is_named_beside_the_first_misreading() {
    let mut game = Game::misread(json!({"ports": "dvi_d"}));
    game.saw(&real("red")[0]);
    game.deck("silver", 2).unwrap();
    let outlook = game.saw(&recorded::deck("silver", "stereo_rca", 32).rounds[0]);
    assert_eq!(fields(&outlook.suspects), ["ports", "solved_at_deck_change"]);
    assert_eq!(misreadings(&outlook.suspects[1])[0], Misreading::Solved(3));
}

#[test]
fn true_reports_add_up_and_never_lose_the_true_cause() {
    let mut rng = Rng::with_seed(5);
    let (mut settled, games) = (0, 60);
    for _ in 0..games {
        let truth = rng.choice(&DECKS[..1248]).unwrap();
        let wrong = rng.choice(
            recorded::COLUMNS.into_iter().filter(|c| *c != truth.column).collect::<Vec<_>>(),
        );
        let mut game = Game::new(&merged(&truth.inputs(), json!({"ports": wrong})));
        let color = COLORS.into_iter().find(|color| *color != truth.color).unwrap();
        for rounds in
            [&truth.rounds[..2], &recorded::deck(color, truth.column, truth.first).rounds[..2]]
        {
            for round in rounds {
                let outlook = game.report(json!({"seen": random_sighting(&mut rng, round)}));
                assert!(
                    outlook.suspects.is_empty() || fields(&outlook.suspects).contains(&"ports")
                );
                assert!(!outlook.warnings.contains(&Warning::EvidenceDropped));
            }
            let _ = game.deck(color, 0);
        }
        settled += usize::from(fields(&game.0.outlook().suspects) == ["ports"]);
    }
    assert!(settled > games * 9 / 10, "{settled}");
}

#[test]
fn another_module_starts_with_what_the_cards_have_shown() {
    let mut first = Game::misread(json!({"ports": "dvi_d rj45 parallel"}));
    first.saw(&real("red")[0]);
    // At $5 - $200 the example's serial number gives A and 3, which is index 27.
    let mut second = Game(first.0.another_module(Limits::new(5, 200).unwrap(), Color::Green));
    let outlook = second.0.outlook();
    assert_eq!((fields(&outlook.suspects), second.0.changes().len()), (vec!["ports"], 0));
    assert!(backs(&outlook, &recorded::deck("green", "stereo_rca", 27).rounds[0]));
    assert_eq!(label(&outlook.suspects[0].corrections[0]), "A Serial port was missed");
    second.0.correct(&outlook.suspects[0].corrections[0]).unwrap();
    assert_eq!(second.0.outlook().warnings, []);
}

#[test]
fn another_modules_placard_is_no_suspect_of_this_one() {
    let mut first = Game::misread(json!({"limits": "5-5000"}));
    first.saw(&real("red")[0]);
    let outlook = first.0.another_module(Limits::new(50, 1000).unwrap(), Color::Red).outlook();
    let placard =
        outlook.suspects.iter().find(|one| matches!(misreadings(one)[0], Misreading::Limits(_)));
    assert!(placard.unwrap().past_deck.unwrap().of_other_module);
    assert_eq!(outlook.next.unwrap().limits, Limits::new(50, 1000).ok());
}

#[test]
fn the_smallest_stake_on_tie_covers_a_tie() {
    for (limits, dollars, words) in [
        ("5-200", 1, "one $1 chip"),
        ("10-300", 1, "one $1 chip"),
        ("25-5000", 3, "three $1 chips"),
        ("50-1000", 5, "one $5 chip"),
        ("100-3000", 10, "two $5 chips"),
    ] {
        let advice =
            diagnose(&json!({"limits": limits, "seen": {"winner": "banker"}})).next.unwrap();
        assert_eq!(shown(advice.bet())["tie"], dollars);
        assert!(instruction(&advice).contains(&format!("and {words} on Tie")));
        assert!(directions(&advice).iter().any(|step| step.starts_with("Tap Tie")));
    }
}

#[test]
fn with_no_inputs_the_chance_is_the_share_of_recorded_rounds() {
    let after = DECKS.iter().flat_map(|deck| deck.rounds.array_windows());
    let winners: Vec<&str> =
        after.filter(|[round, _]| round.totals == [9, 3]).map(|[_, next]| next.winner).collect();
    let advice = diagnose(&json!({"seen": {"totals": [9, 3]}})).next.unwrap();
    let bet = shown(advice.bet());
    let share = winners.iter().filter(|winner| bet.get(winner).is_some()).count() as f64
        / winners.len() as f64;
    assert!((advice.chance.fraction() - share).abs() < 0.001 && share > 0.5);
}

#[test]
fn cards_as_they_lie_give_the_same_bet_as_cards_as_dealt() {
    for deck in DECKS.iter().filter(|deck| deck.rounds[0].player.len() == 3).step_by(5) {
        let mut player = ranks(&deck.rounds[0].player);
        player.rotate_left(2);
        for player in [&player[..], &player[..2]] {
            let seen = merged(&deck.rounds[0].glimpse(), json!({"player": player}));
            let diagnosis = diagnose(&merged(&deck.inputs(), json!({"seen": seen})));
            assert_eq!(diagnosis.matches, Some(true));
            assert!(
                shown(diagnosis.next.unwrap().bet()).get(deck.rounds[1].winner).is_some(),
                "{seen}"
            );
        }
    }
}

#[test]
fn a_correction_that_changes_nothing_is_no_change() {
    let mut game = Game::new(&example());
    let refused = game.report(json!({"outcome": "refused"}));
    for body in [json!({}), json!({"color": "red"}), json!({"cards_dealt": 0}), example()] {
        assert_eq!((game.correct(body), game.0.changes().len()), (refused.clone(), 1));
    }
}

#[test]
fn any_session_has_an_answer_and_words_for_it() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..25 {
        random_session(&mut rng, 20, |session| {
            let outlook = session.outlook();
            assert_eq!(outlook.next.is_some(), outlook.status == Status::Ready);
            assert!(outlook.next.iter().all(|next| next.chance.fraction() >= 0.5), "{outlook:?}");
            assert!(chat::session(&outlook, "", 2).len() <= 1900);
            for body in outlook.suspects.iter().flat_map(bodies) {
                assert_eq!(body.as_object().unwrap().len(), 1);
            }
            for correction in Suspect::likeliest_corrections(&outlook.suspects) {
                assert!(label(correction).len() <= 80, "{}", label(correction));
            }
        });
    }
}

#[test]
fn cards_that_were_predicted_are_not_blamed_for_a_failed_bet() {
    let by_outcome = Warning::EdgeworkInDoubt { cards_differ: false, next: Next::Bet };
    let mut game = Game::new(&example());
    let outlook = game.clone().report(json!({"as_advised": true, "seen": {"player": "J"}}));
    assert_eq!(outlook.warnings[0], by_outcome);
    game.saw(&real("red")[0]);
    let mut second = Game(game.0.another_module(Limits::new(50, 3000).unwrap(), Color::Blue));
    assert_eq!(second.report(json!({"as_advised": true})).warnings[0], by_outcome);
}

#[test]
fn a_telling_deck_outlasts_many_that_show_little() {
    let mut game = Game::misread(json!({"ports": "dvi_d"}));
    game.saw(&real("red")[0]);
    for color in COLORS.into_iter().cycle().skip(1).take(10) {
        let outlook = game.deck(color, 0).unwrap();
        assert_eq!(fields(&outlook.suspects), ["ports"]);
        assert!(backs(&outlook, &real(color)[0]));
        game.report(json!({"seen": {"winner": real(color)[0].winner}}));
    }
}

#[test]
fn a_refusal_that_no_placard_explains_leaves_the_bet_as_it_was() {
    // Every placard takes $100 on a side.
    let inputs = merged(&example(), json!({"limits": "100-5000"}));
    let report = json!({"outcome": "refused", "as_advised": true});
    let mut game = Game::new(&inputs);
    let bet = game.0.outlook().next.unwrap().bet();
    let (outlook, diagnosis) = (game.report(report.clone()), diagnose(&merged(&inputs, report)));
    for (next, warnings) in [(outlook.next, outlook.warnings), (diagnosis.next, diagnosis.warnings)]
    {
        assert_eq!(next.map(|next| (next.bet(), next.chance)), Some((bet, Chance::CERTAIN)));
        assert_eq!(warnings[0], Warning::EvidenceDropped);
    }
}

#[test]
fn an_uncertain_bet_names_the_three_likeliest_inputs_to_check() {
    let outlook = Game::new(&example()).report(json!({"as_advised": true}));
    let check = outlook.suspects.iter().map(|suspect| suspect.input).take(3).collect();
    assert!(
        outlook.suspects.len() > 3 && outlook.suspects.is_sorted_by(|a, b| a.chance >= b.chance)
    );
    assert_eq!(outlook.warnings[1], Warning::BetUncertain { chance: chance(&outlook), check });
}

#[test]
fn a_glimpse_that_fits_the_inputs_leaves_the_bet_certain() {
    let diagnosis = diagnose(&merged(&example(), json!({"seen": {"winner": "player"}})));
    assert_eq!((diagnosis.next.unwrap().chance, diagnosis.warnings), (Chance::CERTAIN, vec![]));
}

#[test]
fn chances_add_up_and_corrections_come_likeliest_first() {
    let mut game = Game::misread(json!({"color": "blue"}));
    let first = game.report(json!({"seen": {"player": "9"}}));
    let later = game.deck("green", 0).unwrap();
    for Outlook { suspects, .. } in [first, later] {
        let total: f64 = suspects.iter().map(|suspect| suspect.chance.fraction()).sum();
        assert!((total - 1.0).abs() < 0.01, "{total}");
        let all = Suspect::likeliest_corrections(&suspects);
        assert_eq!(all[0], &suspects[0].corrections[0]);
        assert!(all.len() > suspects.len() && all[1..].is_sorted_by(|a, b| a.chance >= b.chance));
        for suspect in &suspects {
            let most = if suspect.past_deck.is_some() { 1 } else { 8 };
            assert!(suspect.corrections.len() <= most);
        }
    }
}

#[test]
fn a_suspect_lists_each_deck_that_fits_or_says_that_there_are_more() {
    let outlook = Game::new(&example()).report(json!({"as_advised": true}));
    let of = |field| outlook.suspects.iter().find(|suspect| suspect.input == field).unwrap();
    let (serial, color) = (of(InputField::Serial), of(InputField::Color));
    assert_eq!((serial.corrections.len(), serial.has_more_decks), (8, true));
    let lost_on = COLORS.into_iter().filter(|color| real(color)[0].winner == "banker");
    assert_eq!((color.corrections.len(), color.has_more_decks), (lost_on.count(), false));
}

#[test]
fn two_wrong_inputs_of_the_bomb_give_the_recorded_winner_on_the_next_deck() {
    let mut right = 0;
    let decks = DECKS[..1248].iter().filter(|deck| deck.color == "red").step_by(13);
    for deck in decks.clone() {
        let other = if deck.column == "ps2" { "rj45" } else { "ps2" };
        let start = &recorded::deck("red", other, (deck.first + 32) % 52 + 1).inputs();
        let (mut game, round) = (Game::new(start), &deck.rounds[0]);
        game.report(json!({"seen": {"player": round.player, "banker": round.banker}}));
        let later = game.deck("silver", 0).unwrap();
        let is_right = backs(&later, &recorded::deck("silver", deck.column, deck.first).rounds[0]);
        // A single misreading may happen to deal the same cards, and is then the likelier cause.
        assert!(is_right || !chance(&later).is_certain(), "{later:?}");
        right += usize::from(is_right);
    }
    assert!(right * 10 >= decks.count() * 9, "{right}");
}
