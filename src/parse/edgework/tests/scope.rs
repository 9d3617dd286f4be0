//! How far a count, a "no", a "lit" and a heading reach.

use fastrand::Rng;
use serde_json::json;

use super::readings::{assert_readings, draft, summary};

/// Holds each case to its reading on a bomb with `start`, which reads as `read`.
#[track_caller]
pub fn assert_after((start, read): (&str, &str), cases: &str) {
    let whole = |case: &str| match case.trim().rsplit_once("=>").unwrap() {
        (text, reading) if reading.contains("refused:") => format!("{start}, {text}=>{reading}\n"),
        (text, reading) => format!("{start}, {text}=> {read}{reading}\n"),
    };
    let cases: String = cases.lines().filter(|line| !line.trim().is_empty()).map(whole).collect();
    assert_readings("edgework", &cases);
}

pub const SERIAL: (&str, &str) = ("AB3CD7", "AB3CD7");
pub const EIGHT_PORTS: (&str, &str) = ("AB3CD7, 8 usb", "AB3CD7 8usb");

#[test]
fn a_no_covers_what_is_joined_and_warns_of_a_list() {
    assert_after(
        SERIAL,
        "
        dvi, no parallel/serial => dvi_d
        dvi, no parallel and serial => dvi_d
        dvi, no parallel or serial ports => dvi_d
        dvi, neither parallel nor serial => dvi_d
        dvi and no parallel and a serial => dvi_d serial
        no parallel; serial => serial
        no parallel but serial => serial
        no parallel, 1 serial => serial
        no parallel, serial => serial !NoBeforeList(no parallel, serial)
        no parallel¶serial => serial !NoBeforeList(no parallel serial)
        no parallel serial, rj => rj45 serial !NoBeforeList(no parallel serial, rj)
        dvi, no [parallel, serial] => dvi_d
        no batteries or ports =>
        dvi or rj => dvi_d rj45 !Ignored(or)
        dvi: yes, rj: no, serial: 1, usb none => dvi_d serial
        dvi 0, rj 0, ps2 0, rca 0, parallel 0, serial 0 =>
        plate 1: no ports, plate 2: dvi => dvi_d
        dvi, no other ports => dvi_d
        dvi, ❌ rj => dvi_d rj45 !Ignored(❌)
    ",
    );
}

