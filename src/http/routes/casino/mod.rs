//! The casino's stateless routes, and the replies that shoes share with them.

mod odds;
mod roads;
mod round;
mod rules;
mod side_bets;

use utoipa_axum::routes;

pub(super) use odds::OddsReply;
pub(super) use roads::roads_reply;
pub(super) use round::CasinoRound;
pub(super) use rules::RulesReply;

use super::Routes;
use crate::http::protocol::route::RouteOptions;

const OPTIONS: RouteOptions = RouteOptions::API.text_format();

pub fn register(routes: Routes) -> Routes {
    routes
        .documented(OPTIONS, routes!(round::resolve_round))
        .documented(OPTIONS, routes!(odds::odds))
        .documented(OPTIONS, routes!(roads::draw_roads))
        .documented(OPTIONS, routes!(side_bets::list_side_bets))
}
