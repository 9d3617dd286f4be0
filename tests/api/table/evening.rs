//! Long evenings: the standings against a settlement of the test's own, and the record's size.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use serde_json::{Value, json};

use super::{EVERY_SIDE_BET, PATH, acts, deal_out, is_paused, message, say, send, stored_size};
use crate::app::{TestApp, each};

type Bets = BTreeMap<&'static str, i64>;

/// A round, worked out from its cards alone.
struct Round {
    /// Player's and Banker's.
    totals: [u32; 2],
    banker_drew: bool,
    pairs: [bool; 2],
}

impl Round {
    fn new(cards: &Value) -> Self {
        let cards = cards.as_array().unwrap().iter().map(|card| card.as_str().unwrap());
        let ranks: Vec<&str> = cards.map(|card| &card[..card.len() - 1]).collect();
        let points = |at: usize| match ranks.get(at) {
            Some(&"A") => 1,
            rank => rank.and_then(|rank| rank.parse().ok()).unwrap_or(0),
        };
        let player_drew = ranks.len() > 4 && (points(0) + points(2)) % 10 <= 5;
        let [players, bankers] = if player_drew { [4, 5] } else { [6, 4] };
        Self {
            totals: [[0, 2, players], [1, 3, bankers]]
                .map(|at| at.map(points).iter().sum::<u32>() % 10),
            banker_drew: ranks.len() > bankers,
            pairs: [ranks[0] == ranks[2], ranks[1] == ranks[3]],
        }
    }

    fn winner(&self) -> &'static str {
        ["banker", "tie", "player"][(self.totals[0].cmp(&self.totals[1]) as i8 + 1) as usize]
    }

    /// What a dollar on an area gains, in cents.
    fn pays(&self, area: &str, is_ez: bool) -> i64 {
        let is_dragon = self.winner() == "banker" && self.banker_drew && self.totals[1] == 7;
        match (area, self.winner()) {
            ("player" | "banker", "tie") => 0,
            ("banker", "banker") if !is_ez => 95,
            ("banker", "banker") if is_dragon => 0,
            ("banker", "banker") | ("player", "player") => 100,
            ("tie", "tie") => 800,
            ("player_pair", _) if self.pairs[0] => 1100,
            ("banker_pair", _) if self.pairs[1] => 1100,
            ("dragon_7", _) if is_dragon => 4000,
            _ => -100,
        }
    }

    fn insurance_pays(&self, offer: &Value) -> i64 {
        match self.winner() {
            winner if offer["side"] == winner => -100,
            "tie" if offer["wins_on_tie"] == false => 0,
            _ => (offer["pays"].as_f64().unwrap() * 100.0) as i64,
        }
    }
}

/// The test's own account of a table.
struct Evening {
    app: TestApp,
    rng: Rng,
    is_ez: bool,
    bets: BTreeMap<String, Bets>,
    last_bets: BTreeMap<String, Bets>,
    nets: BTreeMap<String, i64>,
    /// How often each thing that the evening must include has happened.
    seen: BTreeMap<&'static str, usize>,
}

impl Evening {
    fn say(&mut self, author: &str, text: &str) -> Value {
        let [id, seed] = [self.rng.u64(..), self.rng.u64(..)];
        let name = format!("Guest {}", &author[16..]);
        let body =
            json!({"text": text, "author": author, "name": name, "message_id": id, "seed": seed});
        let answer = send(&self.app, &body);
        if self.rng.usize(..20) == 0 {
            assert_eq!(send(&self.app, &body), answer);
        }
        answer
    }

    fn saw(&mut self, what: &'static str) {
        *self.seen.entry(what).or_default() += 1;
    }

    fn bet(&mut self, author: &str) {
        let areas = ["player", "banker", "banker", "tie", "player_pair", "banker_pair", "dragon_7"];
        let (area, dollars) = (self.rng.choice(areas).unwrap(), self.rng.i64(1..=500));
        let mut bets = self.bets.get(author).cloned().unwrap_or_default();
        let text = match self.rng.usize(..20) {
            0 => {
                bets.clear();
                "clear".into()
            }
            1..4 if self.last_bets.contains_key(author) => {
                bets = self.last_bets[author].clone();
                "same".into()
            }
            form => {
                let is_side = |area: &str| area == "player" || area == "banker";
                bets.retain(|other, _| !(is_side(area) && is_side(other)));
                bets.insert(area, dollars);
                let area = area.replace('_', " ");
                if form % 2 == 0 {
                    format!("{dollars} on {area}")
                } else {
                    format!("{area} {dollars}")
                }
            }
        };
        let has_bets = self.bets.contains_key(author);
        let is_full = !has_bets && self.bets.len() == 50;
        let is_offered = self.is_ez || !bets.contains_key("dragon_7");
        let is_taken = !is_full && is_offered && (has_bets || !bets.is_empty());
        let answer = self.say(author, &text);
        assert_eq!(answer["result"] == "acted", is_taken, "{text}: {}", message(&answer));
        if is_full {
            self.saw("a full table");
        }
        if is_taken {
            self.bets.insert(author.into(), bets);
            self.bets.retain(|_, bets| !bets.is_empty());
        }
    }

