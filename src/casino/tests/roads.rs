use std::collections::HashSet;

use crate::casino::{DerivedMark, MarkColor, Roads, RoundResult};
use crate::game::{Deal, Side};

/// The roads of rounds that end as these letters say.
fn roads(results: &str) -> Roads {
    let rounds = ["9 2 K 2", "4 8 4 A", "7 K K 7"]
        .map(|dealt| RoundResult::Seen(dealt.parse::<Deal>().unwrap().finish().unwrap()));
    let round = |letter| rounds["PBT".find(letter).unwrap()].clone();
    Roads::new(&results.chars().map(round).collect::<Vec<_>>())
}

/// Streaks of these lengths, from Banker.
fn streaks(lengths: &[usize]) -> String {
    lengths
        .iter()
        .zip(["B", "P"].iter().cycle())
        .map(|(length, side)| side.repeat(*length))
        .collect()
}

/// Draws marks as a scoreboard does, with `|` between the rows.
fn grid(marks: impl IntoIterator<Item = (usize, usize, char)>) -> String {
    let mut rows = vec![Vec::new(); 6];
    for (column, row, letter) in marks {
        let row = &mut rows[row];
        row.resize(row.len().max(column + 1), '.');
        assert_eq!(std::mem::replace(&mut row[column], letter), '.', "two marks in a cell");
    }
    let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
    rows.join("|").trim_end_matches('|').into()
}

fn big_road(roads: &Roads) -> String {
    let letter = |side| if side == Side::Player { 'P' } else { 'B' };
    grid(roads.big_road.iter().map(|mark| (mark.column, mark.row, letter(mark.winner))))
}

fn letter(mark: &DerivedMark) -> char {
    if mark.color == MarkColor::Red { 'r' } else { 'b' }
}

fn derived(marks: &[DerivedMark]) -> String {
    grid(marks.iter().map(|mark| (mark.column, mark.row, letter(mark))))
}

/// The shoe that Wizard of Odds works through in "Baccarat Score Boards": the depth of each column
/// of its big road, and of its big eye boy, which starts red. `docs/roads.md` gives the source.
#[test]
fn the_published_worked_example() {
    let big = [
        1, 1, 2, 1, 4, 1, 1, 1, 2, 3, 3, 2, 1, 3, 2, 2, 1, 1, 3, 3, 2, 2, 1, 1, 3, 1, 2, 1, 3, 1,
        4, 1, 1, 1, 1, 3, 1, 1,
    ];
    let eye = [
        1, 4, 2, 2, 2, 2, 1, 2, 4, 3, 1, 1, 1, 1, 2, 1, 1, 1, 1, 1, 4, 1, 2, 1, 1, 1, 1, 6, 1, 3,
        2, 2, 3, 1, 1, 2,
    ];
    let columns = |depths: &[usize], letters: [char; 2]| {
        grid(depths.iter().enumerate().flat_map(|(column, depth)| {
            (0..*depth).map(move |row| (column, row, letters[column % 2]))
        }))
    };
    let roads = roads(&streaks(&big));
    assert_eq!(big_road(&roads), columns(&big, ['B', 'P']));
    assert_eq!(derived(&roads.big_eye_boy), columns(&eye, ['r', 'b']));
}

/// Two shoes from the tests of FreemindTrader/BaccaratEngine.net, with the first marks of their
/// derived roads as given there.
#[test]
fn two_shoes_from_another_scoreboard() {
    let first = roads(
        "BPBPBBPBBPPPBTBBBPTPPPBPBPPBBTPBPBBPBPBPTPPBPTBPPPBBPBPBPBPBBPBPPBBPPPBBPPBPPPTPPBBTPPBPBTBTBPBBPPBP",
    );
    let second = roads(
        "PPBBPBPPPTPPTBPPBBTPPPPPPPBBBPPTTPPBPPPTPPBBTPPBTPBPPPBPBBTPPPPPPBBPBBBBBTPBPBPBBBPBBPPPBTBBBBBBPBPB",
    );
    for (road, starts) in [
        (first.big_eye_boy, "rrrbbbbbrbbrrbbrrrrbrrbbrrbrrbbbrrrbrbbrrbrbrbbrrrrrrbbbrbbrrr"),
        (second.big_eye_boy, "rrbrbrrrbbbbrrrbrrrrbrrbrrbbbbrrrbrbrrbrrbrbbrbbrbrrrbrbbbrrr"),
        (second.small_road, "bbbrrrbrrbbbrbrrrrbrbbrrrbbrrrbbbb"),
        (second.cockroach_pig, "brbrrbrbbrbbrrrrrbrbbrbrbbrrbrbrbbbbbbbrbrrrbbrrrrbbbbrrrr"),
    ] {
        assert_eq!(road.iter().map(letter).take(starts.len()).collect::<String>(), starts);
    }
}

#[test]
fn the_ask_road_is_the_mark_that_is_then_made() {
    let mut rng = fastrand::Rng::with_seed(25);
    for _ in 0..400 {
        let results: String = (0..rng.usize(..30))
            .map(|_| rng.choice(b"BBBPPPT").map(|it| char::from(*it)).unwrap())
            .collect();
        let now = roads(&results);
        for (winner, asked) in [('B', now.next.banker), ('P', now.next.player)] {
            let then = roads(&format!("{results}{winner}"));
            let made =
                |before: &[_], after: &[DerivedMark]| after.get(before.len()).map(|it| it.color);
            assert_eq!(asked.big_eye_boy, made(&now.big_eye_boy, &then.big_eye_boy), "{results}");
            assert_eq!(asked.small_road, made(&now.small_road, &then.small_road), "{results}");
            assert_eq!(asked.cockroach_pig, made(&now.cockroach_pig, &then.cockroach_pig));
        }
    }
}

