use fastrand::Rng;
use serde_json::json;

use super::Reading;
use crate::bomb::{Color, Draft, Limits};
use crate::parse::edgework::tests::notations::Bomb;
use crate::parse::edgework::tests::readings::{draft, summary};
use crate::testing::assert_refused;

fn read(text: &str) -> Result<Reading, String> {
    let reading = super::read(text);
    reading.doubts.refusal().cloned().map_or(Ok(reading), |refusal| Err(refusal.into()))
}

fn with_table(draft: &Draft) -> String {
    let limits = draft.limits.map(|limits| format!("{}-{}", limits.min(), limits.max()));
    let parts = [Some(summary(draft)), limits, draft.color.map(|color| color.name().into())];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ").trim().into()
}

#[test]
fn the_limits_and_the_color_are_found_among_the_edgework() {
    let cases = "
        red deck, $25 to $5,000, 2B 1H // [DVI, RJ] // AB3CD7 => AB3CD7 dvi_d rj45 25-5000 red
        dvi rj 5 200 red AB3CD7 => AB3CD7 dvi_d rj45 5-200 red
        AB3CD7,dvi,rj,5,200,red => AB3CD7 dvi_d rj45 5-200 red
        Table limits are $25 to $5000. The deck is green. => 25-5000 green
        min: 10, max: 1.5k, color: grey => 10-1500 silver
        ps 2 100 150000 => ps2 100-150000
        3 in 2 5 200 2 dvi => dvi_d dvi_d 5-200
        dvi 5 25-5000 => dvi_d dvi_d dvi_d dvi_d dvi_d 25-5000
        dvi 5, max 5000 min 100 => dvi_d dvi_d dvi_d dvi_d dvi_d 100-5000
        25-5000, 10 batteries => 25-5000
        rj 50 - 10 000 => rj45 50-10000
        5000/25 none => 25-5000
        twenty five to five thousand two dvi => dvi_d dvi_d 25-5000
        twenty-five twenty-five hundred => 25-2500
        between one hundred and one hundred and fifty thousand => 100-150000
        a hundred to 5 grand => 100-5000
        alfa bravo three charlie delta five five to two hundred => AB3CD5 5-200
        dvi 25-4000 => dvi_d !UnusualLimits(Limits { min: 25, max: 4000 }) 25-4000
        dvi, 12/25/2014 => dvi_d
        red BOB blue => *BOB blue
        BOB(Red) => *BOB
        red lit BOB => *BOB red
        lit BOB red deck => *BOB red
        parallel serial AB3CD7 => AB3CD7 parallel serial !SerialAsPort(serial AB3CD7)
        AB3CD7 red @25-5000 dvi rj => AB3CD7 dvi_d rj45 25-5000 red
        dvi @25-5000 => dvi_d 25-5000
        @AB3CD7 dvi => AB3CD7 dvi_d
        rj four five two hundred => rj45 !Ignored(two, hundred)
        edgework for bomb - dvi, SN: AB3CD7, rj => AB3CD7 dvi_d rj45
        blue not red => blue
        25 bis 10000 ports 0 => 25-10000
        red no sil => silver";
    for (text, expected) in cases.lines().filter_map(|case| case.trim().split_once(" => ")) {
        assert_eq!(read(text).map(|it| with_table(&it.draft)).as_deref(), Ok(expected), "{text}");
    }
    for (text, words) in [
        ("dvi 20-5000", "minimum of $20"),
        ("twenty five to two hundred", "at least $250"),
        ("25-5000 5-200", "two sets of limits"),
        ("25-5000, dvi, 10-4400", "two sets of limits"),
        ("red or blue", "two colors"),
    ] {
        assert_refused(read(text), words);
    }
}

