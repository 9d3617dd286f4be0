//! A sentence, into the commands that it may mean.
//!
//! The noun readers mark its ports, colors, amounts and serial numbers. Logistic regression on its
//! [`features`] gives each [`Intent`] a probability, and each likely intent takes the nouns that it
//! needs. The chat then holds these guesses against the game.

mod correction;
pub mod features;
mod lexicon;
mod meaning;
pub mod model;
mod ports;
mod serial;

use self::features::ClassifiedWord;
use self::model::Intent;
use super::cards::{self, CardClause};
use super::{Words, exact};
use crate::bomb::{Draft, NoteKind, Outcome, Port};
use crate::chat::{Clarity, Command, Guess, Inputs};
use crate::parse::line::Reading;
use crate::parse::markup::Plain;
use crate::parse::noun::{Mention, Noun, mentions};
use crate::parse::token::tokens;

/// An intent that is less likely than this is not worked out.
const LEAST: f32 = 0.01;

/// A sentence that is this likely to be chatter needs two inputs to be taken as inputs.
const SURELY_CHATTER: f32 = 0.85;

/// A sentence that names another module and not this one keeps this share of its probability, which
/// is too little to act on.
const OF_ANOTHER_MODULE: f32 = 0.5;

/// A sentence or one of its clauses, with its nouns.
struct Sentence<'a> {
    words: Words<'a>,
    nouns: Vec<Mention>,
    cards: Option<CardClause>,
    /// The inputs that the edgework's grammar found in it, if it understood every word.
    inputs: Draft,
}

pub(super) fn read(words: Words<'_>, reading: Reading) -> Command {
    let is_sound = reading.doubts.refusal().is_none() && !reading.has_doubtful_serial();
    let sentence = Sentence::new(words, if is_sound { reading.draft } else { Draft::default() });
    let probabilities = sentence.probabilities();
    let mut guesses = sentence.two_commands().unwrap_or_else(|| sentence.guesses(&probabilities));
    guesses.extend(sentence.missing_inputs(probabilities[Intent::Chatter as usize]));
    guesses.extend(sentence.count_alone());
    if guesses.is_empty() { Command::Chatter } else { Command::Guesses(guesses) }
}

/// A message's words as the classifier sees them, for training.
pub fn words_of(message: &str) -> Vec<ClassifiedWord> {
    let text = Plain::new(super::without_address(message));
    Sentence::new(Words { text: &text, tokens: &tokens(&text) }.trimmed(), Draft::default())
        .classified()
}

impl<'a> Sentence<'a> {
    fn new(words: Words<'a>, inputs: Draft) -> Self {
        Self { words, nouns: mentions(words.tokens), cards: cards::within(words), inputs }
    }

    /// Its words in lower case and without apostrophes, each noun with its class.
    fn classified(&self) -> Vec<ClassifiedWord> {
        let (mut words, mut at) =
            (Vec::<ClassifiedWord>::with_capacity(self.words.tokens.len()), 0);
        while let Some(token) = self.words.tokens.get(at) {
            let noun = self.nouns.iter().find(|noun| noun.tokens.start == at);
            let follows_apostrophe = token.glued && self.words.is(at.checked_sub(1), &["'"]);
            match (noun, words.last_mut()) {
                (_, Some(last)) if follows_apostrophe && token.is_word() => {
                    last.text += &token.lower()
                }
                (Some(noun), _) => words.push(noun_word(noun, &token.lower())),
                _ if token.is_word() || !"'\",.;:!()/*".contains(token.text) => {
                    words.push(ClassifiedWord { text: token.lower().to_string(), class: None });
                }
                _ => {}
            }
            at += noun.map_or(1, |noun| noun.tokens.len());
        }
        for word in words.iter_mut().filter(|word| word.class.is_none()) {
            word.class = lexicon::class(&word.text);
        }
        words
    }

    fn probabilities(&self) -> model::Probabilities {
        let words = self.classified();
        let mut probabilities = model::predict(&features::of(&words));
        let has = |class| words.iter().any(|word| word.class == Some(class));
        if has(lexicon::OTHER_MODULE) && !has(lexicon::THIS_MODULE) {
            probabilities.iter_mut().for_each(|probability| *probability *= OF_ANOTHER_MODULE);
            probabilities[Intent::Chatter as usize] += 1.0 - OF_ANOTHER_MODULE;
        }
        // `is bob lit?` asks somebody about the bomb, and reports nothing.
        if self.opens_as_question() && self.words.as_str().ends_with('?') {
            for intent in Intent::ALL.into_iter().filter(|it| !Intent::QUERIES.contains(it)) {
                probabilities[intent as usize] = 0.0;
            }
        }
        probabilities
    }

    fn opens_as_question(&self) -> bool {
        self.words.is(0, &["is", "are", "was", "do", "does", "did", "has", "any"])
    }

