use serde_json::{Value, json};

use crate::bomb::{Draft, NoteKind, Warning};
use crate::http::request;
use crate::testing::{assert_refused, read, shown};

pub fn draft(request: &Value) -> Result<Draft, String> {
    read(request, |fields| Some(request::bomb::draft(fields)))
}

/// A reading on one line: the serial number, the ports, the lit labels and the warnings.
pub fn summary(draft: &Draft) -> String {
    let words = |value: Value| {
        value
            .as_array()
            .into_iter()
            .flatten()
            .map(|word| word.as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let warning = |warning: Warning| match warning {
        Warning::Reading(note) => format!("!{:?}({})", note.kind, note.text),
        other => format!("!{other:?}"),
    };
    // Serial numbers that only mods make have a test of their own.
    let is_shown = |warning: &Warning| !matches!(warning, Warning::Reading(note) if note.kind == NoteKind::UnusualSerial);
    let parts = draft
        .serial
        .iter()
        .map(ToString::to_string)
        .chain(words(shown(draft.ports)))
        .chain(draft.lit.iter().flatten().map(|label| format!("*{label}")))
        .chain(draft.warnings().into_iter().filter(is_shown).map(warning));
    parts.collect::<Vec<_>>().join(" ").replace(&["usb"; 8].join(" "), "8usb")
}

/// Each line is `text => reading`, or `text => refused: words of the error`. In a text, `¶` is a
/// line end.
#[track_caller]
pub fn assert_readings(field: &str, cases: &str) {
    let mut wrong = Vec::new();
    for line in cases.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (text, expected) = line.rsplit_once(" =>").unwrap();
        let got = draft(&json!({field: text.replace('¶', "\n")})).map(|draft| summary(&draft));
        let is_right = match (expected.trim().strip_prefix("refused: "), &got) {
            (Some(words), Err(error)) => error.starts_with(field) && error.contains(words),
            (None, Ok(reading)) => reading == expected.trim(),
            _ => false,
        };
        wrong.extend((!is_right).then(|| format!("{line}\n    got {got:?}")));
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn twitch_plays_and_its_widgets() {
    assert_readings(
        "edgework",
        r"
        Edgework: *BOB // AB3CD4 => AB3CD4 *BOB
        **Edgework:** `3B2H // \*FRK *XYZ // [] {RJ} // AB3CD4` => AB3CD4 rj45 *FRK *XYZ
        @Some_user Edgework for Bob (12): 2B 1H // AB3CD4 (bomb 2) => AB3CD4
        <@!123> 10B 10H // [Serial] // 12B34H => 12B34H serial
        Edgework for 2B 1H // AB3CD4 => AB3CD4
        1x[Empty] 2x[2] // AB3CD4 => AB3CD4
        1B 1H // Monday(Red) 3(M)-14(D) // 21:41 // 9:41 pm // 7V // 9am // AB3CD4 => AB3CD4
        1B 1H // Tuesday // May 2014 // Rule Seed: 7 // rule seed 7 // RuleSeed 7 // AB3CD4 => AB3CD4
        1B 1H // 2FA: 482913 // 2fa 482913 // two factor 482913 // two-factor // AB3CD4 => AB3CD4
        1B 1H // *BOB(Blue) CAR // AB3CD4 => AB3CD4 *BOB
        1B 1H // Friday(Cyan) // AB3CD4 => AB3CD4
        1B 1H // [Component Video, Composite] [USB, VGA] // ab3cd4 => AB3CD4 component_video composite_video usb vga
        1B 1H // [RJ] // qwerty => QWERTY rj45
        1B 1H // [RJ] // qwerty (bomb 1) => QWERTY rj45
        1B 1H // [RJ] // X12345 => X12345 rj45
        1B 1H // hidden // AB3CD4 // AB3CD4 => AB3CD4 !Hidden(hidden)
        1B 1H // [Serial] // SERIAL` => SERIAL serial
        AB3CD4 // dvi // serial => AB3CD4 dvi_d serial
        1B 1H // serial // AB3CD4 => AB3CD4 serial
        1B 1H // dvi serial => refused: no serial number
        1B 1H // [RJ] // Hidden => refused: no serial number
        AB3CD4 // lit BOB => refused: which ports
        AB3CD4 3B 2H => refused: which ports
        1B 1H // 482913 // QWERTY => refused: two serial numbers
        1B 1H // QWERTY // AB3CD4 => refused: QWERTY
        1B 1H // 482913 // AB3CD => refused: AB3CD
        1B 1H // AB3CD4 // [DVI, RJ => refused: never closed
        1B 1H // AB3CD4 // DVI, RJ] => refused: never opened
        1B 1H // [DVI, RJ // AB3CD4 => refused: bracket
        1B 1H // [DVI, banana] // AB3CD4 => refused: banana
        1B 1H // [DVI, CAR] // AB3CD4 => refused: CAR
        1B 1H // [DVI, 3] // AB3CD4 => refused: counts none
        1B 1H // [PS // 2] // AB3CD4 => refused: counts none
    ",
    );
}

#[test]
fn counts_in_notes() {
    assert_readings(
        "edgework",
        r"
        AB3CD4 2 dvi 1 serial => AB3CD4 dvi_d dvi_d serial
        AB3CD4 dvi 2 serial 1 => AB3CD4 dvi_d dvi_d serial
        AB3CD4 1 rj dvi 2 serial => AB3CD4 dvi_d rj45 serial serial
        AB3CD4 1 rj dvi 2 serial x1 => AB3CD4 dvi_d rj45 serial serial !Ignored(x1)
        AB3CD4 dvi 2 serial => AB3CD4 dvi_d serial serial !CountBetween(dvi 2 serial)
        AB3CD4 dvi x2 serial => AB3CD4 dvi_d dvi_d serial
        AB3CD4 dvi ×2 serial => AB3CD4 dvi_d dvi_d serial
        AB3CD4 dvi x1 2 serial => AB3CD4 dvi_d serial serial
        AB3CD4 dvi 2x serial => AB3CD4 dvi_d serial serial
        AB3CD4 dvi x 2 serial, rca 2 x usb => AB3CD4 dvi_d dvi_d serial stereo_rca usb usb
        AB3CD4 dvi: 2 serial, rca (2) usb, => AB3CD4 dvi_d dvi_d serial stereo_rca stereo_rca usb
        AB3CD4 ports: 2 vga => AB3CD4 vga vga
        AB3CD4 ps 2, rj 45 => AB3CD4 ps2 rj45
        AB3CD4 ps 2, dvi 1 => AB3CD4 dvi_d ps2 !NumberAsName(ps 2)
        AB3CD4 ps 2 dvi => AB3CD4 dvi_d ps2 !NumberAsName(ps 2)
        plate dvi AB3CD4, plate rj serial number QWERTY => refused: two serial numbers
        AB3CD4 dvi*2, 2*rj, usb ×2 => AB3CD4 dvi_d dvi_d rj45 rj45 usb usb
        AB3CD4 2xRJ45, dvix2 => AB3CD4 dvi_d dvi_d rj45 rj45
        AB3CD4 x2 dvi, rca 2x => AB3CD4 dvi_d dvi_d stereo_rca stereo_rca
        AB3CD4 two serial ports and one parallel port => AB3CD4 parallel serial serial
        AB3CD4 dvi port x2 => AB3CD4 dvi_d dvi_d
        AB3CD4 dvi ports: 2 rj => AB3CD4 dvi_d rj45 rj45 !CountBetween(dvi ports: 2 rj)
        AB3CD4 2 serials, no dvi => AB3CD4 serial serial
        AB3CD4 2 ports: dvi / rj => AB3CD4 dvi_d rj45
        AB3CD4 2 plates: dvi + rj; 1 port plate => AB3CD4 dvi_d rj45
        AB3CD4 plate 1: dvi, plate 2: rj => AB3CD4 dvi_d rj45
        AB3CD4 plate 2 dvi => AB3CD4 dvi_d dvi_d !NumberAsCount(plate 2)
        AB3CD4 empty plate 2 dvi => AB3CD4 dvi_d dvi_d
        AB3CD4 plate 1 dvi rj x2, 2 usb => AB3CD4 dvi_d rj45 rj45 usb usb !CountOfList(dvi rj x2)
        AB3CD4 2 plates dvi rj => AB3CD4 dvi_d rj45 !CountOfPlates(2 plates dvi)
        AB3CD4 2 plates with dvi => AB3CD4 dvi_d !CountOfPlates(2 plates with dvi)
        AB3CD4 2 port plates dvi rj => AB3CD4 dvi_d rj45 !CountOfPlates(2 port plates dvi)
        AB3CD4 2 par ser plates => AB3CD4 parallel parallel serial serial
        AB3CD4 2 rj 45 and dvi port plates => AB3CD4 dvi_d dvi_d rj45 rj45
        AB3CD4 2x dvi+rj-45, usb => AB3CD4 dvi_d dvi_d rj45 usb !CountOfList(2x dvi+rj-45)
        AB3CD4 2 ps/2/dvi => AB3CD4 dvi_d ps2 ps2 !CountOfList(2 ps/2/dvi)
        AB3CD4 2 dvi plates, 1 par/ser => AB3CD4 dvi_d dvi_d parallel serial
        AB3CD4 2 dvi/ rj, 2 usb /vga => AB3CD4 dvi_d dvi_d rj45 usb usb vga
        AB3CD4 2 dvi,rj => AB3CD4 dvi_d dvi_d rj45
        AB3CD4 2 dvi/1 rj, 2 usb vga plate ac => AB3CD4 dvi_d dvi_d rj45 usb usb vga ac
        AB3CD4 2x[dvi] => AB3CD4 dvi_d dvi_d
        AB3CD4, rj 4 => AB3CD4 rj45 rj45 rj45 rj45 !NumberAsCount(rj 4)
        AB3CD4, rj 2, ps x2 => AB3CD4 ps2 ps2 rj45 rj45
        AB3CD4 r j forty five, p s two, dvi_d, d v i => AB3CD4 dvi_d dvi_d ps2 rj45
        AB3CD4 1.5 dvi => AB3CD4 dvi_d dvi_d dvi_d dvi_d dvi_d !Ignored(1)
        AB3CD4 9:41 dvi, 9:41,2 rj => AB3CD4 dvi_d rj45 rj45
        AB3CD4 9:41,dvi => AB3CD4 dvi_d
        AB3CD4 dvi two/3 in 2 => AB3CD4 dvi_d dvi_d
        AB3CD4 dvi 1,200 usb => refused: limit of 200
        AB3CD4 3 ports: dvi, rj => refused: 3 ports, but lists 2
        AB3CD4 no ports, dvi => refused: 0 ports, but lists 1
        AB3CD4 no dvi => refused: which ports
        AB3CD4 4000000000 serial => refused: limit of 200
        AB3CD4 100000 serial => refused: limit of 200
        AB3CD4 99999999999999999999999999 dvi => refused: limit of 200
        AB3CD4 plate dvi banana => refused: banana
        AB3CD4 plate dvi, banana => AB3CD4 dvi_d !Ignored(banana)
        AB3CD4 stereo => AB3CD4 stereo_rca
        AB3CD4 paralell, dvi => refused: Parallel
        AB3CD4 perallal, dvi => refused: Parallel
        AB3CD4 manpower, dvi => AB3CD4 dvi_d !Ignored(manpower)
        AB3CD4 srl, dvi => AB3CD4 dvi_d !Ignored(srl)
    ",
    );
    for none in [
        "no ports",
        "0 ports",
        "ports: none",
        "ports none",
        "ports: 0",
        "no plates",
        "no port plates",
        "empty plate",
        "2 empty plates",
        "[none]",
        "[ ]",
    ] {
        assert_readings("edgework", &format!("AB3CD4, {none} => AB3CD4"));
    }
    assert_readings("edgework", "AB3CD4 ports: 0 dvi, 1 rj => AB3CD4 rj45");
    assert_readings("ports", "200 dvi, rj => refused: limit of 200");
    assert_eq!(draft(&json!({"ports": "199 dvi, rj"})).unwrap().ports.unwrap().total(), 200);
}

#[test]
fn batteries_never_count_a_port() {
    for batteries in [
        "3 in 2",
        "3 in 2 holders",
        "3 batteries",
        "3 batteries in 2",
        "3 batteries in 2 holders",
        "batteries: 3",
        "batteries 3 in 2",
        "batteries: none",
        "no batteries",
        "2 AA batteries",
        "1 D battery",
        "2 battery holders",
        "batteries",
    ] {
        assert_readings("edgework", &format!("AB3CD4 {batteries} dvi => AB3CD4 dvi_d"));
    }
    assert_readings(
        "edgework",
        "AB3CD4 3 in 2 holders 2 dvi => AB3CD4 dvi_d dvi_d\nAB3CD4 3 batteries in 2 holders 2 dvi => AB3CD4 dvi_d dvi_d\nAB3CD4 3bh 3b2 2b3x dvi => AB3CD4 dvi_d !Ignored(3bh, 3b2, 2b3x)",
    );
}

#[test]
fn the_serial_number_and_its_label() {
    assert_readings(
        "edgework",
        r"
        serial number is ab3cd4, dvi => AB3CD4 dvi_d
        Serial No. AB3CD4 dvi => AB3CD4 dvi_d
        dvi Serial #: `AB3CD4` => AB3CD4 dvi_d
        S/N - qwerty dvi => QWERTY dvi_d
        SerialNumber:¶102938¶dvi => 102938 dvi_d
        SN: AB3 CD4, dvi => AB3CD4 dvi_d
        SN: AB3 007, dvi => AB3007 dvi_d
        SN: AB3C 07, dvi => AB3C07 dvi_d
        dvi serial #AB3CD4 => AB3CD4 dvi_d
        SN: 2XRJ45, dvi => 2XRJ45 dvi_d
        serial number PCMCIA, dvi => PCMCIA dvi_d
        SN: SER1AL, dvi => SER1AL dvi_d
        serial qwerty, dvi, 482913 => QWERTY dvi_d
        serial, AB3CD4 => AB3CD4 serial
        ser AB3CD4 => AB3CD4 serial !SerialAsPort(ser AB3CD4)
        ser AB3CD4 / dvi => AB3CD4 dvi_d !SerialAsLabel(ser AB3CD4)
        seriel AB3CD4, dvi => AB3CD4 dvi_d
        AB3CD4 for the serial. dvi => AB3CD4 dvi_d
        the serial it is AB3CD4, dvi => AB3CD4 dvi_d
        2 serial AB3CD4 => AB3CD4 serial serial
        serial serial AB3CD4 => AB3CD4 serial
        AB3CD4 serial: 2 => AB3CD4 serial serial
        AB3CD4 serial pcmcia => AB3CD4 serial pcmcia
        dvi serial AB3CD4 => AB3CD4 dvi_d !SerialAsLabel(serial AB3CD4)
        dvi x1 serial AB3CD4 => AB3CD4 dvi_d !SerialAsLabel(serial AB3CD4)
        QWERTY, dvi => QWERTY dvi_d
        102938 dvi => 102938 dvi_d
        dvi, missed => refused: no serial number
        1B 1H // Module dvi => refused: no serial number
        AB3CD4 dvi hurray, twelve rj => AB3CD4 dvi_d rj45 rj45 rj45 rj45 rj45 rj45 rj45 rj45 rj45 rj45 rj45 rj45 !Ignored(hurray)
        9:41/AB3CD4 dvi, 12-9D3IQ9 => refused: 9D3IQ9
        102938-2 dvi => 102938 dvi_d dvi_d
        QWERTY, dvi, hurry, a1, abcdefgh1 => QWERTY dvi_d !Ignored(hurry, a1, abcdefgh1)
        QWERTY, dvi, ASDFGH => refused: two serial numbers
        AB3CD4 Seria1 dvi => refused: Seria1
    ",
    );
}

#[test]
fn dictation() {
    assert_readings(
        "edgework",
        r"
        sierra november niner x-ray juliett one, dvi => SN9XJ1 dvi_d
        SN: sierra alpha x ray xray x zero, dvi => SAXXX0 dvi_d
        alfa, bravo, 3, charlie, delta, four, 2 dvi => AB3CD4 dvi_d dvi_d
        dvi 2, alfa bravo three charlie delta four => AB3CD4 dvi_d dvi_d
        alfa bravo tree fower fife niner, there are two dvi => AB3459 dvi_d dvi_d
        A-B-3-C-D-4 dvi => AB3CD4 dvi_d
        A-X-3-C-D-4 dvi => AX3CD4 dvi_d
        alfa bravo charlie delta echo foxtrot, dvi => ABCDEF dvi_d
        a c 3 p s 2, dvi => AC3PS2 dvi_d
        alfa bravo three charlie delta four two serial => AB3CD4 serial serial
        serial one bravo three charlie delta four two dvi => 1B3CD4 dvi_d dvi_d
        one bravo three charlie delta four three in two dvi => 1B3CD4 dvi_d
        one bravo three charlie delta four two dvi => refused: past six
        alfa bravo three charlie delta four five six, dvi => refused: past six
        SN: alfa bravo three charlie delta four echo, dvi => refused: past six
        alfa bravo three charlie delta, dvi => refused: no serial number
        SN: AB3 CD45, dvi => refused: CD45
        SN: AB3 CD4 E, dvi => refused: past six
        A B 3 C D 07, dvi => refused: no serial number
        alfa bravo three charlie delta may, dvi => refused: no serial number
    ",
    );
}

#[test]
fn indicators() {
    let cases = r"
        lit BOB => *BOB
        BOB lit => *BOB
        BOB is lit, FRK is not lit => *BOB
        BOB (lit) FRK => *BOB
        BOB: lit FRK => *BOB
        BOB lit FRK unlit => *BOB
        unlit BOB lit FRK => *FRK
        BOB* FRK => *BOB
        FRK*BOB => *BOB
        FRK * BOB => *BOB
        *BOB*, lit bob => *BOB
        lit: FRK, BOB, unlit: CAR, SIG => *BOB *FRK
        lit indicators FRK and BOB => *BOB *FRK
        indicators: lit FRK, BOB => *BOB *FRK !BobMayBeUnlit(lit FRK, BOB)
        2 indicators, lit: FRK¶BOB => *BOB *FRK !BobMayBeUnlit(lit: FRK BOB)
        lit FRK BOB => *BOB *FRK !BobMayBeUnlit(lit FRK BOB)
        BOB => !BareBob(BOB)
        BOB, *BOB => *BOB
        **BOB** => !BareBob(BOB)
        unlit BOB =>
        BOB, unlit FRK =>
        no BOB =>
        no lit BOB =>
        lit FRK and there is no lit BOB => *FRK
        there is no lit BOB =>
        non-lit BOB =>
        FRK =>
        no indicators =>
        no lit indicators =>
        indicators: none =>
        indicators none =>
        lit indicators: none =>
        lit BOP => *BOP !NearBob(BOP)
        lit: B0B => !NearBob(B0B)
        unlit BOP =>
        CAR => !CarAsIndicator(CAR)
        lit => !StrayMark(lit) !IndicatorsNotGiven
        * => !StrayMark(*) !IndicatorsNotGiven
        FRK, lit FRK lit => *FRK !StrayMark(lit)
        none => !Ignored(none) !IndicatorsNotGiven
    ";
    for case in cases.lines().filter(|line| !line.trim().is_empty()) {
        assert_readings(
            "edgework",
            &format!("AB3CD4, 8 usb, {}", case.replace("=>", "=> AB3CD4 8usb")),
        );
    }
    assert_readings(
        "edgework",
        "AB3CD4 dvi, BOB => AB3CD4 dvi_d\nAB3CD4 dvi, lit BOP => AB3CD4 dvi_d *BOP\nAB3CD4 dvi, lit dvu => refused: DVI-D",
    );
}

#[test]
fn the_separate_fields() {
    assert_readings(
        "ports",
        r"
        none =>
        [] =>
        [DVI, RJ] [Empty] => dvi_d rj45
        Stereo RCA x2; serial => serial stereo_rca stereo_rca
        2 plates => !Ignored(2 plates)
        no dvi => !Ignored(no dvi)
        no dvi; rj => rj45
        2 empty plates =>
        dvi, firewire => refused: firewire
        dvi, BOB => refused: BOB
        AB3CD4 => refused: AB3CD4
        3 => refused: counts none
        ps/3 => refused: Did you mean PS/2?
        , => refused: blank
        pcm => refused: PCMCIA
    ",
    );
    assert_readings(
        "lit_indicators",
        r"
        none =>
        [] =>
        frk, bob sig => *BOB *FRK *SIG
        FRK *CAR BOB => *CAR
        unlit BOB, FRK => *FRK
        RSA car => *CAR *RSA
        dvi => refused: not an indicator
        banana => refused: banana
    ",
    );
    assert_readings(
        "serial",
        r"
        ab3cd7 => AB3CD7
        SERIAL => SERIAL
        AB3 - CD7 => AB3CD7
        “AB3CD7” => AB3CD7
        SN: AB3CD7¶ => AB3CD7
        alfa bravo three charlie delta seven => AB3CD7
        AB3CD7 dvi => refused: six letters or digits
        AB3CD => refused: AB3CD
        AB3CD! => refused: six letters or digits
        ÄB3CD => refused: six letters or digits
    ",
    );
    let reading = |request| draft(&request).map(|draft| summary(&draft));
    assert_eq!(
        reading(json!({"serial": 102938, "ports": [["dvi", "rj"], [], ["2 usb"]]})).unwrap(),
        "102938 dvi_d rj45 usb usb"
    );
    assert_refused(reading(json!({"ports": ["dvi", ""]})), "ports: An entry is blank");
    assert_refused(reading(json!({"ports": {"dvi": 2}})), "ports: Give a list");
    let labels = |count: u8| {
        (0..count)
            .map(|n| format!("Q{}{}", char::from(b'A' + n / 10), char::from(b'A' + n % 10)))
            .collect::<Vec<_>>()
    };
    assert_eq!(draft(&json!({"lit_indicators": labels(50)})).unwrap().lit.unwrap().len(), 50);
    assert_refused(reading(json!({"lit_indicators": labels(51)})), "limit of 50");
}

#[test]
fn a_field_may_add_to_pasted_text_but_not_contradict_it() {
    let reading = |request| draft(&request).map(|draft| summary(&draft));
    assert_eq!(
        reading(
            json!({"edgework": ["8 usb", "hurray"], "serial": "AB3CD4", "lit_indicators": "BOB"})
        )
        .unwrap(),
        "AB3CD4 8usb *BOB !Ignored(hurray)"
    );
    assert_eq!(
        reading(json!({"edgework": "AB3CD4", "serial": "AB3CD4", "ports": "dvi"})).unwrap(),
        "AB3CD4 dvi_d"
    );
    let pasted = "1B 1H // [RJ] // AB3CD4";
    for (field, value) in [("serial", "AB3CD5"), ("ports", "dvi"), ("lit_indicators", "BOB")] {
        assert_refused(
            reading(json!({"edgework": pasted, field: value})),
            &format!("{field}: It differs"),
        );
    }
    assert_eq!(
        reading(json!({"edgework": "hi", "serial": "x", "ports": "x"}))
            .unwrap_err()
            .lines()
            .count(),
        2
    );
}

#[test]
fn a_note_stays_short_however_much_is_ignored() {
    let notes = draft(&json!({"edgework": format!("AB3CD4 dvi {}", "word verb ".repeat(250))}))
        .unwrap()
        .notes;
    let expected = format!("{}…", ["word, verb"; 8].join(", ") + ", word");
    assert_eq!(
        notes.iter().map(|note| (note.kind, &note.text)).collect::<Vec<_>>(),
        [(NoteKind::Ignored, &expected)]
    );
}
