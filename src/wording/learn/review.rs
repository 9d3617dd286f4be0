//! The review of a log. Every word here is the service's own: a log holds players' names.

use super::slip::slip;
use super::{bets, listed};
use crate::bomb::learn::{BombReview, Cause, Flaw, Review, ReviewedPress, Slip, Wager};
use crate::bomb::{Order, Outcome, Refusal, Warning};
use crate::game::{Area, Round, Winner};
use crate::parse::log::{LogError, MAX_BOMBS, MAX_LINE, MAX_MODULES, MAX_PRESSES};
use crate::wording::manual::ManualTable;
use crate::wording::message::Message;
use crate::wording::{WarningNote, area, counted, joined, money, refusal, steps};

/// Where the game keeps its log on each system.
const LOG_PATHS: [(&str, &str); 3] = [
    (
        "Windows",
        r"%APPDATA%\..\LocalLow\Steel Crate Games\Keep Talking and Nobody Explodes\output_log.txt",
    ),
    ("macOS", "~/Library/Logs/Unity/Player.log"),
    ("Linux", "~/.config/unity3d/Steel Crate Games/Keep Talking and Nobody Explodes/Player.log"),
];

/// Chat text cannot hold a path.
pub const NOT_A_LOG_IN_CHAT: &str = "This is not the game's log. On Windows that is the output log \
    under AppData, LocalLow, Steel Crate Games. It is the Player log under Library, Logs, Unity on \
    macOS, and under config, unity3d, Steel Crate Games on Linux. With curl, send it with \
    --data-binary.";

/// The most warnings, and the most strikes, that could fit in a chat message.
const IN_CHAT: usize = 12;

pub fn log_paths() -> ManualTable {
    let rows = LOG_PATHS.map(|(system, path)| vec![system.into(), path.into()]);
    ManualTable::new("log-paths", "Where the game keeps its log", ["System", "File"], rows)
}

pub fn log_error(error: LogError) -> String {
    let past = |most: usize, things: &str| {
        format!("The log holds more than {most} {things}. Send a part of it at a time.")
    };
    match error {
        LogError::NotALog => format!(
            "This is not the game's log: none of its lines is the game's. The game keeps its log \
             in {}. Send the file as it is; with curl that is --data-binary @output_log.txt, since \
             -d drops the line ends.",
            listed(LOG_PATHS.map(|(system, path)| format!("{path} on {system}")))
        ),
        LogError::LineTooLong(line) => format!(
            "Line {line} of the log is over the limit of {} MiB. Take it out: the review does not need it.",
            MAX_LINE >> 20
        ),
        LogError::TooManyBombs => past(MAX_BOMBS, "bombs"),
        LogError::TooManyModules => past(MAX_MODULES, "Baccarat modules"),
        LogError::TooManyPresses => past(MAX_PRESSES, "presses of the deck"),
    }
}

pub fn log_warnings(review: &Review) -> Vec<WarningNote> {
    review.flaws.iter().copied().map(flaw).collect()
}

pub fn bomb_warnings(bomb: &BombReview) -> Vec<WarningNote> {
    let notes = bomb.edgework().into_iter().flat_map(|edgework| edgework.notes.iter().cloned());
    let mut warnings = WarningNote::all(&notes.map(Warning::Reading).collect::<Vec<_>>());
    warnings.extend(bomb.flaws().iter().copied().map(flaw));
    warnings
}

fn flaw(flaw: Flaw) -> WarningNote {
    let deck = |order: Order| match order.multiplier() {
        Some(by) => format!("first index {} and multiplier {by}", order.first_index()),
        None => "an unshuffled deck".into(),
    };
    let (code, detail) = match flaw {
        Flaw::CutOff => (
            "log_cut_off",
            "The log ends in the middle of a line. Whatever came after that is missing.".into(),
        ),
        Flaw::Garbled { lines, first_line } => (
            "unreadable_lines",
            format!(
                "The review leaves out {} of the module's that cannot be read, from line {first_line}.",
                counted(lines, "line")
            ),
        ),
        Flaw::NoModule => (
            "no_module",
            "No Baccarat module wrote to this log. The game starts a new log each time it starts."
                .into(),
        ),
        Flaw::NoEdgework => (
            "no_edgework",
            "The log lacks this bomb's serial number, so its edgework is not known. A module's \
             review does not need it."
                .into(),
        ),
        Flaw::OtherDeck { module, given, logged } => (
            "edgework_does_not_fit",
            format!(
                "The logged edgework gives {} for module {module}, but the module used {}. A widget \
                 from a mod may be missing from the log. The review follows the module.",
                deck(given),
                deck(logged)
            ),
        ),
        Flaw::BombUncertain(module) => (
            "bomb_uncertain",
            format!(
                "Module {module} may have been on another bomb of this game: its deck does not settle which."
            ),
        ),
        Flaw::UnfinishedRound(module) => (
            "unfinished_round",
            format!(
                "The end of module {module}'s last round is missing: the log is cut off, or the \
                 game ended while the cards were dealt."
            ),
        ),
        Flaw::LinesMissing(module) => (
            "lines_missing",
            format!(
                "Some of module {module}'s lines are missing or do not fit, so its limits, a deck or \
                 a press may be missing too."
            ),
        ),
    };
    WarningNote::new(code, detail)
}

