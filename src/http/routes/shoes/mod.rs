//! A shoe, dealt round by round to whoever sits at it, or followed as it is dealt elsewhere.

mod play;
mod reply;
mod seats;

use axum::extract::RawQuery;
use axum::response::Response;
use utoipa_axum::routes;

pub(super) use self::reply::ShoeReply;
use self::reply::ShoeView;
use super::Routes;
use super::casino::roads_reply;
use crate::casino::{CasinoBets, Decks, HouseRules, Roads, Shoe, ShoeError, Source};
use crate::document_request;
use crate::game::{Card, Winner};
use crate::http::protocol::idempotency::{Creation, created};
use crate::http::protocol::input::Input;
use crate::http::protocol::problem::Problem;
use crate::http::protocol::route::RouteOptions;
use crate::http::protocol::versioned::{self, FailedWrite, ResourceTarget};
use crate::http::request::bets::TypedBets;
use crate::http::request::casino::cards;
use crate::http::request::scalar::FLAG;
use crate::http::request::{self, Fields, Format, Invalid, Request, Value};
use crate::service::{self, ShoeRecord};
use crate::wording::casino::chat;

const OPTIONS: RouteOptions = RouteOptions::API.text_format().store();

pub fn register(routes: Routes) -> Routes {
    routes
        .documented(OPTIONS, routes!(create_shoe))
        .documented(OPTIONS, routes!(seats::take_seat, seats::leave_seat))
        .documented(OPTIONS, routes!(play::deal_round))
        .documented(OPTIONS, routes!(play::insure))
        .documented(OPTIONS, routes!(play::enter_cards))
        .documented(OPTIONS, routes!(play::undo_call))
        .documented(OPTIONS, routes!(get_roads))
        .documented(OPTIONS, routes!(get_shoe, delete_shoe))
}

/// A request that is answered with the shoe, and so may ask to have its history left out.
#[derive(Clone)]
struct WithHistory<R> {
    request: R,
    history: bool,
}

impl<R: Request> Request for WithHistory<R> {
    const PLAIN_FIELD: &'static str = R::PLAIN_FIELD;
    const TAKES_ANY_TEXT: bool = R::TAKES_ANY_TEXT;

    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (request, history) = (R::read(fields), request::casino::history(fields));
        Some(Self { request: request?, history })
    }
}

type ShoeInput<R> = Result<Input<WithHistory<R>>, Problem>;

/// Applies a request to the shoe, and answers with the shoe or with `chat`.
async fn change<R: Clone + Send + Sync>(
    target: ResourceTarget,
    format: Format,
    input: ShoeInput<R>,
    apply: impl Fn(&mut ShoeRecord, R) -> Result<(), Problem> + Send + Sync,
    chat: impl FnOnce(&Shoe) -> String,
) -> Result<Response, Problem> {
    let view = ShoeView { format, history: input.as_ref().ok().is_none_or(|it| it.0.history) };
    let apply = |record: &mut ShoeRecord, input: WithHistory<R>| apply(record, input.request);
    let changed = target.change(input, apply).await;
    // By now the outcome is settled, so a damaged history is left out and does not replace it.
    match changed {
        Ok(mut shoe) => {
            view.load(&mut shoe.value).await.ok();
            Ok(view.answer(&shoe, chat))
        }
        Err(FailedWrite { mut problem, current }) => {
            if let Some(mut shoe) = current {
                view.load(&mut shoe.value).await.ok();
                problem.set_shoe(&view.reply(&shoe));
            }
            Err(problem)
        }
    }
}

fn read_bets(bets: &TypedBets, shoe: &Shoe) -> Result<CasinoBets, Invalid> {
    bets.at(shoe.rules()).map_err(|why| Invalid::new("bets", why))
}

type ShoeQuery = WithHistory<()>;

document_request!(ShoeQuery, "ShoeQuery", "How to show a shoe.");

struct ShoeSetup {
    decks: Decks,
    rules: HouseRules,
    cards: CardsFrom,
}

enum CardsFrom {
    Shuffle { seed: Option<u64>, shown_seed: Option<u64> },
    Elsewhere { removed: Vec<Card>, results: Vec<Winner> },
}

type NewShoe = WithHistory<ShoeSetup>;

document_request!(NewShoe, "NewShoe", "How to make up a shoe, or which shoe to follow.");

