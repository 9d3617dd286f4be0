//! What holds for every reader: spans, choices, markup, and the same noun in every field.

use fastrand::Rng;
use serde_json::{Value, json};

use super::edgework::tests::notations::Bomb;
use super::edgework::tests::readings::{assert_readings, draft};
use super::line::{self, Reading};
use super::{Candidate, Doubt, DoubtKind};
use crate::bomb::{Color, Draft, InputField, Limits, Port, has_bob};
use crate::http::request::Request;
use crate::http::request::report::{DeckReport, RoundReport};
use crate::testing::{self, read, shown};

/// Words that raise one doubt each. Those with a `!` take the place of the input of that name.
const DOUBTFUL: [&str; 24] = [
    "Paralel",
    "2 seral",
    "[DVI, RK]",
    "[Emty]",
    "RJ-54",
    "[DVI, 3]",
    "dvi 2 rj",
    "dvi and rj x2",
    "no parallel, rca",
    "2 plates with dvi",
    "ps 2 dvi",
    "rj 4",
    "(2) dvi",
    "dvi ps2 i mean rj",
    "hurry",
    "héllo",
    "Hidden",
    "CAR",
    "dvi]",
    "!color gren",
    "!color red blue",
    "!limits 20-5000",
    "!limits 25-5000 5-200",
    "!serial SN AB3CDO",
];

/// Markup and marks that are not ASCII, and that change no reading.
const NOISE: [&str; 7] =
    ["", "🙂 ", "<:pog:1234> ", "\u{feff}", "~~ｒｃａ~~ ", "**“”** ", "\u{a0}<@42> 👍🏽 "];

fn replaced(text: &str, doubt: &Doubt, with: &str) -> String {
    let (span, chars) = (doubt.span.clone().unwrap(), text.chars());
    chars.clone().take(span.start).chain(with.chars()).chain(chars.skip(span.end)).collect()
}

/// A line with one to three doubtful parts among sound ones.
fn doubtful_line(rng: &mut Rng) -> String {
    let mut parts =
        vec![("serial", "KT4RM2"), ("limits", "10-2000"), ("color", "green"), ("", "vga")];
    for words in rng.choose_multiple(DOUBTFUL, 3).into_iter().take(rng.usize(1..=3)) {
        let (input, words) =
            words.strip_prefix('!').and_then(|it| it.split_once(' ')).unwrap_or(("", words));
        parts.retain(|(other, _)| input.is_empty() || *other != input);
        parts.push((input, words));
    }
    rng.shuffle(&mut parts);
    parts.iter().map(|(_, words)| format!("{}{words}; ", rng.choice(NOISE).unwrap())).collect()
}

fn others(reading: &Reading, doubt: &Doubt) -> Vec<(DoubtKind, String)> {
    let others = reading.doubts.iter().filter(|other| *other != doubt);
    others.map(|other| (other.kind, other.typed.clone())).collect()
}

/// Every input but one.
fn without(draft: &Draft, input: Option<InputField>) -> Value {
    let Draft { serial, ports, limits, color, .. } = draft;
    let inputs = [
        (InputField::Serial, shown(serial)),
        (InputField::Ports, shown(ports)),
        (InputField::Indicators, shown(has_bob(draft.lit.as_deref()))),
        (InputField::Limits, shown(limits)),
        (InputField::Color, shown(color)),
    ];
    inputs.into_iter().filter(|(other, _)| Some(*other) != input).map(|(_, value)| value).collect()
}

#[test]
fn a_choice_settles_its_doubt_and_changes_nothing_else() {
    let (mut rng, mut taken) = (Rng::with_seed(22), 0);
    for _ in 0..600 {
        let text = doubtful_line(&mut rng);
        let before = line::read(&text);
        for doubt in before.doubts.iter() {
            assert!(!doubt.choices.is_empty(), "{text}: {doubt:?}");
            for choice in &doubt.choices {
                let mended = replaced(&text, doubt, &choice.text);
                let after = line::read(&mended);
                assert_eq!(others(&after, doubt), others(&before, doubt), "{text} to {mended}");
                assert_eq!(
                    without(&after.draft, doubt.input()),
                    without(&before.draft, doubt.input()),
                    "{mended}"
                );
                let Draft { serial, ports, limits, color, .. } = after.draft;
                match choice.candidate {
                    Candidate::Serial(chosen) => assert_eq!(serial, Some(chosen)),
                    Candidate::Limits(chosen) => assert_eq!(limits, Some(chosen)),
                    Candidate::Color(chosen) => assert_eq!(color, Some(chosen)),
                    Candidate::Port(chosen) => {
                        assert!(ports.unwrap().count(chosen) > 0, "{mended}")
                    }
                    _ => {}
                }
                taken += 1;
            }
        }
    }
    assert!(taken > 1500, "{taken}");
}

