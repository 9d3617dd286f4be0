//! The answer to a log.

use serde::Serialize;
use utoipa::ToSchema;

use crate::bomb::learn::{self, Cause, LoggedDeck, Slip, Wager};
use crate::bomb::{Color, Indicator, Limits, Outcome, Port, Ports, Serial};
use crate::game::{Bets, Round};
use crate::http::routes::advice::{AdviceReply, Understood};
use crate::wording::{self, WarningNote};

/// Every bomb in a log, with each press of each Baccarat module.
#[derive(Serialize, ToSchema)]
pub struct LogReview {
    /// In the order they were played, with those that have no Baccarat module.
    bombs: Vec<BombReviewReply>,
    warnings: Vec<WarningNote>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = BombReview)]
struct BombReviewReply {
    /// Null where the log lacks it.
    #[schema(required)]
    edgework: Option<LoggedEdgework>,
    warnings: Vec<WarningNote>,
    modules: Vec<ModuleReviewReply>,
}

#[derive(Serialize, ToSchema)]
struct LoggedEdgework {
    serial: Serial,
    #[schema(value_type = Vec<Port>)]
    ports: Ports,
    lit_indicators: Vec<Indicator>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = ModuleReview)]
struct ModuleReviewReply {
    /// The 2 of `[Baccarat #2]`.
    number: u32,
    /// Null where the log lacks them.
    #[schema(required)]
    limits: Option<Limits>,
    /// The first deck's. Null where the log lacks it.
    #[schema(required)]
    color: Option<Color>,
    disarmed: bool,
    strikes: usize,
    presses: Vec<PressReview>,
    /// A last press whose round the log does not finish.
    #[schema(required)]
    unfinished: Option<UnfinishedPress>,
}

/// One press of the deck.
#[derive(Serialize, ToSchema)]
struct PressReview {
    bets: Bets,
    outcome: Outcome,
    strikes: usize,
    /// Null where the log gives neither the cards nor the deck.
    #[schema(required)]
    net_cents: Option<i64>,
    /// Null when the bet was refused, or `net_cents` is null.
    #[schema(required)]
    round: Option<Round>,
    /// What would have disarmed the module. Null where the log lacks the limits or the deck.
    #[schema(required)]
    advice: Option<AdviceReply>,
    /// The first of `causes`, or null with no strike.
    #[schema(required)]
    cause: Option<Cause>,
    /// One for each strike.
    causes: Vec<Cause>,
    /// The known slips that the bet fits, likeliest first.
    slips: Vec<Slip>,
    /// What happened and why, for the player.
    detail: String,
    /// `detail` without the bet and the hands, for a client that draws those.
    reason: String,
    /// Null where the log lacks it.
    #[schema(required)]
    deck: Option<PressedDeck>,
    /// A request for `/v1/solve` or `/v1/practice/check` about this round. Null where the log lacks
    /// an input, or its edgework does not give this deck.
    #[schema(required)]
    inputs: Option<Understood>,
}

/// The deck as it stood when it was pressed.
#[derive(Serialize, ToSchema)]
struct PressedDeck {
    color: Color,
    /// The modules solved when it replaced another. Null for the module's first deck.
    #[schema(required)]
    solved_at_deck_change: Option<u32>,
    rounds_played: u16,
}

impl From<LoggedDeck> for PressedDeck {
    fn from(LoggedDeck { deck, color, solved }: LoggedDeck) -> Self {
        Self { color, solved_at_deck_change: solved, rounds_played: deck.position().rounds_played }
    }
}

#[derive(Serialize, ToSchema)]
struct UnfinishedPress {
    bets: Bets,
    /// The chips were misstacked, which strikes before any card is dealt.
    misstacked: bool,
    #[schema(required)]
    advice: Option<AdviceReply>,
    detail: String,
    #[schema(required)]
    deck: Option<PressedDeck>,
}

impl From<&learn::Review> for LogReview {
    fn from(review: &learn::Review) -> Self {
        Self {
            bombs: review.bombs.iter().map(bomb).collect(),
            warnings: wording::learn::log_warnings(review),
        }
    }
}

fn bomb(bomb: &learn::BombReview) -> BombReviewReply {
    BombReviewReply {
        edgework: bomb.edgework().map(|edgework| LoggedEdgework {
            serial: edgework.serial,
            ports: edgework.ports,
            lit_indicators: edgework.lit.clone().unwrap_or_default(),
        }),
        warnings: wording::learn::bomb_warnings(bomb),
        modules: bomb.modules().iter().map(|one| module(one, bomb)).collect(),
    }
}

fn module(module: &learn::ModuleReview, bomb: &learn::BombReview) -> ModuleReviewReply {
    ModuleReviewReply {
        number: module.number(),
        limits: module.limits(),
        color: module.first_deck().filter(|deck| deck.solved.is_none()).map(|deck| deck.color),
        disarmed: module.is_disarmed(),
        strikes: module.strikes(),
        presses: module.presses().iter().map(|one| press(one, bomb)).collect(),
        unfinished: module.unfinished().as_ref().map(unfinished),
    }
}

fn press(press: &learn::ReviewedPress, bomb: &learn::BombReview) -> PressReview {
    let (wager, causes) = (&press.wager, press.causes());
    let rounds_played = wager.deck.map_or(0, |logged| logged.deck.position().rounds_played);
    PressReview {
        bets: wager.placement.bets,
        outcome: press.outcome,
        strikes: causes.len(),
        net_cents: press.net_cents(),
        round: press.round.clone(),
        advice: wager.advice().map(AdviceReply::from),
        cause: causes.first().copied(),
        causes: causes.to_vec(),
        slips: [&press.slips[..], &press.possible_slips].concat(),
        detail: wording::learn::press(press),
        reason: wording::learn::reason(press),
        deck: wager.deck.map(PressedDeck::from),
        inputs: bomb.setup(wager).map(|setup| Understood::new(setup, rounds_played)),
    }
}

fn unfinished(wager: &Wager) -> UnfinishedPress {
    UnfinishedPress {
        bets: wager.placement.bets,
        misstacked: wager.placement.misstacked,
        advice: wager.advice().map(AdviceReply::from),
        detail: wording::learn::unfinished(wager),
        deck: wager.deck.map(PressedDeck::from),
    }
}
