//! A shoe as an answer, and its refusals as problems.

use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use crate::casino::{BySeat, CasinoBets, SeatName, Shoe, ShoeError, ShoeStatus, Source};
use crate::game::Card;
use crate::http::protocol::problem::{Code, Problem};
use crate::http::protocol::reply;
use crate::http::protocol::versioned::{self, Resource};
use crate::http::request::{Format, Invalid};
use crate::http::routes::casino::{CasinoRound, OddsReply, RulesReply};
use crate::service::{ShoeRecord, Versioned, budget};
use crate::wording::casino::refusal;

/// A history with more rounds and bettors' results than this is heavy work, however small it is in
/// the store.
const LIGHT_HISTORY: usize = 300;

/// A shoe in play. Nothing in it depends on a card that has not been seen.
#[derive(Serialize, ToSchema)]
#[schema(as = Shoe)]
pub struct ShoeReply {
    /// The only key to the shoe. Keep it secret.
    id: String,
    /// Rises with every change. It is the `ETag`.
    version: u64,
    status: ShoeStatus,
    decks: u8,
    /// True for a shoe that is dealt elsewhere, and absent for any other.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    tracked: Option<bool>,
    /// Whether a tracked shoe has a call to take back.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    can_undo: Option<bool>,
    /// The card turned up after the shuffle. A tracked shoe has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    turned_up: Option<Card>,
    /// How many cards were then burned, unseen.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    burn_count: Option<usize>,
    /// For a tracked shoe, the cards that were not seen.
    cards_left: usize,
    /// How many of those lie in front of the cut card. A tracked shoe knows of none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    cards_to_cut_card: Option<usize>,
    /// The cut card has come out. One more round follows the one in which it did.
    cut_card_out: bool,
    rules: RulesReply,
    /// A decimal string. Only a shoe that was made with `show_seed` has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    seed: Option<String>,
    /// The people at the table, by name.
    #[schema(value_type = BTreeMap<String, Seat>)]
    seats: BySeat<Seat>,
    /// How many rounds are settled.
    rounds_played: usize,
    /// The round that is waiting for an answer or a card, or else the last one settled.
    #[schema(required)]
    last_round: Option<CasinoRound>,
    /// The settled rounds, oldest first. Absent only if the request had `history=false`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    history: Option<Vec<CasinoRound>>,
    /// The sum of the settled rounds, for the bets that were sent with the deals.
    net_cents: i64,
    /// The odds of the next round, from the cards seen. Null once the shoe is finished, or has
    /// under six cards left.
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
    /// `shoe` without its history, as `document` holds it.
    pub fn new<T>(document: &Versioned<T>, shoe: &Shoe) -> Self {
        let (dealt, tracked) = match shoe.source() {
            Source::Dealt(dealt) => (Some(dealt), None),
            Source::Tracked(tracked) => (None, Some(tracked)),
        };
        let seat = |(name, bets): (&SeatName, &CasinoBets)| {
            (name.clone(), Seat { bets: bets.clone(), net_cents: shoe.net_cents_of(name) })
        };
        let unfinished = shoe.unfinished().map(CasinoRound::from);
        Self {
            id: document.id.to_string(),
            version: document.version,
            status: shoe.status(),
            decks: shoe.decks().count(),
            tracked: tracked.map(|_| true),
            can_undo: tracked.map(|tracked| !tracked.checkpoints.is_empty()),
            turned_up: dealt.map(|dealt| dealt.turned_up()),
            burn_count: dealt.map(|dealt| dealt.burned()),
            cards_left: shoe.cards_left(),
            cards_to_cut_card: shoe.cards_to_cut_card(),
            cut_card_out: shoe.is_cut(),
            rules: shoe.rules().into(),
            seed: dealt.and_then(|dealt| dealt.shown_seed).map(|seed| seed.to_string()),
            seats: shoe.seats().iter().map(seat).collect(),
            rounds_played: shoe.results().len(),
            last_round: unfinished.or_else(|| shoe.history().last().map(Into::into)),
            history: None,
            net_cents: shoe.net_cents(),
            odds: shoe.odds().map(Into::into),
            expires_at: versioned::expiry(document),
        }
    }
}

/// How the caller wants a shoe shown.
#[derive(Clone, Copy)]
pub(super) struct ShoeView {
    pub format: Format,
    pub history: bool,
}

impl ShoeView {
    /// Decodes the shoe's past rounds, if the answer will show them.
    pub async fn load(self, record: &mut ShoeRecord) -> Result<(), Problem> {
        if !self.history || self.format == Format::Text {
            return Ok(());
        }
        let bets: u32 = record.shoe.totals().seats.values().map(|total| total.rounds).sum();
        if record.shoe.results().len() + bets as usize > LIGHT_HISTORY {
            budget::heavy().await;
        }
        Ok(record.load_history()?)
    }

    /// It has the history if that was asked for and could be [loaded](Self::load).
    pub fn reply(self, current: &Versioned<ShoeRecord>) -> ShoeReply {
        let shoe = &current.value.shoe;
        let has_history = self.history && shoe.history().len() == shoe.results().len();
        let history = has_history.then(|| shoe.history().iter().map(Into::into).collect());
        ShoeReply { history, ..ShoeReply::new(current, shoe) }
    }

    /// `chat` gives the answer for a caller that wants text.
    pub fn answer(
        self,
        current: &Versioned<ShoeRecord>,
        chat: impl FnOnce(&Shoe) -> String,
    ) -> Response {
        let body = match self.format {
            Format::Json => reply::json(&self.reply(current)),
            Format::Text => reply::text(chat(&current.value.shoe)),
        };
        versioned::current(current, body)
    }
}

impl Resource for ShoeRecord {
    const COLLECTION: &'static str = "/v1/casino/shoes";

    fn attach(mut current: Versioned<Self>, problem: &mut Problem) {
        let history = current.value.load_history().is_ok();
        problem.set_shoe(&ShoeView { format: Format::Json, history }.reply(&current));
    }
}

impl From<ShoeError> for Problem {
    fn from(error: ShoeError) -> Self {
        let detail = refusal::shoe(&error);
        let invalid = |field| Invalid::new(field, &detail).into();
        let code = match error {
            ShoeError::Bet(_) | ShoeError::BetNeedsCards(None, _) => return invalid("bets"),
            ShoeError::BetNeedsCards(Some(_), _) => return invalid("winner"),
            ShoeError::NotTracked | ShoeError::NotDealt | ShoeError::NotHeld(_) => {
                return invalid("cards");
            }
            ShoeError::SeatNeeded => return invalid("seat"),
            ShoeError::Insurance(..) => return invalid("stake"),
            ShoeError::NoOffer | ShoeError::OtherOffer | ShoeError::SeatNotAsked => {
                Code::NoInsuranceOpen
            }
            ShoeError::NotReady(ShoeStatus::InsuranceOpen) => Code::InsuranceOpen,
            ShoeError::NotReady(ShoeStatus::Finished) => Code::ShoeFinished,
            ShoeError::NotReady(ShoeStatus::NeedsCard | ShoeStatus::Ready) => Code::RoundOpen,
            ShoeError::SeatsFull | ShoeError::NamesFull | ShoeError::StakesFull => Code::TableFull,
            ShoeError::NoSuchSeat => Code::NoSuchSeat,
            ShoeError::NothingToUndo => Code::NothingToUndo,
        };
        Self::new(code, detail)
    }
}
