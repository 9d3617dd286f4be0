//! A shoe, dealt round by round to whoever sits at it.

mod reply;

use axum::extract::RawQuery;
use axum::response::Response;
use utoipa_axum::routes;

use self::reply::{ShoeReply, View};
use super::Routes;
use crate::casino::{CasinoBets, HouseRules, InsuranceAnswer, Roads, SeatName, Shoe};
use crate::document_request;
use crate::http::protocol;
use crate::http::protocol::idempotency::{Creation, created};
use crate::http::protocol::input::Input;
use crate::http::protocol::problem::Problem;
use crate::http::protocol::route::{PathParams, RouteOptions};
use crate::http::protocol::versioned::{self, Target};
use crate::http::request::{self, Fields, Format, Invalid, Request, Value};
use crate::service;
use crate::wording::casino::chat;

const TRAITS: RouteOptions = RouteOptions::API.text_format().store();

pub fn register(routes: Routes) -> Routes {
    routes
        .documented(TRAITS, routes!(create_shoe))
        .documented(TRAITS, routes!(take_seat, leave_seat))
        .documented(TRAITS, routes!(deal_round))
        .documented(TRAITS, routes!(insure))
        .documented(TRAITS, routes!(get_roads))
        .documented(TRAITS, routes!(get_shoe, delete_shoe))
}

/// A request that is answered with the shoe, and so may ask to have its history left out.
#[derive(Clone)]
struct Shown<R> {
    request: R,
    history: bool,
}

impl<R: Request> Request for Shown<R> {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (request, history) = (R::read(fields), request::casino::history(fields));
        Some(Self { request: request?, history })
    }
}

type ShoeInput<R> = Result<Input<Shown<R>>, Problem>;

async fn change<R: Clone + Send + Sync>(
    target: Target,
    format: Format,
    input: ShoeInput<R>,
    apply: impl Fn(&mut Shoe, R) -> Result<(), Problem> + Send + Sync,
    chat: impl FnOnce(&Shoe) -> String,
) -> Result<Response, Problem> {
    let history = input.as_ref().ok().is_none_or(|Input(shown)| shown.history);
    let apply = |shoe: &mut Shoe, shown: Shown<R>| apply(shoe, shown.request);
    let attach = |shoe: &_, problem: &mut Problem| problem.set_shoe(&ShoeReply::new(shoe, history));
    let shoe = target.change_attaching(input, apply, attach).await?;
    Ok(View { format, history }.answer(&shoe, chat))
}

type ShoeQuery = Shown<()>;

document_request!(ShoeQuery, "ShoeQuery", "How to show a shoe.");

struct Shuffle {
    decks: u8,
    seed: Option<u64>,
    shown_seed: Option<u64>,
    rules: HouseRules,
}

type NewShoe = Shown<Shuffle>;

document_request!(NewShoe, "NewShoe", "How to make up a shoe.");

impl Request for Shuffle {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (decks, seed) = (request::casino::decks(fields), request::casino::seed(fields));
        let shown_seed = request::casino::shown_seed(fields, seed);
        Some(Self { decks, seed, shown_seed, rules: request::casino::rules(fields) })
    }
}

/// Shuffle a shoe
#[utoipa::path(
    post, path = "/v1/casino/shoes", tag = "shoes",
    request_body(content = NewShoe, example = json!({"decks": 8, "seed": 2, "rules": {"side_bets": ["dragon_7"]}})),
    responses((status = 201, description = "The new shoe, after its burn.", body = ShoeReply)),
)]
async fn create_shoe(format: Format, creation: Creation<NewShoe>) -> Result<Response, Problem> {
    let view = View { format, history: creation.request().history };
    let shoe = creation
        .keep(async |Shown { request, .. }, _| {
            let Shuffle { decks, seed, shown_seed, rules } = request;
            Ok(service::shuffle(decks, seed)?.with_rules(rules).showing_seed(shown_seed))
        })
        .await?;
    Ok(created(&shoe, view.answer(&shoe, |new| chat::new_shoe(new, &shoe.id.to_string()))))
}

#[derive(Clone)]
struct SeatBets(CasinoBets);

