use axum::response::Response;
use serde::Serialize;
use utoipa::openapi::{ObjectBuilder, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::casino::{ByArea, CasinoArea, HouseRules, Odds, Stock};
use crate::document_request;
use crate::game::{Area, Deal, area_schema};
use crate::http::protocol::input::Input;
use crate::http::protocol::problem::Problem;
use crate::http::protocol::reply;
use crate::http::request::{self, Fields, Format, Invalid, Request};
use crate::wording::casino::chat;

const WINNERS: [Area; 3] = [Area::Player, Area::Banker, Area::Tie];
const PAIRS: [Area; 2] = [Area::PlayerPair, Area::BankerPair];

pub(super) struct OddsRequest {
    stock: Stock,
    deal: Deal,
    rules: HouseRules,
}

document_request!(OddsRequest, "OddsRequest", "A shoe, and a round begun from it.");

impl Request for OddsRequest {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (position, rules) =
            (request::casino::cards::position(fields), request::casino::rules(fields));
        position.map(|(stock, deal)| Self { stock, deal, rules })
    }
}

/// Exact odds. Counts are decimal strings, since they pass what a JSON number holds exactly.
#[derive(Serialize, ToSchema)]
#[schema(as = Odds)]
pub struct OddsReply {
    /// The ordered ways to fill what is left of the six card places.
    total_ways: String,
    ways: WinnerWays,
    pair_ways: PairWays,
    /// The chance of a win. Banker's is that of the hand, whatever the house pays on it.
    probability: AreaFigures,
    /// The mean gain of a dollar, in dollars.
    expected_value: AreaFigures,
}

/// Gives a [`ByArea`] a name and a schema in the document.
macro_rules! area_object {
    ($name:ident($value:ty), $schema:expr) => {
        #[derive(Serialize)]
        struct $name(ByArea<$value>);

        impl PartialSchema for $name {
            fn schema() -> RefOr<Schema> {
                $schema.into()
            }
        }

        impl ToSchema for $name {}
    };
}

fn ways_schema(about: &str, areas: &[Area]) -> ObjectBuilder {
    area_schema(about, String::schema(), areas.iter().map(|area| area.name()), areas)
}

area_object!(WinnerWays(String), ways_schema("The ways in which each result comes.", &WINNERS));
area_object!(PairWays(String), ways_schema("The ways in which each hand is a pair.", &PAIRS));
area_object!(
    AreaFigures(f64),
    CasinoArea::schema(
        "A figure for each of the five areas, and for each side bet in the rules.",
        f64::schema(),
        &Area::ALL,
    )
);

impl From<Odds> for OddsReply {
    fn from(odds: Odds) -> Self {
        let ways = |areas: &[Area]| {
            areas.iter().map(|&area| (area, odds.ways(area).to_string())).collect()
        };
        Self {
            total_ways: odds.total_ways().to_string(),
            ways: WinnerWays(ways(&WINNERS)),
            pair_ways: PairWays(ways(&PAIRS)),
            probability: AreaFigures(odds.probabilities()),
            expected_value: AreaFigures(odds.expected_values()),
        }
    }
}

/// Exact odds for any shoe
#[utoipa::path(
    post, path = "/v1/casino/odds", tag = "casino",
    request_body(content = OddsRequest, example = json!({
        "decks": 8, "removed": {"A": 2, "K": 5}, "rules": {"banker": "ez", "side_bets": ["dragon_7"]}
    })),
    responses((status = 200, description = "The odds of the round.", body = OddsReply)),
)]
pub(super) async fn odds(
    format: Format,
    Input(request): Input<OddsRequest>,
) -> Result<Response, Problem> {
    let too_few =
        || Invalid::new("removed", "Too few cards are left to fill the round's six places.");
    let odds = Odds::new(&request.stock, &request.deal, &request.rules).ok_or_else(too_few)?;
    Ok(match format {
        Format::Json => reply::json(&OddsReply::from(odds)),
        Format::Text => reply::text(chat::odds(&odds)),
    })
}
