use baccarat_solver::casino::{Odds, Shoe, shuffled};
use baccarat_solver::http::request::casino;
use baccarat_solver::service::Document;
use baccarat_solver::wording::casino::{chat, rulings};

use crate::{check, readings};

pub fn feed(text: &str) {
    let rounds = readings(text, &["cards", "bets", "dealer_errors"], "", casino::round);
    for round in rounds.into_iter().flatten() {
        if let Ok(resolution) = round.resolve() {
            check(&chat::round(&resolution, &rulings(&round)));
        }
    }
    let odds = readings(text, &["cards", "removed"], "", |fields| {
        let (rules, (stock, deal)) = (casino::rules(fields), casino::position(fields)?);
        Some(Odds::new(&stock, &deal, &rules))
    });
    odds.into_iter().flatten().flatten().for_each(|odds| check(&chat::odds(&odds)));
    play(text);
}

/// Takes each line as a step at one shoe: a seat's name with its bets, or an answer to an offer.
fn play(text: &str) {
    let mut shoe = Shoe::new(shuffled(1, [text.len() as u8; 32]));
    for line in text.lines().take(20) {
        let (name, request) = line.split_once('=').unwrap_or((line, ""));
        let bets = readings(request, &["bets"], "", |fields| Some(casino::bets(fields)));
        let answers =
            readings(request, &["stake"], "", |fields| Some(casino::insurance_answer(fields)));
        match (casino::seat_name(name), bets.into_iter().flatten().next_back()) {
            (Ok(name), Some(bets)) => {
                let _ = shoe.sit(name.clone(), bets);
                check(&chat::seat(&shoe, &name));
            }
            (Ok(name), None) => {
                let _ = shoe.leave(&name);
            }
            (Err(_), bets) => {
                let _ = shoe.deal(bets.unwrap_or_default(), true);
            }
        }
        if let Some(answer) = answers.into_iter().flatten().next_back() {
            let _ = shoe.insure(&answer);
        }
        check(&chat::shoe(&shoe));
    }
    check(&chat::roads(&shoe.roads()));
    assert_eq!(Shoe::from_stored(shoe.to_stored()), Some(shoe));
}
