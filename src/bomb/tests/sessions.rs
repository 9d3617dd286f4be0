use serde_json::{Value, json};

use super::fixtures::{draft, example};
use super::game::{Game, fields, misreadings};
use crate::bomb::{
    Color, Draft, Forbidden, Misreading, Next, Note, NoteKind, Outlook, Status, Warning,
};
use crate::testing::recorded::{self, DECKS, merged};
use crate::testing::shown;

fn real() -> &'static [recorded::Round] {
    &recorded::deck("red", "stereo_rca", 29).rounds
}

fn winner(outlook: &Outlook) -> Value {
    shown(outlook.next.as_ref().unwrap().winner)
}

const FOLLOWING: Warning = Warning::EdgeworkInDoubt { cards_differ: true, next: Next::Bet };
const DOUBTING: Warning = Warning::EdgeworkInDoubt { cards_differ: true, next: Next::NewDeck };

#[test]
fn a_deck_is_played_to_its_end_and_replaced() {
    let mut game = Game::new(&example());
    for (played, round) in (0..).zip(real()) {
        let before = game.0.outlook();
        assert_eq!(
            (before.status, before.rounds_played, winner(&before)),
            (Status::Ready, played, json!(round.winner))
        );
        assert_eq!(before.predicted_deck().unwrap().position().rounds_played, played);
        assert_eq!(before.next.unwrap().last_of_deck, round.cards_dealt > 26);
        let after = game.round();
        assert_eq!(
            (after.deck.cards_dealt, after.warnings),
            (Some(round.cards_dealt), vec![Warning::UnverifiedRound])
        );
    }
    assert_eq!((game.0.outlook().status, game.0.outlook().next), (Status::NeedsNewDeck, None));
    assert_eq!(game.try_round(json!({})), Err(Forbidden::NeedsNewDeck));
    assert_eq!(game.deck("red", 3), Err(Forbidden::SameColor(Color::Red)));
    let fresh = game.deck("blue", 3).unwrap();
    assert_eq!(
        (fresh.deck.first_card_index, fresh.deck.cards_dealt, &fresh.warnings),
        (Some(32), Some(0), &vec![])
    );
    assert_eq!(winner(&fresh), recorded::deck("blue", "stereo_rca", 32).rounds[0].winner);
    assert_eq!(game.deck("green", 3).unwrap().warnings, [Warning::EarlyDeckChange]);
}

#[test]
fn a_refused_bet_moves_nothing_and_stays_on_the_felt() {
    let mut game = Game::new(&example());
    let refused = game.try_round(json!({"outcome": "refused"})).unwrap();
    assert_eq!((refused.rounds_played, refused.warnings), (0, vec![Warning::BetRefused]));
    assert!(refused.next.unwrap().clear_felt);
    let corrected = game.correct(json!({"limits": "50-5000"}));
    assert!(corrected.next.unwrap().clear_felt && corrected.warnings.is_empty());
    assert!(!game.round().next.unwrap().clear_felt);
}

#[test]
fn only_disarmed_ends_a_session_and_undo_reopens_it() {
    let mut game = Game::new(&example());
    assert_eq!(game.0.undo(), Err(Forbidden::NothingToUndo));
    let before = game.try_round(json!({"outcome": "break_even"})).unwrap();
    let done = game.try_round(json!({"outcome": "disarmed"})).unwrap();
    assert_eq!(
        (done.status, done.rounds_played, done.next, done.warnings),
        (Status::Disarmed, 2, None, vec![])
    );
    assert_eq!(game.try_round(json!({})), Err(Forbidden::Disarmed));
    assert_eq!(game.deck("blue", 0), Err(Forbidden::Disarmed));
    game.0.undo().unwrap();
    assert_eq!(game.0.outlook(), before);
}

#[test]
fn cards_that_were_predicted_change_nothing() {
    let outlook = Game::new(&example()).saw(&real()[0]);
    assert_eq!(
        (outlook.warnings, outlook.suspects, outlook.deck.cards_dealt),
        (vec![], vec![], Some(4))
    );
}