#[test]
fn the_two_readings_of_a_count_are_the_choices() {
    for (text, expected) in [
        ("dvi 2 rj", [json!(["dvi_d", "rj45", "rj45"]), json!(["dvi_d", "dvi_d", "rj45"])]),
        ("no dvi, rj; usb", [json!(["rj45", "usb"]), json!(["usb"])]),
        ("2 plates with dvi", [json!(["dvi_d"]), json!(["dvi_d", "dvi_d"])]),
        ("dvi on 2 plates", [json!(["dvi_d"]), json!(["dvi_d", "dvi_d"])]),
        ("dvi ps2 no wait rj", [json!(["dvi_d", "rj45"]), json!(["dvi_d", "ps2", "rj45"])]),
        ("rj serial AB3CD7", [json!(["rj45", "serial"]), json!(["rj45"])]),
    ] {
        let doubt = line::read(text).doubts.into_iter().next().unwrap();
        let ports = doubt.choices.iter().map(|choice| {
            let mended = line::read(&replaced(text, &doubt, &choice.text));
            assert_eq!(mended.doubts.iter().count(), 0, "{text}: {choice:?}");
            shown(mended.draft.ports)
        });
        assert_eq!(ports.collect::<Vec<_>>(), expected, "{text}");
    }
    let text = "8 usb, lit FRK, BOB";
    let doubt = line::read(text).doubts.into_iter().next().unwrap();
    let lit = doubt.choices.iter().map(|choice| line::read(&replaced(text, &doubt, &choice.text)));
    let lit = lit.map(|mended| json!([mended.draft.lit, mended.doubts.iter().count()]));
    assert_eq!(lit.collect::<Value>(), json!([[["BOB", "FRK"], 0], [["FRK"], 0]]));
}

#[test]
fn a_span_counts_code_points_in_the_text_as_it_was_sent() {
    let mut rng = Rng::with_seed(23);
    for _ in 0..300 {
        let noise = |rng: &mut Rng| {
            (0..rng.usize(0..4)).map(|_| rng.choice(NOISE).unwrap()).collect::<String>()
        };
        let typo = rng.choice(["Paralel", "Ｐａｒａｌｅｌ", "Para\u{ad}lel"]).unwrap();
        let before =
            format!(" \n{}KT4RM2 – {}dvi, {}", noise(&mut rng), noise(&mut rng), noise(&mut rng));
        let text = format!("{before}{typo} {}", noise(&mut rng));
        let start = before.chars().count();
        let spans: Vec<_> = line::read(&text).doubts.into_iter().map(|doubt| doubt.span).collect();
        assert_eq!(spans, [Some(start..start + typo.chars().count())], "{text}");
    }
}

#[test]
fn markup_changes_no_reading() {
    let mut rng = Rng::with_seed(24);
    for _ in 0..200 {
        let plain =
            Bomb::random(&mut rng).notes(&mut rng).replace(" \r\n", ", ").replace("; ", ", ");
        let marked = plain.split(", ").map(|part| {
            let mark = rng.choice(["", "**", "||", "`", "__"]).unwrap();
            format!("{}{mark}{part}{mark} , ", rng.choice(NOISE).unwrap())
        });
        let marked = format!("> @solver {}", marked.collect::<String>());
        assert_eq!(line::read(&marked).draft, line::read(&plain).draft, "{marked}");
    }
}

#[test]
fn a_noun_reads_the_same_in_every_field_that_takes_it() {
    let mut rng = Rng::with_seed(25);
    let mut dressed = |text: &str| {
        let text = if rng.bool() { text.to_uppercase() } else { text.into() };
        format!("{}{text}{}", rng.choice(NOISE).unwrap(), rng.choice(["", ".", " "]).unwrap())
    };
    let in_both = |field: &str, text: String| {
        let inputs = |field: &str| without(&draft(&json!({field: text})).unwrap(), None);
        assert_eq!(inputs(field), inputs("text"), "{text}");
        draft(&json!({field: text})).unwrap()
    };
    let tables = Limits::placards().map(|it| (it.min(), it.max())).chain([(5, 100), (25, 750)]);
    for (min, max) in tables {
        for text in [
            format!("{min} {max}"),
            format!("${min} to ${max}"),
            format!("min {min} max {max}"),
            format!("{max}/{min}"),
        ] {
            assert_eq!(
                shown(in_both("limits", dressed(&text)).limits),
                json!({"min": min, "max": max})
            );
        }
    }
    let colors = [
        ("red", Color::Red),
        ("🔵", Color::Blue),
        ("**green**", Color::Green),
        ("grey", Color::Silver),
        ("sliver", Color::Silver),
    ];
    for (text, color) in colors {
        assert_eq!(in_both("color", dressed(text)).color, Some(color));
        let deck = json!({"color": dressed(text), "solved_at_deck_change": 1});
        assert_eq!(read(&deck, DeckReport::read).unwrap().color, color);
    }
    let spoken =
        [("are jay 45", Port::Rj45), ("cereal", Port::Serial), ("RCA stereo", Port::StereoRca)];
    for (text, port) in Port::ALL.map(|port| (port.label(), port)).into_iter().chain(spoken) {
        assert_eq!(shown(in_both("ports", dressed(text)).ports), json!([port]));
    }
    for (text, outcome) in
        [("broke even", "break_even"), ("break_even", "break_even"), ("got a strike", "lost")]
    {
        let RoundReport(report) =
            read(&json!({"outcome": dressed(text)}), RoundReport::read).unwrap();
        assert_eq!(shown(report.outcome), outcome);
    }
    let placed = read(&json!({"bets": "twenty five on banker"}), testing::placement).unwrap();
    assert_eq!(shown(placed.bets), json!({"banker": 25}));
}