/// The bet, the hands and then the [`reason`].
pub fn press(press: &ReviewedPress) -> String {
    let bet = format!("You bet {}.", bets(press.wager.placement.bets));
    let hands = press.round.as_ref().map(steps::hands);
    joined([Some(bet), hands, Some(reason(press))].into_iter().flatten(), " ")
}

/// What the press did and why, the slips that it fits, and what would have disarmed the module.
pub fn reason(press: &ReviewedPress) -> String {
    let (wager, causes, mut sentences) = (&press.wager, press.causes(), Vec::new());
    let amount = press.net_cents().map_or_else(|| "money".into(), money);
    match press.outcome {
        Outcome::Disarmed => sentences.push(format!("That won {amount} and disarmed the module.")),
        Outcome::BreakEven => sentences.push("That broke even, which does nothing.".into()),
        Outcome::Lost | Outcome::Refused => {}
    }
    sentences.extend(causes.iter().map(|cause| strike(*cause, press, &amount)));
    sentences.extend(press.slips.iter().map(|known| slip(*known).into()));
    if press.slips.is_empty() {
        let hedges = ["The log does not hold your sums, so what follows is a guess.", "Or else:"];
        let guesses = hedges.iter().zip(&press.possible_slips);
        sentences.extend(guesses.map(|(hedge, known)| format!("{hedge} {}", slip(*known))));
    }
    if press.outcome != Outcome::Disarmed {
        let is_unshuffled =
            wager.deck.is_some_and(|logged| logged.deck.order() == Order::Unshuffled);
        if is_unshuffled && causes.contains(&Cause::WrongSide) {
            sentences.push("This deck was unshuffled, by a lit BOB and 8 or 9 ports.".into());
        }
        sentences.extend(remedy(wager));
    }
    sentences.join(" ")
}

fn strike(cause: Cause, press: &ReviewedPress, amount: &str) -> String {
    let refused = |rule: String| format!("The bet was refused, which is a strike. {rule}");
    match cause {
        Cause::WrongSide => format!("That lost {amount}, which is a strike."),
        Cause::SideBetsLost => {
            let round = press.round.as_ref();
            let settled =
                round.into_iter().flat_map(|round| press.wager.placement.bets.settle(round));
            let losers = settled.filter(|(_, cents)| *cents < 0).map(|(on, _): (Area, _)| area(on));
            let side =
                if round.map(Round::winner) == Some(Winner::Tie) { "was returned" } else { "won" };
            format!(
                "Your side's stake {side}, but with {} you lost {amount} in all, which is a strike.",
                listed(losers)
            )
        }
        Cause::Misstacked => slip(Slip::Misstacked).into(),
        Cause::NoSide => refused(refusal(Refusal::NoSide)),
        Cause::BothSides => refused(refusal(Refusal::BothSides)),
        Cause::OutsideLimits => {
            refused(press.wager.refusal().map_or("A stake is outside its limits.".into(), refusal))
        }
    }
}

fn remedy(wager: &Wager) -> Option<String> {
    Some(format!("{} would have disarmed it.", bets(wager.advice()?.bet())))
}

pub fn unfinished(wager: &Wager) -> String {
    let placed =
        format!("You bet {}, and the log does not finish the round.", bets(wager.placement.bets));
    let misstacked = wager.placement.misstacked.then(|| slip(Slip::Misstacked).into());
    joined([Some(placed), misstacked, remedy(wager)].into_iter().flatten(), " ")
}

/// The counts, and then the strikes from the last one back, as many as fit.
pub fn review_message(review: &Review) -> String {
    let mut message = Message::default();
    let numbered = || review.bombs.iter().enumerate().rev().map(|(at, bomb)| (at + 1, bomb));
    log_warnings(review).iter().for_each(|note| message.warning(&note.detail));
    let played = numbered().filter(|(_, bomb)| !bomb.modules().is_empty());
    let warnings = played.flat_map(|(number, bomb)| {
        bomb_warnings(bomb).into_iter().map(move |note| format!("Bomb {number}: {}", note.detail))
    });
    warnings.take(IN_CHAT / 2).for_each(|warning| message.warning(&warning));

    let modules = || review.bombs.iter().flat_map(BombReview::modules);
    let strikes: usize = modules().map(|module| module.strikes()).sum();
    message.line(&format!(
        "The log has {} and {}, with {} disarmed and {}.{}",
        counted(review.bombs.len() as u64, "bomb"),
        counted(modules().count() as u64, "Baccarat module"),
        modules().filter(|module| module.is_disarmed()).count(),
        counted(strikes as u64, "strike"),
        if strikes > 1 { " The last come first, as many as fit." } else { "" }
    ));
    let lines = numbered().flat_map(|(number, bomb)| {
        let serial =
            bomb.edgework().map(|edgework| format!(" ({})", edgework.serial)).unwrap_or_default();
        let name = format!("Bomb {number}{serial}");
        bomb.modules().iter().rev().flat_map(move |module| {
            let name = format!("{name}, module {}", module.number());
            let last = module.unfinished().filter(|wager| wager.placement.misstacked);
            let last = last.map(|wager| (module.presses().len(), unfinished(&wager)));
            let struck = module
                .presses()
                .iter()
                .enumerate()
                .rev()
                .filter(|(_, one)| !one.causes().is_empty());
            let told = last.into_iter().chain(struck.map(|(at, one)| (at, press(one))));
            told.map(move |(at, detail)| format!("{name}, press {}: {detail}", at + 1))
        })
    });
    lines.take(IN_CHAT).for_each(|line| message.extra(&line));
    message.finish_long()
}
