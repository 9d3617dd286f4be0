//! A chat's questions and offers, as lines and as buttons.

use serde::Serialize;
use utoipa::ToSchema;

use super::deed::{capitalized, to_do};
use crate::bomb::{Advice, Change, Outlook};
use crate::chat::{Act, Deed, Prompt, Question, Stage};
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
pub fn choices(question: &Question<Act>, stage: &Stage) -> Vec<ChatChoice> {
    let labels = question.choices.iter().map(|act| capitalized(to_do(act, stage)));
    let labels = labels.chain(question.is_pending().then(|| "No, change nothing".into()));
    let text = |number| format!("choice {number} of question {}", question.number);
    labels
        .zip(1..)
        .map(|(label, number): (_, u8)| ChatChoice { label, text: text(number) })
        .collect()
}

pub(super) fn ask(message: &mut Message, question: &Question<Act>, stage: &Stage) {
    let mut acts = question.choices.iter().map(|act| to_do(act, stage));
    let cause =
        if question.prompt == Prompt::Echo { "Somebody else has just reported that. " } else { "" };
    message.line(&format!("{cause}{}?", capitalized(acts.next().unwrap_or_default())));
    let others: String =
        acts.zip(2..).map(|(act, number): (_, u8)| format!(" Say {number} to {act}.")).collect();
    message.line(&format!("Say yes or no.{others}"));
}

pub(super) fn offer(message: &mut Message, offer: &Question<Act>, stage: &Stage) {
    for (act, number) in offer.choices.iter().zip(1_u8..) {
        let how = format!("Say {number} to {}.", to_do(act, stage));
        match act.deed {
            Deed::Switch => {
                message.warning(&format!("An unsolved module has this placard and color. {how}"))
            }
            _ => message.line(&how),
        }
    }
}

/// Whether every choice is a correction after which the bet is the same.
pub(super) fn leaves_the_bet(question: &Question<Act>, outlook: Option<&Outlook>) -> bool {
    let bet = |outlook: &Outlook| outlook.next.as_ref().map(Advice::bet);
    let Some(now) = outlook.and_then(bet) else { return false };
    question.choices.iter().all(|act| {
        act.stage.session().is_some_and(|session| {
            (act.deed, act.is_undo) == (Deed::Report(1), false)
                && matches!(session.changes(), [.., Change::Correction { .. }])
                && bet(&session.outlook()) == Some(now)
        })
    })
}
