use std::collections::HashMap;

use fastrand::Rng;

use super::oracle;
use super::play::{answer, any_rules, area, name, on, seeded, stacked, step, with_rules};
use crate::casino::{
    BetError, CasinoBets, HouseRules, InsuranceAnswer, MAX_NAMES, MAX_SEATS, PolicyError, Shoe,
    ShoeError, ShoeStatus, TableLimits,
};
use crate::game::{Area, Side};

#[test]
fn fifty_seats_are_each_paid_for_the_bets_that_they_made() {
    let (mut paid, mut insured) = (0, 0);
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed.into());
        let rules = any_rules(&mut rng);
        let mut shoe = with_rules(seeded(1 + seed % 2, seed), rules.clone());
        let (mut nets, mut placed) = (HashMap::<String, i64>::new(), shoe.seats().clone());
        while shoe.status() != ShoeStatus::Finished {
            let played = shoe.history().len();
            if shoe.status() == ShoeStatus::Ready {
                placed = shoe.seats().clone();
            }
            step(&mut shoe, &mut rng, MAX_SEATS);
            let Some(past) = shoe.history().get(played) else { continue };

            let ranks: Vec<u8> =
                past.result.cards().map(|card| card.rank().index() as u8 + 1).collect();
            let outcome = oracle::play(&ranks);
            placed.retain(|_, bets| !bets.is_empty());
            assert!(placed.keys().eq(past.bettors.seats.keys()));
            for (seat, bets) in &placed {
                let net = nets.entry(seat.to_string()).or_default();
                for (area, dollars) in bets.placed() {
                    *net += i64::from(dollars) * oracle::cents(area.name(), outcome, &rules);
                }
                for (cover, _) in &past.bettors.seats[seat].insurance {
                    let mut totals = outcome.totals;
                    totals.rotate_left(usize::from(cover.offer.side == Side::Banker));
                    let wins = totals[0] < totals[1] + u8::from(cover.offer.wins_on_tie);
                    let lost = -100 * i64::from(totals[0] > totals[1]);
                    *net +=
                        i64::from(cover.stake) * if wins { cover.offer.pays.into() } else { lost };
                    insured += 1;
                }
            }
            assert!(shoe.seats().values().all(CasinoBets::is_empty));
        }
        paid += nets.len();
        for (seat, net) in nets {
            assert_eq!(shoe.net_cents_of(&name(&seat)), net);
        }
    }
    assert!(paid > 1000 && insured > 300, "{paid} seats, {insured} policies");
}

/// Banker leads 6 to 2, Player draws to 8 against it, and Banker draws to 9.
fn both_sides_lead() -> Shoe {
    let mut shoe = stacked("AS AH 2H 6H KS KH 6S 3H");
    for (seat, bets) in [
        ("Ann", on(Area::Banker, 100)),
        ("Bob", on(Area::Banker, 50)),
        ("Cy", on(Area::Player, 40)),
        ("Di", on(Area::Player, 10)),
        ("Ed", on(Area::Tie, 5)),
        ("Flo", CasinoBets::default()),
    ] {
        shoe.sit(name(seat), bets).unwrap();
    }
    shoe
}

/// The offer's side, rate and number, and the seats that have yet to answer.
fn asking(shoe: &Shoe) -> String {
    let round = shoe.unfinished().unwrap();
    let quote = round.quote.unwrap();
    let asked = round.open.bettors.seats.iter().filter(|(_, bettor)| bettor.may_insure);
    let asked: Vec<&str> = asked.map(|(seat, _)| seat.as_str()).collect();
    format!("{:?} {} #{}: {}", quote.side, quote.pays, quote.offer_number, asked.join(" "))
}

#[track_caller]
fn refusal(shoe: &Shoe, step: impl FnOnce(&mut Shoe) -> Result<(), ShoeError>) -> ShoeError {
    let mut tried = shoe.clone();
    let error = step(&mut tried).unwrap_err();
    assert_eq!(tried, *shoe);
    error
}

#[test]
fn each_side_of_the_table_insures_in_its_turn() {
    let mut shoe = both_sides_lead();
    shoe.deal(CasinoBets::default(), &[], true).unwrap();
    assert_eq!(asking(&shoe), "Banker 3 #1: Ann Bob");
    shoe.insure(&answer(Some("Bob"), Some(20)), &[]).unwrap();
    assert_eq!(asking(&shoe), "Banker 3 #1: Ann");

    let offer = shoe.parts().open.as_ref().unwrap().offer.unwrap();
    for (seat, stake, error) in [
        (Some("Bob"), 20, ShoeError::SeatNotAsked),
        (Some("Cy"), 1, ShoeError::SeatNotAsked),
        (Some("Flo"), 1, ShoeError::SeatNotAsked),
        (Some("ann"), 1, ShoeError::NoSuchSeat),
        (Some("Ann"), 101, ShoeError::Insurance(offer, PolicyError::OverBet(100))),
        (None, 1, ShoeError::SeatNeeded),
    ] {
        assert_eq!(refusal(&shoe, |shoe| shoe.insure(&answer(seat, Some(stake)), &[])), error);
    }
    shoe.insure(&answer(Some("Ann"), Some(100)), &[]).unwrap();
    assert_eq!(asking(&shoe), "Player 8 #2: Cy Di");

    let late = InsuranceAnswer { after_cards: Some(4), ..InsuranceAnswer::default() };
    assert_eq!(refusal(&shoe, |shoe| shoe.insure(&late, &[])), ShoeError::OtherOffer);
    shoe.insure(&answer(Some("Cy"), Some(5)), &[]).unwrap();
    shoe.insure(&answer(None, None), &[]).unwrap();
    let nets = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"].map(|seat| shoe.net_cents_of(&name(seat)));
    assert_eq!(nets, [9500 - 10_000, 4750 - 2000, -4000 + 4000, -1000, -500, 0]);
    assert_eq!((shoe.status(), shoe.net_cents()), (ShoeStatus::Ready, 0));
}