type SeatRequest = Shown<SeatBets>;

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
async fn take_seat(
    target: Target,
    path: PathParams,
    format: Format,
    input: ShoeInput<SeatBets>,
) -> Result<Response, Problem> {
    let name = seat_name(path)?;
    let sit = |shoe: &mut Shoe, SeatBets(bets)| Ok(shoe.sit(name.clone(), bets)?);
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
async fn leave_seat(
    target: Target,
    path: PathParams,
    format: Format,
    input: ShoeInput<()>,
) -> Result<Response, Problem> {
    let name = seat_name(path)?;
    let leave = |shoe: &mut Shoe, ()| Ok(shoe.leave(&name)?);
    change(target, format, input, leave, |shoe| chat::seat(shoe, &name)).await
}

#[derive(Clone)]
struct NextRound {
    bets: CasinoBets,
    offer_insurance: bool,
}

type DealRequest = Shown<NextRound>;

document_request!(DealRequest, "DealRequest", "The caller's own bets on one round, if any.");

impl Request for NextRound {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(Self {
            bets: request::casino::bets(fields),
            offer_insurance: request::casino::offer_insurance(fields),
        })
    }
}

/// Deal a round
///
/// It is dealt once, for these bets and those of every seat.
#[utoipa::path(
    post, path = "/v1/casino/shoes/{id}/rounds", tag = "shoes",
    request_body(content = DealRequest, example = json!({"bets": {"banker": 100}, "offer_insurance": true})),
    responses((status = 200, description = "The shoe after the round, or paused in it.", body = ShoeReply)),
)]
async fn deal_round(
    target: Target,
    format: Format,
    input: ShoeInput<NextRound>,
) -> Result<Response, Problem> {
    let deal = |shoe: &mut Shoe, next: NextRound| Ok(shoe.deal(next.bets, next.offer_insurance)?);
    change(target, format, input, deal, chat::shoe).await
}

type InsureRequest = Shown<InsuranceAnswer>;

document_request!(InsureRequest, "InsureRequest", "The answer to an offer of insurance.");

impl Request for InsuranceAnswer {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(request::casino::insurance_answer(fields))
    }
}

/// Buy or decline the open insurance
///
/// The round goes on when everyone who may insure has answered. With neither `seat` nor `stake`,
/// all who have yet to answer decline, which is what to send when the time to buy runs out.
#[utoipa::path(
    post, path = "/v1/casino/shoes/{id}/insurance", tag = "shoes",
    request_body(content = InsureRequest, example = json!({"stake": 20})),
    responses((status = 200, description = "The shoe after the round, or still paused.", body = ShoeReply)),
)]
async fn insure(
    target: Target,
    format: Format,
    input: ShoeInput<InsuranceAnswer>,
) -> Result<Response, Problem> {
    change(target, format, input, |shoe, answer| Ok(shoe.insure(&answer)?), chat::shoe).await
}

/// Read a shoe's roads
///
/// They record the settled rounds, and predict nothing.
#[utoipa::path(
    get, path = "/v1/casino/shoes/{id}/roads", tag = "shoes",
    responses((status = 200, description = "The five roads.", body = Roads)),
)]
async fn get_roads(target: Target, format: Format, _: Input<()>) -> Result<Response, Problem> {
    let shoe = target.get::<Shoe>().await?;
    let body = match format {
        Format::Json => protocol::reply::json(&shoe.value.roads()),
        Format::Text => protocol::reply::text(chat::roads(&shoe.value.roads())),
    };
    Ok(versioned::current(&shoe, body))
}

/// Read a shoe
#[utoipa::path(
    get, path = "/v1/casino/shoes/{id}", tag = "shoes",
    params(ShoeQuery),
    responses((status = 200, description = "The shoe.", body = ShoeReply)),
)]
async fn get_shoe(
    target: Target,
    format: Format,
    RawQuery(query): RawQuery,
) -> Result<Response, Problem> {
    // Callers may rely on this route taking any field, so it reads its one and refuses no other.
    let mut fields = Fields::new(Value::Null, query.as_deref().unwrap_or_default())?;
    let history = fields.take("history").map(|value| request::scalar::FLAG.read(value));
    let history = history.unwrap_or(Ok(true)).map_err(|why| Invalid::new("history", why))?;
    Ok(View { format, history }.answer(&target.get().await?, chat::shoe))
}

/// Discard a shoe
#[utoipa::path(
    delete, path = "/v1/casino/shoes/{id}", tag = "shoes",
    responses((status = 204, description = "The shoe is gone.")),
)]
async fn delete_shoe(target: Target) -> Result<Response, Problem> {
    target.delete::<Shoe>().await
}