#[test]
fn a_whole_bomb_in_any_order_equals_its_fields() {
    let mut rng = Rng::with_seed(13);
    let placards: Vec<Limits> = Limits::placards().collect();
    for _ in 0..600 {
        let bomb = Bomb::random(&mut rng);
        let (limits, color) =
            (*rng.choice(&placards).unwrap(), rng.choice(Color::ALL).unwrap().name());
        let (min, max) = (limits.min(), limits.max());
        let write = rng.choice([Bomb::notes, Bomb::dictation]).unwrap();
        let edgework = write(&bomb, &mut rng);
        let mut groups: Vec<String> = edgework.split([',', ';', '\n']).map(Into::into).collect();
        let ranges = [
            format!("{min}-{max}"),
            format!("${min} to ${max}"),
            format!("{min} {max}"),
            format!("max {max} min {min}"),
        ];
        groups.extend([
            rng.choice(ranges).unwrap(),
            format!("{color}{}", rng.choice(["", " deck"]).unwrap()),
        ]);
        rng.shuffle(&mut groups);
        let text = groups.join(rng.choice([", ", "; ", "\n", " | "]).unwrap());
        let expected = format!("{} {min}-{max} {color}", bomb.expected());
        assert_eq!(
            draft(&json!({"text": text})).map(|read| with_table(&read)),
            Ok(expected),
            "{text}"
        );
    }
}

#[test]
fn bare_values_need_no_separator_in_any_order() {
    let mut rng = Rng::with_seed(14);
    for limits in Limits::placards() {
        let range = format!("{}{}{}", limits.min(), rng.choice([" ", "-"]).unwrap(), limits.max());
        let mut parts = ["7B3CD5", "rj", "ps", "2 dvi", "blue", "4 in 2", &range];
        let fields = json!({"serial": "7B3CD5", "ports": ["dvi", "dvi", "ps2", "rj45"], "limits": limits, "color": "blue"});
        for _ in 0..10 {
            rng.shuffle(&mut parts);
            // A count with a port on each side needs a comma.
            let text = parts.join(" ").replace("2 dvi", ", 2 dvi");
            assert_eq!(
                with_table(&read(&text).unwrap().draft),
                with_table(&draft(&fields).unwrap()),
                "{text}"
            );
        }
    }
}

#[test]
fn chatter_is_told_from_pieces_of_the_inputs() {
    let is_input = |text| {
        read(text)
            .is_ok_and(|it| !it.is_empty() && !it.has_unknown_words() && !it.has_doubtful_serial())
    };
    let pieces = [
        "AB3CD7",
        "dvi rj",
        "25-5000",
        "it's red",
        "no ports",
        "none",
        "lit bob",
        "ports dvi rj serial",
        "50-3000 blue",
    ];
    for piece in pieces {
        assert!(is_input(piece), "{piece}");
    }
    let chatter = [
        "lol",
        "nice one",
        "ok",
        "is it red or blue?",
        "is it red?",
        "banana",
        "STRUCK",
        "123456",
        "that was a close strike",
        "no",
    ];
    for remark in chatter {
        assert!(!is_input(remark), "{remark}");
    }
}

#[test]
fn a_later_piece_replaces_an_input_and_its_notes() {
    let pieces = ["AB3CDO", "dvi 2 rj", "red", "lit bob", "AB3CD0", "5-200 blue", "usb"];
    let gathered = pieces
        .iter()
        .fold(Draft::default(), |so_far, piece| read(piece).unwrap().draft.over_draft(so_far));
    assert_eq!(
        (with_table(&gathered).as_str(), gathered.notes.len()),
        ("AB3CD0 usb *BOB 5-200 blue", 0)
    );
}

#[test]
fn other_fields_may_add_to_the_line_but_not_contradict_it() {
    let reading = |request| draft(&request).map(|read| with_table(&read));
    let whole = Ok("AB3CD7 dvi_d 25-5000 red".to_owned());
    assert_eq!(
        reading(json!({"text": "AB3CD7 red", "ports": "dvi", "limits": "25-5000", "color": "r"})),
        whole
    );
    assert_eq!(reading(json!({"text": "dvi 25-5000 red", "edgework": "AB3CD7"})), whole);
    for (field, value) in
        [("serial", "AB3CD8"), ("ports", "rj"), ("limits", "5-200"), ("color", "blue")]
    {
        let request = json!({"text": "AB3CD7 dvi 25-5000 red", field: value});
        assert_refused(reading(request), &format!("{field}: It differs from what text says"));
    }
}
