//! The five scoreboards that casinos show. They record a shoe, and predict nothing.

use std::collections::HashSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::RoundResult;
use crate::game::{Side, Winner};

const ROWS: usize = 6;

/// A shoe's five roads. Each is a list of marks in the order made, on a grid of six rows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Roads {
    /// Every round, down each column in turn.
    pub bead_plate: Vec<Bead>,
    /// A column for each streak of Player or Banker. It is empty until one of them has won.
    pub big_road: Vec<BigRoadMark>,
    /// Holds the big road against itself one streak earlier.
    pub big_eye_boy: Vec<DerivedMark>,
    /// The same, two streaks earlier.
    pub small_road: Vec<DerivedMark>,
    /// The same, three streaks earlier.
    pub cockroach_pig: Vec<DerivedMark>,
    pub next: AskRoad,
}

/// The "ask road": the marks that the derived roads would get if each side won next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct AskRoad {
    pub banker: NextColors,
    pub player: NextColors,
}

/// The next mark of each derived road. It is null where the road would get none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct NextColors {
    #[schema(required)]
    pub big_eye_boy: Option<MarkColor>,
    #[schema(required)]
    pub small_road: Option<MarkColor>,
    #[schema(required)]
    pub cockroach_pig: Option<MarkColor>,
}

/// A round on the bead plate. Columns and rows count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct Bead {
    pub column: usize,
    pub row: usize,
    pub winner: Winner,
    /// The winning total, or the tied one. Where only the winner is known it is null, and
    /// `natural` and the pairs are false.
    #[schema(required)]
    pub total: Option<u8>,
    pub natural: bool,
    pub player_pair: bool,
    pub banker_pair: bool,
}

/// A win on the big road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct BigRoadMark {
    pub column: usize,
    pub row: usize,
    pub winner: Side,
    /// The ties that followed it. The first mark also counts those that came before it.
    pub ties: usize,
    /// Player's hand in this win was a pair.
    pub player_pair: bool,
    pub banker_pair: bool,
}

/// A mark on big eye boy, the small road or cockroach pig.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct DerivedMark {
    pub column: usize,
    pub row: usize,
    pub color: MarkColor,
}

/// Red where the big road repeats itself, and blue where it does not. Neither stands for a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum MarkColor {
    Red,
    Blue,
}

impl Roads {
    pub fn new(results: &[RoundResult]) -> Self {
        let bead_plate: Vec<Bead> = results.iter().enumerate().map(bead).collect();
        let big_road = big_road(&bead_plate);
        let streaks: Vec<usize> =
            big_road.chunk_by(|a, b| a.winner == b.winner).map(<[_]>::len).collect();
        let [big_eye_boy, small_road, cockroach_pig] =
            [1, 2, 3].map(|back| derived_road(&streaks, back));
        let if_won_by = |side| {
            let (streak, depth) = match (big_road.last(), streaks.last()) {
                (Some(mark), Some(&length)) if mark.winner == side => (streaks.len() - 1, length),
                _ => (streaks.len(), 0),
            };
            let [big_eye_boy, small_road, cockroach_pig] =
                [1, 2, 3].map(|back| derived_color(&streaks, back, streak, depth));
            NextColors { big_eye_boy, small_road, cockroach_pig }
        };
        let next = AskRoad { banker: if_won_by(Side::Banker), player: if_won_by(Side::Player) };
        Self { bead_plate, big_road, big_eye_boy, small_road, cockroach_pig, next }
    }
}

fn bead((place, result): (usize, &RoundResult)) -> Bead {
    let round = result.round();
    let is_pair = |side| round.is_some_and(|round| round.hand(side).is_pair());
    Bead {
        column: place / ROWS,
        row: place % ROWS,
        winner: result.winner(),
        total: round.and_then(|round| Side::ALL.map(|it| round.hand(it).total()).into_iter().max()),
        natural: round.is_some_and(|round| round.is_natural()),
        player_pair: is_pair(Side::Player),
        banker_pair: is_pair(Side::Banker),
    }
}

fn big_road(beads: &[Bead]) -> Vec<BigRoadMark> {
    let winners: Vec<Side> = beads.iter().filter_map(|bead| bead.winner.side()).collect();
    let mut marks = lay_out(&winners, |column, row, winner| BigRoadMark {
        column,
        row,
        winner,
        ties: 0,
        player_pair: false,
        banker_pair: false,
    });
    let mut wins = 0_usize;
    for bead in beads {
        if bead.winner != Winner::Tie {
            let mark = &mut marks[wins];
            (mark.player_pair, mark.banker_pair) = (bead.player_pair, bead.banker_pair);
            wins += 1;
        } else if let Some(mark) = marks.get_mut(wins.saturating_sub(1)) {
            mark.ties += 1;
        }
    }
    marks
}

/// The derived road that compares each mark of the big road with the streak `back` streaks before
/// its own.
fn derived_road(streaks: &[usize], back: usize) -> Vec<DerivedMark> {
    let colors = streaks.iter().enumerate().flat_map(|(streak, &length)| {
        (0..length).filter_map(move |depth| derived_color(streaks, back, streak, depth))
    });
    lay_out(&colors.collect::<Vec<_>>(), |column, row, color| DerivedMark { column, row, color })
}

/// A derived road's color for the big road's mark at `depth` in `streak`. It depends only on the
/// lengths of the earlier `streaks`.
fn derived_color(streaks: &[usize], back: usize, streak: usize, depth: usize) -> Option<MarkColor> {
    let repeats = if depth == 0 {
        // A streak's first mark ends the streak before it, so the finished streak's length is
        // compared.
        streaks[streak.checked_sub(back + 1)?] == streaks[streak - 1]
    } else {
        streaks[streak.checked_sub(back)?] != depth
    };
    Some(if repeats { MarkColor::Red } else { MarkColor::Blue })
}

/// Lays each streak of equal values down the next free column. A streak that meets the bottom or
/// another mark turns right and keeps to that row, which is called a dragon tail.
fn lay_out<T: Copy + PartialEq, M>(values: &[T], mark: impl Fn(usize, usize, T) -> M) -> Vec<M> {
    let (mut marks, mut taken, mut start) = (Vec::new(), HashSet::new(), 0);
    for streak in values.chunk_by(T::eq) {
        while taken.contains(&(start, 0)) {
            start += 1;
        }
        let (mut column, mut row) = (start, 0);
        for &value in streak {
            marks.push(mark(column, row, value));
            taken.insert((column, row));
            if column == start && row + 1 < ROWS && !taken.contains(&(column, row + 1)) {
                row += 1;
            } else {
                column += 1;
            }
        }
    }
    marks
}