#[test]
fn a_session_follows_the_cards_until_a_correction_agrees_with_them() {
    let mut game = Game::misread(json!({"ports": "dvi_d rj45 parallel", "rounds_played": 1}));
    let outlook = game.saw(&real()[1]);
    assert_eq!((&outlook.warnings, fields(&outlook.suspects)), (&vec![FOLLOWING], vec!["ports"]));
    assert_eq!(outlook.predicted_deck(), None);
    assert_eq!(
        shown(outlook.deck),
        json!({"color": "red", "first_card_index": null, "multiplier": null, "unshuffled": false,
            "rounds_played": 2, "cards_dealt": null, "previous_card_index": null})
    );
    for round in &real()[2..3] {
        assert_eq!(winner(&game.0.outlook()), round.winner);
        game.round();
    }
    assert_eq!(game.correct(json!({"ports": "ps2"})).warnings, [FOLLOWING]);
    let mended = game.correct(json!({"ports": "stereo_rca"}));
    assert_eq!(
        (winner(&mended), mended.deck.cards_dealt),
        (json!(real()[3].winner), Some(real()[2].cards_dealt))
    );
    assert_eq!((mended.warnings, mended.suspects), (vec![], vec![]));
    // A correction that contradicts the cards does not win over them.
    let spoiled = game.correct(json!({"color": "green"}));
    assert_eq!((winner(&spoiled), spoiled.deck.color), (json!(real()[3].winner), None));
}

#[test]
fn only_the_player_can_end_a_deck_that_is_followed_by_its_cards() {
    let mut game = Game::misread(json!({"color": "blue", "rounds_played": 1}));
    game.saw(&real()[1]);
    for _ in 3..real().len() {
        assert_eq!(game.round().warnings, [FOLLOWING, Warning::UnverifiedRound]);
    }
    for _ in 0..3 {
        assert_eq!(game.round().status, Status::Ready);
    }
    assert_eq!(
        game.correct(json!({"lit_indicators": []})).warnings,
        [FOLLOWING, Warning::DeckChangeDue]
    );
    // The deck was never blue, so the new one may be.
    let later = game.deck("blue", 0).unwrap();
    assert_eq!((&later.warnings[0], fields(&later.suspects)), (&FOLLOWING, vec!["color", "ports"]));
    let agreeing = game.saw(&recorded::deck("blue", "stereo_rca", 29).rounds[0]);
    assert_eq!((agreeing.warnings, agreeing.deck.cards_dealt.is_some()), (vec![], true));
}

#[test]
fn a_doubt_outlives_its_deck_and_is_lifted_by_the_right_ports() {
    let (mut game, blue) =
        (Game::misread(json!({"ports": "dvi_d"})), recorded::deck("blue", "stereo_rca", 32));
    game.saw(&real()[0]);
    let later = game.deck("blue", 3).unwrap();
    assert_eq!((&later.warnings[0], fields(&later.suspects)), (&FOLLOWING, vec!["ports"]));
    assert_eq!(winner(&later), blue.rounds[0].winner);
    let mended = game.correct(json!({"ports": "stereo_rca", "rounds_played": 1}));
    assert_eq!((winner(&mended), mended.warnings), (json!(blue.rounds[1].winner), vec![]));
}

#[test]
fn a_missed_round_is_found_and_mended_by_the_count_to_send_now() {
    let mut game = Game::new(&example());
    game.round();
    let outlook = game.saw(&real()[2]);
    assert_eq!(
        (misreadings(&outlook.suspects[0]), outlook.deck.rounds_played),
        (vec![Misreading::RoundsPlayed(3)], None)
    );
    assert_eq!(misreadings(&game.round().suspects[0]), [Misreading::RoundsPlayed(4)]);
    let mended = game.correct(json!({"rounds_played": 4}));
    assert_eq!((winner(&mended), mended.warnings), (json!(real()[4].winner), vec![]));
    // A deck said to be younger than the cards seen is another deck, so they are not followed.
    let restarted = game.correct(json!({"color": "green", "cards_dealt": 0}));
    assert_eq!(
        (restarted.deck.color, restarted.deck.cards_dealt, restarted.warnings),
        (Some(Color::Green), Some(0), vec![])
    );
}

#[test]
fn cards_of_an_unshuffled_deck_settle_where_it_stands() {
    let rounds = &recorded::deck("any", "unshuffled", 1).rounds;
    let mut game = Game::misread(json!({"ports": vec!["dvi_d"; 8], "lit_indicators": []}));
    let seen = json!({"player": rounds[0].player, "banker": rounds[0].banker});
    let outlook = game.try_round(json!({"seen": seen})).unwrap();
    assert_eq!(fields(&outlook.suspects), ["lit_indicators"]);
    assert_eq!(
        (outlook.deck.unshuffled, outlook.deck.cards_dealt),
        (Some(true), Some(rounds[0].cards_dealt))
    );
    let statuses: Vec<Status> = rounds[1..].iter().map(|_| game.round().status).collect();
    assert_eq!(statuses, [Status::Ready, Status::Ready, Status::Ready, Status::NeedsNewDeck]);
    assert_eq!(game.0.outlook().warnings[0], DOUBTING);
}

