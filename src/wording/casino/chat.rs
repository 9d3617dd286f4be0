//! The casino's answers as chat messages.
//!
//! Every line starts with the service's own words, so no seat's name can open a heading or a list.

use super::rulings;
use super::terms::{self, gain, name};
use crate::casino::{
    Bettor, BySeat, DealerError, Dealt, DerivedMark, MarkColor, NextColors, Odds, Quote,
    Resolution, Roads, RoundResult, SeatName, SettledRound, Settlement, Shoe, ShoeStatus, Source,
    UnfinishedRound,
};
use crate::game::{Area, Card, Side, Winner};
use crate::wording::message::Message;
use crate::wording::{area, counted, joined, side};

/// A list of seats that is longer than this drops its running totals, so that everyone fits.
const ROOM_FOR_SEATS: usize = 1400;

pub fn round(resolution: &Resolution) -> String {
    let mut message = Message::default();
    match resolution {
        Resolution::Complete(settled) => finished(&mut message, settled),
        Resolution::NeedsCard(round) => unfinished(&mut message, round),
    }
    message.finish_long()
}

/// `Player wins, 8 to 0. Player 5D 3S (8), Banker QC JC (0).`
pub fn result(result: &RoundResult) -> String {
    let (round, winner) = match (result.round(), result.winner().side()) {
        (Some(round), winner) => (round, winner),
        (None, Some(winner)) => return format!("{} wins. The cards were missed.", side(winner)),
        (None, None) => return "A tie. The cards were missed.".into(),
    };
    let [player, banker] = Side::ALL.map(|side| round.hand(side));
    let won = match winner {
        Some(winner) => {
            let [won, lost] = [winner, winner.other()].map(|side| round.hand(side).total());
            format!("{} wins, {won} to {lost}.", side(winner))
        }
        None => format!("A tie, on {}.", player.total()),
    };
    format!("{won} {}", terms::hands(player, banker))
}

fn finished(message: &mut Message, round: &SettledRound) {
    let settlement = &round.bettors.caller;
    message.line(&result(&round.result));
    if !settlement.bets.is_empty() {
        let bets = settlement.areas.iter().map(|(area, &cents)| {
            format!("{} ({})", terms::bet(area, settlement.bets.on(area)), gain(cents))
        });
        let insurance = insurance_results(settlement).map(|result| format!("insurance {result}"));
        let all = joined(bets.chain(insurance), ", ");
        message.line(&format!("Your bets: {all}. Net {}.", gain(settlement.net_cents())));
    }
    ruled(message, &round.dealer_errors, &round.result.cards().collect::<Vec<_>>());
}

fn ruled(message: &mut Message, errors: &[DealerError], cards: &[Card]) {
    for ruling in rulings(errors, cards) {
        message.line(&format!("Ruling: {}", ruling.detail));
    }
}

fn insurance_results(settlement: &Settlement) -> impl Iterator<Item = String> {
    let result = |&(cover, cents)| format!("{} ({})", terms::cover(cover), gain(cents));
    settlement.insurance.iter().map(result)
}

fn unfinished(message: &mut Message, round: &UnfinishedRound) {
    let deal = round.open.deal();
    let hands = terms::hands(deal.hand(Side::Player), deal.hand(Side::Banker));
    message.line(&format!("{hands} The next card goes to {}.", side(round.next_card_to)));
    if let Some(quote) = &round.quote {
        message.line(&offer(quote));
    }
    let covers = round.open.bettors.caller.insurance.iter().copied();
    if let Some(line) = list("Your insurance", covers.map(terms::cover)) {
        message.line(&line);
    }
    ruled(message, &round.open.dealer_errors, &round.open.cards);
}

pub fn offer(quote: &Quote) -> String {
    let which = if quote.offer_number > 1 { "Second offer of insurance" } else { "Insurance" };
    let (who, tie) = (side(quote.side), if quote.wins_on_tie { " or ties" } else { "" });
    let price = terms::price(quote.probability, quote.expected_value);
    format!("{which} on {who}: pays {} to 1 if {who} loses{tie}. It {price}.", quote.pays)
}

/// `Label: a, b.`, if there is anything to list.
fn list(label: &str, items: impl IntoIterator<Item = String>) -> Option<String> {
    let items = joined(items, ", ");
    (!items.is_empty()).then(|| format!("{label}: {items}."))
}

