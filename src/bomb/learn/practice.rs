//! Practice bombs, with the shapes of the game's own.
//!
//! A seed deals the same bomb in every release, so every draw here is fixed, and so is their order:
//! a library's sampling is free to change between its versions, and ChaCha20 is not.

use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use utoipa::ToSchema;

use super::WorkingStep;
use crate::bomb::{
    Color, DigitRule, Edgework, Indicator, LetterRule, Limits, Port, Ports, Serial, Setup,
};
use crate::game::named_enum;

/// The widgets on a bomb of the game's own, besides its serial number.
const WIDGETS: usize = 5;
/// The game's serial numbers have no O and no Y.
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNPQRSTUVWXZ";
const DIGITS: &[u8] = b"0123456789";
const LABELS: [&str; 11] =
    ["SND", "CLR", "CAR", "IND", "FRQ", "SIG", "NSA", "MSA", "TRN", "BOB", "FRK"];
/// The two kinds of plate. Each of a plate's ports may be missing.
const PLATES: [&[Port]; 2] =
    [&[Port::Parallel, Port::Serial], &[Port::DviD, Port::Ps2, Port::Rj45, Port::StereoRca]];

named_enum! {
    /// What a practice bomb is sure to exercise.
    #[derive(Default, ToSchema)]
    pub enum Level {
        /// The first round of any bomb that the game makes.
        #[default]
        Basic = "basic",
        /// Two or more ports are the most common.
        TiedPorts = "tied_ports",
        /// The placard asks for the sum of the letters and the sum of the digits.
        Sums = "sums",
        /// The deck has dealt some rounds already.
        LaterRound = "later_round",
        /// The deck replaced another, so solved modules count.
        ReplacedDeck = "replaced_deck",
        /// A lit BOB with 8 or 9 ports.
        Unshuffled = "unshuffled",
    }
}

impl Level {
    fn is_met_by(self, Setup { edgework, limits, .. }: &Setup) -> bool {
        let shuffled = !edgework.leaves_decks_unshuffled();
        let ports = edgework.ports;
        match self {
            Self::Basic => true,
            Self::TiedPorts => shuffled && ports.total() > 0 && ports.leading_columns().count() > 1,
            Self::Sums => {
                shuffled
                    && limits.letter_rule() == LetterRule::Sum
                    && limits.digit_rule() == DigitRule::Sum
            }
            Self::LaterRound | Self::ReplacedDeck => shuffled,
            Self::Unshuffled => !shuffled,
        }
    }
}

/// One thing on a bomb's casing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Widget {
    Holder { batteries: u32 },
    Indicator { label: Indicator, lit: bool },
    Plate(Vec<Port>),
}

/// A bomb to work out by hand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Practice {
    level: Level,
    widgets: Vec<Widget>,
    setup: Setup,
    rounds_played: u16,
}

impl Practice {
    pub fn deal(seed: u64, level: Level) -> Self {
        let mut rng = SeededRng::new(seed, level);
        loop {
            let practice = Self::random(&mut rng, level);
            if level.is_met_by(&practice.setup) {
                return practice;
            }
        }
    }

    fn random(rng: &mut SeededRng, level: Level) -> Self {
        // By chance alone, one bomb in thousands is unshuffled. It takes a lit BOB and many plates.
        let widgets = if level == Level::Unshuffled {
            let bob = Widget::Indicator { label: indicator("BOB"), lit: true };
            std::iter::once(bob).chain((1..WIDGETS).map(|_| rng.plate())).collect()
        } else {
            rng.widgets()
        };
        let edgework = edgework(rng.serial(), &widgets);
        let limits = rng.pick(&Limits::placards().collect::<Vec<_>>());
        let color = rng.pick(&Color::ALL);
        let solved = (level == Level::ReplacedDeck).then(|| 1 + rng.below(10));
        // Four rounds take at most 24 cards, which never spends a deck.
        let rounds_played = if level == Level::LaterRound { rng.pick(&[1, 2, 3, 4]) } else { 0 };
        Self { level, widgets, setup: Setup { edgework, limits, color, solved }, rounds_played }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    pub fn widgets(&self) -> &[Widget] {
        &self.widgets
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn rounds_played(&self) -> u16 {
        self.rounds_played
    }

    /// The steps that lead to this bomb's bet. An unshuffled deck needs none before its indexes.
    pub fn steps(&self) -> &'static [WorkingStep] {
        let is_unshuffled = self.setup.edgework.leaves_decks_unshuffled();
        &WorkingStep::ALL[if is_unshuffled { WorkingStep::CardIndexes as usize } else { 0 }..]
    }
}

fn indicator(label: &str) -> Indicator {
    label.parse().expect("the game's labels are three letters")
}

fn edgework(serial: Serial, widgets: &[Widget]) -> Edgework {
    let (mut ports, mut lit) = (Ports::default(), Vec::new());
    for widget in widgets {
        match widget {
            Widget::Plate(plate) => {
                let added = plate.iter().try_fold(ports, |ports, port| ports.with(*port, 1));
                ports = added.expect("five plates hold at most 20 ports");
            }
            Widget::Indicator { label, lit: true } => lit.push(*label),
            Widget::Indicator { lit: false, .. } | Widget::Holder { .. } => {}
        }
    }
    lit.sort();
    Edgework { serial, ports, lit: Some(lit), notes: Vec::new() }
}

struct SeededRng(ChaCha20Rng);

impl SeededRng {
    /// The key is the seed in little-endian order, then the level's name, then zeros.
    fn new(seed: u64, level: Level) -> Self {
        let mut key = [0; 32];
        let bytes = seed.to_le_bytes().into_iter().chain(level.name().bytes());
        key.iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
        Self(ChaCha20Rng::from_seed(key))
    }

    /// A number under `bound`. With bounds this small, the modulo bias is under one in 80 million.
    fn below(&mut self, bound: u32) -> u32 {
        self.0.next_u32() % bound
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    fn serial(&mut self) -> Serial {
        let either = &[LETTERS, DIGITS].concat()[..];
        let places = [either, either, DIGITS, LETTERS, LETTERS, DIGITS];
        let text: String = places.into_iter().map(|place| char::from(self.pick(place))).collect();
        text.parse().expect("six letters or digits are a serial number")
    }

    fn plate(&mut self) -> Widget {
        let kind = self.pick(&PLATES);
        Widget::Plate(kind.iter().copied().filter(|_| self.below(2) == 1).collect())
    }

    /// Draws a bomb's widgets. No indicator label is used twice.
    fn widgets(&mut self) -> Vec<Widget> {
        let mut labels = LABELS.to_vec();
        let widget = |_| match self.below(3) {
            0 => Widget::Holder { batteries: 1 + self.below(2) },
            1 => {
                let label = labels.remove(self.below(labels.len() as u32) as usize);
                Widget::Indicator { label: indicator(label), lit: self.below(5) < 3 }
            }
            _ => self.plate(),
        };
        (0..WIDGETS).map(widget).collect()
    }
}
