//! What an action changes, from what to what: as something done, or as something to do.

use crate::bomb::{Change, Draft, NewDeck, Outcome, Placed, Port, Ports, Press, has_bob};
use crate::chat::{Action, ActionKind, ChatState, PartialInputs};
use crate::game::Bets;
use crate::wording::{area, counted, dollars, doubt, listed, placard, read_as};

/// A verb in the imperative and in the past tense.
type Verb = [&'static str; 2];
const RECORD: Verb = ["record", "recorded"];
const NOTE: Verb = ["note", "noted"];
const ADD: Verb = ["add", "added"];
const CHANGE: Verb = ["change", "changed"];
const START: Verb = ["start", "started"];
const GO: Verb = ["go back to", "went back to"];
const DROP: Verb = ["drop", "dropped"];

#[derive(Clone, Copy)]
enum Tense {
    Imperative,
    Past,
}

/// The first line of the reply to an action, which was done at `before`.
pub fn done(action: &Action, before: &ChatState) -> String {
    let module = action.state.current_module().map(|module| module.number);
    let last_round =
        round_before_switch(action.kind, before, &action.state).filter(|_| !action.is_undo);
    let last_round = last_round.map(|round| format!("Recorded {round}. ")).unwrap_or_default();
    match (action.kind, module, before.inputs().draft.serial) {
        _ if action.is_undo => format!(
            "Took back the step that {}.",
            phrase(action.kind, &action.state, before, Tense::Past)
        ),
        (ActionKind::NewBomb, _, Some(old)) if before.is_in_progress() => {
            format!("New game, in place of {old}.")
        }
        (ActionKind::NewBomb, ..) | (ActionKind::Gather, Some(1), _) => "New game.".into(),
        (ActionKind::AnotherModule | ActionKind::Gather, Some(number), _) => {
            format!("{last_round}New game, on the same bomb: module {number}.")
        }
        (kind, ..) => capitalized(phrase(kind, before, &action.state, Tense::Past)) + ".",
    }
}

/// What an action would do at `before`, in lower case and with no full stop.
pub fn to_do(action: &Action, before: &ChatState) -> String {
    if action.is_undo {
        format!(
            "take back the step that {}",
            phrase(action.kind, &action.state, before, Tense::Past)
        )
    } else {
        phrase(action.kind, before, &action.state, Tense::Imperative)
    }
}

pub fn capitalized(mut text: String) -> String {
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

fn phrase(kind: ActionKind, before: &ChatState, after: &ChatState, tense: Tense) -> String {
    let changes = after.session().map_or(&[][..], |session| session.changes());
    let last_round = round_before_switch(kind, before, after).map(|round| (RECORD, round));
    let clauses = match kind {
        ActionKind::NewBomb => {
            let old = before.inputs().draft.serial.map(|old| format!(" in place of {old}"));
            vec![(START, format!("a new bomb{}", old.unwrap_or_default()))]
        }
        ActionKind::AnotherModule => vec![(START, "another module on this bomb".into())],
        ActionKind::Gather => differences(&before.inputs(), &after.inputs()),
        ActionKind::Switch => after
            .current_module()
            .map(|module| {
                let setup = module.session.setup();
                (
                    GO,
                    format!(
                        "module {} ({}, {})",
                        module.number,
                        placard(setup.limits),
                        setup.color.name()
                    ),
                )
            })
            .into_iter()
            .collect(),
        ActionKind::Report(count) => {
            let added = &changes[changes.len().saturating_sub(count.into())..];
            let mut clauses: Vec<_> =
                added.iter().flat_map(|change| reported(change, before, after)).collect();
            clauses.dedup();
            clauses
        }
        ActionKind::AddCards => {
            let seen = changes.iter().rev().find_map(|change| match change {
                Change::Round(press) => press.seen.as_ref(),
                _ => None,
            });
            vec![(
                ADD,
                format!("cards to the last round ({})", seen.map(doubt::seen).unwrap_or_default()),
            )]
        }
        ActionKind::Retract => vec![(DROP, "the session's last change".into())],
    };
    let clauses: Vec<_> = last_round.into_iter().chain(clauses).collect();
    listed(clauses.chunk_by(|a, b| a.0 == b.0).map(|same| {
        format!("{} {}", same[0].0[tense as usize], listed(same.iter().map(|(_, object)| object)))
    }))
}

/// The round of a message that also turns to another module, as in `solved, next is 5-200 red`.
fn round_before_switch(kind: ActionKind, before: &ChatState, after: &ChatState) -> Option<String> {
    let left = before
        .current_module()
        .filter(|_| matches!(kind, ActionKind::AnotherModule | ActionKind::Switch))?;
    let since = after.modules.iter().find(|module| module.number == left.number)?;
    match since.session.changes().get(left.session.changes().len()..)? {
        [.., Change::Round(press)] => Some(round(press)),
        _ => None,
    }
}

fn reported(change: &Change, before: &ChatState, after: &ChatState) -> Vec<(Verb, String)> {
    vec![match change {
        Change::Round(press) => (RECORD, round(press)),
        Change::Bet(bets) => (NOTE, format!("a bet of {}", stakes(*bets))),
        &Change::Deck { color, solved } => {
            (RECORD, new_deck(NewDeck { color: Some(color), solved: Some(solved) }))
        }
        Change::DeckAnnounced(deck) => (RECORD, new_deck(*deck)),
        Change::Correction { rounds_played: Some(rounds), .. } => {
            (CHANGE, format!("the count of rounds to {rounds}"))
        }
        Change::Correction { .. } => return differences(&before.inputs(), &after.inputs()),
        Change::ForgetDeck(_) => (DROP, "the cards of an earlier deck".into()),
        Change::OtherDecks(_) => (NOTE, "the cards of the other modules".into()),
    }]
}

fn round(Press { outcome, placed, seen }: &Press) -> String {
    let outcome = match outcome {
        Outcome::Disarmed => "a solve",
        Outcome::BreakEven => "a push",
        Outcome::Lost => "a strike",
        Outcome::Refused => "a refusal",
    };
    let bet = match placed {
        Placed::AsAdvised(_) => " on the advised bet".into(),
        Placed::Own(bets) => format!(" on your bet of {}", stakes(*bets)),
        Placed::NotAsAdvised => " on a bet of your own".into(),
        Placed::Unknown => String::new(),
    };
    let seen = seen.as_ref().map(|seen| format!(" ({})", doubt::seen(seen))).unwrap_or_default();
    format!("{outcome}{bet}{seen}")
}

fn stakes(bets: Bets) -> String {
    listed(bets.placed().map(|(on, stake)| format!("{} on {}", dollars(stake.into()), area(on))))
}

fn new_deck(NewDeck { color, solved }: NewDeck) -> String {
    let color = color.map(|color| format!("{} ", color.name())).unwrap_or_default();
    let solved = solved.map(|solved| format!(" with {} solved", counted(solved, "module")));
    format!("a new {color}deck{}", solved.unwrap_or_default())
}

/// A clause for each input that differs.
fn differences(before: &PartialInputs, after: &PartialInputs) -> Vec<(Verb, String)> {
    let added =
        before.draft.ports.zip(after.draft.ports).and_then(|(old, new)| added_ports(old, new));
    let mut clauses = Vec::new();
    for ((name, old), (_, new)) in values(before).into_iter().zip(values(after)) {
        clauses.extend(match (old, new) {
            _ if name == PORTS && added.is_some() => added.clone().map(|added| (ADD, added)),
            (None, Some(new)) => Some((NOTE, format!("{name} ({new})"))),
            (Some(old), Some(new)) if old != new => {
                Some((CHANGE, format!("{name} from {old} to {new}")))
            }
            _ => None,
        });
    }
    if clauses.is_empty() {
        clauses.push((NOTE, "the inputs as they were given again".into()));
    }
    clauses
}

const PORTS: &str = "the ports";

fn values(
    PartialInputs { draft, min, max }: &PartialInputs,
) -> [(&'static str, Option<String>); 8] {
    let Draft { serial, ports, lit, limits, color, solved, .. } = draft;
    let amount = |limit: &Option<u32>| limit.map(|limit| dollars(limit.into()));
    let bob = |lit| if has_bob(Some(lit)) { "lit BOB" } else { "no lit BOB" }.into();
    [
        ("the serial number", serial.map(|serial| serial.to_string())),
        (PORTS, ports.map(read_as::ports)),
        ("the indicators", lit.as_deref().map(bob)),
        ("the limits", limits.map(placard)),
        ("the minimum", amount(min)),
        ("the maximum", amount(max)),
        ("the color", color.map(|color| color.name().into())),
        ("the count of solved modules", solved.map(|solved| solved.to_string())),
    ]
}

/// `a PS/2 port to DVI-D and RJ-45`, if `new` is all of `old` and more.
fn added_ports(old: Ports, new: Ports) -> Option<String> {
    let more = old
        .iter()
        .try_fold(new, Ports::without)
        .filter(|more| more.total() > 0 && old.total() > 0)?;
    let each = |ports: Ports, one: fn(Port) -> String, suffix: &str| {
        listed(Port::ALL.into_iter().filter_map(|port| match ports.count(port) {
            0 => None,
            1 => Some(one(port)),
            count => Some(format!("{count} {}{suffix}", port.label())),
        }))
    };
    let with_article = |port: Port| {
        let article = if matches!(port, Port::Rj45 | Port::Hdmi | Port::Ac) { "an" } else { "a" };
        format!("{article} {} port", port.label())
    };
    Some(format!(
        "{} to {}",
        each(more, with_article, " ports"),
        each(old, |port| port.label().into(), "")
    ))
}
