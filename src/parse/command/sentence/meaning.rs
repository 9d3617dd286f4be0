//! An intent and a sentence's nouns, into commands.

use super::Sentence;
use super::correction::Found;
use super::model::Intent;
use crate::bomb::{Color, Draft, Limits, NewDeck, Outcome, Report, Serial, Setup};
use crate::chat::{Command, Edit, Guess, ModuleName, Query, QuestionAnswer, Shared};
use crate::parse::command::cards::CardClause;
use crate::parse::command::exact::stakes;
use crate::parse::command::phrases;
use crate::parse::noun::amount::ordinal;
use crate::parse::noun::{Mention, Noun};

/// The commands that an intent may come to, each with its share of the intent's probability. There
/// are none if the sentence lacks the nouns that the intent needs.
pub type Meanings = Vec<(Command, f32)>;

/// Every placard's minimum is at most this, and its maximum is more.
const HIGHEST_MINIMUM: u32 = 100;

/// What follows a count of solved modules.
#[rustfmt::skip]
const SOLVED: [&str; 12] = [
    "solved", "solve", "solves", "module", "modules", "mod", "mods", "done", "down", "finished",
    "disarmed", "complete",
];

/// Besides the exact grammar's phrases, these say that a solve, a push or a refusal came of another bet.
const OTHER_BET: [&str; 7] = [
    "instead",
    "wrong side",
    "wrong one",
    "wrong chip",
    "wrong chips",
    "by mistake",
    "by accident",
];