#[test]
fn a_count_belongs_to_one_port_or_one_plate() {
    assert_after(
        SERIAL,
        "
        2 dvi and rj => dvi_d dvi_d rj45
        dvi rj x2 => dvi_d rj45 rj45
        dvi and rj x2 => dvi_d rj45 rj45 !CountOfList(dvi and rj x2)
        dvi + rj twice => dvi_d rj45 rj45 !CountOfList(dvi + rj twice)
        dvi / rj (2) => dvi_d rj45 rj45 !CountOfList(dvi / rj (2))
        dvi x2 and rj x2 => dvi_d dvi_d rj45 rj45
        double parallel, a pair of rj => parallel parallel rj45 rj45
        double parallel serial => parallel parallel serial !CountOfList(double parallel serial)
        2x [parallel, serial] [dvi] => dvi_d parallel parallel serial serial
        [parallel] x 2 [dvi] => dvi_d parallel parallel
        2 [dvi] => dvi_d dvi_d !NumberAsCount(2 [dvi)
        (parallel, serial) x2 => parallel parallel serial serial
        2x(dvi, rj), 1x(rca) => dvi_d dvi_d rj45 rj45 stereo_rca
        2 parallel/serial plates, 1 dvi plate => dvi_d parallel parallel serial serial
        2 dvi, rj plates => dvi_d dvi_d rj45 !CountOfList(2 dvi, rj)
        2 dvi, 3 plates => dvi_d dvi_d
        dvi on 2 plates => dvi_d !CountOfPlates(dvi on 2 plates)
        2 dvi in 2 plates => dvi_d dvi_d
        dvi 1 rj 2 [Empty] => dvi_d rj45 rj45
        dvi 1 rj => dvi_d rj45 !CountBetween(dvi 1 rj)
    ",
    );
}

#[test]
fn a_mark_covers_what_is_joined_and_a_heading_its_list() {
    assert_after(
        EIGHT_PORTS,
        "
        lit FRK and BOB => *BOB *FRK
        BOB and FRK are lit => *BOB *FRK
        lit FRK/BOB => *BOB *FRK
        lit FRK, BOB, unlit CAR => *BOB *FRK !BobMayBeUnlit(lit FRK, BOB)
        BOB, FRK lit => *BOB *FRK !BobMayBeUnlit(BOB, FRK lit)
        BOB lit FRK => *FRK !BobMayBeLit(BOB lit FRK)
        FRK lit BOB => *BOB !BobMayBeUnlit(FRK lit BOB)
        CAR lit FRK unlit BOB lit SIG => *FRK *SIG !CarAsIndicator(CAR) !BobMayBeLit(BOB lit SIG)
        lit FRK, unlit CAR, BOB => *FRK
        lit BOB, FRK => *BOB *FRK
        *FRK BOB => *FRK
        Lit:¶FRK¶BOB¶Unlit:¶CAR => *BOB *FRK
        **Lit:** FRK, BOB¶**Unlit:** CAR => *BOB *FRK
        2 lit indicators: FRK, BOB => *BOB *FRK
        lit: FRK, unlit CAR, BOB => *BOB *FRK !BobMayBeUnlit(unlit CAR, BOB)
        lit: FRK, 3 in 2, BOB => *FRK !BareBob(BOB)
        Lit¶BOB => !StrayMark(Lit)
        no lit FRK or BOB =>
        not a lit BOB =>
        BOB: on, FRK off => *BOB
    ",
    );
}

#[test]
fn doubts_about_indicators_are_kept_for_bombs_with_8_or_9_ports() {
    let cases =
        "BOB =>\nlit FRK, BOB => *BOB *FRK\nBOB lit FRK => *FRK\nlit =>\nlit B0B =>\nlit trans =>";
    assert_after(("AB3CD7, dvi", "AB3CD7 dvi_d"), cases);
    assert_after(EIGHT_PORTS, "lit trans => !NearBob(trans)");
}

#[test]
fn another_separator_keeps_the_reading_or_adds_a_warning() {
    const SEPARATORS: [&str; 7] = [", ", "/", " / ", " and ", "\n", " + ", "; "];
    let ports = ["dvi", "parallel", "PS/2", "RJ-45", "serial", "stereo rca"];
    let shapes = [
        "{}",
        "{}",
        "{}",
        "no {}",
        "2 {}",
        "{} x2",
        "{} 2",
        "{}: 0",
        "a {}",
        "plate {}",
        "[{}]",
        "{} plates",
    ];
    let marks = [
        "{}",
        "{}",
        "lit {}",
        "unlit {}",
        "{} lit",
        "{} unlit",
        "*{}",
        "lit: {}",
        "unlit: {}",
        "no {}",
    ];
    let mut rng = Rng::with_seed(11);
    let mut compared = 0;
    for round in 0..1200 {
        // Eight ports make BOB matter.
        let (start, mut items): (_, Vec<String>) = if round % 2 == 0 {
            let item = |port| rng.choice(shapes).unwrap().replace("{}", port);
            ("AB3CD7; no indicators; 1 vga; 3 in 2; ", ports.map(item).into())
        } else {
            (
                "AB3CD7; 8 usb; ",
                ["BOB", "FRK", "SIG"]
                    .map(|label| rng.choice(marks).unwrap().replace("{}", label))
                    .into(),
            )
        };
        rng.shuffle(&mut items);
        items.truncate(3);
        let mut gaps = [(); 2].map(|()| rng.choice(SEPARATORS).unwrap());
        let place = rng.usize(0..2);
        let mut sure = SEPARATORS.into_iter().filter(|gap| *gap != "; ").filter_map(|gap| {
            gaps[place] = gap;
            let text = format!("{start}{}{}{}{}{}", items[0], gaps[0], items[1], gaps[1], items[2]);
            let draft = draft(&json!({"edgework": text})).ok()?;
            let has_bob = draft.lit.iter().flatten().any(|label| label.is_bob());
            (!summary(&draft).contains('!')).then_some(((draft.ports, has_bob), text))
        });
        let Some((reading, text)) = sure.next() else { continue };
        for (other, swapped) in sure {
            assert_eq!(reading, other, "{text:?} and {swapped:?}");
            compared += 1;
        }
    }
    assert!(compared > 2000, "{compared}");
}