#[test]
fn a_followed_bet_is_right_or_says_that_it_is_a_guess() {
    let unshuffled = recorded::deck("any", "unshuffled", 1).inputs();
    let open = json!({"player": ["10", "Q"], "banker": ["Q", "10"]});
    let mut guesses = 0;
    for (place, deck) in DECKS.iter().enumerate() {
        let Some(start) =
            deck.rounds.iter().position(|round| round.glimpse() == open || place % 97 == 0)
        else {
            continue;
        };
        let mut game = Game::new(&unshuffled);
        game.saw(&deck.rounds[start]);
        for round in &deck.rounds[start + 1..] {
            let outlook = game.0.outlook();
            let is_guess = outlook
                .warnings
                .iter()
                .any(|warning| matches!(warning, Warning::BetUncertain { .. }));
            assert!(is_guess || winner(&outlook) == round.winner);
            assert!(!is_guess || deck.rounds[start].glimpse() == open);
            guesses += usize::from(is_guess);
            game.round();
        }
    }
    assert!(guesses > 0);
}

#[test]
fn a_correction_is_never_refused_because_of_history() {
    let (long, short) =
        [7, 5].map(|length| DECKS.iter().find(|deck| deck.rounds.len() == length).unwrap()).into();
    for (played, status, warnings) in [
        (4, Status::Ready, vec![]),
        (5, Status::NeedsNewDeck, vec![Warning::HistoryDoesNotFit]),
        (6, Status::NeedsNewDeck, vec![Warning::HistoryDoesNotFit]),
    ] {
        let mut game = Game::new(&merged(&long.inputs(), json!({"rounds_played": played})));
        let outlook = game.correct(short.inputs());
        assert_eq!(
            (outlook.status, outlook.deck.rounds_played, outlook.warnings),
            (status, Some(played), warnings)
        );
        assert_eq!(
            game.correct(json!({"lit_indicators": "FRK"})).warnings.len(),
            usize::from(played == 6)
        );
        assert_eq!(game.correct(long.inputs()).status, Status::Ready);
    }
}

/// These inputs, with notes such as a parser leaves on text that it is unsure of.
fn noted(inputs: Value, notes: &[(NoteKind, &str)]) -> Draft {
    let notes = notes.iter().map(|&(kind, text)| Note { kind, text: text.into() }).collect();
    Draft { notes, ..draft(&inputs) }
}

#[test]
fn notes_do_not_pile_up_over_corrections() {
    let mut game = Game::new(&example());
    let counts = [1, 2, 3].map(|solved| {
        let inputs = json!({"ports": "dvi_d rj45 rj45", "solved_at_deck_change": solved});
        let outlook = game.apply(noted(inputs, &[(NoteKind::CountBetween, "dvi 2 rj")]));
        outlook.setup.edgework.notes.len()
    });
    assert_eq!(counts, [1; 3]);
}

#[test]
fn a_note_lasts_until_the_input_that_it_concerns_is_corrected() {
    use NoteKind::{BareBob, Ignored, NearBob, UnusualSerial};
    let kinds = |outlook: Outlook| {
        outlook.setup.edgework.notes.iter().map(|note| note.kind).collect::<Vec<_>>()
    };
    let mut game = Game::new(&example());
    game.apply(noted(
        json!({"serial": "QWERTY", "ports": vec!["dvi_d"; 8]}),
        &[(BareBob, "bob"), (Ignored, "hurry"), (UnusualSerial, "QWERTY")],
    ));
    assert_eq!(kinds(game.correct(json!({"color": "blue"}))), [BareBob, Ignored, UnusualSerial]);
    assert_eq!(kinds(game.correct(json!({"serial": "AB3CD7"}))), [BareBob, Ignored]);
    let bop = noted(json!({"lit_indicators": "BOP"}), &[(NearBob, "BOP")]);
    assert_eq!(kinds(game.apply(bop)), [NearBob, Ignored]);
    let near_bob = Warning::Reading(Note { kind: NearBob, text: "BOP".into() });
    let nine_ports = json!({"ports": vec!["dvi_d"; 9]});
    assert_eq!(game.correct(nine_ports.clone()).warnings, [near_bob]);
    // Pasted text takes the place of all the edgework, the indicators that it leaves out included.
    let pasted = Draft { pasted: true, ..draft(&merged(&nine_ports, json!({"serial": "AB3CD4"}))) };
    assert_eq!(game.apply(pasted).warnings, [Warning::IndicatorsNotGiven]);
}
