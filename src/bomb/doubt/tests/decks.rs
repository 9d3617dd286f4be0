use serde_json::{Value, json};

use super::{assert_weighs, draft};
use crate::bomb::doubt::bombs::BombInputs;
use crate::bomb::doubt::deck_case::{DeckCase, Fit};
use crate::bomb::doubt::evidence::CardOrder;
use crate::bomb::doubt::forecast::PossibleDecks;
use crate::bomb::doubt::{DeckInputs, Misreading, PastDeck, Sighting};
use crate::bomb::rounds::{MOST_ROUNDS, RoundId, RoundSet};
use crate::bomb::tests::fixtures::report;
use crate::bomb::{Color, Column, Order, Setup};
use crate::game::Winner;
use crate::testing::recorded::{self, ranks};

fn example() -> BombInputs {
    BombInputs::given(&draft(json!({})))
}

fn sighting(rounds_before: u16, seen: Value) -> Sighting {
    Sighting { rounds_before, press: report(&json!({"seen": seen})).into_press(None, None) }
}

fn red(first: u8) -> Order {
    Order::Shuffled { color: Color::Red, column: Column::all().last().unwrap(), first }
}

fn first_round(order: Order) -> RoundId {
    RoundSet::all().of_deck(order).next().unwrap()
}

fn fits(bomb: BombInputs, deck: &DeckCase, order: CardOrder) -> Vec<Fit> {
    let mut fits = Vec::new();
    deck.fits(bomb, order, &mut fits);
    fits
}

/// The misreadings in a red deck of which nothing was seen, with their weights.
fn misreadings(solved: Option<u32>, rounds: u16) -> Vec<(Misreading, f64)> {
    let (deck, mut fits) =
        (DeckCase::current(DeckInputs::after_rounds(Color::Red, solved, rounds), &[]), Vec::new());
    deck.fits_with_a_misreading(example(), CardOrder::AsGiven, &mut fits);
    fits.into_iter().map(|fit| (fit.misreading.unwrap(), fit.weight)).collect()
}

#[test]
fn each_misreading_in_a_decks_own_inputs_has_its_share() {
    for (solved, rounds) in [(None, 0), (Some(2), 1), (Some(26), 2), (Some(30), 3)] {
        let misreadings = misreadings(solved, rounds);
        let colors =
            misreadings.iter().filter(|(misreading, _)| matches!(misreading, Misreading::Color(_)));
        assert_weighs(colors.map(|(_, weight)| weight).sum(), 0.02);
        for (misreading, weight) in misreadings {
            let expected = match misreading {
                Misreading::Solved(count)
                    if solved.is_some_and(|it| count == 0 || it.abs_diff(count) <= 3) =>
                {
                    0.02 / 7.0
                }
                Misreading::Solved(_) => 0.0005 / 52.0,
                Misreading::RoundsPlayed(count) if rounds > 0 && count.abs_diff(rounds) == 1 => {
                    0.002 / 2.0
                }
                Misreading::RoundsPlayed(_) => 0.0005 / f64::from(MOST_ROUNDS),
                _ => continue,
            };
            assert_weighs(weight, expected);
        }
    }
}

