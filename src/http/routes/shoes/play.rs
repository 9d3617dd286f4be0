//! The calls that move a shoe on: a round, more cards, an answer to an offer, and undo.

use axum::response::Response;

use super::{ShoeInput, ShoeQuery, ShoeReply, WithHistory, change, read_bets};
use crate::casino::{DealerError, InsuranceAnswer, ShoeError, Source};
use crate::document_request;
use crate::game::{Deal, Winner};
use crate::http::protocol::input::Input;
use crate::http::protocol::problem::{Code, Problem};
use crate::http::protocol::versioned::ResourceTarget;
use crate::http::request::bets::TypedBets;
use crate::http::request::casino::cards::{CARDS, DEAL, TypedCards, WINNER};
use crate::http::request::{self, Fields, Format, Invalid, Request};
use crate::service::{ShoeRecord, budget};
use crate::wording::casino::{chat, refusal};

/// More cards than this in one call settle enough rounds to be heavy work.
const LIGHT_CARDS: usize = 52;

#[derive(Clone)]
pub(super) struct NextRound {
    bets: TypedBets,
    offer_insurance: bool,
    cards: Option<Deal>,
    winner: Option<Winner>,
    dealer_errors: Vec<DealerError>,
}

type DealRequest = WithHistory<NextRound>;

document_request!(
    DealRequest,
    "DealRequest",
    "One round, and the caller's own bets on it, if any."
);

impl Request for NextRound {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let missed = "For a tracked shoe: who won a round whose cards were missed.";
        let round = Self {
            bets: request::casino::bets(fields),
            offer_insurance: request::casino::offer_insurance(fields),
            cards: fields.optional("cards", DEAL.about("For a tracked shoe: the round so far.")),
            winner: fields.optional("winner", WINNER.about(missed)),
            dealer_errors: request::casino::dealer_errors(fields),
        };
        if let (Some(deal), Some(winner)) = (&round.cards, round.winner)
            && deal.round().is_none_or(|round| round.winner() != winner)
        {
            fields.refuse(
                "winner",
                "The cards do not give that winner. Check them, or send only one.",
            );
        }
        Some(round)
    }
}

/// Deal or track a round
///
/// A dealt shoe deals once, for these bets and those of every seat. A tracked shoe takes the round's
/// `cards`, and keeps it open if more are due, or else its `winner`.
#[utoipa::path(
    post, path = "/v1/casino/shoes/{id}/rounds", tag = "shoes",
    request_body(content = DealRequest, example = json!({"bets": {"banker": 100}, "offer_insurance": true})),
    responses((status = 200, description = "The shoe after the round, or waiting in it.", body = ShoeReply)),
)]
pub(super) async fn deal_round(
    target: ResourceTarget,
    format: Format,
    input: ShoeInput<NextRound>,
) -> Result<Response, Problem> {
    let deal = |ShoeRecord { shoe, .. }: &mut ShoeRecord, next: NextRound| {
        let (bets, errors) = (read_bets(&next.bets, shoe)?, &next.dealer_errors);
        match (next.cards, next.winner) {
            (Some(deal), _) => Ok(shoe.track_round(&deal, bets, errors)?),
            (None, Some(winner)) => {
                shoe.track_winner(winner, bets, errors).map_err(|why| match why {
                    ShoeError::NotTracked => Invalid::new("winner", refusal::shoe(&why)).into(),
                    _ => why.into(),
                })
            }
            (None, None) => Ok(shoe.deal(bets, errors, next.offer_insurance)?),
        }
    };
    change(target, format, input, deal, chat::shoe).await
}

#[derive(Clone)]
pub(super) struct InsureFields(InsuranceAnswer, Vec<DealerError>);

type InsureRequest = WithHistory<InsureFields>;

document_request!(InsureRequest, "InsureRequest", "The answer to an offer of insurance.");

impl Request for InsureFields {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        Some(Self(
            request::casino::insurance_answer(fields),
            request::casino::dealer_errors(fields),
        ))
    }
}

