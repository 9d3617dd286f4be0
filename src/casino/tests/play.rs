//! Seeded shoes, and people who play them at random.

use fastrand::Rng;

use super::oracle::OWN_TABLES;
use crate::casino::{
    BankerRule, CasinoArea, CasinoBets, Condition, DealerError, Dealt, Decks, HouseRules,
    InsuranceAnswer, PayRow, PayTable, Rate, SeatName, Shoe, ShoeParts, ShoeStatus, SideBet,
    Source,
};
use crate::game::{Area, Card, Deal, Winner};

pub fn cards(codes: &str) -> Vec<Card> {
    codes.split_whitespace().map(|code| code.parse().unwrap()).collect()
}

pub fn decks(count: u8) -> Decks {
    Decks::new(count).unwrap()
}

pub fn seeded(count: u8, seed: u8) -> Shoe {
    let mut key = [0; 32];
    key[0] = seed;
    Shoe::new(Source::Dealt(Dealt::shuffled(decks(count), key)), HouseRules::default())
}

/// One deck that starts with these cards. The first is turned up.
pub fn stacked(top: &str) -> Shoe {
    let mut deck = dealt(&seeded(1, 0)).cards().to_vec();
    for (place, card) in cards(top).into_iter().enumerate() {
        let found = deck.iter().position(|other| *other == card).unwrap();
        deck.swap(place, found);
    }
    Shoe::new(Source::Dealt(Dealt::in_order(deck).unwrap()), HouseRules::default())
}

pub fn with_rules(new: Shoe, rules: HouseRules) -> Shoe {
    Shoe::new(new.source().clone(), rules)
}

pub fn dealt(shoe: &Shoe) -> &Dealt {
    let Source::Dealt(dealt) = shoe.source() else { panic!("the shoe is tracked") };
    dealt
}

/// The same shoe as anyone at the table knows it, with its unseen cards in another order.
pub fn reordered(shoe: &Shoe, rng: &mut Rng) -> (Shoe, Vec<Card>) {
    let mut cards = dealt(shoe).cards().to_vec();
    let unseen: Vec<usize> =
        (1..=dealt(shoe).burned()).chain(cards.len() - shoe.cards_left()..cards.len()).collect();
    unseen.iter().for_each(|place| cards.swap(*place, *rng.choice(&unseen).unwrap()));
    let seen = (0..cards.len()).filter(|place| !unseen.contains(place)).map(|place| cards[place]);
    let seen = seen.collect();
    let source = Source::Dealt(Dealt::in_order(cards).unwrap());
    (Shoe::from_parts(ShoeParts { source, ..shoe.parts().clone() }).unwrap(), seen)
}

pub fn name(name: &str) -> SeatName {
    name.parse().unwrap()
}

pub fn area(name: &str) -> CasinoArea {
    name.parse().unwrap()
}

pub fn bets(stakes: &[(&str, u32)]) -> CasinoBets {
    CasinoBets::new(stakes.iter().map(|(name, dollars)| (area(name), *dollars))).unwrap()
}

pub fn on(area: impl Into<CasinoArea>, dollars: u32) -> CasinoBets {
    CasinoBets::new([(area, dollars)]).unwrap()
}

pub fn answer(seat: Option<&str>, stake: Option<u32>) -> InsuranceAnswer {
    InsuranceAnswer { seat: seat.map(name), stake, after_cards: None }
}

/// The usual rates, with this Banker rule and these known side bets.
pub fn rules(banker: &str, side_bets: &[&str]) -> HouseRules {
    let side_bets = side_bets.iter().flat_map(|name| SideBet::called(name));
    HouseRules::new(banker.parse().unwrap(), 8, 11, side_bets).unwrap()
}

pub fn row(terms: &[(&str, Vec<u8>)], cents: u32) -> PayRow {
    let and =
        |when: Condition, (fact, values): &(&str, Vec<u8>)| when.and(fact.parse().unwrap(), values);
    PayRow {
        when: terms.iter().fold(Condition::default(), and),
        pays: Rate::from_cents(cents).unwrap(),
    }
}