    fn guesses(&self, probabilities: &model::Probabilities) -> Vec<Guess> {
        let likely = Intent::ALL.into_iter().zip(*probabilities).filter(|(_, it)| *it >= LEAST);
        let of_intent = |(intent, probability): (Intent, f32)| {
            let readings = self.meanings(intent).into_iter();
            readings
                .map(move |(command, share)| Guess { command, probability: probability * share })
        };
        likely.flat_map(of_intent).collect()
    }

    /// An outcome and then a second command, as in `struck, and the deck went blue`.
    fn two_commands(&self) -> Option<Vec<Guess>> {
        const JOINTS: [&str; 9] = [",", ".", ";", "!", "\n", "and", "then", "but", "now"];
        const SECOND: [Intent; 4] =
            [Intent::NewDeck, Intent::AnotherModule, Intent::SwitchModule, Intent::New];
        let (words, count) = (self.words, self.words.tokens.len());
        let has_input =
            |it: &Mention| matches!(it.noun, Noun::Color(_) | Noun::Limits(_) | Noun::Port(_));
        if !self.nouns.iter().any(has_input) && !words.has(&["deck", "another", "back"]) {
            return None;
        }
        // The cards belong to the round, so the second command starts after them.
        let from = match &self.cards {
            Some(CardClause { seen: Err(_), .. }) => return None,
            cards => cards.as_ref().map_or(1, |cards| cards.tokens.end),
        };
        (from..count.saturating_sub(1)).filter(|at| words.is(*at, &JOINTS)).take(2).find_map(
            |joint| {
                let [first, second] = [0..joint, joint + 1..count]
                    .map(|it| Sentence::new(words.part(it).trimmed(), Draft::default()));
                let (outcome, Guess { command: round, probability: share }) = first.outcome()?;
                let mut of_second = second.probabilities();
                for (intent, probability) in Intent::ALL.into_iter().zip(&mut of_second) {
                    let corrects = outcome != Outcome::Disarmed && Intent::INPUTS.contains(&intent);
                    *probability *= if corrects || SECOND.contains(&intent) { share } else { 0.0 };
                }
                let mut guesses = second.guesses(&of_second);
                let both: f32 = guesses.iter().map(|guess| guess.probability).sum();
                for guess in &mut guesses {
                    guess.command = Command::several([round.clone(), guess.command.clone()]);
                }
                guesses.push(Guess { command: round, probability: 1.0 - both });
                (both >= 0.5 * share).then_some(guesses)
            },
        )
    }

    /// The round that a clause probably reports. `6 mods done` counts other modules, and reports none.
    fn outcome(&self) -> Option<(Outcome, Guess)> {
        if self.cards.is_none() && self.solved(false).is_some() {
            return None;
        }
        let guesses = match exact::read(self.words.without_fillers()) {
            Some(command) => vec![Guess { command, probability: 1.0 }],
            None => self.guesses(&self.probabilities()),
        };
        guesses.into_iter().find_map(|guess| match guess.command {
            Command::Press(ref report) if guess.probability > 0.5 => Some((report.outcome, guess)),
            _ => None,
        })
    }

    /// Inputs that the edgework's grammar understood, for a chat that still lacks them. An empty
    /// plate alone says nothing of the other plates.
    fn missing_inputs(&self, chatter: f32) -> Option<Guess> {
        let Draft { serial, ports, limits, color, .. } = self.inputs;
        let has_ports = ports.is_some_and(|ports| ports.total() > 0);
        let given = [serial.is_some(), has_ports, limits.is_some(), color.is_some()];
        let is_meant =
            given.iter().filter(|it| **it).count() > usize::from(chatter >= SURELY_CHATTER);
        (is_meant && !self.opens_as_question() && !self.inputs.has_note(NoteKind::Ignored)).then(
            || {
                let inputs = Inputs {
                    draft: self.inputs.clone(),
                    clarity: Clarity::InSentence,
                    adds_indicators: true,
                };
                Guess { command: Command::Inputs(inputs), probability: 1.0 }
            },
        )
    }
}

/// A mistyped noun may be an ordinary word, so it keeps its own letters. So do the nouns whose
/// value bears on the intent: a green light is a solve, and `serial` may be no port.
fn noun_word(mention: &Mention, typed: &str) -> ClassifiedWord {
    let class = match mention.noun {
        Noun::Port(_) => "PORT",
        Noun::Color(_) => "COLOR",
        Noun::Serial(_) => "SERIAL",
        Noun::Limits(_) => "LIMITS",
        Noun::Side(_) => "SIDE",
        Noun::Amount(..=20) => "COUNT",
        Noun::Amount(_) => "DOLLARS",
    };
    let keeps_letters = mention.is_mistyped
        || typed.len() == 1 && matches!(mention.noun, Noun::Side(_))
        || matches!(
            (mention.noun, typed),
            (Noun::Color(_) | Noun::Port(Port::Serial), _) | (_, "one")
        );
    ClassifiedWord { text: if keeps_letters { typed } else { class }.into(), class: Some(class) }
}