    fn deal(&mut self, dealer: &str) -> Value {
        let (mut answer, mut policies) = (self.say(dealer, "deal"), Vec::new());
        while is_paused(&answer) {
            let offer = answer["shoe"]["last_round"]["insurance_offers"][0].clone();
            let mut all_answer = true;
            for (author, bets) in self.bets.clone() {
                let Some(&limit) = bets.get(offer["side"].as_str().unwrap()) else { continue };
                let stake = self.rng.i64(1..=limit);
                answer = match self.rng.usize(..8) {
                    0 => {
                        all_answer = false;
                        continue;
                    }
                    1..4 => self.say(&author, "no"),
                    _ => {
                        self.saw("insurance");
                        policies.push((author.clone(), stake, offer.clone()));
                        self.say(&author, &format!("insure {stake}"))
                    }
                };
                assert_eq!(answer["result"], "acted");
            }
            if !all_answer {
                self.saw("a pause that deal ends");
                answer = self.say(dealer, "deal");
            }
        }
        let round = Round::new(&answer["shoe"]["last_round"]["cards"]);
        for (author, bets) in std::mem::take(&mut self.bets) {
            let gains = bets.iter().map(|(area, dollars)| dollars * round.pays(area, self.is_ez));
            *self.nets.entry(author.clone()).or_default() += gains.sum::<i64>();
            self.last_bets.insert(author, bets);
        }
        for (author, stake, offer) in policies {
            *self.nets.entry(author).or_default() += stake * round.insurance_pays(&offer);
        }
        answer
    }
}

#[test]
fn each_standing_of_a_seeded_evening_is_the_sum_of_its_rounds() {
    let authors: Vec<String> =
        (0..60).map(|number| format!("8000000000000000{number:02}")).collect();
    let mut evening = Evening {
        app: TestApp::start(),
        rng: Rng::with_seed(26),
        is_ez: false,
        bets: BTreeMap::new(),
        last_bets: BTreeMap::new(),
        nets: BTreeMap::new(),
        seen: BTreeMap::new(),
    };
    evening.say(&authors[0], "new shoe 2 decks");
    let (mut shoes, mut present) = (BTreeSet::new(), authors.clone());
    for round in 0..70 {
        if round == 30 {
            evening.is_ez = true;
            evening.say(&authors[1], "new shoe ez dragon 7, 2 decks, 1-500");
        }
        // Most rounds have a few people. In every tenth, more come than there are seats.
        evening.rng.shuffle(&mut present);
        let count = if round % 10 == 5 { 60 } else { evening.rng.usize(3..15) };
        for author in present[..count].iter().cycle().take(2 * count) {
            evening.bet(author);
        }
        assert_eq!(evening.say(&present[0], "banker always wins lol")["result"], "ignored");
        let answer = evening.deal(&present[59]);

        let standings = answer["standings"].as_array().unwrap();
        let nets = standings.iter().map(|standing| standing["net_cents"].as_i64().unwrap());
        assert!(nets.clone().is_sorted_by(|better, worse| better >= worse));
        let mut nets: BTreeMap<_, _> =
            each(&answer["standings"], "author").into_iter().zip(nets).collect();
        nets.retain(|author, cents| *cents != 0 || evening.nets.contains_key(author));
        assert_eq!(nets, evening.nets, "round {round}");
        assert!(stored_size(&evening.app) <= 24 * 1024, "{}", stored_size(&evening.app));
        shoes.insert(answer["shoe"]["id"].to_string());
    }
    assert_eq!(evening.nets.len(), 60);
    assert!(shoes.len() >= 4, "{}", shoes.len());
    assert!(evening.seen.len() == 3 && evening.seen["insurance"] > 100, "{:?}", evening.seen);
}

/// Those who stay in the standings have the ids, names and bets that take the most bytes.
#[test]
fn the_record_keeps_its_bound_however_many_come() {
    let app = TestApp::start();
    send(&app, &json!({"text": format!("new shoe 16 decks, {EVERY_SIDE_BET}"), "seed": 1}));
    let areas = ["banker", "tie", "pp", "bp"].into_iter().chain(EVERY_SIDE_BET.split(", "));
    let text = areas.map(|area| format!("999999999 on {area}")).collect::<Vec<_>>().join(", ");
    let mut largest = 0;
    for number in 0..500 {
        // The longest names for seats stay in the shoe, and the longest ids in the standings.
        let (author, name, text) = match number {
            ..300 => (format!("{}{number:03}", "𐐔".repeat(61)), "Ann".into(), "t 1"),
            _ => (format!("a{}{number}", "\u{1}".repeat(196)), "𐐔".repeat(100), &*text),
        };
        let body = json!({"text": text, "author": author, "name": name, "message_id": number});
        assert!(app.post(&format!("{PATH}?format=text"), &body).text.starts_with("Next round"));
        if number % 50 == 49 {
            largest = largest.max(stored_size(&app));
            deal_out(&app);
            largest = largest.max(stored_size(&app));
        }
    }
    assert!((400 * 1024..640 * 1024).contains(&largest), "{largest}");

    let refused = say(&app, "Ann", "b 5");
    assert!(message(&refused).contains("Say new shoe"));
    let standings = each(&refused["standings"], "author");
    assert!(standings.len() == 200 && standings.iter().all(|author| author.starts_with('a')));
    acts(&app, "Ann", "new shoe");
    acts(&app, "Ann", "b 5");
}
