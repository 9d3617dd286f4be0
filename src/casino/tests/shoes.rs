use std::collections::HashMap;

use super::play::{
    answer, any_rules, cards, dealt, on, reordered, seeded, stacked, step, with_rules,
};
use crate::casino::{CasinoBets, DealerError, HouseRules, Odds, ShoeError, ShoeStatus, Stock};
use crate::game::{Area, Card, Deal, Winner};

fn on_banker() -> CasinoBets {
    on(Area::Banker, 100)
}

/// The cards come from a separate implementation of ChaCha20 (RFC 8439) and of the documented shuffle.
#[test]
fn a_pinned_seed_deals_pinned_cards() {
    let shoe = seeded(8, 7);
    assert_eq!(dealt(&shoe).cards()[..12], cards("2D 9S 2S 5D QC 3S JC QH QS KS 7C 9C"));
    assert_eq!(dealt(&shoe).cards()[412..], cards("9C QC JC 8D"));
}

#[test]
fn the_burn_goes_by_the_card_turned_up() {
    for (top, burned) in [("AS", 1), ("9S", 9), ("10S", 10), ("KS", 10)] {
        let mut shoe = stacked(top);
        assert_eq!(
            (dealt(&shoe).turned_up(), dealt(&shoe).burned(), shoe.cards_left()),
            (cards(top)[0], burned, 51 - burned)
        );
        shoe.deal(CasinoBets::default(), &[], true).unwrap();
        assert_eq!(shoe.history()[0].result.cards().next(), Some(dealt(&shoe).cards()[1 + burned]));
    }
}

#[test]
fn whole_shoes_are_dealt_fairly_and_add_up() {
    let (mut wins, mut expected, mut rounds, mut exactly_sixteen) = ([0.0; 5], [0.0; 5], 0.0, 0);
    for seed in 0..60 {
        let decks = [1, 8, 2][usize::from(seed % 3)];
        let mut shoe = seeded(decks, seed);
        let (mut left, mut net) = (vec![shoe.cards_left()], 0);
        while shoe.status() != ShoeStatus::Finished {
            let bets = [(Area::Banker, 100), (Area::PlayerPair, 1), (Area::BankerPair, 1)];
            shoe.deal(CasinoBets::new(bets).unwrap(), &[], false).unwrap();
            left.push(shoe.cards_left());
            assert_eq!(shoe.is_cut(), shoe.cards_left() < 16);
            assert_eq!(shoe.cards_to_cut_card().unwrap() + 16, shoe.cards_left().max(16));
        }
        // One round took the cut card out, and one more followed.
        assert_eq!(left.iter().filter(|left| **left < 16).count(), 2);
        exactly_sixteen += usize::from(left.contains(&16));
        assert_eq!(
            (shoe.odds(), shoe.deal(on_banker(), &[], false)),
            (None, Err(ShoeError::NotReady(ShoeStatus::Finished)))
        );

        let mut counts = HashMap::new();
        dealt(&shoe)
            .cards()
            .iter()
            .for_each(|card| *counts.entry(card.to_string()).or_insert(0) += 1);
        assert!(counts.len() == 52 && counts.values().all(|count| *count == decks));
        let played: Vec<Card> =
            shoe.history().iter().flat_map(|past| past.result.cards()).collect();
        assert!(dealt(&shoe).cards()[1 + dealt(&shoe).burned()..].starts_with(&played));

        let odds = Odds::new(&Stock::full(shoe.decks()), &Deal::default(), &HouseRules::default());
        let chances = odds.unwrap().probabilities();
        for past in shoe.history() {
            let pairs = [Area::PlayerPair, Area::BankerPair]
                .map(|area| *past.bettors.caller.areas.get(area).unwrap());
            let winners = Winner::ALL.map(|winner| past.result.winner() == winner);
            net += -10_000 * i64::from(winners[0])
                + 9500 * i64::from(winners[1])
                + pairs[0]
                + pairs[1];
            let won = winners.into_iter().chain(pairs.map(|cents| cents > 0));
            for (place, (won, (_, chance))) in won.zip(chances.iter()).enumerate() {
                wins[place] += f64::from(won);
                expected[place] += chance;
            }
            rounds += 1.0;
        }
        assert_eq!(shoe.net_cents(), net);
    }
    assert!(exactly_sixteen > 0);
    for (wins, expected) in wins.into_iter().zip(expected) {
        let deviation: f64 = expected * (1.0 - expected / rounds);
        assert!(
            (wins - expected).abs() < 3.5 * deviation.sqrt(),
            "{wins} wins for {expected} expected"
        );
    }
}

