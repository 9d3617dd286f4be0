//! What the largest shoe and the largest logs cost, in usual solves.

use crate::app::TestApp;
use crate::reading::nanos_run;
use crate::samples::interleaved;
use crate::stateless::FIELDS;
use crate::worst::{self, Stocked};

pub fn run() {
    let Stocked { app, shoes, .. } = Stocked::with(&[]);
    let (shoe, bets) = (&shoes[0], worst::largest_bets().to_string());
    let (seat, gzip) = (worst::seat(shoe, 0), "Accept-Encoding: gzip\r\n");
    for (what, line, header, body, status, count) in [
        ("a bet at the largest shoe", format!("PUT {seat}?history=false"), "", &*bets, 200, 20),
        ("reading it with its history", format!("GET {shoe}"), "", "", 200, 5),
        ("the same, gzipped", format!("GET {shoe}"), gzip, "", 200, 3),
        ("a 409 with its history", format!("POST {shoe}/insurance"), "", "", 409, 5),
        ("the log of one bomb", "POST /v1/logs".into(), "", &worst::usual_log(), 200, 100),
        (
            "the log with the longest review",
            "POST /v1/logs".into(),
            "",
            &worst::longest_review(),
            200,
            2,
        ),
        ("the slowest log of 32 MiB", "POST /v1/logs".into(), "", &worst::slowest_log(), 200, 1),
    ] {
        let request = worst::request(&line, header, body);
        let send = || assert_eq!(worst::status_of(&app, &request), status, "{what}");
        let solve = || drop(app.try_send("POST /v1/solve", &[], FIELDS.as_bytes()).unwrap().ok());
        let [dear, usual] =
            interleaved([&mut || micros(&app, count, send), &mut || micros(&app, 500, solve)]);
        dear.compare(&format!("{what} / a usual solve"), &usual, "microseconds");
    }
}

/// The service's processor time for each of `count` requests.
pub fn micros(app: &TestApp, count: u32, send: impl Fn()) -> f64 {
    let before = nanos_run(app);
    (0..count).for_each(|_| send());
    (nanos_run(app) - before) / f64::from(count) / 1e3
}
