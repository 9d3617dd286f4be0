//! A casino table's replies in a channel.
//!
//! Unlike other chat messages these are not plain ASCII, since they hold [`names`] and the big road.
//! Those names are the only text in them that is not the service's own.

mod names;
mod query;
mod refusal;

use self::names::YOU;
use super::casino::chat;
use super::casino::terms::{self, gain};
use super::{counted, dollars, joined, money};
use crate::casino::{
    Bettor, CasinoBets, Cover, Settlement, Shoe, ShoeStatus, Source, UnfinishedRound,
};
use crate::game::Side;
use crate::table::{Person, Roster, Table, TableAct, TableEffect};

/// With more bettors than this, a round's results leave out insurance and running totals.
const MOST_IN_DETAIL: usize = 12;

/// The reply to a message whose id is known, when its first reply is no longer kept.
pub const ALREADY_HEARD: &str = "Nothing changed. That message was answered before.\n";

/// What to post after `person`'s message had this effect and left the table like this.
pub fn reply(table: &Table, person: &Person, effect: &TableEffect) -> String {
    let name = || names::of(person, &table.roster);
    let unchanged = |why: String| match name().as_str() {
        YOU => vec![format!("Nothing changed. {why}")],
        name => vec![format!("Nothing changed for {name}. {why}")],
    };
    let lines = match (effect, &table.shoe) {
        (TableEffect::Acted(act), Some(shoe)) => acted(act, shoe, table, person, &name()),
        (TableEffect::Refused(why), _) => unchanged(refusal::refused(why)),
        (TableEffect::Unclear(what), _) => unchanged(refusal::unclear(what)),
        (TableEffect::Answered(query), _) => query::answer(*query, table, person),
        (TableEffect::Ignored | TableEffect::Acted(_), _) => {
            [vec!["Nothing changed. Say help for the commands.".into()], status(table)].concat()
        }
    };
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn acted(act: &TableAct, shoe: &Shoe, table: &Table, person: &Person, name: &str) -> Vec<String> {
    let mut lines = Vec::new();
    match act {
        TableAct::Bet { before, begins_shoe } => {
            lines.push(bet(name, before, &table.bets_of(&person.seat)));
            if *begins_shoe {
                lines.extend(new_shoe(shoe, table.shoes));
                lines.push("Say deal when the bets are in.".into());
            }
        }
        TableAct::Dealt { ends_pause } => {
            lines.extend(ends_pause.then(|| "Insurance is closed.".into()));
            lines.extend(round(shoe, &table.roster));
        }
        &TableAct::Insured { offer, stake, ends_pause } => {
            lines.push(match stake {
                0 => format!("Noted: {name} declined insurance."),
                _ => format!("Noted: {name} insured for {}.", terms::cover(Cover { offer, stake })),
            });
            match shoe.unfinished().filter(|_| !ends_pause) {
                Some(paused) => lines.extend(waiting(&paused, &table.roster)),
                None => lines.extend(round(shoe, &table.roster)),
            }
        }
        TableAct::NewShoe { returned } => {
            lines.extend(new_shoe(shoe, table.shoes));
            lines.extend((!returned.is_empty()).then(|| bet(name, returned, &<_>::default())));
            lines.push("Place your bets.".into());
        }
    }
    lines
}

/// `Next round, Ann has $25 on Banker. That replaces $50 on Player.`
fn bet(name: &str, before: &CasinoBets, after: &CasinoBets) -> String {
    let gone = before.placed().filter(|&(area, dollars)| after.on(area) != dollars);
    let gone = joined(gone.map(|(area, dollars)| terms::bet(area, dollars)), ", ");
    let has_more = after.placed().any(|(area, dollars)| before.on(area) != dollars);
    let change = match (gone.is_empty(), has_more) {
        (true, _) => String::new(),
        (false, true) => format!(" That replaces {gone}."),
        (false, false) => format!(" That takes back {gone}."),
    };
    format!("Next round, {}.{change}", holding(name, after))
}

/// `Ann has $25 on Banker, $5 on Tie`
fn holding(name: &str, bets: &CasinoBets) -> String {
    let verb = if name == YOU { "have" } else { "has" };
    let bets = if bets.is_empty() { "no bet".into() } else { terms::bets(bets) };
    format!("{name} {verb} {bets}")
}

fn new_shoe(shoe: &Shoe, number: u32) -> Vec<String> {
    let Source::Dealt(dealt) = shoe.source() else { return Vec::new() };
    let decks = counted(shoe.decks().count(), "deck");
    let opening = format!("Shoe {number} begins, with {decks}. {}", chat::burn(dealt));
    [opening, terms::rules(shoe.rules())].into_iter().chain(seed(shoe)).collect()
}

fn seed(shoe: &Shoe) -> Option<String> {
    let Source::Dealt(dealt) = shoe.source() else { return None };
    Some(format!("This shoe has seed {}, so its cards can be known.", dealt.shown_seed?))
}

/// The round that is paused, or else the last one with its results.
fn round(shoe: &Shoe, roster: &Roster) -> Vec<String> {
    if let Some(paused) = shoe.unfinished() {
        let deal = paused.open.deal();
        let hands = terms::hands(deal.hand(Side::Player), deal.hand(Side::Banker));
        let mut lines = vec![format!("So far: {hands}")];
        lines.extend(paused.quote.as_ref().map(chat::offer));
        lines.extend(waiting(&paused, roster));
        lines.push("Say insure and an amount, or no. Deal declines for the rest.".into());
        return lines;
    }
    let Some(last) = shoe.history().last() else { return vec![progress(shoe)] };
    let seats = &last.bettors.seats;
    let mut people: Vec<_> = (roster.0.iter())
        .filter_map(|it| Some((&it.person.seat, (seats.get(&it.person.seat)?, it.net_cents))))
        .collect();
    people.sort_by_key(|(_, (settled, _))| -settled.net_cents());
    let results = names::list("Results", roster, people, |name, &(settled, total)| {
        format!("{name} {}", outcome(settled, (seats.len() <= MOST_IN_DETAIL).then_some(total)))
    });
    [chat::result(&last.result)].into_iter().chain(results).chain([progress(shoe)]).collect()
}

/// `won $75`, and with the total of all of their rounds: `won $75 (insurance -$20, up $50 in all)`.
fn outcome(settled: &Settlement, total_cents: Option<i64>) -> String {
    let outcome = match settled.net_cents() {
        0 => "broke even".into(),
        cents => format!("{} {}", if cents > 0 { "won" } else { "lost" }, money(cents)),
    };
    let Some(total) = total_cents.map(standing) else { return outcome };
    match settled.insurance.is_empty() {
        true => format!("{outcome} ({total} in all)"),
        false => {
            format!("{outcome} (insurance {}, {total} in all)", gain(settled.insurance_cents()))
        }
    }
}

/// `up $95`, `down $25`, `even`
fn standing(cents: i64) -> String {
    match cents {
        0 => "even".into(),
        _ => format!("{} {}", if cents > 0 { "up" } else { "down" }, money(cents)),
    }
}

/// Those who have yet to answer the offer, each with the most that they may stake.
fn waiting(paused: &UnfinishedRound, roster: &Roster) -> Option<String> {
    let offer = paused.open.offer?;
    let asked = paused.open.bettors.seats.iter().filter(|(_, bettor)| bettor.may_insure);
    names::list("Waiting for", roster, asked, |name, bettor: &&Bettor| {
        format!("{name} (up to {})", dollars(offer.limit(&bettor.bets).into()))
    })
}

fn progress(shoe: &Shoe) -> String {
    let is_finished = shoe.status() == ShoeStatus::Finished;
    chat::progress(shoe) + if is_finished { " The next bet begins another." } else { "" }
}

/// The bets that are out, or else the round that is paused or was dealt last.
fn status(table: &Table) -> Vec<String> {
    let Some(shoe) = &table.shoe else {
        return vec!["There is no shoe yet. A bet begins one, like this: 25 on banker.".into()];
    };
    let betting = shoe.seats().iter().filter(|(_, bets)| !bets.is_empty());
    match names::list("Next round", &table.roster, betting, |name, bets| holding(name, bets)) {
        Some(bets) => vec![bets, progress(shoe)],
        None => round(shoe, &table.roster),
    }
}
