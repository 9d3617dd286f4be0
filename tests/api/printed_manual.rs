//! A player who has only the tables that `/manual` serves, and follows its text.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::app::TestApp;
use crate::recorded::{DECKS, merged};

/// Each table's rows of cells, by its name. The first row is the heads.
struct Manual(HashMap<String, Vec<Vec<String>>>);

/// The first whole number in a cell.
fn number(text: &str) -> usize {
    let mut runs = text.split(|c: char| !c.is_ascii_digit());
    runs.find_map(|run| run.parse().ok()).unwrap()
}

fn wrap(number: usize, top: usize) -> usize {
    if number > top { wrap(number - top, top) } else { number }
}

/// What a cell such as "second to last letter" takes from a list.
fn take(cell: &str, list: &[usize], reduce: fn(usize) -> usize) -> usize {
    let last = list.len() - 1;
    match cell.trim_end_matches(" letter").trim_end_matches(" digit") {
        "first" => list[0],
        "second" => list[1.min(last)],
        "second to last" => list[last.saturating_sub(1)],
        "last" => list[last],
        sum if sum.starts_with("sum of") => reduce(list.iter().sum()),
        other => panic!("no player could follow {other}"),
    }
}

impl Manual {
    fn fetch(app: &TestApp) -> Self {
        let text = |cell: &str| cell.split(['>', '<']).nth(1).unwrap().to_owned();
        let row =
            |row: &str| row.split("<t").filter(|c| c.get(1..2) == Some(" ")).map(text).collect();
        let page = app.get("/manual").text;
        let tables = page.split("data-generated=\"").skip(1).map(|table| {
            let (name, rest) = table.split_once('"').unwrap();
            let rows = rest.split_once("</table>").unwrap().0.split("<tr>").skip(1);
            (name.to_owned(), rows.map(row).collect())
        });
        Self(tables.collect())
    }

    fn row(&self, table: &str, fits: impl Fn(&str) -> bool) -> &[String] {
        self.0[table][1..].iter().find(|row| fits(&row[0])).unwrap()
    }

    fn cell(&self, table: &str, row: usize, head: impl Fn(&str) -> bool) -> &str {
        let place = self.0[table][0].iter().position(|text| head(text)).unwrap();
        &self.row(table, |text| number(text) == row)[place]
    }

    fn first_index(&self, bomb: &Value) -> usize {
        let [min, max] = ["min", "max"].map(|end| count(&bomb["limits"][end]));
        let serial = || bomb["serial"].as_str().unwrap().bytes();
        let list = |class: fn(&u8) -> bool, zero: u8| -> Vec<usize> {
            serial().filter(class).map(|byte| usize::from(byte - zero)).collect()
        };
        let rule = self.cell("letter", min, |head| head == "Take the");
        let letter = take(rule, &list(u8::is_ascii_alphabetic, b'A' - 1), |sum| wrap(sum, 26));
        let row =
            self.row("digit", |ratio| ratio.starts_with("over") || max <= min * number(ratio));
        let digit = take(&row[1], &list(u8::is_ascii_digit, b'0'), |sum| sum % 10);
        wrap(letter + digit % 2 * 26 + count(&bomb["solved_at_deck_change"]), 52)
    }

    fn column(&self, ports: &[Value]) -> usize {
        let bare = |name: &str| name.to_lowercase().replace([' ', '-', '/', '_'], "");
        let counts = self.0["multiplier"][1..].iter().map(|row| {
            let (column, name) = row[0].split_once(' ').unwrap();
            let same = ports.iter().filter(|port| bare(port.as_str().unwrap()) == bare(name));
            (number(column), same.count())
        });
        let most = counts.clone().map(|(_, count)| count).max().unwrap();
        wrap(counts.filter(|(_, count)| *count == most).map(|(column, _)| column).sum(), 6)
    }

