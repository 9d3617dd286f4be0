use fastrand::Rng;

use super::play::{
    answer, any_answer, any_bets, any_rules, area, bets, cards, change_seats, dealt, decks, name,
    on, rules, seeded, track_step, with_rules,
};
use crate::casino::{
    CasinoBets, HouseRules, MAX_ROUNDS, MAX_STAKES, MAX_UNDO, NotHeld, Shoe, ShoeError, ShoeStatus,
    shuffled,
};
use crate::game::{Area, Deal, Winner};

fn tracked(count: u8, rules: HouseRules) -> Shoe {
    Shoe::tracked(decks(count), Vec::new(), &[], rules).unwrap()
}

/// Follows a dealt shoe, whose cards are entered one by one or else as many as it has just shown.
#[test]
fn tracking_a_seeded_shoe_gives_its_own_rounds_roads_odds_offers_and_nets() {
    let mut offers = 0;
    for seed in 0..24 {
        let (mut rng, is_one_by_one) = (Rng::with_seed(seed.into()), seed % 2 == 0);
        let rules = any_rules(&mut rng);
        let mut shoe = with_rules(seeded(1 + seed % 3, seed), rules.clone());
        let (deck, turned_up) = (dealt(&shoe).after_burn().to_vec(), dealt(&shoe).turned_up());
        let mut twin = Shoe::tracked(shoe.decks(), vec![turned_up], &[], rules.clone()).unwrap();
        while shoe.status() != ShoeStatus::Finished {
            let shown = deck.len() - shoe.cards_left();
            let new_cards = |shoe: &Shoe| deck[shown..deck.len() - shoe.cards_left()].to_vec();
            let mut rest;
            if let Some(answer) = any_answer(&shoe, &mut rng) {
                shoe.insure(&answer, &[]).and_then(|()| twin.insure(&answer, &[])).unwrap();
                (rest, offers) = (new_cards(&shoe), offers + 1);
            } else {
                change_seats(&mut twin, &mut rng.clone(), 4);
                change_seats(&mut shoe, &mut rng, 4);
                let bets = any_bets(&mut rng, &rules);
                shoe.deal(bets.clone(), &[], true).unwrap();
                rest = new_cards(&shoe);
                let first = rest.drain(..if is_one_by_one { 1 } else { rest.len() });
                twin.track_round(&Deal::of(first), bets, &[]).unwrap();
            }
            for some in rest.chunks(if is_one_by_one { 1 } else { 6 }) {
                twin.track_cards(some, &[]).unwrap();
            }
            assert_eq!((twin.history(), twin.totals()), (shoe.history(), shoe.totals()));
            assert_eq!((twin.unfinished(), twin.roads()), (shoe.unfinished(), shoe.roads()));
            assert_eq!(twin.seats(), shoe.seats());
            assert!(twin.odds() == shoe.odds() || shoe.status() == ShoeStatus::Finished);
        }

        let mut at_once = Shoe::tracked(shoe.decks(), vec![turned_up], &[], rules).unwrap();
        at_once.track_cards(&deck[..deck.len() - shoe.cards_left()], &[]).unwrap();
        assert_eq!((at_once.results(), at_once.odds()), (shoe.results(), twin.odds()));
    }
    assert!(offers > 200, "{offers}");
}

#[test]
fn undo_after_any_call_gives_the_state_before_it() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed.into());
        let deck = shuffled(decks(2), [seed; 32]);
        let (mut shoe, mut deck) = (tracked(2, any_rules(&mut rng)), &deck[..]);
        // The states that undo must pass through, back to the last change of seats.
        let mut earlier = Vec::new();
        while !deck.is_empty() {
            if shoe.status() == ShoeStatus::Ready && rng.u8(..3) == 0 {
                change_seats(&mut shoe, &mut rng, usize::from(seed % 6));
                earlier.clear();
            }
            earlier.push(shoe.clone());
            track_step(&mut shoe, &mut rng, &mut deck);
            let mut undone = shoe.clone();
            for before in earlier.iter().rev().take(6) {
                undone.undo().unwrap();
                assert_eq!(undone, *before);
            }
        }
        while shoe.undo().is_ok() {}
        let is_new = shoe.results().is_empty() && *shoe.totals() == Default::default();
        assert!(is_new && shoe.cards_left() == 104 && shoe.unfinished().is_none());
    }
}

#[test]
fn undo_keeps_a_later_bet_and_seats_a_leaver_again() {
    let mut shoe = tracked(8, HouseRules::default());
    shoe.sit(name("Ann"), on(Area::Player, 5)).unwrap();
    shoe.track_cards(&cards("9 2 K 3"), &[]).unwrap();
    shoe.leave(&name("Ann")).and_then(|()| shoe.sit(name("Bob"), on(Area::Tie, 7))).unwrap();
    shoe.undo().unwrap();
    let seats = [(name("Ann"), on(Area::Player, 5)), (name("Bob"), on(Area::Tie, 7))];
    assert_eq!((shoe.seats(), shoe.net_cents_of(&name("Ann"))), (&seats.into(), 0));
}

