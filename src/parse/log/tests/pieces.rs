use fastrand::Rng;
use serde_json::{Value, json};

use crate::parse::edgework::tests::notations::Bomb;
use crate::parse::edgework::tests::readings::{assert_readings, draft, summary};
use crate::parse::log::bombs::{Bombs, LoggedBomb};
use crate::parse::log::event::LogEvent;
use crate::parse::log::tag::{Tag, TaggedLine};
use crate::testing::recorded::merged;
use crate::testing::{assert_refused, shown};

/// Writes out the short names that the cases use for the game's lines.
fn log(text: &str) -> String {
    let lines = [
        ("<game>", "[State] Enter GameplayState"),
        ("<end>", "[State] OnRoundEnd()"),
        ("<bomb>", "[BombGenerator] Generating bomb with seed 7"),
        ("<serial>", "[SerialNumber] Randomizing Serial Number:"),
        ("<port>", "[PortWidget] Randomizing Port Widget:"),
        ("<light>", "[IndicatorWidget] Randomizing Indicator Widget:"),
        ("<mod>", "[WidgetGenerator] Added widget: ModWidget at 0, 1"),
        ("<widgetry>", "[Widgetry #1] There is"),
        ("<multiple>", "[MultipleWidgets #1]"),
        ("<encrypted>", "[EncryptedIndicatorWidget] Randomizing:"),
    ];
    lines.iter().fold(text.into(), |text, (short, line)| text.replace(short, line))
}

#[test]
fn a_line_is_known_by_its_tag_behind_any_stamp() {
    for stamp in [
        "",
        "\u{feff} INFO 2017-05-19 16:33:55,569 ",
        "2026-01-05T10:00:00+01:00 ",
        "[INFO] [12:00:02] ",
        "Jan 5 10:00:00 ",
    ] {
        let text =
            format!("{stamp}[Baccarat #12] Player wins! (Filename: C:/a.cpp TaggedLine: 51)\r\n");
        let line = TaggedLine { tag: Tag::Baccarat, number: Some(12), rest: "Player wins!".into() };
        assert_eq!(TaggedLine::parse(text.as_bytes()), Some(line), "{stamp}");
    }
    for other in [
        "",
        "[",
        "[State",
        "[States] x",
        "[Baccarat #x] y",
        "[Chat] she said [State] x",
        "see [State] x",
    ] {
        assert_eq!(TaggedLine::parse(other.as_bytes()), None, "{other}");
    }
    assert_eq!(TaggedLine::parse(b"[State] \xff").unwrap().rest, "\u{fffd}");
}

