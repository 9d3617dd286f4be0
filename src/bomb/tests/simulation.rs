//! Bombs with one misreading each, whose first bet failed. The figures in docs/doubt.md come from
//! here:
//! `cargo test --lib simulation -- --nocapture`.
//!
//! Which deck a bomb deals is worked out here from the rules, and its rounds are the recorded ones.

use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::{Value, json};

use super::game::{Game, bodies, fields};
use crate::bomb::{Advice, Outlook, Warning};
use crate::testing::recorded::{self, COLORS, COLUMNS, merged, ranks};
use crate::testing::shown;

const BOMBS: usize = 2000;
const LETTERS: &[u8] = b"ABCDEFGHIJKLMNPQRSTUVWXZ";
const DIGITS: &[u8] = b"0123456789";

#[derive(Clone, Debug, PartialEq)]
struct SimulatedBomb {
    serial: [u8; 6],
    ports: Vec<usize>,
    bob: bool,
    limits: (u32, u32),
    color: &'static str,
}

impl SimulatedBomb {
    /// A bomb such as the game makes, with up to five plates.
    fn random(rng: &mut Rng) -> Self {
        let kinds = [rng.bool(), rng.bool(), false, true, true, false];
        let mut ports = Vec::new();
        for _ in 0..5 {
            let plate: &[usize] = match rng.u8(0..6) {
                0 => &[1, 4],
                1 => &[0, 2, 3, 5],
                _ => &[],
            };
            ports.extend(plate.iter().filter(|_| rng.bool()));
        }
        Self {
            serial: kinds
                .map(|is_letter| *rng.choice(if is_letter { LETTERS } else { DIGITS }).unwrap()),
            ports,
            bob: rng.u8(0..10) == 0,
            limits: rng.choice(recorded::placards()).unwrap(),
            color: rng.choice(COLORS).unwrap(),
        }
    }

    fn misread(&self, field: &str, rng: &mut Rng) -> Self {
        let mut bomb = self.clone();
        match field {
            "color" => bomb.color = rng.choice(COLORS).unwrap(),
            "ports" if bomb.ports.is_empty() || rng.bool() => bomb.ports.push(rng.usize(..6)),
            "ports" => drop(bomb.ports.remove(rng.usize(..bomb.ports.len()))),
            "serial" => {
                let character = &mut bomb.serial[rng.usize(..6)];
                *character =
                    *rng.choice(if character.is_ascii_digit() { DIGITS } else { LETTERS }).unwrap();
            }
            _ => {
                let mut placards = recorded::placards();
                placards.retain(|(min, max)| *min == self.limits.0 || *max == self.limits.1);
                bomb.limits = rng.choice(placards).unwrap();
            }
        }
        bomb
    }

    fn inputs(&self) -> Value {
        json!({
            "serial": str::from_utf8(&self.serial).unwrap(),
            "ports": self.ports.iter().map(|port| COLUMNS[*port]).collect::<Vec<_>>(),
            "lit_indicators": if self.bob { "BOB" } else { "" },
            "limits": {"min": self.limits.0, "max": self.limits.1},
            "color": self.color,
        })
    }

    fn rounds(&self, color: &str, solved: usize) -> &'static [recorded::Round] {
        if self.bob && matches!(self.ports.len(), 8 | 9) {
            return &recorded::deck("any", "unshuffled", 1).rounds;
        }
        let pick = |kind: fn(&u8) -> bool, zero: u8, rule: usize| {
            let all: Vec<usize> =
                self.serial.into_iter().filter(kind).map(|c| usize::from(c - zero)).collect();
            [all[0], all[1], all[all.len() - 2], all[all.len() - 1], all.iter().sum()][rule]
        };
        let (min, max) = self.limits;
        let letter =
            pick(u8::is_ascii_alphabetic, b'@', [5, 10, 25, 50].partition_point(|row| *row < min));
        let digit = pick(
            u8::is_ascii_digit,
            b'0',
            [50, 100, 200, 500].partition_point(|ratio| ratio * min < max),
        );
        let first = ((letter - 1) % 26 + digit % 2 * 26 + solved) % 52 + 1;
        let counts =
            [0, 1, 2, 3, 4, 5].map(|port| self.ports.iter().filter(|p| **p == port).count());
        let tied: usize =
            (1..=6).filter(|column| Some(&counts[column - 1]) == counts.iter().max()).sum();
        &recorded::deck(color, COLUMNS[(tied - 1) % 6], first as u8).rounds
    }

    /// What the module does with the advised bet.
    fn outcome(&self, advice: &Advice, round: &recorded::Round) -> &'static str {
        let (bet, (min, max)) = (shown(advice.bet()), self.limits);
        let [player, banker, tie] =
            ["player", "banker", "tie"].map(|area| bet[area].as_i64().unwrap_or(0));
        let limits = i64::from(min)..=i64::from(max);
        if !limits.contains(&(player + banker)) || tie > 0 && !limits.contains(&(tie * 10)) {
            return "refused";
        }
        let net = match round.winner {
            "player" => 100 * (player - banker - tie),
            "banker" => 95 * banker - 100 * (player + tie),
            _ => 800 * tie,
        };
        ["lost", "break_even", "disarmed"][(net.signum() + 1) as usize]
    }
}

