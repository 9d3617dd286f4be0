//! A chat's reply: what the message did, then the action, and then whatever qualifies it.

mod action;
mod question;

pub use question::{ChatChoice, choices};

use super::advice::action;
use super::message::Message;
use super::refusal::DISARMED;
use super::steps::{add_working, hands};
use super::suspect::suspicion;
use super::{chat, dollars, doubt, forbidden, listed, read_as, refusal, twitch};
use crate::bomb::{
    Advice, Draft, LimitsError, Outlook, Placement, Status, Suspect, Verdict, Warning,
};
use crate::chat::{ChatState, Effect, Need, PartialInputs, Query, Reason, Turn};

const CORRECTIONS_OFFERED: usize = 3;

/// No deck is replaced before its fifth round has been dealt.
const ROUNDS_BEFORE_A_CHANGE_IS_NEAR: u16 = 4;

const HELP: [&str; 8] = [
    "Give the serial number, the ports, the limits and the color, at once or in pieces: AB3CD7 dvi \
     rj 25-5000 red.",
    "After pressing the deck say solved, struck, push or refused. Add any cards that you saw, \
     Player's first: struck J 9 vs 2 A. If you placed another bet, add: not as advised.",
    "When the deck changes, give its color and how many modules were solved then: blue 3.",
    "To correct an input, say what it is: green, also rca, or ports dvi rj serial. Fix 1 takes the \
     first correction offered.",
    "For another module on this bomb: another 50-3000 blue. To go back to one: module 1.",
    "For another bomb: new, or its whole line.",
    "Undo takes the last step back, why gives the working, and again repeats where you stand.",
    "Your own words work too. When they are unclear you are asked, and chatter changes nothing.",
];

/// `outlook` is the current module's after the turn, and `None` while its inputs are incomplete.
pub fn reply(turn: &Turn, outlook: Option<&Outlook>) -> String {
    let (mut message, state) = (Message::default(), turn.after());
    let pending = turn.question.as_ref().filter(|question| question.is_pending());
    match (&turn.effect, outlook) {
        (Effect::Nothing(Reason::Query(Query::Help)), _) => {
            HELP.iter().for_each(|line| message.line(line));
            return message.finish_long();
        }
        (Effect::Nothing(Reason::Query(Query::Why)), Some(outlook))
            if pending.is_none() && outlook.announced_deck.is_none() =>
        {
            why(&mut message, outlook);
            return message.finish_long();
        }
        (Effect::Nothing(Reason::Chatter), _) => {
            message.line("Nothing changed.");
            message.line(&format!("{} Help lists the commands.", expected(state, outlook)));
            return message.finish();
        }
        (Effect::Nothing(Reason::Query(_)) | Effect::Asked, _) => {}
        (Effect::Nothing(reason), _) => {
            message.line(&format!("Nothing changed. {}", why_not(reason)))
        }
        (Effect::Acted(action), _) => message.line(&action::done(action, &turn.before)),
    }
    if let Some(question) = pending {
        question::ask(&mut message, question, state);
        if !question::leaves_the_bet(question, outlook) {
            return message.finish_long();
        }
    }
    what_next(&mut message, state, outlook);
    message.end_lead();
    if let Some(offer) = turn.question.as_ref().filter(|question| !question.is_pending()) {
        question::offer(&mut message, offer, state);
    }
    match outlook {
        Some(outlook) => qualify(&mut message, state, outlook),
        None => gathered(&mut message, &state.inputs()),
    }
    if turn.question.is_some() { message.finish_long() } else { message.finish() }
}

fn why_not(reason: &Reason) -> String {
    match reason {
        Reason::Chatter | Reason::Query(_) => "",
        Reason::Unreadable(why) => why,
        Reason::Forbidden(step) => return forbidden(*step),
        Reason::Declined => "The question is dropped.",
        Reason::NoSuchChoice => "That choice is not open.",
        Reason::NoGame => "No game has begun.",
        Reason::SameInputs => "That is how the inputs stand already.",
        Reason::EditDoesNotFit => {
            "That does not fit the inputs as they stand. Give the right ones whole."
        }
        Reason::Limits(LimitsError::UnknownMinimum) => {
            "A placard's minimum is $5, $10, $25, $50 or $100."
        }
        Reason::Limits(LimitsError::MaximumUnder(least)) => {
            return format!(
                "With that minimum the maximum is at least {}.",
                dollars((*least).into())
            );
        }
        Reason::StartRepeated => {
            "The deck has changed since this game began. To start over, say new before the line."
        }
        Reason::TooManyPorts => "No bomb has that many ports.",
        Reason::NoSuchFix => "No correction has that number.",
        Reason::NoSuchModule => "This bomb has no such module.",
        Reason::AlreadyCurrent => "You are already on that module.",
        Reason::DeckAwaited => "A new deck is waited for.",
        Reason::TooLong => "This game can take no more steps. Say new to start another.",
    }
    .into()
}

