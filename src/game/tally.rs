//! The drawing rules. They depend on points alone, so the odds can enumerate rounds without cards.

use std::cmp::Ordering;

use utoipa::ToSchema;

use super::named_enum;

named_enum! {
    /// One of the two hands.
    #[derive(ToSchema)]
    pub enum Side {
        Player = "player",
        Banker = "banker",
    }
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Banker,
            Self::Banker => Self::Player,
        }
    }
}

named_enum! {
    /// Who won a round.
    #[derive(ToSchema)]
    pub enum Winner {
        Player = "player",
        Banker = "banker",
        Tie = "tie",
    }
}

impl Winner {
    /// The higher of two totals wins.
    pub fn between(player: u8, banker: u8) -> Self {
        match player.cmp(&banker) {
            Ordering::Greater => Self::Player,
            Ordering::Less => Self::Banker,
            Ordering::Equal => Self::Tie,
        }
    }

    /// The side that won, unless it was a tie.
    pub fn side(self) -> Option<Side> {
        match self {
            Self::Player => Some(Side::Player),
            Self::Banker => Some(Side::Banker),
            Self::Tie => None,
        }
    }
}

impl From<Side> for Winner {
    fn from(side: Side) -> Self {
        match side {
            Side::Player => Self::Player,
            Side::Banker => Self::Banker,
        }
    }
}

/// All that the drawing rules need to know of a round so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    dealt: u8,
    player: u8,
    banker: u8,
    player_third: Option<u8>,
}

impl Tally {
    /// Who gets the next card, or `None` when the round is over.
    pub fn next_card_to(self) -> Option<Side> {
        match (self.dealt, self.player_third) {
            (0 | 2, _) => Some(Side::Player),
            (1 | 3, _) => Some(Side::Banker),
            (4, _) if self.is_natural() => None,
            (4, _) if self.player <= 5 => Some(Side::Player),
            (4, _) if self.banker <= 5 => Some(Side::Banker),
            (5, Some(third)) if banker_draws(self.banker, third) => Some(Side::Banker),
            _ => None,
        }
    }

    /// The tally after one more card. Once the round is over, further cards change nothing.
    #[must_use]
    pub fn with(mut self, points: u8) -> Self {
        match self.next_card_to() {
            None => return self,
            Some(Side::Banker) => self.banker = (self.banker + points) % 10,
            Some(Side::Player) => {
                self.player = (self.player + points) % 10;
                self.player_third = (self.dealt == 4).then_some(points);
            }
        }
        self.dealt += 1;
        self
    }

    pub fn total(self, side: Side) -> u8 {
        match side {
            Side::Player => self.player,
            Side::Banker => self.banker,
        }
    }

    pub fn has_third_card(self, side: Side) -> bool {
        let player_drew = self.player_third.is_some();
        match side {
            Side::Player => player_drew,
            Side::Banker => self.dealt == 5 + u8::from(player_drew),
        }
    }

    pub fn is_natural(self) -> bool {
        self.dealt == 4 && self.player.max(self.banker) >= 8
    }

    /// The side ahead, which is the winner once the round is over.
    pub fn leader(self) -> Winner {
        Winner::between(self.player, self.banker)
    }
}

fn banker_draws(total: u8, player_third: u8) -> bool {
    match total {
        0..=2 => true,
        3 => player_third != 8,
        4 => (2..=7).contains(&player_third),
        5 => (4..=7).contains(&player_third),
        6 => (6..=7).contains(&player_third),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(points: &[u8]) -> Tally {
        points.iter().fold(Tally::default(), |tally, &card| tally.with(card))
    }

    #[test]
    fn every_pair_of_totals_after_four_cards() {
        // A row for each Player total, a column for each Banker total: who draws first.
        let table = [
            "PPPPPPPP..",
            "PPPPPPPP..",
            "PPPPPPPP..",
            "PPPPPPPP..",
            "PPPPPPPP..",
            "PPPPPPPP..",
            "BBBBBB....",
            "BBBBBB....",
            "..........",
            "..........",
        ];
        for (player, row) in (0..).zip(table) {
            for (banker, cell) in (0..).zip(row.chars()) {
                let expected = match cell {
                    'P' => Some(Side::Player),
                    'B' => Some(Side::Banker),
                    _ => None,
                };
                let tally = after(&[player, banker, 0, 0]);
                assert_eq!(tally.next_card_to(), expected, "{player} against {banker}");
                assert_eq!(tally.is_natural(), player > 7 || banker > 7);
            }
        }
    }

    #[test]
    fn every_cell_of_bankers_table() {
        // A row for each Banker total, a column for each value of Player's third card.
        let table = [
            "DDDDDDDDDD",
            "DDDDDDDDDD",
            "DDDDDDDDDD",
            "DDDDDDDD.D",
            "..DDDDDD..",
            "....DDDD..",
            "......DD..",
            "..........",
        ];
        for (banker, row) in (0..).zip(table) {
            for (third, cell) in (0..).zip(row.chars()) {
                for player in 0..=5 {
                    let next = after(&[player, banker, 0, 0, third]).next_card_to();
                    assert_eq!(next, (cell == 'D').then_some(Side::Banker), "{banker}, {third}");
                }
            }
        }
    }

    #[test]
    fn a_three_card_nine_is_no_natural() {
        let tally = after(&[2, 7, 3, 0, 4]);
        assert_eq!(tally.next_card_to(), None);
        assert_eq!(tally.leader(), Winner::Player);
        assert!(!tally.is_natural());
    }
}