#[test]
fn a_round_pauses_for_insurance_at_both_stages() {
    // Banker leads 6 to 5, then 6 to 2, and ends on 1 against 2.
    let mut shoe = stacked("AS AH 2H 6H 3H KH 7H 5H");
    let stake = |dollars| answer(None, Some(dollars));
    assert_eq!(shoe.insure(&stake(5), &[]), Err(ShoeError::NoOffer));
    shoe.deal(on_banker(), &[], true).unwrap();
    let round = shoe.unfinished().unwrap();
    let pays = round.quote.unwrap().pays;
    assert_eq!((round.open.cards, pays, shoe.cards_left()), (cards("2H 6H 3H KH"), 3.0, 46));
    assert_eq!(
        shoe.deal(on_banker(), &[], true),
        Err(ShoeError::NotReady(ShoeStatus::InsuranceOpen))
    );

    let before = shoe.clone();
    assert!(
        matches!(shoe.insure(&stake(101), &[]), Err(ShoeError::Insurance(..))) && shoe == before
    );
    shoe.insure(&stake(20), &[]).unwrap();
    // Banker loses with any of the eight 4s and 5s: 6 + 4 = 0, 6 + 5 = 1. The burned ace is unseen.
    let offer = shoe.unfinished().unwrap().quote.unwrap();
    assert_eq!((offer.after_cards, offer.pays, offer.probability), (5, 4.0, 8.0 / 46.0));

    for decline in [stake(0), answer(None, None)] {
        let mut declined = shoe.clone();
        declined.insure(&decline, &[]).unwrap();
        let bought = declined.history()[0].bettors.caller.insurance.len();
        assert_eq!((declined.net_cents(), bought), (-10_000 + 6000, 1));
    }
    shoe.insure(&stake(10), &[]).unwrap();
    assert_eq!(
        (shoe.net_cents(), shoe.status(), shoe.unfinished().is_none()),
        (-10_000 + 6000 + 4000, ShoeStatus::Ready, true)
    );

    for (bets, pause) in
        [(on_banker(), false), (on(Area::Player, 5), true), (CasinoBets::default(), true)]
    {
        let mut shoe = stacked("AS AH 2H 6H 3H KH 7H 5H");
        shoe.deal(bets, &[], pause).unwrap();
        assert_eq!(shoe.status(), ShoeStatus::Ready);
    }
}

#[test]
fn a_misdeal_returns_the_insurance_and_ends_the_offers() {
    let (mut shoe, misdeal) = (stacked("AS AH 2H 6H 3H KH 7H 5H"), [DealerError::MisdealNotFixed]);
    let mut known_at_once = shoe.clone();
    known_at_once.deal(on_banker(), &misdeal, true).unwrap();
    shoe.deal(on_banker(), &[], true).unwrap();
    shoe.insure(&answer(None, Some(20)), &[]).unwrap();
    shoe.insure(&answer(None, None), &misdeal).unwrap();
    for shoe in [shoe, known_at_once] {
        assert_eq!((shoe.status(), shoe.net_cents()), (ShoeStatus::Ready, -10_000));
        assert_eq!(shoe.history()[0].dealer_errors, misdeal);
    }
}

#[test]
fn nothing_shown_depends_on_an_unseen_card() {
    let mut rng = fastrand::Rng::with_seed(6);
    for seed in 0..12 {
        let mut shoe = with_rules(seeded(1, seed), any_rules(&mut rng));
        while shoe.status() != ShoeStatus::Finished {
            let (other, seen) = reordered(&shoe, &mut rng);
            let [view, other_view] = [&shoe, &other].map(|shoe| {
                let counts = (shoe.cards_left(), shoe.cards_to_cut_card());
                (shoe.status(), counts, shoe.odds(), shoe.unfinished(), shoe.roads())
            });
            assert_eq!(view, other_view);
            assert_eq!(
                view.2,
                Odds::new(
                    &Stock::less(shoe.decks(), seen).unwrap(),
                    &Deal::default(),
                    shoe.rules()
                )
            );
            step(&mut shoe, &mut rng, [0, 50][usize::from(seed % 2)]);
        }
    }
}