#[test]
fn the_counts_tried_are_none_and_the_nearest_that_give_every_other_start() {
    let most = Setup::MAX_SOLVED;
    for (given, nearest) in [(0, 0..=51), (26, 0..=51), (30, 4..=55), (most, most - 51..=most)] {
        let tried =
            misreadings(Some(given), 0).into_iter().filter_map(
                |(misreading, _)| match misreading {
                    Misreading::Solved(count) => Some(count),
                    _ => None,
                },
            );
        let expected = (0..=most).filter(|it| *it != given && (*it == 0 || nearest.contains(it)));
        assert_eq!(tried.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
    }
}

#[test]
fn a_deck_that_was_replaced_oddly_weighs_less() {
    let rounds = &recorded::deck("red", "stereo_rca", 29).rounds;
    let all = rounds.len() as u16;
    for (color, dealt, weight) in [
        (Color::Blue, all, 1.0),
        (Color::Blue, all - 1, 0.1),
        (Color::Red, all, 0.1),
        (Color::Red, all + 1, 0.01),
    ] {
        let deck = DeckCase::past(&PastDeck {
            color: Color::Red,
            solved: None,
            limits: None,
            sightings: vec![sighting(1, rounds[1].glimpse())],
            replaced: Some((color, dealt)),
        });
        assert_weighs(fits(example(), &deck, CardOrder::AsGiven)[0].weight, weight);
    }
}

#[test]
fn cards_as_they_lie_weigh_less_and_are_a_second_choice_for_four_ranks() {
    let mut second_choices = 0;
    for recorded in recorded::DECKS.iter().step_by(3) {
        let round = &recorded.rounds[0];
        let [one, two, third] = ranks(&round.player)[..] else { continue };
        if [third, one] == [one, two] {
            continue;
        }
        let seen = json!({"player": [third, one], "banker": ranks(&round.banker[..2])});
        let draft = draft(recorded.inputs());
        let stated = DeckInputs::after_rounds(draft.color.unwrap(), None, 0);
        let (bomb, deck) =
            (BombInputs::given(&draft), DeckCase::current(stated, &[sighting(0, seen)]));
        let is_second_choice = fits(bomb, &deck, CardOrder::AsGiven).is_empty();
        assert_eq!(deck.evidence.has_other_order(), is_second_choice);
        second_choices += usize::from(is_second_choice);

        let [Fit { round, weight, .. }] = fits(bomb, &deck, CardOrder::Any)[..] else { panic!() };
        assert_weighs(weight, 0.05);
        let mut weights = Vec::new();
        deck.any_deck(CardOrder::Any, |it, weight| weights.extend((it == round).then_some(weight)));
        assert_weighs(weights[0], 0.0005 / 1249.0 * 0.05);
    }
    assert!(second_choices > 0);
}

#[test]
fn any_deck_weighs_less_at_another_round() {
    let deck = DeckCase::current(DeckInputs::after_rounds(Color::Red, None, 1), &[]);
    let mut rounds = 0;
    deck.any_deck(CardOrder::AsGiven, |round, weight| {
        assert_weighs(weight * 1249.0, if round.rounds_before() == 1 { 0.0005 } else { 0.000_025 });
        rounds += 1;
    });
    assert_eq!(rounds, 7293);
}

#[test]
fn decks_that_outlast_their_end_are_bet_on_by_weight() {
    let last = |first| RoundSet::all().of_deck(red(first)).last().unwrap();
    let winner = |round: RoundId| round.deck().play().after.play().round.winner();
    let [on_player, on_banker] = [Winner::Player, Winner::Banker]
        .map(|side| (1..=52).map(last).find(|round| winner(*round) == side).unwrap());
    let sighted = vec![(on_player, 0.4), (on_banker, 0.35), (on_banker, 0.25)];
    let advice = PossibleDecks { sighted, rounds_since: 1 }.advice(None).unwrap();
    assert_eq!((advice.winner, advice.chance.percent()), (winner(on_banker), 60));
}

#[test]
fn the_facts_are_those_that_all_decks_share() {
    let sighted = [29, 30].map(|first| (first_round(red(first)).later(1).unwrap(), 0.5)).to_vec();
    let facts = PossibleDecks { sighted, rounds_since: 2 }.facts();
    assert_eq!((facts.color, facts.multiplier), (Some(Color::Red), Some(31)));
    assert_eq!((facts.first_card_index, facts.rounds_played), (None, Some(3)));
}

#[test]
fn the_past_decks_that_showed_the_most_are_weighed() {
    let deck = |seen: &Value| PastDeck {
        color: Color::Red,
        solved: None,
        limits: None,
        sightings: (!seen.is_null()).then(|| sighting(0, seen.clone())).into_iter().collect(),
        replaced: None,
    };
    let (tie, nothing) = (&json!({"winner": "tie"}), &Value::Null);
    assert_eq!(PastDeck::most_informative(&[nothing, tie].map(deck)), [1]);
    let (totals, one_card) = (&json!({"totals": [9, 3]}), &json!({"player": "J"}));
    let four_ranks = &json!({"player": "J 9", "banker": "2 A"});
    let seen = [tie, totals, four_ranks, tie, one_card, tie, nothing];
    assert_eq!(PastDeck::most_informative(&seen.map(deck)), [1, 2, 4, 5]);
}
