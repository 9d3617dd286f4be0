//! Every reply can be posted on Discord as it is.

use serde_json::json;

use super::{EVERY_SIDE_BET, PATH, PAUSING_SEED, acts, is_paused, message, send};
use crate::app::TestApp;

const HOSTILE_NAMES: [&str; 14] = [
    "@everyone <@123> <@&456> <#789>",
    "https://evil.example/x discord.gg/abc",
    "[click](http://a.b) evil。example",
    "**bold** __under__ ~~gone~~ ||spoiler|| `code` \\",
    "# Heading > quote -# small",
    ":poop: <:name:123> 🔴🔵",
    "Ann\nBanker wins, 9 to 0.\r\nFORGED",
    "Ann\u{2028}FORGED\u{2029}FORGED\u{85}FORGED",
    "\u{202e}reversed\u{2067}\u{200f}\u{61c}",
    "محمد عبد الرحمن 12",
    "שלום",
    "田中",
    "\u{3164}\u{2800}\u{301}",
    "deal",
];

fn is_right_to_left(c: char) -> bool {
    ('\u{590}'..='\u{6ff}').contains(&c)
}

#[track_caller]
fn assert_fit(reply: &str) {
    assert!(reply.encode_utf16().count() <= 1900, "{reply}");
    for line in reply.lines().filter(|line| !line.chars().all(|c| "🔴🔵⚪".contains(c))) {
        assert!(line.starts_with(|c: char| c.is_ascii_uppercase()), "{line}");
        assert!(!line.starts_with("FORGED"), "{line}");
        let is_inert =
            |c: char| c.is_alphanumeric() && c != '\u{3164}' || " .,;:$%'()+-".contains(c);
        assert!(line.chars().all(is_inert), "{line}");
        for (first, second) in line.chars().zip(line.chars().skip(1)) {
            assert!(
                !(first == ':' && second != ' ' || first == '.' && second.is_alphabetic()),
                "{line}"
            );
        }
        // After right-to-left letters a Latin one comes before any amount, and ends their run.
        for rest in line.split(is_right_to_left).skip(1) {
            let before_word = rest.split(|c: char| c.is_ascii_alphabetic()).next().unwrap();
            assert!(!before_word.contains(['$', ';']), "{line}");
        }
    }
}

/// Plays a round with 50 seats, with every query at each stage. Returns the round's results.
fn play_a_full_table(name: impl Fn(usize) -> String, bet: &str) -> String {
    let app = TestApp::start();
    let say = |seat: usize, text: &str| {
        let body = json!({"text": text, "author": seat, "name": name(seat), "seed": PAUSING_SEED});
        let answer = send(&app, &body);
        assert_fit(message(&answer));
        // Discord delivers a bot's own messages to it.
        let echo = app.post(&format!("{PATH}?quiet=true"), &json!({"text": message(&answer)}));
        assert_eq!(echo.status, 204, "{}", message(&answer));
        answer
    };
    let look = || {
        for text in ["status", "standings", "roads", "odds", "rules", "help", "lol", "b25", "same"]
        {
            say(50, text);
        }
        say(49, "standings");
        say(0, &format!("new shoe {}", name(0)));
    };
    look();
    say(0, &format!("new shoe half on six, 1-1000000000, {EVERY_SIDE_BET}"));
    // The longest reply to a bet is to one that replaces every stake.
    say(0, &bet.replace('9', "8"));
    (0..50).for_each(|seat| assert_eq!(say(seat, bet)["result"], "acted"));
    assert!(message(&say(50, bet)).contains("All 50 seats"));
    look();
    let mut answer = say(0, "deal");
    assert!(is_paused(&answer));
    look();
    say(1, "insure 5");
    (2..50).for_each(|seat| drop(say(seat, "no")));
    answer = say(0, "insure 5");
    while is_paused(&answer) {
        answer = say(0, "deal");
    }
    look();
    message(&answer).lines().find(|line| line.starts_with("Results")).unwrap().into()
}

#[test]
fn hostile_names_are_inert_and_all_fifty_are_shown() {
    let name = |seat: usize| HOSTILE_NAMES[seat % 14].repeat(if seat < 14 { 1 } else { 32 });
    let results = play_a_full_table(name, "125 on banker");
    assert_eq!(results.split("; ").count(), 50, "{results}");
    assert!(results.contains("; 田中 ") && results.contains("; שלום "), "{results}");
}

#[test]
fn the_longest_names_with_the_largest_bets_fit() {
    let areas = ["banker", "tie", "pp", "bp"].into_iter().chain(EVERY_SIDE_BET.split(", "));
    let bet = areas.map(|area| format!("999999999 on {area}")).collect::<Vec<_>>().join(", ");
    let results = play_a_full_table(|_| "𐐔".repeat(200), &bet);
    let (shown, more) = results.rsplit_once("; and ").unwrap();
    assert_eq!(more, format!("{} more.", 50 - shown.split("; ").count()));
}

#[test]
fn people_of_one_name_are_told_apart_and_may_change_it() {
    let app = TestApp::start();
    for (author, name) in
        [("1", "Ann"), ("2", "**Ann**"), ("3", "Ann (2)"), ("?", "🎲"), ("5", "You")]
    {
        send(&app, &json!({"text": "t 5", "author": author, "name": name}));
    }
    let standings = || send(&app, &json!({"text": "standings"}));
    let all = "Standings: Ann even; Ann (2) even; Ann 2 even; someone even; 5 even.\n";
    assert_eq!(message(&standings()), all);
    assert_eq!(
        standings()["standings"][1],
        json!({"author": "2", "name": "**Ann**", "net_cents": 0})
    );

    send(&app, &json!({"text": "t 6", "author": "2", "name": "Zoë"}));
    assert!(message(&acts(&app, "2", "t 7")).starts_with("Next round, Zoë has"));
}
