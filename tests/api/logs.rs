use std::io::Write;

use serde_json::{Value, json};

use crate::app::{Reply, TestApp, each, until_closed};
use crate::recorded::COLUMNS;

/// What a player would not want repeated.
const PRIVATE: &str = "Quillfeather";

fn bombs() -> Vec<Value> {
    include_str!("../data/logs.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn texts(value: &Value) -> Vec<String> {
    serde_json::from_value(value.clone()).unwrap()
}

fn send(app: &TestApp, log: impl AsRef<[u8]>) -> Reply {
    app.try_send("POST /v1/logs", &[], log.as_ref()).unwrap()
}

/// A recorded bomb's widgets, as the game and a mod log them.
fn widgets(bomb: &Value) -> Vec<String> {
    let name = |port: &String| {
        let own = COLUMNS.iter().position(|column| column == port);
        own.map_or(port.replace('_', ""), |at| {
            ["DVI", "Parallel", "PS2", "RJ45", "Serial", "StereoRCA"][at].into()
        })
    };
    let mut lines = vec!["[BombGenerator] Generating bomb with seed 380373713".to_owned()];
    for plate in list(&bomb["plates"]).iter().map(texts) {
        let ports = plate.iter().map(name).collect::<Vec<_>>().join(", ");
        lines.push(match plate.iter().all(|port| COLUMNS.contains(&port.as_str())) {
            true if plate.is_empty() => "[PortWidget] Randomizing Port Widget: 0".into(),
            true => format!("[PortWidget] Randomizing Port Widget: {ports}"),
            false => format!("[MultipleWidgets #1] Ports (New Ports): {ports}"),
        });
    }
    lines.push("[BatteryWidget] Randomizing Battery Widget: 2".into());
    for light in ["lit", "unlit"] {
        let line =
            |label| format!("[IndicatorWidget] Randomizing Indicator Widget: {light} {label}");
        lines.extend(texts(&bomb[light]).into_iter().map(line));
    }
    lines
}

/// One game on these bombs. The modules' lines take turns, before or after the serial numbers.
fn game(bombs: &[Value], modules_first: bool) -> Vec<String> {
    let serial = |bomb: &Value| {
        format!("[SerialNumber] Randomizing Serial Number: {}", bomb["serial"].as_str().unwrap())
    };
    let serials: Vec<String> = bombs.iter().map(serial).collect();
    let own: Vec<Vec<String>> = bombs.iter().map(|bomb| texts(&bomb["lines"])).collect();
    let turns = (0..own.iter().map(Vec::len).max().unwrap())
        .flat_map(|turn| own.iter().filter_map(move |lines| lines.get(turn).cloned()));
    let mut played = [serials, turns.collect()];
    played.rotate_left(modules_first.into());
    let begun =
        ["[State] Enter GameplayState".into()].into_iter().chain(bombs.iter().flat_map(widgets));
    begun.chain(played.concat()).chain(["[State] OnRoundEnd()".into()]).collect()
}

fn written(lines: &[String], form: &str) -> String {
    lines.iter().map(|line| form.replace("LINE", line)).collect()
}

#[track_caller]
fn assert_as_recorded(modules: &[Value], recorded: &[Value]) -> usize {
    assert_eq!(modules.len(), recorded.len());
    for (module, recorded) in modules.iter().zip(recorded) {
        let presses = list(&recorded["presses"]);
        assert_eq!(
            json!([
                module["number"],
                module["limits"],
                module["color"],
                module["disarmed"],
                list(&module["presses"]).len()
            ]),
            json!([recorded["number"], {"min": recorded["min"], "max": recorded["max"]}, recorded["color"],
                presses.iter().any(|press| press["outcome"] == "disarmed"), presses.len()])
        );
        for (press, recorded) in list(&module["presses"]).iter().zip(presses) {
            for field in ["bets", "outcome", "strikes", "net_cents"] {
                assert_eq!(press[field], recorded[field], "{press}");
            }
            let (due, is_refused) = (&press["advice"]["round"], recorded["outcome"] == "refused");
            assert_eq!(due["winner"], recorded["winner"]);
            assert_eq!(&press["round"], if is_refused { &Value::Null } else { due });
            assert_eq!(json!(list(&press["causes"]).len()), recorded["strikes"]);
            assert_eq!(press["cause"], press["causes"][0]);
        }
    }
    recorded.iter().map(|module| list(&module["presses"]).len()).sum()
}

#[track_caller]
fn assert_all_as_recorded(review: &Value) {
    let (recorded, mut presses) = (bombs(), 0);
    assert_eq!((list(&review["bombs"]).len(), &review["warnings"]), (recorded.len(), &json!([])));
    for (bomb, recorded) in list(&review["bombs"]).iter().zip(&recorded) {
        assert_eq!(
            (&bomb["edgework"]["serial"], &bomb["warnings"]),
            (&recorded["serial"], &json!([]))
        );
        presses += assert_as_recorded(list(&bomb["modules"]), list(&recorded["modules"]));
    }
    assert_eq!(presses, 207);
}

#[test]
fn every_recorded_press_is_reviewed_as_recorded_however_the_log_is_written() {
    let app = TestApp::start();
    let lines: Vec<String> =
        bombs().chunks(1).zip(0..).flat_map(|(bomb, at)| game(bomb, at % 2 == 0)).collect();
    let others = "[Wires #2] Running rule 0: the serial number is odd\n[Chat] x: [Baccarat #1] Betting $5 on Tie\n";
    for form in [
        "LINE\n",
        "DEBUG 2017-05-19 16:33:55,569 LINE\r\n",
        "LINE\r\n \r\n(Filename: C:/buildslave/unity/DebugBindings.gen.cpp Line: 51)\r\n\r\n",
        "LINE (Filename: Line: 51)\n",
        &format!("{others}LINE\n"),
    ] {
        assert_all_as_recorded(&send(&app, written(&lines, form)).ok());
    }
    let log = format!("\u{feff}{}", written(&lines, "LINE\r\n"));
    assert_all_as_recorded(
        &send(&app, log.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).ok(),
    );
    let bytes: Vec<u8> = lines
        .iter()
        .flat_map(|line| [line.as_bytes(), b"\nC:\\Jos\xe9\xff\0\n"].concat())
        .collect();
    assert_all_as_recorded(&send(&app, bytes).ok());
    let unmarked: Vec<String> =
        lines.into_iter().filter(|line| !line.starts_with("[State]")).collect();
    assert_all_as_recorded(&send(&app, written(&unmarked, "LINE\n")).ok());
}

#[test]
fn with_two_bombs_in_a_game_each_module_goes_to_the_one_that_gives_its_deck() {
    let app = TestApp::start();
    let lines: Vec<String> =
        bombs().chunks(2).zip(0..).flat_map(|(pair, at)| game(pair, at % 2 == 0)).collect();
    assert_all_as_recorded(&send(&app, written(&lines, "LINE\n")).ok());

    let mut twin = bombs()[0].clone();
    twin["lines"] = json!([]);
    let review = send(&app, written(&game(&[twin, bombs()[0].clone()], false), "LINE\n")).ok();
    assert_eq!(each(&review["bombs"][1]["warnings"], "code"), ["bomb_uncertain"; 2]);
}

#[test]
fn the_modules_lines_are_enough_and_its_numbers_may_start_again() {
    let (app, bombs) = (TestApp::start(), bombs());
    for bomb in &bombs {
        let review = send(&app, texts(&bomb["lines"]).join("\n")).ok();
        let [only] = list(&review["bombs"]) else { panic!("{review}") };
        assert_eq!(
            (&only["edgework"], each(&only["warnings"], "code")),
            (&Value::Null, vec!["no_edgework".into()])
        );
        assert_as_recorded(list(&only["modules"]), list(&bomb["modules"]));
    }
    let review = send(&app, written(&game(&bombs[..1], false), "LINE\n").repeat(2)).ok();
    assert_eq!((list(&review["bombs"]).len(), &review["bombs"][0]), (2, &review["bombs"][1]));
}

#[test]
fn each_strike_has_the_cause_that_the_module_gave_and_its_inputs_give_its_round() {
    let app = TestApp::start();
    for bomb in bombs() {
        let review = send(&app, written(&game(std::slice::from_ref(&bomb), false), "LINE\n")).ok();
        let presses =
            list(&review["bombs"][0]["modules"]).iter().flat_map(|module| list(&module["presses"]));
        let causes: Vec<String> =
            presses.clone().flat_map(|press| texts(&press["causes"])).collect();
        for (said, codes) in [
            ("Strike! You lost", "wrong_side side_bets_lost"),
            ("Strike! You must", "no_side both_sides"),
            ("Strike! Your", "outside_limits"),
            ("Strike! Multi-chip", "misstacked"),
        ] {
            let found = causes.iter().filter(|cause| codes.contains(cause.as_str())).count();
            assert_eq!(found, bomb["lines"].to_string().matches(said).count());
        }
        for press in presses {
            assert_eq!(
                app.post("/v1/solve", &press["inputs"]).ok()["round"],
                press["advice"]["round"]
            );
        }
    }
}

/// A module on the worked example's deck, whose first rounds go to Player, then Banker.
fn worked_example(presses: &[&str]) -> String {
    let start = [
        "Table limits are $25 to $5000",
        "Creating new deck at 0 solves, color is Red",
        "Index of first card is 29",
        "Successor multiplier is 31",
    ];
    let lines = start.iter().chain(presses).flat_map(|press| press.split(" | "));
    lines.map(|line| format!("[Baccarat #1] {line}\n")).collect()
}

#[test]
fn a_known_slip_is_named_where_the_bet_fits_it() {
    let app = TestApp::start();
    let [low, both, lost] = [
        "Betting $1 on Player | Strike! Your $1 bet on Player is not between the expected limits ($25 to $5000).",
        "Betting $1 on Player, $25 on Banker | Strike! You must bet on either Player or Banker, but not both.",
        "Betting $25 on Banker | Strike! You lost money that hand.",
    ];
    let small_tie = "Betting $25 on Player, $2 on Tie | Strike! Your $2 bet on Tie is not between";
    let tie_alone =
        "Betting $25 on Tie | Strike! You must bet on either Player or Banker, but not both.";
    let big_tie = "Betting $25 on Player, $30 on Tie | Strike! You lost money that hand.";
    for (presses, cause, slip, says) in [
        (&[low][..], "outside_limits", None, "$1 on Player is under its minimum of $25."),
        (&[low, both], "both_sides", Some("chips_left_on_felt"), "hold each area"),
        (&[low, lost], "wrong_side", Some("round_skipped"), "a refused bet deals no cards"),
        (&[small_tie], "outside_limits", Some("side_bet_minimum"), "under its minimum of $3."),
        (&[tie_alone], "no_side", Some("tie_alone"), "$25 on Player would have disarmed it."),
        (&[big_tie], "side_bets_lost", None, "with Tie you lost $5 in all"),
    ] {
        let review = send(&app, worked_example(presses)).ok();
        let press = &review["bombs"][0]["modules"][0]["presses"][presses.len() - 1];
        assert_eq!((&press["cause"], press["slips"][0].as_str()), (&json!(cause), slip), "{press}");
        assert!(press["detail"].as_str().unwrap().contains(says), "{press}");
    }
}

#[test]
fn the_shortened_manual_is_a_guess_and_only_while_every_bet_on_the_deck_follows_it() {
    let app = TestApp::start();
    let second_press = |first: &str| {
        let log = worked_example(&[first, "Betting $25 on Player | Strike! You lost"]);
        send(&app, log).ok()["bombs"][0]["modules"][0]["presses"][1].take()
    };
    let fitting = second_press("Betting $25 on Player, $25 on PlayerPair | You broke even");
    assert_eq!(fitting["slips"][0], "shortened_manual");
    let reason = fitting["reason"].as_str().unwrap();
    assert!(reason.contains("is a guess. If you followed the shortened manual"), "{reason}");

    let unfitting = second_press("Betting $25 on Banker | Strike! You lost");
    assert_eq!(unfitting["cause"], "wrong_side");
    assert!(!unfitting.to_string().contains("shortened"), "{unfitting}");
}

#[test]
fn a_bet_on_the_winner_of_a_misworked_deck_fits_that_slip() {
    let app = TestApp::start();
    let winner = |first: u8| crate::recorded::deck("red", "stereo_rca", first).rounds[0].winner;
    // With 3 modules solved, these first indexes have an odd digit's 26 in them.
    for first in (30..=52).filter(|first| winner(*first) == "player") {
        let deck =
            format!("Creating new deck at 3 solves, color is Red | Index of first card is {first}");
        let log = worked_example(&[
            &deck,
            "Successor multiplier is 31 | Betting $25 on Banker | Strike! You lost",
        ]);
        let slips = texts(&send(&app, log).ok()["bombs"][0]["modules"][0]["presses"][0]["slips"]);
        for (slip, less) in [("26_not_added", 26), ("solved_not_added", 3)] {
            assert_eq!(
                slips.contains(&slip.into()),
                winner(first - less) == "banker",
                "{first}: {slips:?}"
            );
        }
    }
}

#[test]
fn what_a_log_lacks_is_said() {
    let app = TestApp::start();
    let codes = |log: &[u8]| {
        let review = send(&app, log).ok();
        let bombs = list(&review["bombs"]).iter().flat_map(|bomb| each(&bomb["warnings"], "code"));
        each(&review["warnings"], "code").into_iter().chain(bombs).collect::<Vec<_>>().join(" ")
    };
    let log = written(&game(&bombs()[..1], false), "LINE\n");
    let up_to = |text: &str| &log.as_bytes()[..log.find(text).unwrap()];
    assert_eq!(codes(up_to("[BombGenerator]")), "no_module");
    assert_eq!(codes(up_to("AP3")), "log_cut_off no_module no_edgework");
    assert_eq!(codes(up_to("00\n[Baccarat #2] Ratio")), "log_cut_off");
    assert_eq!(codes(up_to("[Baccarat #2] Player score")), "unfinished_round");
    assert_eq!(codes(log.replace("RX8AP3", "RB8AP3").as_bytes()), "edgework_does_not_fit");
    assert_eq!(
        codes(log.replace("Betting $10 on", "Betting $1O on").as_bytes()),
        "unreadable_lines lines_missing"
    );

    let garbled = send(&app, worked_example(&["Betting $2S on Player"])).ok();
    assert!(garbled["warnings"][0]["detail"].as_str().unwrap().ends_with("from line 5."));

    let review =
        send(&app, worked_example(&["Betting $30 on Banker | Strike! Multi-chip bets"])).ok();
    let module = &review["bombs"][0]["modules"][0];
    assert_eq!(
        json!([
            module["strikes"],
            module["presses"],
            module["unfinished"]["bets"],
            module["unfinished"]["advice"]["bet"]
        ]),
        json!([1, [], {"banker": 30}, {"player": 25}])
    );
}

#[test]
fn a_file_that_is_no_log_is_told_where_the_game_keeps_it() {
    let app = TestApp::start();
    let mut random = fastrand::Rng::with_seed(15);
    let binary: Vec<u8> = (0..100_000).map(|_| random.u8(..)).collect();
    let without_line_ends = worked_example(&[]).replace('\n', "");
    for file in [
        &b""[..],
        b"x",
        b"AB3CD7 dvi rj",
        br#"{"log": "x"}"#,
        &binary,
        without_line_ends.as_bytes(),
    ] {
        let problem = send(&app, file).problem(422, "invalid_input");
        assert!(problem["detail"].as_str().unwrap().contains(r"Nobody Explodes\output_log.txt"));
    }
    let chat = app.try_send("POST /v1/logs?format=text", &[], b"x").unwrap().text;
    assert!(chat.contains("LocalLow, Steel Crate Games") && !chat.contains("..."), "{chat}");
    assert_eq!(
        app.try_send("POST /v1/logs?explain=1", &[], b"x").unwrap().bad_fields(),
        ["explain"]
    );
}

#[test]
fn nothing_of_a_log_is_repeated_stored_or_logged() {
    let app = TestApp::with(&[("LOG", "trace")]);
    let lines = game(&bombs()[..2], false);
    for form in ["LINE NAME\n", "LINE, NAME\nLINE\n", "NAME\nLINE\n", "NAME"] {
        let log = written(&lines, &form.replace("NAME", PRIVATE));
        for line in ["POST /v1/logs", "POST /v1/logs?format=text"] {
            let answer = app.try_send(line, &[], log.as_bytes()).unwrap().text;
            assert!(!answer.to_lowercase().contains(&PRIVATE.to_lowercase()), "{answer}");
        }
    }
    for file in std::fs::read_dir(app.folder.path()).unwrap() {
        let kept = std::fs::read(file.unwrap().path()).unwrap();
        assert!(!String::from_utf8_lossy(&kept).contains(PRIVATE));
    }
}

fn head(length: &str) -> String {
    format!("POST /v1/logs HTTP/1.1\r\nHost: x\r\n{length}\r\n\r\n")
}

#[test]
fn a_log_of_32_mib_is_reviewed_and_one_byte_more_is_refused() {
    let app = TestApp::start();
    let mut log = worked_example(&["Betting $25 on Player | You made a profit! Module disarmed."]);
    let filler = format!("{}\n", "x".repeat(1 << 16));
    log += &filler.repeat(512)[log.len() + 512..];
    assert_eq!(log.len(), 32 << 20);
    assert_eq!(send(&app, &log).ok()["bombs"][0]["modules"][0]["disarmed"], true);

    // No byte of this one is sent, so the refusal cannot have waited for any.
    let announced = app.raw(&head(&format!("Content-Length: {}", log.len() + 1)));
    let mut chunked = app.raw(&head("Transfer-Encoding: chunked"));
    write!(chunked, "{:x}\r\n{log}\r\n1\r\nx\r\n", log.len()).unwrap();
    for answer in [announced, chunked].map(until_closed) {
        assert!(answer.starts_with("HTTP/1.1 413") && answer.contains("32 MiB"), "{answer}");
    }
    let crowded = send(&app, "[Baccarat #1] Betting $5 on Player\n".repeat(5001));
    assert!(
        crowded.problem(413, "body_too_large")["detail"].as_str().unwrap().contains("5000 presses")
    );
}

#[test]
fn a_log_that_stalls_is_given_up() {
    let app = TestApp::with(&[("BODY_TIMEOUT", "200ms")]);
    let answer = until_closed(app.raw(&format!("{}[State] Enter", head("Content-Length: 100"))));
    assert!(answer.starts_with("HTTP/1.1 408"), "{answer}");
}

#[test]
fn chat_text_gives_the_counts_and_the_last_strikes() {
    let app = TestApp::start();
    let lines: Vec<String> = bombs().chunks(1).flat_map(|bomb| game(bomb, false)).collect();
    let text = app
        .try_send("POST /v1/logs?format=text", &[], written(&lines, "LINE\n").as_bytes())
        .unwrap()
        .text;
    let strikes = include_str!("../data/logs.jsonl").matches("Strike!").count();
    let counts = format!(
        "The log has 40 bombs and 60 Baccarat modules, with 42 disarmed and {strikes} strikes."
    );
    assert!(text.starts_with(&counts) && text.len() <= 1900 && !text.contains("..."), "{text}");
    assert!(text.lines().nth(1).unwrap().starts_with("Bomb 40 ("), "{text}");
}
