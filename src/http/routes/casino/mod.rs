//! The casino's stateless routes, and the replies that shoes share with them.

mod odds;
mod round;

use utoipa_axum::routes;

pub(super) use odds::OddsReply;
pub(super) use round::CasinoRound;

use super::Routes;
use crate::http::protocol::route::RouteOptions;

pub fn register(routes: Routes) -> Routes {
    routes
        .documented(RouteOptions::API.text_format(), routes!(round::resolve_round))
        .documented(RouteOptions::API.text_format(), routes!(odds::odds))
}