#[test]
fn the_games_own_widgets() {
    assert_readings(
        "edgework",
        &log("
        12:00:01 <serial> 9D3IQ9¶12:00:01.123456 <port> Serial¶[12:00:02] <port> PS2 => 9D3IQ9 ps2 serial
        <port> 0¶<port>¶<light> lit BOB¶<light> unlit FRK¶<serial> 9D3IQ9 => 9D3IQ9 *BOB
        [SerialNumber] qwerty¶[PortWidget] DVI RJ45¶hurry => QWERTY dvi_d rj45
        <serial> 9D3IQ9¶[Mod #1] Ports: DVI¶<port> RJ45¶Serial => 9D3IQ9 rj45
        <port> Parallel, Serial <serial> 9D3IQ9 <port> 0 => 9D3IQ9 parallel serial
        <port> PS2DEBUG 2017-05-19 16:33:55,569 <serial> 9D3IQ9 INFO 2017-05-19 16:33:56,000 [Bomb] Boom => 9D3IQ9 ps2
        <serial> 9D3IQ9 => 9D3IQ9 !NoWidgets()
        <serial> 9D3IQ9¶<light> lit => 9D3IQ9 !UnreadWidget()
        <serial> 9D3IQ9¶[WidgetGenerator] Added widget: PortWidget at 0, 1 => 9D3IQ9 !UnreadWidget()
        <serial> 9D3IQ9¶<port> DVI, Banana => refused: Banana
        <port> DVI¶<serial> 9D3I => refused: no serial number
        [INFO] [12:00:02] AB3CD4 => refused: which ports
    "),
    );
}

#[test]
fn typed_lines_fill_in_only_what_the_log_lacks() {
    assert_readings(
        "edgework",
        &log("
        <serial> 9D3IQ9, no ports => 9D3IQ9
        <serial> 9D3IQ9¶2 dvi => 9D3IQ9 dvi_d dvi_d
        <serial> 9D3IQ9¶the serial number is odd => 9D3IQ9 !NoWidgets()
        AB3CD4¶[BatteryWidget] Randomizing Battery Widget: 1 => AB3CD4
        AB3CD4¶<port> DVI¶<serial> 9D3IQ9¶rj => 9D3IQ9 dvi_d
    "),
    );
    let read = draft(&json!({"text": log("<port> DVI\n<serial> 9D3IQ9\n5-200 blue")})).unwrap();
    assert_eq!(shown((read.limits, read.color)), json!([{"min": 5, "max": 200}, "blue"]));
    let read = draft(&json!({"edgework": log("<serial> 9D3IQ9"), "ports": "dvi"})).unwrap();
    assert_eq!(summary(&read), "9D3IQ9 dvi_d");
}

#[test]
fn mods_widgets_are_read_or_warned_of() {
    let cases = "
        <mod>¶<multiple> Widget #1 = Ports¶<multiple> Ports (Computer Ports): USB, AC => usb ac
        <mod>¶<multiple> Ports (New Ports): None¶<multiple> Indicator Magenta BOB => *BOB
        <multiple> Indicator Black BOB¶<multiple> Indicator unlit FRK¶<mod> =>
        <multiple> Encrypted Indicator Blue ใɮʖ acting as Blue BOB => *BOB
        <mod>¶<mod>¶<encrypted> lit ใɮʖ acting as lit SIG¶<encrypted> unlit BOB => *SIG
        [NumberedIndicator] Added LIT BOB, display is 123, color is BLACK => *BOB
        [NumberedIndicator] Added UNLIT BOB, display is LIT, color is RED =>
        [TwoFactorWidget #1] a¶[DayTime] c¶<mod>¶<mod> =>
        [Voltage Meter] Voltage: 5V¶<mod> => !UnreadWidget()
        <widgetry> a port plate with a Parallel and a Serial. => parallel serial
        <widgetry> a port plate with a DVI, a PS2, and a StereoRCA.¶<widgetry> a port plate with a USB. => dvi_d ps2 stereo_rca usb
        <widgetry> an empty port plate.¶<widgetry> a square voltage meter =>
        <widgetry> a lit BOB indicator.¶<widgetry> an unlit FRK indicator. => *BOB
        <widgetry> an lit encrypted BOB indicator. (ใɮʖ)¶<widgetry> an unlit encrypted CAR indicator. (ใɮʖ) => *BOB
        <widgetry> a port plate with a DVI, a PS => !UnreadWidget()
        <widgetry> a port plate with a DVI.¶<mod> => dvi_d !UnreadWidget()
        <port> DVI¶BEGIN LFA CODE INJECTION: X¶<bomb>¶<port> PS2¶<serial> 000AA0¶END LFA CODE INJECTION: X => dvi_d
        <port> DVI BEGIN LFA CODE INJECTION: X <bomb> <serial> 000AA0 END LFA CODE INJECTION: X => dvi_d
        <mod> => !UnreadWidget()
        <mod>¶<mod>¶<multiple> Widget #1 = TwoFactor¶<multiple> Widget #2 = Batteries => !UnreadWidget()
        <multiple> Indicator Plaid BOB => !UnreadWidget()";
    for (lines, reading) in cases.lines().filter_map(|case| case.trim().split_once(" =>")) {
        assert_readings("edgework", &log(&format!("{lines}¶<serial> AB3CD7 => AB3CD7{reading}")));
    }
}

#[test]
fn a_piece_holds_one_bomb() {
    assert_readings(
        "edgework",
        &log("
        <port> DVI¶<serial> AB3CD7¶<port> DVI¶<serial> AB3CD7 => AB3CD7 dvi_d
        <serial> AB3CD7¶<port> DVI¶<serial> AB3CD7¶<port> DVI => AB3CD7 dvi_d
        <port> DVI¶<serial> AB3CD7¶<serial> AB3CD7 => AB3CD7 dvi_d
        [PortWidget #1] DVI¶<serial> AB3CD7¶[PortWidget #1] RJ45 => AB3CD7 dvi_d rj45
        [DayTime] loaded¶<game>¶<bomb>¶<port> DVI¶<serial> AB3CD7¶<end>¶[TwoFactorWidget #1] 5¶<game> => AB3CD7 dvi_d
        <port> DVI¶<serial> AB3CD7¶<port> RJ45¶<serial> AB3CD7 => refused: more than one bomb
        <port> DVI¶<serial> AB3CD7¶<port> DVI¶<serial> EF5GH6 => refused: more than one bomb
        <port> DVI¶<serial> AB3CD7¶<end>¶<port> RJ45 => refused: more than one bomb
        <bomb>¶<port> DVI¶<bomb>¶<port> DVI¶<serial> AB3CD7 => refused: more than one bomb
    "),
    );
    assert_refused(draft(&json!({"edgework": "[State]\n".repeat(3001)})), "3000 lines");
    let plates = log("<port> DVI, PS2, RJ45, StereoRCA\n").repeat(400);
    assert_refused(draft(&json!({"edgework": plates})), "16 KiB about port plates");
}

#[test]
fn games_and_their_bombs_are_told_apart() {
    let text = log(
        "<game>\n<bomb>\n<port> DVI\n<bomb>\n<port> RJ45\n<mod>\n<serial> AB3CD7\n<serial> EF5GH6\n\
        <encrypted> lit BOB\n<end>\n<game>\n<bomb>\n<port> PS2",
    );
    let (mut bombs, mut current) = (Bombs::default(), Vec::new());
    for line in text.lines() {
        bombs.take(LogEvent::read(&TaggedLine::parse(line.as_bytes()).unwrap()).unwrap());
        current.push(bombs.current());
    }
    current.dedup();
    assert_eq!(current, [0..0, 0..1, 0..2, 2..2, 2..3]);
    let read = bombs.finish().into_iter().map(|LoggedBomb { game, serial, widgets, .. }| {
        json!([game, serial, widgets.ports, widgets.lit, widgets.notes().len()])
    });
    assert_eq!(
        read.collect::<Value>(),
        json!([
            [1, "AB3CD7", ["dvi_d"], [], 0],
            [1, "EF5GH6", ["rj45"], ["BOB"], 0],
            [2, null, ["ps2"], [], 0]
        ])
    );
}

#[test]
fn one_modules_lines_supply_the_limits_and_the_color() {
    let module = "<port> DVI\n<serial> AB3CD7\n[Baccarat #4] Table limits are $25 to $10,000\n\
        [Baccarat #4] Creating new deck at 0 solves, color is Silver\n\
        [Baccarat #4] Creating new deck at 3 solves, color is Blue";
    let table = |text: &str, more| {
        draft(&merged(&json!({"edgework": log(text)}), more))
            .map(|read| shown((read.limits, read.color)))
    };
    for (more, color) in [
        (json!({}), "silver"),
        (json!({"limits": "25-10k", "color": "grey"}), "silver"),
        (json!({"solved_at_deck_change": 3}), "blue"),
        (json!({"solved_at_deck_change": 5, "color": "green"}), "green"),
    ] {
        assert_eq!(table(module, more), Ok(json!([{"min": 25, "max": 10000}, color])));
    }
    assert_refused(table(module, json!({"limits": "25-5000"})), "limits: It differs");
    assert_refused(table(module, json!({"color": "blue"})), "color: It differs");
    let two = format!("{module}\n[Baccarat #5] Table limits are $5 to $200");
    assert_eq!(table(&two, json!({})), Ok(json!([null, null])));

    let later = json!({"text": "AB3CD7 rj 5-200 green", "solved_at_deck_change": 4});
    let later = draft(&later).unwrap().complete().unwrap();
    let corrected = draft(&json!({"edgework": log(module)})).unwrap().over(&later);
    assert_eq!(shown((corrected.edgework.ports, corrected.color)), json!([["dvi_d"], "green"]));
}

#[test]
fn unknown_lines_change_nothing() {
    const OTHERS: [&str; 14] = [
        "If the serial number is odd, cut the wire",
        "[Some Module #3] Has serial port: No",
        "[Some Module #3] Serial Number: ZZ9ZZ9",
        "[Chat] he wrote [PortWidget] Randomizing Port Widget: DVI",
        "[WidgetGenerator] Looking for room",
        "[State] Enter SetupState",
        "{\"serial\": \"ZZ9ZZ9\", \"ports\": [[\"DVI\"]]}",
        "Parallel, Serial",
        "lit BOB",
        "ZZ9ZZ9",
        "(Filename: C:/build/Debug.cpp TaggedLine: 51)",
        "]] //// [[",
        "é ใ",
        " ",
    ];
    let mut rng = Rng::with_seed(12);
    for _ in 0..300 {
        let bomb = Bomb::random(&mut rng);
        let text = bomb.log(&mut rng);
        let mut lines: Vec<&str> = text.lines().collect();
        for _ in 0..rng.usize(1..20) {
            lines.insert(rng.usize(..=lines.len()), rng.choice(OTHERS).unwrap());
        }
        let text = lines.join(rng.choice(["\n", "\r\n"]).unwrap());
        let field = rng.choice(["edgework", "text"]).unwrap();
        assert_eq!(
            draft(&json!({field: text})).map(|read| summary(&read)),
            Ok(bomb.expected()),
            "{text}"
        );
    }
}