pub fn odds(odds: &Odds) -> String {
    let mut message = Message::default();
    let values = odds.expected_values();
    for ((area, &chance), (_, &value)) in odds.probabilities().iter().zip(values.iter()) {
        message.line(&format!("{} {}.", terms::area(area), terms::price(chance, value)));
    }
    message.finish_long()
}

/// The known side bets, each with its house edge.
pub fn side_bets<'a>(edges: impl IntoIterator<Item = (&'a str, f64)>) -> String {
    let mut message = Message::default();
    for (name, edge) in edges {
        message.line(&format!("{name}: house edge {:.2}%.", 100.0 * edge));
    }
    message.finish_long()
}

/// Only this message has the shoe's id, which is the key to it and so not for a channel.
pub fn new_shoe(shoe: &Shoe, id: &str) -> String {
    let mut message = Message::default();
    let decks = counted(shoe.decks().count(), "deck");
    message.line(&match shoe.source() {
        Source::Dealt(dealt) => format!("A shoe of {decks}. {}", burn(dealt)),
        Source::Tracked(_) => format!("Following a shoe of {decks}. {}", progress(shoe)),
    });
    message.line(&terms::rules(shoe.rules()));
    message.line(&format!("Shoe {id}"));
    message.finish_long()
}

/// `5H was turned up, and 5 cards burned.`
pub fn burn(dealt: &Dealt) -> String {
    let burned = counted(dealt.burned() as u64, "card");
    format!("{} was turned up, and {burned} burned.", dealt.turned_up())
}

/// The round in play or else the last one, and where the shoe stands.
pub fn shoe(shoe: &Shoe) -> String {
    let mut message = Message::default();
    if let Some(round) = shoe.unfinished() {
        unfinished(&mut message, &round);
        waiting(&mut message, round.open.bettors.caller.may_insure, &round.open.bettors.seats);
    } else {
        if let Some(last) = shoe.history().last() {
            finished(&mut message, last);
            seat_results(&mut message, shoe, &last.bettors.seats);
        }
        let betting = shoe.seats().iter().filter(|(_, bets)| !bets.is_empty());
        if let Some(line) = list("In for the next round", betting.map(|(seat, _)| name(seat))) {
            message.extra(&line);
        }
        message.line(&progress(shoe));
    }
    message.finish_long()
}

fn waiting(message: &mut Message, caller: bool, seats: &BySeat<Bettor>) {
    let asked = seats.iter().filter(|(_, bettor)| bettor.may_insure).map(|(seat, _)| name(seat));
    if let Some(line) = list("Waiting for", caller.then(|| "you".into()).into_iter().chain(asked)) {
        message.line(&line);
    }
    let bought = seats.iter().flat_map(|(seat, bettor)| {
        let covers = bettor.insurance.iter();
        covers.map(move |&cover| format!("{} {}", name(seat), terms::cover(cover)))
    });
    if let Some(line) = list("Insured", bought) {
        message.extra(&line);
    }
}

fn seat_results(message: &mut Message, shoe: &Shoe, seats: &BySeat<Settlement>) {
    let result =
        |seat, settled: &Settlement| format!("{} {}", name(seat), gain(settled.net_cents()));
    let with_totals = seats.iter().map(|(seat, settled)| {
        format!("{} ({})", result(seat, settled), gain(shoe.net_cents_of(seat)))
    });
    let line = list("This round (and this shoe)", with_totals)
        .filter(|line| line.chars().count() <= ROOM_FOR_SEATS)
        .or_else(|| list("This round", seats.iter().map(|(seat, settled)| result(seat, settled))));
    if let Some(line) = line {
        message.line(&line);
    }
    let others = shoe.seats().keys().filter(|seat| !seats.contains_key(seat));
    let others = others.map(|seat| format!("{} ({})", name(seat), gain(shoe.net_cents_of(seat))));
    if let Some(line) = list("Sat out", others) {
        message.extra(&line);
    }
    let insured = seats.iter().flat_map(|(seat, settled)| {
        insurance_results(settled).map(move |result| format!("{} {result}", name(seat)))
    });
    if let Some(line) = list("Insurance", insured) {
        message.extra(&line);
    }
}

