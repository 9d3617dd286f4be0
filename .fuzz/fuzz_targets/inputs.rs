use baccarat_solver::bomb::Advice;
use baccarat_solver::http::request::body::BadRequest;
use baccarat_solver::http::request::bomb::SolveRequest;
use baccarat_solver::http::request::{RawRequest, Request};
use baccarat_solver::wording::{self, chat};

use crate::{check_short, readings};

const FIELDS: [&str; 8] =
    ["text", "edgework", "serial", "ports", "lit_indicators", "limits", "color", "rounds_played"];

pub fn feed(text: &str) {
    let plain = match (RawRequest { body: text.as_bytes(), ..RawRequest::default() }).read() {
        Ok(request) => Some(Ok(request)),
        Err(BadRequest::Invalid(invalid)) => Some(Err(invalid)),
        Err(BadRequest::Unreadable(_)) => None,
    };
    let fields = readings(text, &FIELDS, "limits=25-5000&color=red", SolveRequest::read);
    for request in fields.into_iter().chain(plain) {
        check_short(&match request {
            Ok(SolveRequest { setup, deck, .. }) => {
                wording::steps(&setup, deck);
                let advice = Advice::new(&deck.play(), setup.limits);
                chat::solution(&advice, &setup, 0, &setup.warnings(false))
            }
            Err(invalid) => chat::problem("", &invalid.0),
        });
    }
}