struct FailedBet {
    truth: SimulatedBomb,
    field: &'static str,
    game: Game,
    outcome: &'static str,
}

/// As many of each kind of misreading. A refused bet deals no cards, so those are kept apart.
fn failures(count: usize, refused: bool) -> Vec<FailedBet> {
    let mut rng = Rng::with_seed(13);
    let mut failure = |field| loop {
        let truth = SimulatedBomb::random(&mut rng);
        let game = Game::new(&truth.misread(field, &mut rng).inputs());
        let outcome =
            truth.outcome(&game.0.outlook().next.unwrap(), &truth.rounds(truth.color, 0)[0]);
        if outcome != "disarmed" && (outcome == "refused") == refused {
            break FailedBet { truth, field, game, outcome };
        }
    };
    let kinds = if refused { &["limits"][..] } else { &["color", "ports", "serial", "limits"] };
    kinds.iter().cycle().take(count).map(|field| failure(field)).collect()
}

static FAILURES: LazyLock<Vec<FailedBet>> = LazyLock::new(|| failures(BOMBS, false));

impl FailedBet {
    fn round(&self, number: usize) -> &'static recorded::Round {
        &self.truth.rounds(self.truth.color, 0)[number]
    }

    fn reported(&self, seen: Value) -> (Game, Outlook) {
        let mut game = self.game.clone();
        let outlook =
            game.report(json!({"outcome": self.outcome, "as_advised": true, "seen": seen}));
        (game, outlook)
    }

    /// The stated chance of the next bet, and whether it disarms.
    fn judge(&self, outlook: &Outlook, round: &recorded::Round) -> (f64, bool) {
        let advice = outlook.next.as_ref().unwrap();
        let is_warned =
            outlook.warnings.iter().any(|warning| matches!(warning, Warning::BetUncertain { .. }));
        assert_eq!(is_warned, !advice.chance.is_certain());
        (advice.chance.fraction(), self.truth.outcome(advice, round) == "disarmed")
    }
}

/// Holds the share of bets that disarm to `target`, and each band of `chance` to what it says.
fn assert_disarms(what: &str, target: f64, bets: &[(f64, bool)]) {
    let share =
        |bets: &[(f64, bool)]| bets.iter().filter(|bet| bet.1).count() as f64 / bets.len() as f64;
    let stated =
        |bets: &[(f64, bool)]| bets.iter().map(|bet| bet.0).sum::<f64>() / bets.len() as f64;
    println!("{what}: {:.1}% disarm, {:.1}% stated", 100.0 * share(bets), 100.0 * stated(bets));
    let mut is_honest = true;
    for band in [0.0..0.6, 0.6..0.7, 0.7..0.8, 0.8..0.9, 0.9..0.99, 0.99..1.0, 1.0..2.0] {
        let bets: Vec<_> = bets.iter().copied().filter(|bet| band.contains(&bet.0)).collect();
        if !bets.is_empty() {
            let (share, stated, count) = (share(&bets), stated(&bets), bets.len() as f64);
            println!("  {what}, {band:?}: {count} bets, {share:.3} disarm, {stated:.3} stated");
            let three_sigma = 3.0 * (stated * (1.0 - stated) / count).sqrt();
            is_honest &= (share - stated).abs() <= 0.03 + three_sigma;
        }
    }
    assert!(share(bets) >= target && is_honest, "{what}");
}

