use axum::response::Response;
use serde::Serialize;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::casino::{
    Bettor, Bettors, BySeat, CasinoBets, Cover, Policy, Quote, Resolution, SettledRound,
    Settlement, UnfinishedRound,
};
use crate::document_request;
use crate::game::{ByArea, Card, CasinoArea, Deal, Hand, Round, Side, area_schema};
use crate::http::protocol::input::Input;
use crate::http::protocol::reply;
use crate::http::request::{self, Fields, Format, Request};
use crate::wording::casino::{Ruling, chat, invalid_round, rulings};

pub(super) struct CasinoRoundRequest {
    resolution: Resolution,
    rulings: Vec<Ruling>,
}

document_request!(CasinoRoundRequest, "CasinoRoundRequest", "A round, as far as it has gone.");

impl Request for CasinoRoundRequest {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let round = request::casino::round(fields)?;
        let resolution =
            round.resolve().map_err(|errors| fields.refuse_all(invalid_round(&errors)));
        Some(Self { resolution: resolution.ok()?, rulings: rulings(&round) })
    }
}

/// A round at the casino table: settled, or waiting for a card. At a shoe, the bets at this level
/// are those sent with the deal.
#[derive(Serialize, ToSchema)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum CasinoRound {
    #[schema(title = "SettledRound")]
    Complete {
        /// In the order they left the shoe.
        cards: Vec<Card>,
        round: Round,
        bets: CasinoBets,
        /// As a request gives it.
        insurance: Vec<Policy>,
        insurance_bought: Vec<InsuranceBought>,
        settlement: SettlementReply,
        net_cents: i64,
        rulings: Vec<Ruling>,
        /// Absent if no seat bet.
        #[serde(skip_serializing_if = "SettledSeats::is_empty")]
        seats: SettledSeats,
    },
    #[schema(title = "RoundInProgress")]
    NeedsCard {
        /// In the order they left the shoe.
        cards: Vec<Card>,
        player: Hand,
        banker: Hand,
        bets: CasinoBets,
        /// As a request gives it.
        insurance: Vec<Policy>,
        insurance_bought: Vec<InsuranceBought>,
        next_card_to: Side,
        /// At most one. Where bets are named, only for a side that someone backs.
        insurance_offers: Vec<Quote>,
        /// These `bets` may take the offer, and have yet to answer it.
        may_insure: bool,
        rulings: Vec<Ruling>,
        /// Absent if no seat bet.
        #[serde(skip_serializing_if = "SeatsInRound::is_empty")]
        seats: SeatsInRound,
    },
}

/// The seats that bet on a settled round, by name.
#[derive(Serialize, ToSchema)]
#[schema(value_type = BTreeMap<String, SettledSeat>)]
pub struct SettledSeats(BySeat<SettledSeat>);

