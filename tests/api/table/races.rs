//! Messages that arrive together, and a service that is killed among them.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use super::{PATH, deal_out, is_paused, message, say, send};
use crate::app::{TestApp, at_once, eventually};

#[test]
fn simultaneous_messages_are_each_applied_once() {
    let app = TestApp::start();
    applies_each_message_once([&app, &app]);
}

#[test]
fn no_bet_lands_after_a_card_of_its_round() {
    let app = TestApp::start();
    takes_no_late_bet([&app, &app]);
}

pub fn applies_each_message_once(replicas: [&TestApp; 2]) {
    // These also race to make the table and its first shoe.
    at_once(50, |seat| say(replicas[seat % 2], &seat.to_string(), &format!("tie {}", seat + 1)));
    let before = replicas[0].get(PATH).ok();
    for seat in 0..50 {
        assert_eq!(before["shoe"]["seats"][seat.to_string()]["bets"], json!({"tie": seat + 1}));
    }
    let deal = json!({"text": "deal", "message_id": "1"});
    let answers = at_once(16, |client| send(replicas[client % 2], &deal));
    assert!(
        answers.iter().all(|it| it["result"] == "acted" && message(it) == message(&answers[0]))
    );
    let shoe = &replicas[1].get(PATH).ok()["shoe"];
    assert_eq!([&shoe["rounds_played"], &shoe["version"]], [1, 51]);
    assert_eq!(shoe["last_round"]["seats"].as_object().unwrap().len(), 50);
}

/// Bets race a deal. One that was answered with no card of the round in sight is in the round, and
/// any other is refused or waits for the next.
pub fn takes_no_late_bet(replicas: [&TestApp; 2]) {
    send(replicas[0], &json!({"text": "new shoe", "seed": 3}));
    let (mut early, mut refused, mut next) = (0, 0, 0);
    for round in 0..40 {
        // With both sides backed, many rounds pause.
        say(replicas[0], "Ann", "b 1");
        say(replicas[1], "Bob", "p 1");
        let stake = json!({"tie": round + 1});
        let answers = at_once(9, |client| {
            let text = if client == round % 9 { "deal".into() } else { format!("t {}", round + 1) };
            say(replicas[client % 2], &client.to_string(), &text)
        });
        let dealt = &answers[round % 9];
        let after =
            if is_paused(dealt) { deal_out(replicas[0]) } else { replicas[0].get(PATH).ok() };
        for (client, answer) in answers.iter().enumerate().filter(|(at, _)| *at != round % 9) {
            let holds = |seats: &Value| seats[client.to_string()]["bets"] == stake;
            let places =
                [&after["shoe"]["last_round"]["seats"], &after["shoe"]["seats"]].map(holds);
            let saw_cards = is_paused(answer) || answer["shoe"]["rounds_played"] != round;
            let (count, expected) = match (saw_cards, is_paused(dealt)) {
                (false, _) => (&mut early, [true, false]),
                (true, true) => (&mut refused, [false, false]),
                (true, false) => (&mut next, [false, true]),
            };
            assert_eq!((places, answer["result"] == "acted"), (expected, expected.contains(&true)));
            *count += 1;
        }
    }
    assert!(early > 0 && refused > 0 && next > 0, "{early} {refused} {next}");
}

/// A bot sends each message until it is answered. The table ends as one does that was never killed.
#[test]
fn a_table_survives_sigkill() {
    let texts = ["b 25", "p 10 t 5", "deal", "insure 5", "no", "deal", "deal", "same"];
    let messages: Vec<Value> = (0..240)
        .map(|id| json!({"text": texts[id % 8], "author": id % 3, "message_id": id, "seed": 4}))
        .collect();
    let (mut app, answered) = (TestApp::start(), AtomicUsize::new(0));
    let send_the_rest = |app: &TestApp| {
        while let Some(body) = messages.get(answered.load(Ordering::SeqCst))
            && let Some(reply) =
                app.try_send(&format!("POST {PATH}"), &[], body.to_string().as_bytes())
        {
            reply.ok();
            answered.fetch_add(1, Ordering::SeqCst);
        }
    };
    for kill_after in [30, 90, 150] {
        std::thread::scope(|scope| {
            scope.spawn(|| send_the_rest(&app));
            eventually(|| (answered.load(Ordering::SeqCst) >= kill_after).then_some(()));
            app.process.signal("KILL");
        });
        app.wait();
        app = TestApp::in_folder(&app.folder, &[]);
    }
    send_the_rest(&app);

    let control = TestApp::start();
    messages.iter().for_each(|body| drop(send(&control, body)));
    let [killed, control] = [app, control].map(|app| {
        let mut table = app.get(PATH).ok();
        table["shoe"]["expires_at"].take();
        table
    });
    assert_eq!(killed, control);
    assert!(killed["shoe"]["version"].as_u64().unwrap() > 120);
}
