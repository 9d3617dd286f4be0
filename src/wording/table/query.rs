//! A table's answers to `roads`, `odds`, `standings`, `rules` and `help`.

use super::{names, seed, standing, status};
use crate::casino::{BigRoadMark, CasinoArea, Odds, Roads, Shoe, Stock};
use crate::game::{Deal, Side};
use crate::table::{Participant, Person, Roster, ShoeChoice, Table, TableQuery};
use crate::wording::casino::{chat, terms};
use crate::wording::counted;

/// A row of more circles than this wraps on a phone.
const ROAD_COLUMNS: usize = 12;

/// In standings of more people than this, the one who asks is told their own place.
const SHORT_STANDINGS: usize = 10;

/// The most characters that the side bets' pay tables may take in the answer to `rules`.
const ROOM_FOR_PAY_TABLES: usize = 1400;

const HELP: &str = "\
This is a baccarat table, with play money.
To bet: 25 on banker, or b 25, or 50 p and 5 tie. The pairs are pp and bp.
Say same to repeat your last round's bets, or clear to take your bets back.
Say deal when the bets are in. If insurance is offered, say insure 20, or no.
To look: status, roads, odds, standings, rules.
For other rules: new shoe ez dragon 7, 5-500.";

pub fn answer(query: TableQuery, table: &Table, person: &Person) -> Vec<String> {
    match query {
        TableQuery::Status => status(table),
        TableQuery::Roads => roads(table.shoe.as_ref()),
        TableQuery::Odds => odds(table),
        TableQuery::Standings => standings(&table.roster, person),
        TableQuery::Rules => rules(table),
        TableQuery::Help => vec![HELP.into()],
    }
}

fn roads(shoe: Option<&Shoe>) -> Vec<String> {
    let Some(roads) = shoe.map(Shoe::roads).filter(|roads| !roads.bead_plate.is_empty()) else {
        return vec!["No round of this shoe has been dealt, so the roads are empty.".into()];
    };
    let Roads { big_road, next, .. } = &roads;
    let mut lines = vec![chat::tally(&roads)];
    if let Some(last) = big_road.iter().map(|mark| mark.column).max() {
        let first = (last + 1).saturating_sub(ROAD_COLUMNS);
        let part = if first > 0 { "The end of the big road" } else { "The big road" };
        lines.push(format!("{part}, with Banker in red and Player in blue:"));
        lines.extend(grid(big_road, first..last + 1));
    }
    lines.extend(chat::ask_road(Side::Banker, next.banker));
    lines.extend(chat::ask_road(Side::Player, next.player));
    lines.push("No road predicts anything.".into());
    lines
}

/// These columns of the big road, down to the lowest mark in them.
fn grid(marks: &[BigRoadMark], columns: std::ops::Range<usize>) -> Vec<String> {
    let marks: Vec<_> = marks.iter().filter(|mark| columns.contains(&mark.column)).collect();
    let circle = |row, column| match marks
        .iter()
        .find(|mark| (mark.row, mark.column) == (row, column))
        .map(|it| it.winner)
    {
        Some(Side::Banker) => '🔴',
        Some(Side::Player) => '🔵',
        None => '⚪',
    };
    let rows = marks.iter().map(|mark| mark.row + 1).max().unwrap_or(0);
    (0..rows).map(|row| columns.clone().map(|column| circle(row, column)).collect()).collect()
}

fn odds(table: &Table) -> Vec<String> {
    let (heading, odds) = match table.shoe_in_play() {
        Some(shoe) => ("The odds of the next round, on the cards not yet seen:", shoe.odds()),
        None => {
            let ShoeChoice { decks, rules } = table.setup();
            ("The odds on a new shoe:", Odds::new(&Stock::full(decks), &Deal::default(), &rules))
        }
    };
    [heading.into()].into_iter().chain(odds.as_ref().map(chat::odds)).collect()
}

fn standings(roster: &Roster, person: &Person) -> Vec<String> {
    let standings = roster.standings();
    let people = standings.iter().map(|it| (&it.person.seat, it.net_cents));
    let entry = |name: &str, cents: &i64| format!("{name} {}", standing(*cents));
    let all = names::list("Standings", roster, people, entry);
    let own = |(participant, place): (&&Participant, usize)| {
        let own = entry(&names::of(person, roster), &participant.net_cents);
        format!("In place {place} of {}: {own}.", standings.len())
    };
    let place = standings.iter().zip(1..).find(|(it, _)| it.person.seat == person.seat);
    let own = place.filter(|_| standings.len() > SHORT_STANDINGS).map(own);
    [all.unwrap_or("Nobody has bet yet.".into())].into_iter().chain(own).collect()
}

fn rules(table: &Table) -> Vec<String> {
    let ShoeChoice { decks, rules } = table.setup();
    let decks = counted(decks.count(), "deck");
    let mut lines = vec![format!("A shoe has {decks}. {}", terms::rules(&rules))];
    let mut used = 0;
    for bet in rules.side_bets() {
        let line =
            format!("{}: {}", terms::area(CasinoArea::Side(bet.name())), terms::pay_table(bet));
        used += line.len() + 1;
        if used > ROOM_FOR_PAY_TABLES {
            lines.push("There is no room for the other pay tables.".into());
            break;
        }
        lines.push(line);
    }
    lines.extend(table.shoe_in_play().and_then(seed));
    lines
}