#[test]
fn a_round_pauses_only_where_someone_can_insure() {
    let mut shoe = both_sides_lead();
    shoe.leave(&name("Ann")).and_then(|()| shoe.leave(&name("Bob"))).unwrap();
    let mut unasked = shoe.clone();
    shoe.deal(CasinoBets::default(), &[], true).unwrap();
    assert_eq!(asking(&shoe), "Player 8 #1: Cy Di");
    unasked.deal(CasinoBets::default(), &[], false).unwrap();
    assert_eq!(unasked.status(), ShoeStatus::Ready);
}

#[test]
fn the_caller_answers_beside_the_seats() {
    let mut shoe = both_sides_lead();
    shoe.deal(on(Area::Banker, 10), &[], true).unwrap();
    shoe.insure(&answer(None, Some(0)), &[]).unwrap();
    assert_eq!(asking(&shoe), "Banker 3 #1: Ann Bob");
    assert!(!shoe.unfinished().unwrap().open.bettors.caller.may_insure);
}

#[test]
fn no_bet_changes_once_its_cards_are_out() {
    let mut shoe = both_sides_lead();
    shoe.deal(CasinoBets::default(), &[], true).unwrap();
    let open = ShoeError::NotReady(ShoeStatus::InsuranceOpen);
    assert_eq!(refusal(&shoe, |shoe| shoe.sit(name("Cy"), on(Area::Banker, 1))), open);
    assert_eq!(refusal(&shoe, |shoe| shoe.leave(&name("Cy"))), open);
    shoe.leave(&name("Flo")).unwrap();
    assert_eq!(refusal(&shoe, |shoe| shoe.leave(&name("Flo"))), ShoeError::NoSuchSeat);
}

#[test]
fn leaving_and_coming_back_clears_no_loss() {
    let mut shoe = both_sides_lead();
    shoe.deal(CasinoBets::default(), &[], false).unwrap();
    shoe.leave(&name("Cy")).unwrap();
    shoe.sit(name("Cy"), CasinoBets::default()).unwrap();
    assert_eq!(shoe.net_cents_of(&name("Cy")), -4000);
}

#[test]
fn a_bet_needs_the_rules_to_name_it_and_the_limits_to_allow_it() {
    let limits = TableLimits::new(15, 500).unwrap();
    let shoe = with_rules(seeded(1, 1), HouseRules::default().with_limits(Some(limits)));
    let outside = |name, dollars| BetError::OutsideLimits { area: area(name), dollars, limits };
    for (on_area, dollars, error) in [
        ("panda_8", 5, BetError::NotOffered("panda_8".parse().unwrap())),
        ("player", 14, outside("player", 14)),
        ("banker", 501, outside("banker", 501)),
        ("tie", 501, outside("tie", 501)),
    ] {
        let (bets, error) = (on(area(on_area), dollars), ShoeError::Bet(error));
        assert_eq!(refusal(&shoe, |shoe| shoe.sit(name("Ann"), bets.clone())), error);
        assert_eq!(refusal(&shoe, |shoe| shoe.deal(bets, &[], false)), error);
    }
    for (on_area, dollars) in [("player", 15), ("banker", 500), ("tie", 1), ("player_pair", 500)] {
        assert_eq!(shoe.clone().sit(name("Ann"), on(area(on_area), dollars)), Ok(()));
    }
}

#[test]
fn seats_and_names_are_bounded() {
    let (mut shoe, bets) = (seeded(8, 1), on(Area::Tie, 1));
    let sit = |shoe: &mut Shoe, number: usize| shoe.sit(name(&number.to_string()), bets.clone());
    for first in (0..MAX_NAMES).step_by(MAX_SEATS) {
        (first..first + MAX_SEATS).for_each(|number| sit(&mut shoe, number).unwrap());
        assert_eq!(refusal(&shoe, |shoe| sit(shoe, 9999)), ShoeError::SeatsFull);
        sit(&mut shoe, first).unwrap();
        shoe.deal(CasinoBets::default(), &[], false).unwrap();
        shoe.seats().clone().keys().for_each(|seat| shoe.leave(seat).unwrap());
    }
    assert_eq!(refusal(&shoe, |shoe| sit(shoe, 9999)), ShoeError::NamesFull);
    sit(&mut shoe, 7).unwrap();
}

#[test]
fn the_caller_answers_an_offer_once() {
    let mut shoe = both_sides_lead();
    shoe.deal(on(Area::Banker, 10), &[], true).unwrap();
    shoe.insure(&answer(None, Some(5)), &[]).unwrap();
    let again = refusal(&shoe, |shoe| shoe.insure(&answer(None, Some(5)), &[]));
    assert_eq!(again, ShoeError::SeatNotAsked);
}