/// Buy or decline the open insurance
///
/// A dealt round goes on when everyone who may insure has answered, and a tracked one with its next
/// card. With neither `seat` nor `stake`, all who have yet to answer decline, which is what to send
/// when the time to buy runs out.
#[utoipa::path(
    post, path = "/v1/casino/shoes/{id}/insurance", tag = "shoes",
    request_body(content = InsureRequest, example = json!({"stake": 20})),
    responses((status = 200, description = "The shoe after the round, or still in it.", body = ShoeReply)),
)]
pub(super) async fn insure(
    target: ResourceTarget,
    format: Format,
    input: ShoeInput<InsureFields>,
) -> Result<Response, Problem> {
    let insure = |record: &mut ShoeRecord, InsureFields(answer, errors)| {
        Ok(record.shoe.insure(&answer, &errors)?)
    };
    change(target, format, input, insure, chat::shoe).await
}

#[derive(Clone)]
pub(super) struct NextCards(TypedCards, Vec<DealerError>);

type CardsRequest = WithHistory<NextCards>;

document_request!(CardsRequest, "CardsRequest", "The next cards of a tracked shoe.");

impl Request for NextCards {
    const PLAIN_FIELD: &'static str = "cards";
    // A lone card such as `5` is valid JSON too, but is meant as text.
    const TAKES_ANY_TEXT: bool = true;

    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let ask = "Give the next card or cards, in the order dealt.";
        let cards = fields.required("cards", ask, CARDS);
        fields.demand("cards", cards.as_ref().is_some_and(|it| !it.cards.is_empty()), ask);
        let errors = request::casino::dealer_errors(fields);
        Some(Self(cards?, errors))
    }
}

/// Enter a tracked shoe's next cards
///
/// They begin, finish and run on through rounds as they come. Each closes any open offer.
/// `dealer_errors` are those of the round that gets the first card.
#[utoipa::path(
    post, path = "/v1/casino/shoes/{id}/cards", tag = "shoes",
    request_body(content = CardsRequest, example = json!({"cards": "2 6 3 K"})),
    responses((status = 200, description = "The shoe after those cards.", body = ShoeReply)),
)]
pub(super) async fn enter_cards(
    target: ResourceTarget,
    format: Format,
    input: ShoeInput<NextCards>,
) -> Result<Response, Problem> {
    if input.as_ref().is_ok_and(|Input(input)| input.request.0.cards.len() > LIGHT_CARDS) {
        budget::heavy().await;
    }
    let enter = |record: &mut ShoeRecord, NextCards(typed, errors)| {
        let has_begun = || record.shoe.unfinished().is_some_and(|it| !it.open.cards.is_empty());
        if typed.is_by_hands && has_begun() {
            let why = "A round is open. Give only its next cards, in the order dealt.";
            return Err(Invalid::new("cards", why).into());
        }
        Ok(record.shoe.track_cards(&typed.cards, &errors)?)
    };
    change(target, format, input, enter, chat::shoe).await
}

/// Take back a tracked shoe's last call
///
/// That is the last round, cards or answer to an offer. Seats get back the bets that it used.
#[utoipa::path(
    post, path = "/v1/casino/shoes/{id}/undo", tag = "shoes",
    params(ShoeQuery),
    responses((status = 200, description = "The shoe as it was before that call.", body = ShoeReply)),
)]
pub(super) async fn undo_call(
    target: ResourceTarget,
    format: Format,
    input: ShoeInput<()>,
) -> Result<Response, Problem> {
    // An undo decodes the whole history.
    budget::heavy().await;
    let undo = |record: &mut ShoeRecord, ()| {
        if let Source::Dealt(_) = record.shoe.source() {
            return Err(Problem::new(Code::NothingToUndo, refusal::shoe(&ShoeError::NotTracked)));
        }
        record.load_history()?;
        Ok(record.shoe.undo()?)
    };
    change(target, format, input, undo, chat::shoe).await
}
