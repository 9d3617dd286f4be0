//! The module's answers as chat messages: warnings, the action, the hands, the inputs as read.
//!
//! Every line starts with the service's own words, so nobody's text can open a heading or a list.

use super::FieldError;
use super::doubt::label;
use super::message::Message;
use super::read_as::{inputs, understood};
use super::refusal::{DISARMED, NEEDS_NEW_DECK};
use super::suspect::suspicion;
use super::{WarningNote, counted, dollars, instruction, joined, refusal, steps, twitch};
use crate::bomb::{
    Advice, Diagnosis, Draft, Outcome, Outlook, Setup, Status, Suspect, Verdict, Warning,
};

/// The most corrections that a session's or a diagnosis's message names.
const CORRECTIONS_NAMED: usize = 3;

pub fn solution(
    advice: &Advice,
    setup: &Setup,
    rounds_played: u16,
    warnings: &[Warning],
) -> String {
    let mut message = warned(warnings);
    advise(&mut message, advice);
    message.line(&understood(setup, rounds_played));
    message.finish()
}

pub fn verdict(
    verdict: &Verdict,
    setup: &Setup,
    rounds_played: u16,
    warnings: &[Warning],
) -> String {
    let mut message = warned(warnings);
    let cents = verdict.net_cents.unsigned_abs();
    let sum = format!("{}.{:02}", dollars(cents / 100), cents % 100);
    let result = match verdict.outcome {
        Outcome::Disarmed => format!("That bet disarms the module, winning {sum}"),
        Outcome::BreakEven => "That bet breaks even".into(),
        Outcome::Lost => format!("That bet loses {sum}"),
        Outcome::Refused => "That bet is refused".into(),
    };
    let stacking = if verdict.strikes
        > u8::from(matches!(verdict.outcome, Outcome::Lost | Outcome::Refused))
    {
        ", and its chips are misstacked"
    } else {
        ""
    };
    message.line(&format!("{result}{stacking}: {}.", counted(verdict.strikes, "strike")));
    message.line(&verdict.dealt.as_ref().map_or_else(|rule| refusal(*rule), steps::hands));
    message.line(&understood(setup, rounds_played));
    message.finish()
}

pub fn diagnosis(diagnosis: &Diagnosis, draft: &Draft) -> String {
    let mut message = warned(&diagnosis.warnings);
    match &diagnosis.next {
        Some(advice) => advise(&mut message, advice),
        None if diagnosis.disarmed => message.line(DISARMED),
        None => message.line(NEEDS_NEW_DECK),
    }
    if diagnosis.matches == Some(true) && !diagnosis.warnings.contains(&Warning::EvidenceDropped) {
        message.line("The inputs predict what was reported.");
    }
    accuse(&mut message, &diagnosis.suspects);
    if *draft != Draft::default() {
        message.extra(&inputs(draft));
    }
    message.finish()
}

/// The id is the session's only key, so it is said only until the first change.
pub fn session(outlook: &Outlook, id: &str, version: u64) -> String {
    let mut message = warned(&outlook.warnings);
    what_next(&mut message, outlook);
    message.line(&understood(&outlook.setup, outlook.rounds_played));
    message.extra(&if version == 1 {
        format!("Session {id}, version 1.")
    } else {
        format!("Version {version}.")
    });
    accuse(&mut message, &outlook.suspects);
    message.finish()
}

/// What `/v1/read` made of the fields.
pub fn reading(draft: &Draft, refusals: &[FieldError]) -> String {
    let mut message = warned(&draft.warnings());
    refuse(&mut message, refusals);
    let is_blank = Draft { notes: Vec::new(), pasted: false, ..draft.clone() } == Draft::default();
    message.line(&if is_blank {
        "No input was read.".into()
    } else {
        super::read_as::inputs(draft)
    });
    message.finish()
}

/// `detail` already sums up `errors`, so it is said only when there are none.
pub fn problem(detail: &str, errors: &[FieldError]) -> String {
    let mut message = Message::default();
    if errors.is_empty() {
        message.line(detail);
    }
    refuse(&mut message, errors);
    message.finish()
}

fn refuse(message: &mut Message, errors: &[FieldError]) {
    for FieldError { field, detail, .. } in errors {
        message.line(&format!("Check {field}: {detail}"));
    }
}

fn warned(warnings: &[Warning]) -> Message {
    let mut message = Message::default();
    warn(&mut message, warnings);
    message
}

pub(super) fn warn(message: &mut Message, warnings: &[Warning]) {
    WarningNote::all(warnings).iter().for_each(|note| message.warning(&note.detail));
}

/// The bet, or why there is none.
fn what_next(message: &mut Message, outlook: &Outlook) {
    match (&outlook.next, outlook.status) {
        (Some(advice), _) => advise(message, advice),
        (None, Status::Disarmed) => message.line(DISARMED),
        (None, Status::Ready | Status::NeedsNewDeck) => message.line(NEEDS_NEW_DECK),
    }
}

/// The instruction, the hands and the Twitch command.
fn advise(message: &mut Message, advice: &Advice) {
    message.line(&instruction(advice));
    if let Some(round) = &advice.round {
        message.line(&steps::hands(round));
    }
    message.optional_line(&format!("Twitch: {}", twitch(advice)));
}

fn accuse(message: &mut Message, suspects: &[Suspect]) {
    let mut likeliest = Suspect::likeliest_corrections(suspects);
    likeliest.retain(|correction| !correction.chance.is_remote());
    if !likeliest.is_empty() {
        let labels = joined(likeliest.into_iter().take(CORRECTIONS_NAMED).map(label), "; ");
        message.extra(&format!("Likeliest: {labels}."));
    }
    suspects.iter().for_each(|suspect| message.optional_line(&suspicion(suspect)));
}
