//! What a full table's past costs its next bet and its roads.

use std::time::Instant;

use serde_json::{Value, json};

use crate::app::TestApp;
use crate::dearest::micros;
use crate::samples::interleaved;
use crate::stateless::FIELDS;
use crate::worst;

const SEATS: usize = 50;
const REQUESTS: u32 = 200;

/// A chip on one side, and now and then a dollar on Tie.
fn usual_bets() -> Value {
    let side = ["player", "banker"][fastrand::usize(..2)];
    let (chip, tie) = ([25, 50, 100][fastrand::usize(..3)], u8::from(fastrand::u8(..5) == 0));
    json!({"bets": {side: chip, "tie": tie}})
}

fn bet(app: &TestApp, shoe: &str, seat: usize, bets: &Value) {
    let line = format!("PUT {}?history=false", worst::seat(shoe, seat));
    assert_eq!(app.send(&line, &[], bets).status, 200);
}

/// A shoe at which every seat has bet on each round before this one.
fn in_round(app: &TestApp, round: usize, bets: fn() -> Value) -> String {
    let new = json!({"decks": 16, "seed": 1, "rules": {"side_bets": worst::SIDE_BETS}});
    let shoe = app.create("/v1/casino/shoes", &new);
    for _ in 1..round {
        (0..SEATS).for_each(|seat| bet(app, &shoe, seat, &bets()));
        app.post(&format!("{shoe}/rounds?history=false"), &Value::Null).ok();
    }
    shoe
}

pub fn run() {
    fastrand::seed(24);
    let tables = [
        ("usual stakes", usual_bets as fn() -> Value),
        ("ten different stakes of nine digits", worst::largest_bets),
    ];
    for (stakes, bets) in tables {
        println!("  {SEATS} seats with {stakes}");
        let app = TestApp::start();
        let (early, late) = (in_round(&app, 2, bets), in_round(&app, 150, bets));
        // This is the time that a bettor waits, so it includes the disk.
        let waited = |shoe: &str| {
            let started = Instant::now();
            (0..REQUESTS).for_each(|_| bet(&app, shoe, 0, &bets()));
            started.elapsed().as_secs_f64() * 1e6 / f64::from(REQUESTS)
        };
        let roads = || {
            let roads = app.get(&format!("{late}/roads")).ok();
            assert_eq!(roads["bead_plate"].as_array().unwrap().len(), 149);
        };
        let solve = || drop(app.try_send("POST /v1/solve", &[], FIELDS.as_bytes()).unwrap().ok());
        let [late_bet, early_bet, roads, solve] = interleaved([
            &mut || waited(&late),
            &mut || waited(&early),
            &mut || micros(&app, REQUESTS, roads),
            &mut || micros(&app, 5 * REQUESTS, solve),
        ]);
        late_bet.compare("a bet in round 150 / one in round 2", &early_bet, "microseconds");
        roads.compare("the roads of that shoe / a usual solve", &solve, "microseconds");
    }
}