#[test]
fn ordinary_marks_draw_no_warning() {
    assert_readings(
        "text",
        "
        30 sec left! KT4RM2 dvi => KT4RM2 dvi_d
        #KT4RM2 dvi => KT4RM2 dvi_d
        dvi, # KT4RM2 => KT4RM2 dvi_d
        KT4RM2 one plate w/ dvi and rj => KT4RM2 dvi_d rj45
        the serial's KT4RM2, dvi => KT4RM2 dvi_d
        dvi, serial's kilo tango 4 romeo mike 2 => KT4RM2 dvi_d
        KT4RM2 8 usb, lit: FRK,¶BOB => KT4RM2 8usb *BOB *FRK
        KT4RM2 ports: dvi,¶rj,¶serial => KT4RM2 dvi_d rj45 serial
        Hi! We have a DVI and I can see an RJ-45. What should I bet? KT4RM2 => KT4RM2 dvi_d rj45
    ",
    );
}

#[test]
fn words_that_change_a_list_are_read_or_doubted() {
    assert_readings(
        "text",
        "
        everything but parallel => dvi_d ps2 rj45 serial stereo_rca
        all ports except rca, dvi and ps2 => parallel rj45 serial
        one of each but 2 rj => dvi_d parallel ps2 rj45 rj45 serial stereo_rca
        all six plus a dvi => dvi_d dvi_d parallel ps2 rj45 serial stereo_rca
        2 dvi, one of everything else => dvi_d dvi_d parallel ps2 rj45 serial stereo_rca
        two each of dvi, rj => dvi_d dvi_d rj45 rj45
        dvi and rj, 2 of each => dvi_d dvi_d rj45 rj45
        two plates that both have a parallel and a serial port => parallel parallel serial serial
        both plates have dvi => dvi_d dvi_d
        a plate with everything but rca => refused: everything
        dvi except rj => dvi_d rj45 !Ignored(except)
        it doesn't have any ports =>
        dvi, there isn't a parallel => dvi_d
        plate 1: all; plate 2: dvi => refused: not a port
        dvi and another => dvi_d !Ignored(another)
        2 ports rj45 => rj45 rj45
        2dvi 1xrj 2ps/2 => dvi_d dvi_d ps2 ps2 rj45
        to rca ports => stereo_rca stereo_rca !NumberAsCount(to rca)
        ethernet port (RJ-45) => rj45
        2 rj dvi, sorry 3 rj => dvi_d rj45 rj45 rj45 !Retracted(2 rj)
        2 dvd i mean dvi => dvi_d dvi_d !Retracted(dvd)
        dvi and rj no wait dvi and rca => dvi_d stereo_rca !Retracted(dvi and rj)
        dvi ps2, wait no ps2 => dvi_d !Retracted(ps2)
        dvi, oh wait, also rj => dvi_d rj45
        dvi ps2 scratch that => dvi_d ps2 !Ignored(scratch)
        8 usb, lit bob, sorry unlit bob => 8usb
        KM7WF4 no KN7WF4 3/2 ps2 => KN7WF4 ps2
        rj3 dvi2 ps2 => dvi_d dvi_d ps2 rj45 rj45 rj45
        serial parallel serial KT4RM2 => KT4RM2 parallel serial !SerialAsLabel(serial KT4RM2)
        AN5 as in november VJ9 => AN5VJ9
        serial numbr is KT4RM2, a lan port => KT4RM2 rj45
        a network port (RJ-45) and a firewire port => refused: firewire
        8 usb, a BOB indicator, and it's lit => 8usb *BOB
        8 usb, we have bob but its not lit => 8usb
        [Serial] KT4RM2 [Ports] PS2 => KT4RM2 ps2
        KT4RM2 (serial), RCA (ports) => KT4RM2 stereo_rca
        ser. no. KT4RM2; RJ45 1pc, RCA 2pcs, com port => KT4RM2 rj45 serial stereo_rca stereo_rca
        two ports RCA. Serial TF 2 NR 9 => TF2NR9 stereo_rca stereo_rca
        ports: DVI, parallèle => refused: Did you mean Parallel?
        KM7WF4, oops, I meant KN7WF4 => KN7WF4
    ",
    );
}
