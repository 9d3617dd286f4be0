//! When the chat acts and when it asks, where the state of the game decides that.

use serde_json::{Value, json};

use crate::app::{TestApp, each};
use crate::chats::Channel;

/// Its first bet is on Player.
const BOMB: &str = "KT4RM2 dvi rj 10-2000 green";
const TWO_RJ: &str = "KT4RM2 dvi rj rj 10-2000 green";

/// Each case is a conversation, with the `result` of its last message and how that reply starts.
fn check(cases: &[(&[&str], &str, &str)]) {
    let app = TestApp::start();
    for (key, (messages, result, start)) in cases.iter().enumerate() {
        let answer = Channel::new(&app, key).say_all(messages);
        let message = answer["message"].as_str().unwrap();
        assert!(
            answer["result"] == *result && message.starts_with(start),
            "{messages:?}: {message}"
        );
    }
}

#[test]
#[rustfmt::skip]
fn a_number_answers_a_question_first_then_a_missing_count_and_last_an_offer() {
    let (unsure, offer, deck) = ("its blue not red", "ports ps2", "deck changed to blue");
    check(&[
        (&[BOMB, unsure, "1"], "acted", "Changed the color from green to blue."),
        (&[BOMB, unsure, "2"], "answered", "Nothing changed. The question is dropped."),
        (&[BOMB, unsure, "3"], "ignored", "Nothing changed."),
        (&[BOMB, offer, "1"], "acted", "Added a DVI-D port and an RJ-45 port"),
        (&[BOMB, offer, "2"], "ignored", "Nothing changed."),
        (&[BOMB, offer, "choice 2 of question 1"], "answered", "Nothing changed. That choice is not open."),
        (&[BOMB, "struck", deck, offer, "1"], "acted", "Recorded a new blue deck with 1 module solved."),
        (&[BOMB, "struck", deck, "the rca is actually a ps2", "1"], "acted", "Added a PS/2 port"),
        (&[BOMB, "struck", deck, "the rca is actually a ps2", "2"], "answered", "Nothing changed. The question is dropped."),
    ]);
}