#[test]
fn the_next_card_closes_an_offer() {
    let mut shoe = tracked(8, HouseRules::default());
    shoe.track_round(&"2 6 3 K".parse().unwrap(), on(Area::Banker, 100), &[]).unwrap();
    assert_eq!(shoe.status(), ShoeStatus::InsuranceOpen);
    shoe.insure(&answer(None, Some(20)), &[]).unwrap();
    assert_eq!(shoe.status(), ShoeStatus::NeedsCard);
    assert_eq!(shoe.insure(&answer(None, Some(20)), &[]), Err(ShoeError::NoOffer));
    shoe.track_cards(&cards("7 5"), &[]).unwrap();
    assert_eq!((shoe.status(), shoe.net_cents()), (ShoeStatus::Ready, -10_000 + 6000));
}

#[test]
fn a_missed_round_takes_no_card_and_settles_what_the_winner_settles() {
    let new = tracked(8, rules("ez", &["dragon_7", "either_pair", "big"]));
    for (winner, on_area, cents) in [
        ("player", "player", Some(1000)),
        ("tie", "player", Some(0)),
        ("tie", "tie", Some(8000)),
        ("player", "banker", Some(-1000)),
        ("player", "dragon_7", Some(-1000)),
        ("banker", "banker", None),
        ("banker", "dragon_7", None),
        ("player", "player_pair", None),
        ("tie", "either_pair", None),
        ("tie", "big", None),
    ] {
        let mut shoe = new.clone();
        let taken = shoe.track_winner(winner.parse().unwrap(), bets(&[(on_area, 10)]), &[]);
        let expected = cents.ok_or(ShoeError::BetNeedsCards(None, area(on_area)));
        assert_eq!(taken.map(|()| shoe.net_cents()), expected, "{on_area} when {winner} wins");
        assert_eq!((shoe.odds(), shoe == new), (new.odds(), cents.is_none()));
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut shoe = tracked(8, HouseRules::default());
    shoe.track_cards(&cards(&"9 ".repeat(28)), &[]).unwrap();
    shoe.sit(name("Ann"), on(Area::PlayerPair, 5)).unwrap();
    let (before, none) = (shoe.clone(), CasinoBets::default);
    let nine = ShoeError::NotHeld(NotHeld("9".parse().unwrap()));
    assert_eq!(shoe.track_cards(&cards("9 9 9 9 K 9H"), &[]), Err(nine));
    let needs_cards = ShoeError::BetNeedsCards(Some(name("Ann")), area("player_pair"));
    assert_eq!(shoe.track_winner(Winner::Tie, none(), &[]), Err(needs_cards));
    assert_eq!(shoe.deal(none(), &[], false), Err(ShoeError::NotDealt));
    assert_eq!(shoe, before);

    shoe.track_cards(&cards("K"), &[]).unwrap();
    let open = Err(ShoeError::NotReady(ShoeStatus::NeedsCard));
    assert_eq!(shoe.track_winner(Winner::Tie, none(), &[]), open);
    assert_eq!(shoe.sit(name("Bob"), none()), open);

    let mut dealt = seeded(1, 1);
    assert_eq!(dealt.track_cards(&cards("K"), &[]), Err(ShoeError::NotTracked));
    assert_eq!(dealt.undo(), Err(ShoeError::NotTracked));
}

#[test]
fn the_stakes_in_a_history_are_bounded() {
    let mut parts = tracked(8, HouseRules::default()).parts().clone();
    parts.totals.caller.stakes = MAX_STAKES - 20;
    let (mut shoe, bet) = (Shoe::from_parts(parts).unwrap(), || on(Area::Tie, 1));
    for seat in ["Ann", "Bob", "Ann"] {
        shoe.sit(name(seat), bet()).unwrap();
    }
    assert_eq!(shoe.sit(name("Cy"), bet()), Err(ShoeError::StakesFull));
    assert_eq!(shoe.track_winner(Winner::Tie, bet(), &[]), Err(ShoeError::StakesFull));
    shoe.track_winner(Winner::Tie, CasinoBets::default(), &[]).unwrap();
    assert_eq!(shoe.sit(name("Ann"), bet()), Err(ShoeError::StakesFull));
    shoe.undo().unwrap();
    assert_eq!(shoe.sit(name("Ann"), bet()), Ok(()));
}

#[test]
fn rounds_and_undo_are_bounded() {
    let joined = [Winner::Banker; MAX_ROUNDS - 1];
    let mut shoe = Shoe::tracked(decks(8), Vec::new(), &joined, HouseRules::default()).unwrap();
    assert_eq!(shoe.undo(), Err(ShoeError::NothingToUndo));
    let finished = Err(ShoeError::NotReady(ShoeStatus::Finished));
    assert_eq!(shoe.track_cards(&cards("9 2 K 3 4"), &[]), finished);
    shoe.track_cards(&cards("9 2 K 3"), &[]).unwrap();
    assert_eq!(shoe.status(), ShoeStatus::Finished);

    let mut shoe = tracked(16, HouseRules::default());
    (0..200).for_each(|_| shoe.track_winner(Winner::Tie, CasinoBets::default(), &[]).unwrap());
    shuffled(decks(16), [1; 32]).iter().for_each(|card| shoe.track_cards(&[*card], &[]).unwrap());
    assert_eq!(std::iter::from_fn(|| shoe.undo().ok()).count(), MAX_UNDO);
    assert_eq!(shoe.results().len(), 200 + 832 - MAX_UNDO);
}
