//! A chat's questions and offers, as lines and as buttons.

use serde::Serialize;
use utoipa::ToSchema;

use super::action::{capitalized, to_do};
use crate::bomb::{Advice, Change, Outlook};
use crate::chat::{Action, ActionKind, ChatState, Prompt, Question};
use crate::wording::message::Message;

/// One answer to a chat's question.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ChatChoice {
    /// What it would do.
    #[schema(example = "Add a PS/2 port to DVI-D and RJ-45")]
    pub label: String,
    /// Send this as the next message to pick it. It does nothing once the question is gone.
    #[schema(example = "choice 1 of question 3")]
    pub text: String,
}

/// A question that is waited for has "no" as its last choice.
pub fn choices(question: &Question<Action>, state: &ChatState) -> Vec<ChatChoice> {
    let labels = question.choices.iter().map(|action| capitalized(to_do(action, state)));
    let labels = labels.chain(question.is_pending().then(|| "No, change nothing".into()));
    let text = |number| format!("choice {number} of question {}", question.number);
    labels
        .zip(1..)
        .map(|(label, number): (_, u8)| ChatChoice { label, text: text(number) })
        .collect()
}

pub(super) fn ask(message: &mut Message, question: &Question<Action>, state: &ChatState) {
    let mut actions = question.choices.iter().map(|action| to_do(action, state));
    let cause =
        if question.prompt == Prompt::Echo { "Somebody else has just reported that. " } else { "" };
    message.line(&format!("{cause}{}?", capitalized(actions.next().unwrap_or_default())));
    let others: String = actions
        .zip(2..)
        .map(|(action, number): (_, u8)| format!(" Say {number} to {action}."))
        .collect();
    message.line(&format!("Say yes or no.{others}"));
}

pub(super) fn offer(message: &mut Message, offer: &Question<Action>, state: &ChatState) {
    for (action, number) in offer.choices.iter().zip(1_u8..) {
        let how = format!("Say {number} to {}.", to_do(action, state));
        match action.kind {
            ActionKind::Switch => {
                message.warning(&format!("An unsolved module has this placard and color. {how}"))
            }
            _ => message.line(&how),
        }
    }
}

/// Whether every choice is a correction after which the bet is the same.
pub(super) fn leaves_the_bet(question: &Question<Action>, outlook: Option<&Outlook>) -> bool {
    let bet = |outlook: &Outlook| outlook.next.as_ref().map(Advice::bet);
    let Some(now) = outlook.and_then(bet) else { return false };
    question.choices.iter().all(|action| {
        action.state.session().is_some_and(|session| {
            (action.kind, action.is_undo) == (ActionKind::Report(1), false)
                && matches!(session.changes(), [.., Change::Correction { .. }])
                && bet(&session.outlook()) == Some(now)
        })
    })
}