/// `Dealt: 3 rounds. 390 cards left.`
pub fn progress(shoe: &Shoe) -> String {
    let played = counted(shoe.results().len() as u64, "round");
    let has_bet = shoe.totals().caller.rounds > 0;
    let total =
        if has_bet { format!(" Your total: {}.", gain(shoe.net_cents())) } else { String::new() };
    let stage = match shoe.source() {
        _ if shoe.status() == ShoeStatus::Finished => "The shoe is finished.".into(),
        _ if shoe.is_cut() => "The cut card is out, so the next round is the last.".into(),
        Source::Dealt(_) => format!("{} cards left.", shoe.cards_left()),
        Source::Tracked(_) => format!("{} not seen.", counted(shoe.cards_left() as u64, "card")),
    };
    format!("Dealt: {played}. {stage}{total}")
}

/// What one seat has on the next round, or that it has left.
pub fn seat(shoe: &Shoe, seat: &SeatName) -> String {
    let doing = match shoe.seats().get(seat) {
        Some(bets) if bets.is_empty() => "has no bet on the next round".into(),
        Some(bets) => format!("bets {} for the next round", terms::bets(bets)),
        None => "has left the table".into(),
    };
    let mut message = Message::default();
    message.line(&format!("Seat {} {doing}.", name(seat)));
    let (total, taken) = (gain(shoe.net_cents_of(seat)), shoe.seats().len());
    message.line(&format!("Their total: {total}. Seats taken: {taken}."));
    message.finish_long()
}

/// A grid needs a fixed-width font, so each road is written as its streaks: `B3 P1 B2`.
pub fn roads(roads: &Roads) -> String {
    let mut message = Message::default();
    message.line(&tally(roads));
    let initial = |winner: Winner| &area(winner.into())[..1];
    let columns = roads.bead_plate.chunk_by(|a, b| a.column == b.column);
    let beads =
        columns.map(|column| column.iter().map(|bead| initial(bead.winner)).collect::<String>());
    let colors = |marks: &[DerivedMark]| {
        streaks(marks.iter().map(|mark| match mark.color {
            MarkColor::Red => "r",
            MarkColor::Blue => "b",
        }))
    };
    for (road, marks) in [
        ("Bead plate", joined(beads, " ")),
        ("Big road", streaks(roads.big_road.iter().map(|mark| initial(mark.winner.into())))),
        ("Big eye boy (red, blue)", colors(&roads.big_eye_boy)),
        ("Small road", colors(&roads.small_road)),
        ("Cockroach pig", colors(&roads.cockroach_pig)),
    ] {
        if !marks.is_empty() {
            message.line(&format!("{road}: {marks}"));
        }
    }
    for (winner, next) in [(Side::Banker, roads.next.banker), (Side::Player, roads.next.player)] {
        if let Some(line) = ask_road(winner, next) {
            message.line(&line);
        }
    }
    message.line("No road predicts anything.");
    message.finish_long()
}

/// `After 6 rounds: Player 2, Banker 3, Tie 1.`
pub fn tally(roads: &Roads) -> String {
    let wins = Winner::ALL.map(|winner| {
        let count = roads.bead_plate.iter().filter(|bead| bead.winner == winner).count();
        format!("{} {count}", area(Area::from(winner)))
    });
    format!("After {}: {}.", counted(roads.bead_plate.len() as u64, "round"), wins.join(", "))
}

/// `If Banker wins next: big eye boy red, small road blue.`, if any road would get a mark.
pub fn ask_road(winner: Side, next: NextColors) -> Option<String> {
    let roads = [
        ("big eye boy", next.big_eye_boy),
        ("small road", next.small_road),
        ("cockroach pig", next.cockroach_pig),
    ];
    let marks = roads.into_iter().filter_map(|(road, color)| match color? {
        MarkColor::Red => Some(format!("{road} red")),
        MarkColor::Blue => Some(format!("{road} blue")),
    });
    list(&format!("If {} wins next", side(winner)), marks)
}

fn streaks<'a>(marks: impl Iterator<Item = &'a str>) -> String {
    let marks: Vec<&str> = marks.collect();
    joined(marks.chunk_by(|a, b| a == b).map(|run| format!("{}{}", run[0], run.len())), " ")
}