/// One of the oracle's tables, less the rows that are refused. The oracle keeps those, so it would
/// pay differently if one of them could match.
pub fn own_side_bet(number: usize) -> SideBet {
    let mut rows = Vec::new();
    for (terms, cents) in &OWN_TABLES[number] {
        rows.push(row(terms, *cents));
        if PayTable::new(rows.clone()).is_err() {
            rows.pop();
        }
    }
    SideBet::own(format!("own_{number}").parse().unwrap(), PayTable::new(rows).unwrap())
}

pub fn any_rules(rng: &mut Rng) -> HouseRules {
    let own = [(); 3].map(|()| own_side_bet(rng.usize(..OWN_TABLES.len())));
    let side_bets: Vec<_> = SideBet::known().iter().chain(&own).filter(|_| rng.bool()).collect();
    let banker = rng.choice(BankerRule::ALL).unwrap();
    HouseRules::new(banker, rng.u8(1..=50), rng.u8(1..=50), side_bets.into_iter().cloned()).unwrap()
}

pub fn any_bets(rng: &mut Rng, rules: &HouseRules) -> CasinoBets {
    let other_side = rng.choice([Area::Player, Area::Banker]).unwrap().into();
    let areas = rules.areas().filter(|area| *area != other_side);
    CasinoBets::new(areas.map(|area| (area, rng.u32(..1000) * u32::from(rng.bool())))).unwrap()
}

/// Usually none.
pub fn any_errors(rng: &mut Rng) -> Vec<DealerError> {
    DealerError::ALL.into_iter().filter(|_| rng.u8(..30) == 0).collect()
}

/// An answer that the shoe must take, if it is waiting for one.
pub fn any_answer(shoe: &Shoe, rng: &mut Rng) -> Option<InsuranceAnswer> {
    let open = shoe.parts().open.as_ref()?;
    let asked: Vec<_> = open.bettors.iter().filter(|(_, bettor)| bettor.may_insure).collect();
    let ((seat, bettor), offer) = (rng.choice(asked)?, open.offer?);
    let stake = Some(rng.u32(..=offer.limit(&bettor.bets)));
    let one = InsuranceAnswer { seat: seat.cloned(), stake, after_cards: Some(offer.after_cards) };
    Some(if rng.u8(..20) == 0 { answer(None, None) } else { one })
}

/// Most of so many people sit down and bet, and a few leave.
pub fn change_seats(shoe: &mut Shoe, rng: &mut Rng, seats: usize) {
    for seat in (0..seats).map(|number| name(&format!("Seat é{number}"))) {
        match rng.u8(..10) {
            0 if shoe.seats().contains_key(&seat) => shoe.leave(&seat).unwrap(),
            1 => {}
            _ => shoe.sit(seat, any_bets(rng, shoe.rules())).unwrap(),
        }
    }
}

/// Makes one move that a dealt shoe must take, for a table of up to `seats`.
pub fn step(shoe: &mut Shoe, rng: &mut Rng, seats: usize) {
    match any_answer(shoe, rng) {
        Some(answer) => shoe.insure(&answer, &[]).unwrap(),
        None if rng.bool() => shoe.deal(any_bets(rng, shoe.rules()), &[], rng.u8(..4) > 0).unwrap(),
        None => change_seats(shoe, rng, seats),
    }
}

/// Makes one call that a tracked shoe must take and can undo, with cards from the front of `deck`.
pub fn track_step(shoe: &mut Shoe, rng: &mut Rng, deck: &mut &[Card]) {
    let errors = any_errors(rng);
    if let Some(answer) = any_answer(shoe, rng).filter(|_| rng.u8(..4) > 0) {
        return shoe.insure(&answer, &errors).unwrap();
    }
    let is_ready = shoe.status() == ShoeStatus::Ready;
    let winner = rng.choice(Winner::ALL).unwrap();
    if is_ready && rng.bool() && shoe.track_winner(winner, on(Area::Tie, 3), &errors).is_ok() {
        return;
    }
    let left = shoe.cards_left();
    if is_ready && rng.u8(..4) > 0 {
        let deal = Deal::of(deck.iter().copied().take(rng.usize(..8)));
        shoe.track_round(&deal, any_bets(rng, shoe.rules()), &errors).unwrap();
    } else {
        let count = if rng.u8(..5) == 0 { rng.usize(1..15) } else { 1 };
        shoe.track_cards(&deck[..count.min(deck.len())], &errors).unwrap();
    }
    *deck = &deck[left - shoe.cards_left()..];
}
