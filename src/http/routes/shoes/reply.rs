//! A shoe as an answer, and its refusals as problems.

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::casino::{BySeat, CasinoBets, HouseRules, SeatName, Shoe, ShoeError, ShoeStatus};
use crate::game::Card;
use crate::http::protocol::problem::{Code, Problem};
use crate::http::protocol::reply;
use crate::http::protocol::versioned::{self, Resource};
use crate::http::request::{Format, Invalid};
use crate::http::routes::casino::{CasinoRound, OddsReply};
use crate::service::Versioned;
use crate::wording::casino::shoe_refusal;

/// A shoe in play. Nothing in it depends on a card that has not been seen.
#[derive(Serialize, ToSchema)]
#[schema(as = Shoe)]
pub(super) struct ShoeReply {
    /// The only key to the shoe. Keep it secret.
    id: String,
    /// Rises with every change. It is the `ETag`.
    version: u64,
    status: ShoeStatus,
    decks: u8,
    /// The card turned up after the shuffle.
    turned_up: Card,
    /// How many cards were then burned, unseen.
    burn_count: usize,
    cards_left: usize,
    /// How many of those lie in front of the cut card.
    cards_to_cut_card: usize,
    /// The cut card has come out. One more round follows the one in which it did.
    cut_card_out: bool,
    rules: HouseRules,
    /// A decimal string. Only a shoe that was made with `show_seed` has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seed: Option<String>,
    /// The people at the table, by name.
    #[schema(value_type = BTreeMap<String, Seat>)]
    seats: BySeat<Seat>,
    /// How many rounds are settled.
    rounds_played: usize,
    /// The round that is paused for insurance, or else the last one settled.
    #[schema(required)]
    last_round: Option<CasinoRound>,
    /// The settled rounds, oldest first. Absent only if the request had `history=false`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    history: Option<Vec<CasinoRound>>,
    /// The sum of the settled rounds, for the bets that were sent with the deals.
    net_cents: i64,
    /// The odds of the next round, from the cards seen. Null once the shoe is finished.
    #[schema(required)]
    odds: Option<OddsReply>,
    #[schema(format = DateTime)]
    expires_at: String,
}

/// Someone at the table.
#[derive(Serialize, ToSchema)]
struct Seat {
    /// Their bets for the next round.
    bets: CasinoBets,
    /// The sum of their settled rounds.
    net_cents: i64,
}

impl ShoeReply {
    pub fn new(current: &Versioned<Shoe>, with_history: bool) -> Self {
        let shoe = &current.value;
        let settled = |round| CasinoRound::complete(round, Vec::new());
        let paused = shoe.paused().map(|round| CasinoRound::in_progress(round, Vec::new()));
        let seat = |(name, &bets): (&SeatName, _)| {
            (name.clone(), Seat { bets, net_cents: shoe.net_cents_of(name) })
        };
        Self {
            id: current.id.to_string(),
            version: current.version,
            status: shoe.status(),
            decks: shoe.decks(),
            turned_up: shoe.turned_up(),
            burn_count: shoe.burned(),
            cards_left: shoe.cards_left(),
            cards_to_cut_card: shoe.cards_to_cut_card(),
            cut_card_out: shoe.is_cut(),
            rules: shoe.rules().clone(),
            seed: shoe.shown_seed().map(|seed| seed.to_string()),
            seats: shoe.seats().iter().map(seat).collect(),
            rounds_played: shoe.history().len(),
            last_round: paused.or_else(|| shoe.history().last().map(settled)),
            history: with_history.then(|| shoe.history().iter().map(settled).collect()),
            net_cents: shoe.net_cents(),
            odds: shoe.odds().map(Into::into),
            expires_at: versioned::expiry(current),
        }
    }
}

/// How the caller wants a shoe shown.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub format: Format,
    pub history: bool,
}

impl View {
    /// `chat` gives the answer for a caller that wants text.
    pub fn answer(self, shoe: &Versioned<Shoe>, chat: impl FnOnce(&Shoe) -> String) -> Response {
        let body = match self.format {
            Format::Json => reply::json(&ShoeReply::new(shoe, self.history)),
            Format::Text => reply::text(chat(&shoe.value)),
        };
        versioned::current(shoe, body)
    }
}

impl Resource for Shoe {
    const COLLECTION: &'static str = "/v1/casino/shoes";

    fn attach(current: &Versioned<Self>, problem: &mut Problem) {
        problem.set_shoe(&ShoeReply::new(current, true));
    }
}

impl From<ShoeError> for Problem {
    fn from(error: ShoeError) -> Self {
        let detail = shoe_refusal(error);
        let code = match error {
            ShoeError::NotOffered(_) => return Invalid::new("bets", detail).into(),
            ShoeError::SeatNeeded => return Invalid::new("seat", detail).into(),
            ShoeError::Insurance(..) => return Invalid::new("stake", detail).into(),
            ShoeError::WrongStep(ShoeStatus::Ready)
            | ShoeError::OtherOffer
            | ShoeError::SeatNotAsked => Code::NoInsuranceOpen,
            ShoeError::WrongStep(ShoeStatus::InsuranceOpen) => Code::InsuranceOpen,
            ShoeError::WrongStep(ShoeStatus::Finished) => Code::ShoeFinished,
            ShoeError::SeatsFull | ShoeError::NamesFull => Code::TableFull,
            ShoeError::NoSuchSeat => Code::NoSuchSeat,
        };
        Self::new(code, detail)
    }
}
