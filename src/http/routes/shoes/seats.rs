//! Sitting down at a shoe, betting, and leaving.

use axum::response::Response;

use super::{ShoeInput, ShoeQuery, ShoeReply, WithHistory, change, read_bets};
use crate::casino::SeatName;
use crate::document_request;
use crate::http::protocol::context::PathParams;
use crate::http::protocol::problem::Problem;
use crate::http::protocol::versioned::ResourceTarget;
use crate::http::request::bets::TypedBets;
use crate::http::request::{self, Fields, Format, Invalid, Request};
use crate::service::ShoeRecord;
use crate::wording::casino::chat;

#[derive(Clone)]
pub(super) struct SeatBets(TypedBets);

type SeatRequest = WithHistory<SeatBets>;

document_request!(SeatRequest, "SeatRequest", "One person's bets for the next round.");

impl Request for SeatBets {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(Self(request::casino::bets(fields)))
    }
}

fn seat_name(path: PathParams) -> Result<SeatName, Invalid> {
    request::casino::seat_name(path.get("name").unwrap_or_default())
        .map_err(|why| Invalid::new("name", why))
}

/// Sit down and bet
///
/// The bets replace any that this seat had, and are for the next round alone. With none, the seat
/// sits the round out. A shoe has 50 seats.
#[utoipa::path(
    put, path = "/v1/casino/shoes/{id}/seats/{name}", tag = "shoes",
    params(("name" = String, Path, description = "What the person is called.", min_length = 1, max_length = 64, example = "Ann")),
    request_body(content = SeatRequest, example = json!({"bets": {"player": 25, "dragon_7": 5}})),
    responses((status = 200, description = "The shoe, with the seat.", body = ShoeReply)),
)]
pub(super) async fn take_seat(
    target: ResourceTarget,
    path: PathParams,
    format: Format,
    input: ShoeInput<SeatBets>,
) -> Result<Response, Problem> {
    let name = seat_name(path)?;
    let sit = |ShoeRecord { shoe, .. }: &mut ShoeRecord, SeatBets(bets)| {
        Ok(shoe.sit(name.clone(), read_bets(&bets, shoe)?)?)
    };
    change(target, format, input, sit, |shoe| chat::seat(shoe, &name)).await
}

/// Leave the table
///
/// The seat's bets for the next round go with it. The rounds that it played stay in the history.
#[utoipa::path(
    delete, path = "/v1/casino/shoes/{id}/seats/{name}", tag = "shoes",
    params(("name" = String, Path, description = "The seat's name.", min_length = 1, max_length = 64, example = "Ann"), ShoeQuery),
    responses((status = 200, description = "The shoe, without the seat.", body = ShoeReply)),
)]
pub(super) async fn leave_seat(
    target: ResourceTarget,
    path: PathParams,
    format: Format,
    input: ShoeInput<()>,
) -> Result<Response, Problem> {
    let name = seat_name(path)?;
    let leave = |record: &mut ShoeRecord, ()| Ok(record.shoe.leave(&name)?);
    change(target, format, input, leave, |shoe| chat::seat(shoe, &name)).await
}