/// The bet, or what stands in its way.
fn what_next(message: &mut Message, state: &ChatState, outlook: Option<&Outlook>) {
    let placed = state.session().and_then(|session| session.placed_bet());
    let Some(outlook) = outlook.filter(|outlook| outlook.status != Status::NeedsNewDeck) else {
        return message.line(&expected(state, outlook));
    };
    let Some(advice) = &outlook.next else {
        let unsolved = state.modules.iter().rfind(|module| !module.session.is_disarmed());
        let way_on =
            unsolved.map(|it| format!(" To go on with another, say: module {}.", it.number));
        return message.line(&format!("{DISARMED}{}", way_on.unwrap_or_default()));
    };
    if let Some(bets) = placed.filter(|bets| *bets != advice.bet()) {
        let placement = Placement { bets, misstacked: false };
        let verdict = Verdict::on(placement, outlook.setup.deck(), outlook.setup.limits);
        let fault =
            verdict.dealt.err().map(|rule| format!(" {}", refusal(rule))).unwrap_or_default();
        message.warning(&format!("The bet that was placed is not the advised one.{fault}"));
    }
    message.line(&bet(advice, outlook));
}

fn bet(advice: &Advice, outlook: &Outlook) -> String {
    let change_is_near = outlook.rounds_played >= ROUNDS_BEFORE_A_CHANGE_IS_NEAR
        || outlook.warnings.contains(&Warning::DeckChangeDue);
    action(advice, change_is_near)
}

/// What follows the action: the warnings, the hands, the inputs as read, and the likeliest fixes.
fn qualify(message: &mut Message, state: &ChatState, outlook: &Outlook) {
    warn(message, &outlook.warnings);
    if let Some(advice) = &outlook.next {
        advice.round.iter().for_each(|round| message.extra(&hands(round)));
        message.optional_line(&format!("Twitch: {}", twitch(advice)));
    }
    let module = state.current_module().filter(|_| state.modules.len() > 1);
    let module = module.map(|module| format!("Module {}. ", module.number)).unwrap_or_default();
    message.line(&(module + &read_as::understood(&outlook.setup, outlook.rounds_played)));
    if outlook.status != Status::Disarmed && outlook.announced_deck.is_none() {
        let corrections = Suspect::likeliest_corrections(&outlook.suspects);
        for (correction, number) in corrections.into_iter().zip(1..=CORRECTIONS_OFFERED) {
            message.extra(&format!("Fix {number}: {}.", doubt::label(correction)));
        }
    }
}

/// The chance of an uncertain bet says all that the general warning of doubt would.
fn warn(message: &mut Message, warnings: &[Warning]) {
    let has_chance = warnings.iter().any(|it| matches!(it, Warning::BetUncertain { .. }));
    let mut warnings = warnings.to_vec();
    warnings.retain(|it| !(has_chance && matches!(it, Warning::EdgeworkInDoubt { .. })));
    chat::warn(message, &warnings);
}

fn gathered(message: &mut Message, PartialInputs { draft, .. }: &PartialInputs) {
    if *draft != Draft::default() {
        warn(message, &draft.warnings());
        message.line(&read_as::inputs(draft));
    }
}

fn why(message: &mut Message, outlook: &Outlook) {
    if let Some(deck) = outlook.predicted_deck() {
        add_working(message, &outlook.setup, deck);
        return outlook.next.iter().for_each(|advice| message.line(&bet(advice, outlook)));
    }
    match &outlook.next {
        Some(advice) => {
            message.line(&bet(advice, outlook));
            message.end_lead();
            message.line(
                "This bet has no working: the inputs do not give what was reported, so it comes \
                 from the decks that do.",
            );
        }
        None => message.line("No bet is due, so there is no working."),
    }
    warn(message, &outlook.warnings);
    outlook.suspects.iter().for_each(|suspect| message.extra(&suspicion(suspect)));
}

/// What the chat waits for.
fn expected(state: &ChatState, outlook: Option<&Outlook>) -> String {
    let needs = state.needs(outlook);
    match (outlook.map(|outlook| outlook.status), &needs[..]) {
        (None, _) => return ask_for_inputs(&needs, &state.inputs()),
        (Some(Status::Ready), _) => "Say solved, struck, push or refused, or undo, why or again.",
        (Some(Status::Disarmed), _) => "Say another with its limits and color, or give a new bomb.",
        (_, [Need::SolvedAtDeckChange]) => {
            "How many modules were solved at the moment the deck changed?"
        }
        (_, [Need::Color]) => "What color is the new deck?",
        (Some(Status::NeedsNewDeck), _) => {
            "The deck is replaced. Give its new color and how many modules were solved as it \
             changed, like this: blue 3."
        }
    }
    .into()
}

fn ask_for_inputs(needs: &[Need], so_far: &PartialInputs) -> String {
    let (names, examples): (Vec<&str>, Vec<&str>) = needs
        .iter()
        .map(|need| match need {
            Need::Serial => ("the serial number", "AB3CD7"),
            Need::Ports => ("all the ports", "dvi rj"),
            Need::Limits if so_far.min.is_some() => ("the table's maximum", "max 5000"),
            Need::Limits if so_far.max.is_some() => ("the table's minimum", "min 25"),
            Need::Limits => ("the table limits", "25-5000"),
            Need::Color => ("the deck's color", "red"),
            Need::SolvedAtDeckChange => ("the count of solved modules", "3"),
        })
        .unzip();
    let none = if needs.contains(&Need::Ports) { " With no port, say: no ports." } else { "" };
    format!("Give {}, like this: {}.{none}", listed(names), examples.join(" "))
}