#[test]
fn the_big_road_shows_each_wins_pairs() {
    let pairs = roads("TPTB").big_road.into_iter().map(|it| (it.player_pair, it.banker_pair));
    assert!(pairs.eq([(false, true), (true, false)]));
}

#[test]
fn the_bead_plate_has_every_round_down_each_column() {
    let plate = roads("PBTBBPTP").bead_plate;
    let initial = |bead: &crate::casino::Bead| format!("{:?}", bead.winner).remove(0);
    assert_eq!(grid(plate.iter().map(|it| (it.column, it.row, initial(it)))), "PT|BP|T|B|B|P");
    let facts = plate
        .iter()
        .map(|bead| (bead.total.unwrap(), bead.natural, bead.player_pair, bead.banker_pair));
    let expected = [(9, true, false, true), (9, true, true, false), (7, false, false, false)];
    assert!(facts.take(3).eq(expected));
}

#[test]
fn ties_are_counted_on_the_mark_before_or_else_on_the_first() {
    let ties = |results| roads(results).big_road.iter().map(|mark| mark.ties).collect::<Vec<_>>();
    assert_eq!(ties("TT"), [0; 0]);
    assert_eq!(ties("TTBTBPTTT"), [3, 0, 3]);
    assert_eq!(big_road(&roads("TTBTBPTTT")), "BP|B");
}

#[test]
fn a_long_streak_turns_and_the_next_turns_above_it() {
    assert_eq!(big_road(&roads(&streaks(&[8, 1]))), "BP|B|B|B|B|BBB");
    assert_eq!(big_road(&roads(&streaks(&[7, 8, 5]))), "BPB|BPB|BPB|BPBB|BPPPP|BB");
    // Each tail lies above the last, until one runs along the top and pushes the next streak on.
    assert_eq!(
        big_road(&roads(&streaks(&[11, 9, 7, 5, 3, 3, 2]))),
        "BPBPBPPPB|BPBPBB..B|BPBPPP|BPBBBB|BPPPPP|BBBBBB"
    );
}

#[test]
fn a_derived_road_turns_like_the_big_road() {
    // Every change of sides after the second repeats the pattern, and the double breaks it.
    assert_eq!(derived(&roads("BPBPBPBPBPP").big_eye_boy), "rb|r|r|r|r|rrr");
}

/// The rule as guides put it for hand work: a mark below the top is blue if the cell `back` columns
/// to its left differs from the one above that. A top mark takes the other color than it would have
/// had at the foot of the streak before.
fn by_eye(lengths: &[usize], back: usize) -> String {
    let is_blue = |column: usize, row: usize| {
        (row < lengths[column - back]) != (row <= lengths[column - back])
    };
    let mut colors = String::new();
    for (column, length) in lengths.iter().enumerate().skip(back) {
        if column > back {
            colors.push(if is_blue(column - 1, lengths[column - 1]) { 'r' } else { 'b' });
        }
        colors.extend((1..*length).map(|row| if is_blue(column, row) { 'b' } else { 'r' }));
    }
    colors
}

#[test]
fn any_shoe_has_whole_roads_that_only_grow() {
    let mut rng = fastrand::Rng::with_seed(16);
    for _ in 0..300 {
        let longest = rng.usize(1..16);
        let lengths: Vec<usize> = (0..rng.usize(1..20)).map(|_| rng.usize(1..=longest)).collect();
        let wins = streaks(&lengths);
        let results: String = wins
            .chars()
            .flat_map(|win| [win, 'T'].into_iter().take(1 + rng.usize(..8) / 7))
            .collect();
        let (all, earlier) = (roads(&results), roads(&results[..rng.usize(..results.len())]));

        assert_eq!(big_road(&all).matches(['B', 'P']).count(), wins.len());
        assert_eq!(
            all.big_road.iter().map(|mark| mark.ties).sum::<usize>(),
            results.len() - wins.len()
        );
        let tops: HashSet<usize> =
            all.big_road.iter().filter(|it| it.row == 0).map(|it| it.column).collect();
        assert_eq!(tops, (0..tops.len()).collect());
        for pair in all.big_road.windows(2) {
            let moved = (
                pair[1].column.wrapping_sub(pair[0].column),
                pair[1].row.wrapping_sub(pair[0].row),
            );
            let is_new_streak = pair[0].winner != pair[1].winner;
            assert!(if is_new_streak {
                pair[1].row == 0
            } else {
                [(0, 1), (1, 0)].contains(&moved)
            });
        }
        let three = |roads: Roads| [roads.big_eye_boy, roads.small_road, roads.cockroach_pig];
        for ((road, before), back) in three(all).iter().zip(three(earlier)).zip(1..) {
            assert_eq!(road.iter().map(letter).collect::<String>(), by_eye(&lengths, back));
            assert_eq!(derived(road).matches(['r', 'b']).count(), road.len());
            assert!(road.starts_with(&before));
        }
    }
}