impl SettledSeats {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// The seats that bet on a paused round, by name.
#[derive(Serialize, ToSchema)]
#[schema(value_type = BTreeMap<String, SeatInRound>)]
pub struct SeatsInRound(BySeat<SeatInRound>);

impl SeatsInRound {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// One seat's part in a settled round.
#[derive(Serialize, ToSchema)]
pub struct SettledSeat {
    bets: CasinoBets,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    insurance_bought: Vec<InsuranceBought>,
    settlement: SettlementReply,
    net_cents: i64,
}

/// One seat's part in a round that is paused for insurance.
#[derive(Serialize, ToSchema)]
pub struct SeatInRound {
    bets: CasinoBets,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    insurance_bought: Vec<InsuranceBought>,
    /// The round is waiting for this seat's answer.
    may_insure: bool,
}

/// One stake of insurance, with the terms on which it was sold.
#[derive(Serialize, ToSchema)]
pub struct InsuranceBought {
    /// 4 or 5.
    after_cards: u8,
    side: Side,
    /// Whole dollars.
    stake: u32,
    /// The rate, to 1.
    pays: f64,
    wins_on_tie: bool,
    /// Its gain or loss, once the round is settled.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    net_cents: Option<i64>,
}

impl InsuranceBought {
    fn new(Cover { offer, stake }: Cover, net_cents: Option<i64>) -> Self {
        let (after_cards, side, wins_on_tie) = (offer.after_cards, offer.side, offer.wins_on_tie);
        Self { after_cards, side, stake, pays: offer.rate(), wins_on_tie, net_cents }
    }
}

#[derive(Serialize)]
pub struct SettlementReply {
    #[serde(flatten)]
    areas: ByArea<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    insurance: Option<i64>,
}

impl PartialSchema for SettlementReply {
    fn schema() -> RefOr<Schema> {
        let about = "The gain or loss in cents of each area that held chips, and of all insurance.";
        let areas = area_schema(about, i64::schema(), CasinoArea::all(), &[]);
        areas.property("insurance", i64::schema()).into()
    }
}

impl ToSchema for SettlementReply {
    fn name() -> std::borrow::Cow<'static, str> {
        "Settlement".into()
    }
}

impl From<&Settlement> for SettledSeat {
    fn from(settled: &Settlement) -> Self {
        let bought = |&(cover, cents)| InsuranceBought::new(cover, Some(cents));
        let insurance = (!settled.insurance.is_empty()).then(|| settled.insurance_cents());
        Self {
            bets: settled.bets,
            insurance_bought: settled.insurance.iter().map(bought).collect(),
            settlement: SettlementReply { areas: settled.areas, insurance },
            net_cents: settled.net_cents(),
        }
    }
}

impl From<&Bettor> for SeatInRound {
    fn from(Bettor { stakes, may_insure }: &Bettor) -> Self {
        let insurance_bought =
            stakes.insurance.iter().map(|&cover| InsuranceBought::new(cover, None)).collect();
        Self { bets: stakes.bets, insurance_bought, may_insure: *may_insure }
    }
}

impl CasinoRound {
    pub fn complete(SettledRound { round, bettors }: &SettledRound, rulings: Vec<Ruling>) -> Self {
        let Bettors { caller, seats } = bettors.map(|settled| SettledSeat::from(settled));
        Self::Complete {
            cards: round.cards().collect(),
            round: round.clone(),
            bets: caller.bets,
            insurance: bettors.caller.insurance.iter().map(|(cover, _)| cover.policy()).collect(),
            insurance_bought: caller.insurance_bought,
            settlement: caller.settlement,
            net_cents: caller.net_cents,
            rulings,
            seats: SettledSeats(seats),
        }
    }

    pub fn in_progress(round: UnfinishedRound, rulings: Vec<Ruling>) -> Self {
        let deal = Deal::of(round.cards.iter().copied());
        let Bettors { caller, seats } = round.bettors.map(|bettor| SeatInRound::from(bettor));
        let covers = &round.bettors.caller.stakes.insurance;
        Self::NeedsCard {
            cards: round.cards,
            player: deal.hand(Side::Player).clone(),
            banker: deal.hand(Side::Banker).clone(),
            bets: caller.bets,
            insurance: covers.iter().map(|cover| cover.policy()).collect(),
            insurance_bought: caller.insurance_bought,
            next_card_to: round.next_card_to,
            insurance_offers: round.quote.into_iter().collect(),
            may_insure: caller.may_insure,
            rulings,
            seats: SeatsInRound(seats),
        }
    }
}

/// Resolve and settle a round
///
/// With too few cards it says who gets the next one, and prices any insurance on eight decks less
/// the cards shown.
#[utoipa::path(
    post, path = "/v1/casino/rounds", tag = "casino",
    request_body(content = CasinoRoundRequest, example = json!({
        "cards": ["2", "6", "3", "K", "4"], "bets": {"banker": 100},
        "insurance": [{"after_cards": 4, "side": "banker", "stake": 20}]
    })),
    responses((status = 200, description = "The round, settled or in progress.", body = CasinoRound)),
)]
pub(super) async fn resolve_round(
    format: Format,
    Input(request): Input<CasinoRoundRequest>,
) -> Response {
    let CasinoRoundRequest { resolution, rulings } = request;
    match (format, resolution) {
        (Format::Text, resolution) => reply::text(chat::round(&resolution, &rulings)),
        (Format::Json, Resolution::Complete(settled)) => {
            reply::json(&CasinoRound::complete(&settled, rulings))
        }
        (Format::Json, Resolution::NeedsCard(round)) => {
            reply::json(&CasinoRound::in_progress(round, rulings))
        }
    }
}
