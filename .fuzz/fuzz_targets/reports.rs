use baccarat_solver::bomb::{Color, Diagnosis, Limits, Outcome, Report, Session, Suspect};
use baccarat_solver::http::request::Request;
use baccarat_solver::http::request::report::DiagnoseRequest;
use baccarat_solver::parse::report::seen_in_text;
use baccarat_solver::wording::{SuspectNote, chat, doubt};

use crate::{check, check_short, readings};

const INPUTS: &str = "serial=AB3CD7&ports=dvi&limits=25-5000&color=red&as_advised=true";
const OUTCOMES: [(&str, Outcome); 4] = [
    ("solved", Outcome::Disarmed),
    ("push", Outcome::BreakEven),
    ("struck", Outcome::Lost),
    ("refused", Outcome::Refused),
];

pub fn feed(text: &str) {
    let requests = readings(text, &["seen", "outcome"], INPUTS, DiagnoseRequest::read);
    for DiagnoseRequest { draft, report, .. } in requests.into_iter().flatten() {
        let diagnosis = Diagnosis::new(&draft, report);
        SuspectNote::all(&diagnosis.suspects);
        check_short(&chat::diagnosis(&diagnosis, &draft));
        if let Some(setup) = draft.complete() {
            play(Session::new(setup, 0), text);
        }
    }
    let given = readings("", &["explain"], INPUTS, DiagnoseRequest::read).pop();
    if let Some(setup) = given.and_then(|request| request.ok()?.draft.complete()) {
        play(Session::new(setup, 0), text);
    }
}

/// Each line is a report, or else its length picks another step.
fn play(mut session: Session, text: &str) {
    for line in text.lines().take(12) {
        let seen = seen_in_text(line).ok();
        let outcome = OUTCOMES.iter().find(|(name, _)| *name == line).map(|(_, outcome)| *outcome);
        if let Some(seen) = &seen {
            check(&doubt::seen(seen));
        }
        let (step, pick) = (line.len() % 5, line.len() / 5);
        let (color, now) = (Color::ALL[pick % 4], session.outlook());
        // A step that the session forbids changes nothing.
        let _ = if seen.is_some() || outcome.is_some() {
            let outcome = outcome.unwrap_or(Outcome::Lost);
            session.press(Report { outcome, as_advised: Some(step > 0), seen })
        } else if step == 0 {
            session.change_deck(color, pick as u32)
        } else if step == 1 {
            session.set_inputs(now.setup, Some((pick % 9) as u16));
            Ok(())
        } else if step == 2 {
            session = session.another_module(Limits::placards().nth(pick % 48).unwrap(), color);
            Ok(())
        } else {
            match Suspect::likeliest_corrections(&now.suspects).get(pick) {
                Some(correction) => session.correct(correction),
                None => session.undo(),
            }
        };
        check_short(&chat::session(&session.outlook(), "", 2));
    }
}