impl Sentence<'_> {
    pub(super) fn meanings(&self, intent: Intent) -> Meanings {
        let sure = |command| Some(vec![(command, 1.0)]);
        let meanings = match intent {
            Intent::Chatter => None,
            Intent::Again => sure(Command::Ask(Query::Again)),
            Intent::Why => sure(Command::Ask(Query::Why)),
            Intent::Help => sure(Command::Ask(Query::Help)),
            Intent::Yes => sure(Command::Answer(QuestionAnswer::Yes)),
            Intent::No => sure(Command::Answer(QuestionAnswer::No)),
            Intent::Undo => sure(Command::Undo),
            Intent::Solved => Some(self.round(Outcome::Disarmed, self.is_of_other_bet())),
            Intent::Struck => Some(self.round(Outcome::Lost, false)),
            Intent::StruckOwnBet => Some(self.round(Outcome::Lost, true)),
            Intent::Push => Some(self.round(Outcome::BreakEven, self.is_of_other_bet())),
            Intent::Refused => Some(self.round(Outcome::Refused, self.is_of_other_bet())),
            Intent::New => sure(Command::New(Draft { serial: self.serial(), ..self.table() })),
            Intent::AnotherModule => sure(Command::Another(self.table(), self.shared())),
            Intent::SwitchModule => sure(Command::Switch(self.target())),
            Intent::NewDeck => {
                let color = self.color().map(|(color, _)| color);
                sure(Command::Deck {
                    deck: NewDeck { color, solved: self.solved(true) },
                    announced: true,
                })
            }
            Intent::BobLit | Intent::BobUnlit => {
                let edit = Edit::Bob { is_lit: intent == Intent::BobLit };
                let is_named = self.words.has(&["bob", "bobs", "b o b"]);
                Some(vec![(Command::Edit(edit), if is_named { 1.0 } else { 0.5 })])
            }
            _ => self.inputs(intent),
        };
        meanings.unwrap_or_default()
    }

    /// A count of solved modules with no color, which the chat takes only while it waits for one.
    pub(super) fn count_alone(&self) -> Option<Guess> {
        const MOST_TOKENS: usize = 6;
        let is_labelled = self.solved(false).is_some();
        let is_brief = self.words.tokens.len() <= MOST_TOKENS && self.nouns.len() == 1;
        let deck = NewDeck { color: None, solved: Some(self.solved(is_brief)?) };
        let command = Command::Deck { deck, announced: false };
        self.colors()
            .is_empty()
            .then_some(Guess { command, probability: if is_labelled { 0.9 } else { 0.5 } })
    }

    fn is_of_other_bet(&self) -> bool {
        self.words.has(&phrases::OWN_BET) || self.words.has(&OTHER_BET)
    }

    fn round(&self, outcome: Outcome, is_own_bet: bool) -> Meanings {
        let (of_cards, seen) = match self.cards.as_ref().filter(|_| outcome != Outcome::Refused) {
            Some(CardClause { tokens, seen: Ok(seen) }) => (tokens.clone(), Some(seen.clone())),
            Some(CardClause { seen: Err(why), .. }) => {
                return vec![(Command::Unreadable(why.clone()), 1.0)];
            }
            None => (0..0, None),
        };
        let round =
            Command::Press(Report { outcome, as_advised: is_own_bet.then_some(false), seen });
        let named_bet = |at| {
            stakes(&mut self.words.cursor().ahead(at)).filter(|_| self.words.is(at + 1, &["on"]))
        };
        let mut others = (0..self.words.tokens.len()).filter(|at| !of_cards.contains(at));
        let bet = others.find_map(named_bet).filter(|_| !is_own_bet);
        vec![(Command::several(bet.map(Command::Bet).into_iter().chain([round])), 1.0)]
    }

    /// What an intent about one input changes, with any other inputs that the sentence gives.
    fn inputs(&self, intent: Intent) -> Option<Meanings> {
        let serial = self
            .serial()
            .map(|serial| Command::inputs(Draft { serial: Some(serial), ..Draft::default() }));
        let limits = self.limits_edit(intent == Intent::Limits).map(Command::Edit);
        // An RCA port is red and white, so beside ports a color needs the deck to be named.
        let is_of_deck = !self.names_a_port() || self.words.has(&["deck", "cards", "backs"]);
        let color = self
            .color()
            .filter(|_| intent == Intent::Color || is_of_deck && self.has_exact_color());
        let color = color.map(|(color, was)| match self.solved(false) {
            solved @ Some(_) => {
                Command::Deck { deck: NewDeck { color: Some(color), solved }, announced: false }
            }
            None => Command::Edit(Edit::Color { color, was }),
        });
        let ports = match intent {
            Intent::Serial if serial.is_none() => {
                return Some(vec![(self.character_edits()?, 1.0)]);
            }
            Intent::Limits if limits.is_none() => return None,
            Intent::Color if color.is_none() => return None,
            Intent::Serial | Intent::Limits | Intent::Color if self.names_a_port() => {
                self.port_meanings(Intent::PortsList)?
            }
            Intent::Serial if limits.is_none() && color.is_none() => {
                // One that differs much is another bomb's, or else this one's was badly misread.
                return Some(vec![
                    (serial?, 0.88),
                    (Command::Edit(Edit::Serial(self.serial()?)), 0.12),
                ]);
            }
            Intent::Serial | Intent::Limits | Intent::Color => {
                return Some(vec![(
                    Command::several([serial, limits, color].into_iter().flatten()),
                    1.0,
                )]);
            }
            _ => self.port_meanings(intent)?,
        };
        let with_others = |(ports, share)| {
            (
                Command::several(
                    [serial.clone(), Some(ports), limits.clone(), color.clone()]
                        .into_iter()
                        .flatten(),
                ),
                share,
            )
        };
        Some(ports.into_iter().map(with_others).collect())
    }

    fn found<T>(&self, pick: impl Fn(Noun) -> Option<T>) -> Vec<Found<T>> {
        self.nouns.iter().filter_map(|it| Some((pick(it.noun)?, it.tokens.start))).collect()
    }

    fn serial(&self) -> Option<Serial> {
        let found =
            self.found(|noun| if let Noun::Serial(serial) = noun { Some(serial) } else { None });
        self.correction(&found)
            .map(|(serial, _)| serial)
            .or(self.inputs.serial.filter(|it| it.has_usual_shape()))
    }

    fn has_exact_color(&self) -> bool {
        self.nouns.iter().any(|it| matches!(it.noun, Noun::Color(_)) && !it.is_mistyped)
    }

    /// A word that is only near a color, such as `read`, counts if no other word names one.
    fn colors(&self) -> Vec<Found<Color>> {
        let is_exact = self.has_exact_color();
        let color = |it: &Mention| match it.noun {
            Noun::Color(color) if it.is_mistyped != is_exact => Some((color, it.tokens.start)),
            _ => None,
        };
        self.nouns.iter().filter_map(color).collect()
    }

    fn color(&self) -> Option<(Color, Option<Color>)> {
        self.correction(&self.colors())
    }

    fn limits(&self) -> Option<(Limits, Option<Limits>)> {
        self.correction(
            &self.found(|noun| if let Noun::Limits(limits) = noun { Some(limits) } else { None }),
        )
    }

    /// With `takes_amounts`, an amount on its own is the minimum or the maximum, by its size.
    fn limits_edit(&self, takes_amounts: bool) -> Option<Edit> {
        if let Some((limits, _)) = self.limits() {
            return Some(Edit::Limits {
                min: Some(limits.min()),
                max: Some(limits.max()),
                was: None,
            });
        }
        let amounts = self.found(|noun| {
            if let Noun::Amount(dollars @ 5..) = noun { u32::try_from(dollars).ok() } else { None }
        });
        let (low, high): (Vec<_>, Vec<_>) =
            amounts.iter().partition(|(dollars, _)| *dollars <= HIGHEST_MINIMUM);
        let [min, max] = [low, high].map(|found| self.correction(&found));
        let was = min.or(max).filter(|_| takes_amounts)?.1;
        Some(Edit::Limits { min: min.map(|it| it.0), max: max.map(|it| it.0), was })
    }

    /// The limits and the color of a module that is still to begin.
    fn table(&self) -> Draft {
        let color = self
            .color()
            .map(|(color, _)| color)
            .filter(|_| self.has_exact_color() || self.limits().is_some());
        Draft { limits: self.limits().map(|(limits, _)| limits), color, ..Draft::default() }
    }

    /// What a further module is said to have in common with the current one, as in `same limits`.
    fn shared(&self) -> Shared {
        let words = self.words;
        let is_same = |at: usize| words.is(at, &["same", "identical"]);
        // The noun may follow, as in `same limits and color`, or lead, as in `limits are the same`.
        let names_same = |nouns: &[&str]| {
            (0..words.tokens.len()).filter(|at| words.is(*at, nouns)).any(|at| {
                let follows = (1..=2).any(|by| at.checked_sub(by).is_some_and(is_same))
                    || at >= 3 && is_same(at - 3) && words.is(at - 1, &["and"]);
                let leads =
                    words.is(at + 1, &["is", "are"]) && (is_same(at + 2) || is_same(at + 3));
                follows && !words.is(at - 1, &["but", ",", "different", "new"]) || leads
            })
        };
        let is_denied = words.has(&["not the same", "t the same"]);
        let has = |nouns| !is_denied && (names_same(nouns) || names_same(&["everything"]));
        Shared {
            limits: has(&["limits", "limit", "placard", "stakes"]),
            color: has(&["color", "colour"]),
        }
    }

    /// The count of solved modules. With `may_be_bare`, a number that stands alone is that count.
    pub(super) fn solved(&self, may_be_bare: bool) -> Option<u32> {
        let words = self.words;
        let mut counts = self.found(|noun| {
            if let Noun::Amount(count) = noun { u32::try_from(count).ok() } else { None }
        });
        let zero = (0..words.tokens.len()).find(|at| {
            words.is(*at, &["no", "zero", "none", "nothing"]) && words.is(at + 1, &SOLVED)
        });
        counts.extend(zero.map(|at| (0, at)));
        // After `our 5th module`, five are solved. `the second deck` counts nothing.
        let nth_solve = |at: usize| {
            let count = ordinal(&words.tokens[at].lower())?;
            words.is(at + 1, &["module", "mod", "solve"]).then_some((count, at))
        };
        if words.has(&["after", "solved", "finished", "disarmed", "completed"]) && counts.is_empty()
        {
            counts.extend((0..words.tokens.len()).find_map(nth_solve));
        }
        counts.retain(|&(count, at)| {
            let is_of_something_else = words
                .is(at.checked_sub(1), &["deck", "number", "strike", "of", "/"])
                || words.is(
                    at + 1,
                    &[
                        "strike", "strikes", "min", "mins", "minutes", "sec", "seconds", "left",
                        "more", "to",
                    ],
                )
                || words.is(at + 2, &["left", "remaining"]) && words.is(at + 1, &SOLVED);
            count <= Setup::MAX_SOLVED && !is_of_something_else
        });
        let is_labelled = |at: usize| {
            words.is(at + 1, &SOLVED)
                || words.is(at + 1, &["of", "/"]) && words.is(at + 3, &SOLVED)
                || words.is(at.checked_sub(1), &["solved"])
        };
        let labelled = counts.iter().find(|(_, at)| is_labelled(*at)).copied();
        counts.retain(|(_, at)| !words.is(*at, &["one"]));
        labelled
            .or(counts.first().copied().filter(|_| may_be_bare && counts.len() == 1))
            .map(|(count, _)| count)
    }

    fn target(&self) -> ModuleName {
        let words = self.words;
        // `one` is a pronoun, except in `module one`.
        let is_pronoun = |at: usize| {
            words.is(at, &["one"])
                && !words.is(at.checked_sub(1), &["module", "table", "number", "baccarat", "bacc"])
        };
        let numbers = self.found(|noun| {
            if let Noun::Amount(number @ 1..=99) = noun { Some(number as u32) } else { None }
        });
        let number = numbers.into_iter().find(|(_, at)| !is_pronoun(*at)).map(|(number, _)| number);
        let original = words.has(&["original", "og"]).then_some(1);
        let Draft { limits, color, .. } = self.table();
        (words.ordinal().or(number).or(original).map(ModuleName::Number))
            .or(limits.map(ModuleName::Limits))
            .or(color.map(ModuleName::Color))
            .unwrap_or(ModuleName::Other)
    }
}
