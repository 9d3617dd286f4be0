use axum::response::Response;
use serde::Serialize;
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::casino::{
    Bettor, Bettors, ByArea, BySeat, CasinoArea, CasinoBets, Cover, Policy, Quote, Resolution,
    RoundResult, SettledRound, Settlement, UnfinishedRound,
};
use crate::document_request;
use crate::game::{Card, Hand, Round, Side, Winner};
use crate::http::protocol::input::Input;
use crate::http::protocol::reply;
use crate::http::request::{self, Fields, Format, Request};
use crate::wording::casino::{Ruling, chat, refusal, rulings};

pub(super) struct CasinoRoundRequest(Resolution);

document_request!(CasinoRoundRequest, "CasinoRoundRequest", "A round, as far as it has gone.");

impl Request for CasinoRoundRequest {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let resolution = request::casino::round(fields)?.resolve();
        resolution.map(Self).map_err(|errors| fields.refuse_all(refusal::round(&errors))).ok()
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
    /// A settled round of a tracked shoe, whose cards were missed.
    #[schema(title = "WinnerOnlyRound")]
    WinnerOnly {
        winner: Winner,
        bets: CasinoBets,
        settlement: SettlementReply,
        net_cents: i64,
        rulings: Vec<Ruling>,
        /// Absent if no seat bet.
        #[serde(skip_serializing_if = "SettledSeats::is_empty")]
        seats: SettledSeats,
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
        let areas = CasinoArea::schema(about, i64::schema(), &[]);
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
            bets: settled.bets.clone(),
            insurance_bought: settled.insurance.iter().map(bought).collect(),
            settlement: SettlementReply { areas: settled.areas.clone(), insurance },
            net_cents: settled.net_cents(),
        }
    }
}

impl From<&Bettor> for SeatInRound {
    fn from(Bettor { bets, insurance, may_insure }: &Bettor) -> Self {
        let insurance_bought = insurance.iter().map(|&it| InsuranceBought::new(it, None)).collect();
        Self { bets: bets.clone(), insurance_bought, may_insure: *may_insure }
    }
}

impl From<&SettledRound> for CasinoRound {
    fn from(SettledRound { result, bettors, dealer_errors }: &SettledRound) -> Self {
        let Bettors { caller, seats } = bettors.map(|settled| SettledSeat::from(settled));
        let SettledSeat { bets, insurance_bought, settlement, net_cents } = caller;
        let cards: Vec<Card> = result.cards().collect();
        let (rulings, seats) = (rulings(dealer_errors, &cards), SettledSeats(seats));
        match result {
            RoundResult::Seen(round) => Self::Complete {
                cards,
                round: round.clone(),
                bets,
                insurance: bettors.caller.insurance.iter().map(|it| it.0.policy()).collect(),
                insurance_bought,
                settlement,
                net_cents,
                rulings,
                seats,
            },
            &RoundResult::WinnerOnly(winner) => {
                Self::WinnerOnly { winner, bets, settlement, net_cents, rulings, seats }
            }
        }
    }
}

impl From<UnfinishedRound> for CasinoRound {
    fn from(UnfinishedRound { open, next_card_to, quote }: UnfinishedRound) -> Self {
        let deal = open.deal();
        let Bettors { caller, seats } = open.bettors.map(|bettor| SeatInRound::from(bettor));
        Self::NeedsCard {
            rulings: rulings(&open.dealer_errors, &open.cards),
            cards: open.cards,
            player: deal.hand(Side::Player).clone(),
            banker: deal.hand(Side::Banker).clone(),
            bets: caller.bets,
            insurance: open.bettors.caller.insurance.iter().map(|it| it.policy()).collect(),
            insurance_bought: caller.insurance_bought,
            next_card_to,
            insurance_offers: quote.into_iter().collect(),
            may_insure: caller.may_insure,
            seats: SeatsInRound(seats),
        }
    }
}

/// Resolve and settle a round
///
/// With too few cards it says who gets the next one, and prices any insurance on the cards that
/// are left.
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
    Input(CasinoRoundRequest(resolution)): Input<CasinoRoundRequest>,
) -> Response {
    match (format, resolution) {
        (Format::Text, resolution) => reply::text(chat::round(&resolution)),
        (Format::Json, Resolution::Complete(settled)) => reply::json(&CasinoRound::from(&settled)),
        (Format::Json, Resolution::NeedsCard(round)) => reply::json(&CasinoRound::from(round)),
    }
}