/// `seen` says what the player reports of the failed round.
fn next_bet(what: &str, target: f64, mut seen: impl FnMut(&recorded::Round) -> Value) {
    let bet = |failure: &FailedBet| {
        let (_, outlook) = failure.reported(seen(failure.round(0)));
        // Cards given out of order can be read as those of another misreading.
        assert!(what.contains("leftmost") || fields(&outlook.suspects).contains(&failure.field));
        failure.judge(&outlook, failure.round(1))
    };
    assert_disarms(what, target, &FAILURES.iter().map(bet).collect::<Vec<_>>());
}

#[test]
fn only_that_the_bet_failed() {
    next_bet("the bet failed", 0.70, |_| Value::Null);
}

#[test]
fn one_card() {
    let mut rng = Rng::with_seed(1);
    next_bet("one card", 0.92, |round| {
        let (side, cards) =
            rng.choice([("player", &round.player), ("banker", &round.banker)]).unwrap();
        let (mut hand, place) = (["?"; 2], rng.usize(..2));
        hand[place] = ranks(cards)[place];
        json!({side: hand})
    });
}

#[test]
fn the_totals() {
    next_bet("the totals", 0.96, |round| json!({"totals": round.totals}));
}

#[test]
fn one_hand() {
    let mut rng = Rng::with_seed(2);
    next_bet("one hand", 0.99, |round| {
        let side = rng.choice(["player", "banker"]).unwrap();
        json!({side: round.glimpse()[side]})
    });
}

#[test]
fn the_two_leftmost_cards_of_each_hand() {
    next_bet("the leftmost cards", 0.99, |round| {
        let mut player = ranks(&round.player);
        player.rotate_left(2);
        merged(&round.glimpse(), json!({"player": player[..2]}))
    });
}

#[test]
fn four_ranks() {
    next_bet("four ranks", 1.0, recorded::Round::glimpse);
}

#[test]
fn four_ranks_and_then_the_deck_changes() {
    let mut rng = Rng::with_seed(3);
    let bet = |failure: &FailedBet| {
        let (mut game, _) = failure.reported(failure.round(0).glimpse());
        let others: Vec<_> =
            COLORS.into_iter().filter(|color| *color != failure.truth.color).collect();
        let (color, solved) = (rng.choice(others).unwrap(), rng.usize(0..12));
        let outlook = game.deck(color, solved as u32).unwrap();
        assert!(outlook.suspects.is_empty() || fields(&outlook.suspects).contains(&failure.field));
        failure.judge(&outlook, &failure.truth.rounds(color, solved)[0])
    };
    assert_disarms("the next deck", 0.94, &FAILURES.iter().map(bet).collect::<Vec<_>>());
}

#[test]
fn a_refused_bet() {
    let bet = |failure: &FailedBet| {
        let (_, outlook) = failure.reported(Value::Null);
        assert_eq!(fields(&outlook.suspects), ["limits"]);
        assert_ne!(
            failure.truth.outcome(outlook.next.as_ref().unwrap(), failure.round(0)),
            "refused"
        );
        failure.judge(&outlook, failure.round(0))
    };
    assert_disarms("a refused bet", 0.6, &failures(300, true).iter().map(bet).collect::<Vec<_>>());
}

#[test]
fn four_ranks_offer_the_true_inputs_and_they_clear_the_doubt() {
    for failure in FAILURES.iter() {
        let (mut game, outlook) = failure.reported(failure.round(0).glimpse());
        let truth = Game::new(&failure.truth.inputs()).0.setup().deck();
        let place = fields(&outlook.suspects).iter().position(|field| *field == failure.field);
        let mut offered = bodies(&outlook.suspects[place.unwrap()]).into_iter();
        assert!(
            offered.any(|body| game.clone().correct(body).setup.deck() == truth),
            "{:?}",
            failure.truth
        );
        let mended = game.correct(failure.truth.inputs());
        assert_eq!(failure.judge(&mended, failure.round(1)), (1.0, true));
        assert_eq!((mended.warnings, mended.suspects), (vec![], vec![]));
    }
}
