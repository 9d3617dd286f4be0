use axum::response::Response;
use serde::Serialize;
use utoipa::ToSchema;

use super::rules::RowReply;
use crate::casino::{CasinoArea, Decks, HouseRules, Odds, SideBet, Stock};
use crate::document_request;
use crate::game::Deal;
use crate::http::protocol::input::Input;
use crate::http::protocol::problem::Problem;
use crate::http::protocol::reply;
use crate::http::request::{self, Fields, Format, Request};
use crate::wording::casino::{chat, terms};

pub(super) struct SideBetsQuery(Decks);

document_request!(SideBetsQuery, "SideBetsQuery", "The shoe to price the side bets on.");

impl Request for SideBetsQuery {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(Self(request::casino::cards::decks(fields)))
    }
}

#[derive(Serialize, ToSchema)]
struct KnownSideBets {
    /// The figures are for a full shoe of this many.
    decks: u8,
    side_bets: Vec<KnownSideBet>,
}

/// A side bet that `rules.side_bets` takes by name.
#[derive(Serialize, ToSchema)]
struct KnownSideBet {
    name: String,
    /// Its name as people write it.
    label: String,
    /// What other houses call it. `dragon_bonus` stands for both bonus bets.
    other_names: Vec<&'static str>,
    /// What it pays, in words.
    description: String,
    /// Its pay table. It is null for `either_pair`, which turns on the ranks of the cards.
    #[schema(required)]
    pays: Option<Vec<RowReply>>,
    /// The chance that it wins.
    probability: f64,
    /// The mean gain of a dollar, in dollars.
    expected_value: f64,
    /// The mean loss of a dollar: 0.0761 is an edge of 7.61%.
    house_edge: f64,
}

/// The side bet as it stands on a full shoe.
fn priced(bet: &SideBet, decks: Decks) -> Option<KnownSideBet> {
    let (name, area, usual) = (bet.name(), CasinoArea::Side(bet.name()), HouseRules::default());
    let rules = HouseRules::new(usual.banker(), usual.tie_pays(), usual.pair_pays(), [bet.clone()]);
    let odds = Odds::new(&Stock::full(decks), &Deal::default(), &rules.ok()?)?;
    let expected_value = *odds.expected_values().get(area)?;
    let other_names = SideBet::OTHER_NAMES.iter().filter(|(_, own)| *own == name.as_str());
    Some(KnownSideBet {
        name: name.to_string(),
        label: terms::area(area),
        other_names: other_names.map(|(other, _)| *other).collect(),
        description: terms::pay_table(bet),
        pays: bet.table().map(RowReply::all),
        probability: *odds.probabilities().get(area)?,
        expected_value,
        house_edge: -expected_value,
    })
}

/// List the known side bets
#[utoipa::path(
    get, path = "/v1/casino/side-bets", tag = "casino",
    params(SideBetsQuery),
    responses((status = 200, description = "Each pay table, with its exact edge.", body = KnownSideBets)),
)]
pub(super) async fn list_side_bets(
    format: Format,
    Input(SideBetsQuery(decks)): Input<SideBetsQuery>,
) -> Result<Response, Problem> {
    let side_bets: Option<Vec<_>> = SideBet::known().iter().map(|bet| priced(bet, decks)).collect();
    let side_bets = side_bets.ok_or_else(Problem::internal)?;
    Ok(match format {
        Format::Json => reply::json(&KnownSideBets { decks: decks.count(), side_bets }),
        Format::Text => {
            reply::text(chat::side_bets(side_bets.iter().map(|bet| (&*bet.label, bet.house_edge))))
        }
    })
}
