use baccarat_solver::casino::{
    CasinoBets, Dealt, Decks, HouseRules, Odds, Roads, RoundResult, Shoe, ShoeError, Source,
};
use baccarat_solver::http::request::casino::{self, cards};
use baccarat_solver::http::request::{ConstReader, Fields, Value};
use baccarat_solver::service::{Document, ShoeRecord};
use baccarat_solver::wording::casino::{chat, terms};

use crate::{check, readings};

pub fn feed(text: &str) {
    let rounds = readings(text, &["cards", "removed"], "", casino::round).into_iter();
    let staked = readings(text, &["bets", "dealer_errors"], "cards=2+6+3+K", casino::round);
    for round in rounds.chain(staked).flatten() {
        if let Ok(resolution) = round.resolve() {
            check(&chat::round(&resolution));
        }
    }
    let odds = readings(text, &["cards", "removed"], "", |fields| {
        let (rules, (stock, deal)) = (casino::rules(fields), cards::position(fields)?);
        rules.side_bets().iter().for_each(|bet| assert!(terms::pay_table(bet).ends_with('.')));
        Some(Odds::new(&stock, &deal, &rules))
    });
    odds.into_iter().flatten().flatten().for_each(|odds| check(&chat::odds(&odds)));
    if let Some(winners) = field(text, cards::RESULTS) {
        let results: Vec<_> = winners.into_iter().map(RoundResult::WinnerOnly).collect();
        check(&chat::roads(&Roads::new(&results)));
    }

    let first_line = text.lines().next().unwrap_or_default();
    let rules: HouseRules = last(first_line, "rules", casino::rules).unwrap_or_default();
    let decks = Decks::new(1).unwrap();
    let dealt = Source::Dealt(Dealt::shuffled(decks, [text.len() as u8; 32]));
    play(text, Shoe::new(dealt, rules.clone()));
    play(text, Shoe::tracked(decks, Vec::new(), &[], rules).unwrap());
}

fn field<T>(text: &str, notation: ConstReader<T>) -> Option<T> {
    notation.read(Value::Text(text.into())).ok()
}

fn last<T>(text: &str, name: &'static str, read: fn(&mut Fields<'_>) -> T) -> Option<T> {
    readings(text, &[name], "", |fields| Some(read(fields))).into_iter().flatten().next_back()
}

/// Takes each line as a step at one shoe: a seat's name with its bets, a round, cards, `undo`, or
/// an answer to an offer. The shoe is stored and loaded again after each.
fn play(text: &str, mut shoe: Shoe) {
    for line in text.lines().take(20) {
        let (name, request) = line.split_once('=').unwrap_or((line, ""));
        let bets = last(request, "bets", casino::bets).and_then(|bets| bets.at(shoe.rules()).ok());
        let before = shoe.clone();
        if step(&mut shoe, name, request, bets).is_err() {
            assert_eq!(shoe, before);
        }
        if let Some(answer) = last(request, "stake", casino::insurance_answer) {
            let _ = shoe.insure(&answer, &[]);
        }
        check(&chat::shoe(&shoe));
        let mut loaded =
            ShoeRecord::from_stored(ShoeRecord::from(shoe.clone()).to_stored()).unwrap();
        loaded.load_history().unwrap();
        assert_eq!(loaded.shoe, shoe);
    }
    check(&chat::roads(&shoe.roads()));
}

fn step(
    shoe: &mut Shoe,
    name: &str,
    request: &str,
    bets: Option<CasinoBets>,
) -> Result<(), ShoeError> {
    let errors = last(request, "dealer_errors", casino::dealer_errors).unwrap_or_default();
    if let Some(winner) = field(name, cards::WINNER) {
        return shoe.track_winner(winner, bets.unwrap_or_default(), &errors);
    }
    if let Some((deal, bets)) = field(name, cards::DEAL).zip(bets.clone()) {
        return shoe.track_round(&deal, bets, &errors);
    }
    if let Some(typed) = field(name, cards::CARDS) {
        return shoe.track_cards(&typed.cards, &errors);
    }
    match (casino::seat_name(name), bets) {
        _ if name == "undo" => shoe.undo(),
        (Ok(name), Some(bets)) => {
            shoe.sit(name.clone(), bets).map(|()| check(&chat::seat(shoe, &name)))
        }
        (Ok(name), None) => shoe.leave(&name),
        (Err(_), bets) => shoe.deal(bets.unwrap_or_default(), &errors, true),
    }
}