    /// Plays one round, and gives the winner's initial.
    fn play(&self, indexes: &mut impl Iterator<Item = usize>) -> &'static str {
        let mut draw = || {
            let index = indexes.next().unwrap().to_string();
            let row = self.0["cards"][1..].iter().find(|row| row[1..].contains(&index)).unwrap();
            number(row[0].split_once('(').unwrap().1)
        };
        let cards = [draw(), draw(), draw(), draw()];
        let (mut player, mut banker) = ((cards[0] + cards[2]) % 10, (cards[1] + cards[3]) % 10);
        if player < 8 && banker < 8 {
            let third = (player <= 5).then(&mut draw);
            player = (player + third.unwrap_or(0)) % 10;
            let head = third.map_or("No card".into(), |points| points.to_string());
            if self.cell("drawing", banker, |text| text == head) == "D" {
                banker = (banker + draw()) % 10;
            }
        }
        ["B", "T", "P"][(player.cmp(&banker) as i8 + 1) as usize]
    }

    fn looked_up(&self, color: &str, column: usize, first: usize) -> &str {
        let is_column = |head: &str| head.starts_with(&format!("{column} "));
        self.cell(&format!("winners-{color}"), first, is_column)
    }

    /// The bet, worked out the long way. On a first round the lookup sheet must agree.
    fn bet(&self, bomb: &Value) -> Value {
        let (ports, color) = (bomb["ports"].as_array().unwrap(), bomb["color"].as_str().unwrap());
        let has_bob = bomb["lit_indicators"].as_array().unwrap().contains(&json!("BOB"));
        let (first, column) = (self.first_index(bomb), self.column(ports));
        let by = number(self.cell("multiplier", column, |head| head == color));
        let (indexes, looked_up): (Vec<usize>, &str) = if has_bob && matches!(ports.len(), 8 | 9) {
            ((1..=52).collect(), &self.0["winners-unshuffled"][1][1])
        } else {
            let indexes = std::iter::successors(Some(first), |index| Some(index * by % 53));
            (indexes.take(52).collect(), self.looked_up(color, column, first))
        };
        let mut indexes = indexes.into_iter();
        let winners: Vec<_> =
            (0..=count(&bomb["rounds_played"])).map(|_| self.play(&mut indexes)).collect();
        assert_eq!(winners[0], looked_up, "{bomb}");

        let stake = |head: &str| {
            number(self.cell("stakes", count(&bomb["limits"]["min"]), |text| text == head))
        };
        match winners[winners.len() - 1] {
            "P" => json!({"player": stake("Use the chip")}),
            "B" => json!({"banker": stake("Use the chip")}),
            _ if first % 2 == 0 => {
                json!({"player": stake("Use the chip"), "tie": stake("Least on Tie")})
            }
            _ => json!({"player": stake("Use the chip"), "tie": stake("Use the chip")}),
        }
    }
}

fn count(value: &Value) -> usize {
    value.as_u64().unwrap_or(0) as usize
}

#[test]
fn the_served_tables_disarm_2000_seeded_bombs() {
    let app = TestApp::start();
    let manual = Manual::fetch(&app);
    let levels = ["basic", "tied_ports", "sums", "later_round", "replaced_deck", "unshuffled"];
    for (seed, level) in (0..2000).zip(levels.iter().cycle()) {
        let bomb =
            app.get(&format!("/v1/practice?seed={seed}&level={level}")).ok()["inputs"].take();
        let pressed = merged(&bomb, json!({"bets": manual.bet(&bomb)}));
        let verdict = app.post("/v1/check", &pressed).ok();
        assert!(verdict["outcome"] == "disarmed" && verdict["strikes"] == 0, "{pressed}");
    }
}

#[test]
fn the_lookup_sheet_has_the_first_winner_of_every_recorded_deck() {
    let manual = Manual::fetch(&TestApp::start());
    for deck in DECKS.iter() {
        let initials: Vec<_> = deck.rounds.iter().map(|it| it.winner[..1].to_uppercase()).collect();
        if deck.column == "unshuffled" {
            assert_eq!(manual.0["winners-unshuffled"][1][1..], initials);
        } else {
            let column = manual.column(&[json!(deck.column)]);
            assert_eq!(manual.looked_up(deck.color, column, deck.first.into()), initials[0]);
        }
    }
    assert_eq!(DECKS.len(), 1249);
}
