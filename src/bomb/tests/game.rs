//! Sessions and diagnoses, driven by JSON fixtures.

use fastrand::Rng;
use serde_json::{Value, json};

use super::fixtures::{self, example, parsed, table};
use crate::bomb::{
    Color, Diagnosis, Draft, Forbidden, InputField, Limits, Misreading, Outlook, Session, Status,
    Suspect,
};
use crate::testing::recorded::{self, COLORS, COLUMNS, DECKS, merged, ranks};
use crate::testing::shown;
use crate::wording::doubt::CorrectionNote;

#[derive(Clone)]
pub struct Game(pub Session);

impl Game {
    pub fn new(inputs: &Value) -> Self {
        let (setup, deck) = table(inputs);
        Self(Session::new(setup, deck.position().rounds_played))
    }

    /// The rules' example, with some inputs given otherwise.
    pub fn misread(more: Value) -> Self {
        Self::new(&merged(&example(), more))
    }

    pub fn try_round(&mut self, report: Value) -> Result<Outlook, Forbidden> {
        self.0.press(fixtures::report(&report)).map(|()| self.0.outlook())
    }

    pub fn report(&mut self, report: Value) -> Outlook {
        self.try_round(report).unwrap()
    }

    pub fn round(&mut self) -> Outlook {
        self.report(json!({}))
    }

    pub fn saw(&mut self, round: &recorded::Round) -> Outlook {
        self.report(json!({"seen": round.glimpse()}))
    }

    pub fn deck(&mut self, color: &str, solved: u32) -> Result<Outlook, Forbidden> {
        self.0.change_deck(color.parse().unwrap(), solved).map(|()| self.0.outlook())
    }

    pub fn correct(&mut self, fields: Value) -> Outlook {
        match parsed(&fields["forget_deck"]) {
            Some(number) => self.0.forget_deck(number).map(|()| self.0.outlook()).unwrap(),
            None => self.apply(fixtures::draft(&fields)),
        }
    }

    /// Replaces the inputs that `draft` gives.
    pub fn apply(&mut self, draft: Draft) -> Outlook {
        let (position, setup) = (draft.position, draft.over(&self.0.setup()));
        let located = || position.locate(setup.deck()).unwrap().position().rounds_played;
        let rounds_played = position.rounds_played.or_else(|| position.is_given().then(located));
        self.0.set_inputs(setup, rounds_played);
        self.0.outlook()
    }
}

pub fn diagnose(request: &Value) -> Diagnosis {
    Diagnosis::new(&fixtures::draft(request), fixtures::report(request))
}

pub fn fields(suspects: &[Suspect]) -> Vec<&'static str> {
    let field = |suspect: &Suspect| match suspect.input {
        InputField::Indicators => "lit_indicators",
        InputField::Color => "color",
        InputField::Ports => "ports",
        InputField::RoundsPlayed => "rounds_played",
        InputField::Limits => "limits",
        InputField::Serial => "serial",
        InputField::Solved => "solved_at_deck_change",
    };
    suspects.iter().map(field).collect()
}

pub fn misreadings(suspect: &Suspect) -> Vec<Misreading> {
    suspect.corrections.iter().map(|correction| correction.misreading.clone()).collect()
}

/// What the API offers to send for each correction.
pub fn bodies(suspect: &Suspect) -> Vec<Value> {
    let body = |correction| shown(CorrectionNote::new(correction))["fields"].take();
    suspect.corrections.iter().map(body).collect()
}

/// Some part of a recorded round, as `seen`.
pub fn random_sighting(rng: &mut Rng, round: &recorded::Round) -> Value {
    let banker = ranks(&round.banker);
    match rng.u8(0..7) {
        0 => round.glimpse(),
        1 => json!({"player": round.player, "banker": round.banker}),
        2 => json!({"banker": banker}),
        3 => json!({"player": ["?", round.player[1]], "banker": [banker[0], "?"]}),
        4 => json!({"banker": [rng.choice(&banker)]}),
        5 => json!({"totals": round.totals}),
        _ => json!({"winner": round.winner}),
    }
}

/// A session of every kind of step, whose reports need not agree. `check` sees it after each.
pub fn random_session(rng: &mut Rng, steps: usize, mut check: impl FnMut(&Session)) -> Session {
    let mut game = Game::new(&rng.choice(&*DECKS).unwrap().inputs());
    for _ in 0..steps {
        let now = game.0.outlook();
        let corrections = Suspect::likeliest_corrections(&now.suspects);
        let round = &rng.choice(&*DECKS).unwrap().rounds[0];
        let (outcome, as_advised) =
            (["lost", "break_even"][rng.usize(..2)], rng.choice([None, Some(true), Some(false)]));
        match (rng.u8(0..12), now.status) {
            (0, _) => drop(game.correct(json!({"ports": rng.choice(COLUMNS)}))),
            (1, _) => drop(game.correct(json!({"rounds_played": rng.u8(0..4)}))),
            (2, _) => {
                let limits = Limits::placards().nth(rng.usize(..48)).unwrap();
                game.0 = game.0.another_module(limits, rng.choice(Color::ALL).unwrap());
            }
            (3 | 4, _) if !corrections.is_empty() => {
                let past = corrections.iter().find(|correction| correction.past_deck.is_some());
                game.0.correct(past.or(rng.choice(&corrections)).unwrap()).unwrap();
            }
            (5 | 6, _) | (_, Status::NeedsNewDeck) => {
                let other = COLORS.into_iter().filter(|color| now.setup.color.name() != *color);
                // The cards may have settled that the deck has this color already.
                let _ = game.deck(rng.choice(other.collect::<Vec<_>>()).unwrap(), rng.u32(0..9));
            }
            (7, _) => drop(game.report(json!({"outcome": "refused", "as_advised": as_advised}))),
            _ => {
                let seen = (rng.u8(0..4) > 0).then(|| random_sighting(rng, round));
                game.report(json!({"outcome": outcome, "as_advised": as_advised, "seen": seen}));
            }
        }
        check(&game.0);
    }
    game.0
}