#[test]
#[rustfmt::skip]
fn an_edit_is_done_at_once_only_if_it_fits_the_inputs_in_one_way() {
    check(&[
        (&[BOMB, "remove the rj"], "acted", "Changed the ports from DVI-D, RJ-45 to DVI-D."),
        (&[TWO_RJ, "remove one rj"], "acted", "Changed the ports from DVI-D, 2 RJ-45 to DVI-D, RJ-45."),
        (&[TWO_RJ, "remove the rj"], "asked", "Change the ports from DVI-D, 2 RJ-45 to DVI-D, RJ-45?"),
        (&[TWO_RJ, "remove the rj", "2"], "acted", "Changed the ports from DVI-D, 2 RJ-45 to DVI-D."),
        (&[BOMB, "the dvi is actually a ps2"], "acted", "Changed the ports from DVI-D, RJ-45 to PS/2, RJ-45."),
        (&[BOMB, "the rca is actually a ps2"], "asked", "Add a PS/2 port to DVI-D and RJ-45?"),
        (&[BOMB, "last digit is 3 not 2"], "acted", "Changed the serial number from KT4RM2 to KT4RM3."),
        (&[BOMB, "last digit is 3 not 7"], "asked", "Change the serial number from KT4RM2 to KT4RM3?"),
        (&[BOMB, "the third letter is X"], "acted", "Changed the serial number from KT4RM2 to KT4XM2."),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_switch_goes_to_the_module_that_is_named_and_prefers_an_unsolved_one() {
    let (second, third, other) = ("another 5-200 red", "another 50-3000 blue", "back to the other baccarat");
    check(&[
        (&[BOMB, "module 2"], "ignored", "Nothing changed."),
        (&[BOMB, second, "module 3"], "answered", "Nothing changed. This bomb has no such module."),
        (&[BOMB, second, third, "back to the 10-2000 one"], "acted", "Went back to module 1"),
        (&[BOMB, "solved", second, third, other], "acted", "Went back to module 2"),
        (&[BOMB, "solved", second, other], "acted", "Went back to module 1"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_later_deck_is_new_only_if_it_differs_and_undo_needs_no_question() {
    check(&[
        (&[BOMB, "struck", "blue 3", "deck changed to blue, 3 solved"], "answered", "Nothing changed. That is how the inputs stand"),
        (&[BOMB, "struck", "blue 3", "deck changed to red, 4 solved"], "acted", "Recorded a new red deck with 4 modules solved."),
        (&[BOMB, "struck", "blue 3", "deck changed"], "acted", "Recorded a new deck."),
        (&[BOMB, "XY1ZZ9 ps2 5-200 red", "could you undo that please"], "acted", "Took back the step that started a new bomb"),
    ]);
}

#[test]
#[rustfmt::skip]
fn inputs_are_this_modules_another_modules_or_another_bombs() {
    check(&[
        (&[BOMB, "another KT4RM2 5-200 red"], "acted", "New game, on the same bomb: module 2."),
        (&[BOMB, "another XY1ZZ9 ps2 5-200 red"], "acted", "New game, in place of KT4RM2."),
        (&[BOMB, "KT4RX3"], "acted", "Changed the serial number"),
        (&[BOMB, "KT5RX3"], "acted", "New game, in place of KT4RM2."),
        (&[BOMB, "parallel"], "ignored", "Nothing changed."),
        (&[BOMB, "solved", "parallel"], "acted", "New game."),
        (&[BOMB, "KT4RM2 dvi ps2 flurble"], "asked", "Change the ports from DVI-D, RJ-45 to DVI-D, PS/2?"),
        (&[BOMB, "KT4RM2 dvi ps2 flurble 10-2000 green"], "acted", "Changed the ports"),
        (&[BOMB, "struck", "deck changed", "oh its actually blue"], "acted", "Recorded a new blue deck."),
        (&[BOMB, "struck", "deck changed", "sorry its blue not green"], "asked", "Record a new blue deck?"),
        (&[BOMB, "solved", "sorry its blue not green"], "asked", "Start another module on this bomb?"),
    ]);
}

#[test]
fn another_module_starts_from_its_first_deck_and_a_list_of_no_ports_offers_nothing() {
    let app = TestApp::start();
    let second = Channel::new(&app, "a").say_all(&[BOMB, "struck", "blue 3", "another 5-200 red"]);
    let alone = Channel::new(&app, "b").say("KT4RM2 dvi rj 5-200 red");
    assert_eq!(second["session"]["understood"], alone["session"]["understood"]);
    assert_eq!(second["choices"], json!([]));
    let emptied = Channel::new(&app, "c");
    assert_eq!(emptied.say_all(&[BOMB, "no ports"])["choices"], json!([]));
    assert_eq!(emptied.say("ports ps2")["choices"], json!([]));
}

#[test]
fn a_change_by_the_session_routes_is_a_step_of_the_chats_undo() {
    let app = TestApp::start();
    let chat = Channel::new(&app, "c");
    let path = format!("/v1/sessions/{}", chat.say(BOMB)["session"]["id"].as_str().unwrap());
    app.post(&format!("{path}/rounds"), &Value::Null).ok();
    chat.hears("undo", "Took back the step that recorded a strike");
    chat.say("struck");
    app.post(&format!("{path}/undo"), &Value::Null).ok();
    assert_eq!(chat.say("undo")["session"], Value::Null);
}

#[test]
fn a_sentence_whose_winner_contradicts_its_outcome_is_asked_about() {
    let app = TestApp::start();
    let say = |key, text| Channel::new(&app, key).say_all(&[BOMB, text]);
    assert_eq!(say("fits", "sadly that one cost us a strike, banker won")["result"], "acted");
    let asked = say("contradicts", "sadly that one cost us a strike, player won");
    assert_eq!(
        each(&asked["choices"], "label"),
        [
            "Record a strike on the advised bet (Player won)",
            "Record a solve on the advised bet (Player won)",
            "Record a strike on a bet of your own (Player won)",
            "No, change nothing",
        ]
    );
}
