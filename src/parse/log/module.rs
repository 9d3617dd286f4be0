//! What the module writes after its `[Baccarat #N]`.

use crate::bomb::Outcome;
use crate::bomb::learn::ModuleEvent;
use crate::game::{Area, Bets, Card, MAX_STAKE, Rank, Suit};
use crate::parse::markup::Plain;
use crate::parse::noun::{color, limits};
use crate::parse::text::{clean, starts_with_ignore_case};

type ReadRest = fn(&str) -> Option<ModuleEvent>;

/// How each line that is read begins, and what reads the rest of it. The module's other
/// lines only repeat what follows from these.
const LINES: [(&str, ReadRest); 17] = [
    ("Table limits are ", |rest| limits::field(&Plain::new(rest)).ok().map(ModuleEvent::Limits)),
    ("Creating new deck at ", new_deck),
    ("Deck is unshuffled", |_| Some(ModuleEvent::Unshuffled)),
    ("Index of first card is ", |rest| rest.parse().ok().map(ModuleEvent::FirstIndex)),
    ("Successor multiplier is ", |rest| rest.parse().ok().map(ModuleEvent::Multiplier)),
    ("Betting ", bets),
    ("Are you seriously playing", |_| Some(ModuleEvent::Bet(Bets::default()))),
    ("Strike! You must bet", |_| Some(ModuleEvent::Ended(Outcome::Refused))),
    ("Strike! Your $", |_| Some(ModuleEvent::Ended(Outcome::Refused))),
    ("Strike! Multi-chip", |_| Some(ModuleEvent::Misstacked)),
    ("Player receives ", card),
    ("Banker receives ", card),
    ("Player draws third card, receives ", card),
    ("Banker draws third card, receives ", card),
    ("Strike! You lost", |_| Some(ModuleEvent::Ended(Outcome::Lost))),
    ("You broke even", |_| Some(ModuleEvent::Ended(Outcome::BreakEven))),
    ("You made a profit", |_| Some(ModuleEvent::Ended(Outcome::Disarmed))),
];

/// One of the module's lines, in a form that the module never writes.
pub struct Garbled;

/// What `message` says, or `None` if it only repeats what other lines say.
pub fn event(message: &str) -> Option<Result<ModuleEvent, Garbled>> {
    // A log that was copied from a web page has non-breaking spaces.
    let message = clean(message);
    match LINES.iter().find(|(start, _)| starts_with_ignore_case(&message, start)) {
        Some((start, read)) => Some(read(&message[start.len()..]).ok_or(Garbled)),
        None => message.contains(char::REPLACEMENT_CHARACTER).then_some(Err(Garbled)),
    }
}

/// Whether `event` may have been read from a truncated line, as `$500` may be from `$5000`.
pub fn may_be_truncated(event: ModuleEvent) -> bool {
    match event {
        ModuleEvent::Limits(_) => true,
        ModuleEvent::Bet(bets) => bets != Bets::default(),
        // These go up to 52, so a last digit may have been cut off.
        ModuleEvent::FirstIndex(number) | ModuleEvent::Multiplier(number) => number <= 5,
        ModuleEvent::NewDeck { .. }
        | ModuleEvent::Unshuffled
        | ModuleEvent::Misstacked
        | ModuleEvent::Card(_)
        | ModuleEvent::Ended(_) => false,
    }
}

/// `$5000` or `$10,000`
fn dollars(text: &str) -> Option<u32> {
    let digits = text.strip_prefix('$')?.replace(',', "");
    digits.parse().ok().filter(|dollars| *dollars <= MAX_STAKE)
}

/// `16 solves, color is Silver`
fn new_deck(rest: &str) -> Option<ModuleEvent> {
    let mut words = rest.split_whitespace();
    let solved = words.next()?.parse::<u16>().ok()?.into();
    Some(ModuleEvent::NewDeck { color: color::named(&words.nth(3)?.to_ascii_lowercase())?, solved })
}

/// `$31 on Banker, $25 on PlayerPair`
fn bets(rest: &str) -> Option<ModuleEvent> {
    let add = |bets: Bets, bet: &str| {
        let (amount, name) = bet.split_once(" on ")?;
        let area = match name {
            "Player" => Area::Player,
            "Banker" => Area::Banker,
            "Tie" => Area::Tie,
            "PlayerPair" => Area::PlayerPair,
            "BankerPair" => Area::BankerPair,
            _ => return None,
        };
        Some(bets.with(area, dollars(amount)?))
    };
    rest.split(", ").try_fold(Bets::default(), add).map(ModuleEvent::Bet)
}

/// `10♦`. A log that was saved in another encoding has lost its suits, and the rank will do.
fn card(rest: &str) -> Option<ModuleEvent> {
    let rank = Rank::all().find(|rank| rest.starts_with(rank.symbol()))?;
    let suit = match &rest[rank.symbol().len()..] {
        "♥" => Some(Suit::Hearts),
        "♣" => Some(Suit::Clubs),
        "♦" => Some(Suit::Diamonds),
        "♠" => Some(Suit::Spades),
        _ => None,
    };
    Some(ModuleEvent::Card(Card::new(rank, suit)))
}