impl Request for ShoeSetup {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let (decks, seed) = (cards::decks(fields), request::casino::seed(fields));
        let shown_seed = request::casino::shown_seed(fields, seed);
        let rules = request::casino::rules(fields);
        let about = "Follow a shoe that is dealt elsewhere. It may have `removed` and `results`.";
        let is_tracked = fields.optional("tracked", FLAG.about(about)).unwrap_or(false);
        let removed = cards::removed(fields, decks).map(|(removed, _)| removed).unwrap_or_default();
        let about = "For a tracked shoe: who won the rounds before you joined, such as `BBPTPB`.";
        let results = fields.optional("results", cards::RESULTS.about(about)).unwrap_or_default();

        if is_tracked && seed.is_some() {
            fields.refuse("seed", "A tracked shoe is shuffled elsewhere, so it takes no seed.");
        }
        for (name, is_empty) in [("removed", removed.is_empty()), ("results", results.is_empty())] {
            if !is_empty && !is_tracked && !fields.has_refused("tracked") {
                fields.refuse(name, "Only a tracked shoe takes this. Set tracked to true.");
            }
        }
        let cards = match is_tracked {
            true => CardsFrom::Elsewhere { removed, results },
            false => CardsFrom::Shuffle { seed, shown_seed },
        };
        Some(Self { decks, rules, cards })
    }
}

impl ShoeSetup {
    fn shoe(self) -> Result<Shoe, Problem> {
        match self.cards {
            CardsFrom::Shuffle { seed, shown_seed } => {
                let mut dealt = service::shuffle(self.decks, seed)?;
                dealt.shown_seed = shown_seed;
                Ok(Shoe::new(Source::Dealt(dealt), self.rules))
            }
            CardsFrom::Elsewhere { removed, results } => {
                let shoe = Shoe::tracked(self.decks, removed, &results, self.rules);
                Ok(shoe.map_err(ShoeError::NotHeld)?)
            }
        }
    }
}

/// Shuffle a shoe, or start to track one
#[utoipa::path(
    post, path = "/v1/casino/shoes", tag = "shoes",
    request_body(content = NewShoe, examples(
        ("Dealt here" = (value = json!({"decks": 8, "seed": 2, "rules": {"side_bets": ["dragon_7"]}}))),
        ("Tracked" = (value = json!({"decks": 8, "tracked": true}))),
    )),
    responses((status = 201, description = "The new shoe. A dealt one has had its burn.", body = ShoeReply)),
)]
async fn create_shoe(format: Format, creation: Creation<NewShoe>) -> Result<Response, Problem> {
    let view = ShoeView { format, history: creation.request.history };
    let make = async |new: NewShoe, _: &_| new.request.shoe().map(ShoeRecord::from);
    let mut shoe = creation.create(make).await?;
    view.load(&mut shoe.value).await?;
    Ok(created(&shoe, view.answer(&shoe, |new| chat::new_shoe(new, &shoe.id.to_string()))))
}

/// Read a shoe's roads
///
/// They record the settled rounds, and predict nothing.
#[utoipa::path(
    get, path = "/v1/casino/shoes/{id}/roads", tag = "shoes",
    responses((status = 200, description = "The five roads, and the ask road.", body = Roads)),
)]
async fn get_roads(
    target: ResourceTarget,
    format: Format,
    _: Input<()>,
) -> Result<Response, Problem> {
    let current = target.get::<ShoeRecord>().await?;
    Ok(versioned::current(&current, roads_reply(current.value.shoe.results(), format).await))
}

/// Read a shoe
#[utoipa::path(
    get, path = "/v1/casino/shoes/{id}", tag = "shoes",
    params(ShoeQuery),
    responses((status = 200, description = "The shoe.", body = ShoeReply)),
)]
async fn get_shoe(
    target: ResourceTarget,
    format: Format,
    RawQuery(query): RawQuery,
) -> Result<Response, Problem> {
    // Callers may rely on this route taking any field, so it reads its one and refuses no other.
    let mut fields = Fields::new(Value::Null, query.as_deref().unwrap_or_default())?;
    let history = fields.take("history").map(|value| FLAG.read(value));
    let history = history.unwrap_or(Ok(true)).map_err(|why| Invalid::new("history", why))?;
    let (view, mut current) = (ShoeView { format, history }, target.get().await?);
    view.load(&mut current.value).await?;
    Ok(view.answer(&current, chat::shoe))
}

/// Discard a shoe
#[utoipa::path(
    delete, path = "/v1/casino/shoes/{id}", tag = "shoes",
    responses((status = 204, description = "The shoe is gone.")),
)]
async fn delete_shoe(target: ResourceTarget) -> Result<Response, Problem> {
    target.delete::<ShoeRecord>().await
}
