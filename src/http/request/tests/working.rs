use serde_json::{Value, json};

use crate::bomb::learn::Working;
use crate::http::request::working::WORKING;
use crate::testing::{assert_refused, read};

fn working(working: Value) -> Result<Working, String> {
    read(&json!({"working": working}), |fields| fields.required("working", "Give it.", WORKING))
}

#[test]
fn a_step_reads_the_same_however_it_is_written() {
    for (step, spellings) in [
        ("letter", json!(["C", "c", " C. ", "C (3)", "c=3", "Ｃ"])),
        ("letter", json!([3, "3", "D (3)"])),
        ("column", json!([6, "6", "rca", "Stereo RCA", "stereo_rca"])),
        (
            "card_indexes",
            json!([
                [29, 51, 44, 39],
                ["29", "51", "44", "39"],
                "29 51 44 39",
                "29,51,44,39.",
                "29-51-44-39",
                "29 -> 51 -> 44 -> 39",
                "[29, 51, 44 and 39]",
                "29\r\n51\r\n44\r\n39\r\n"
            ]),
        ),
        ("cards", json!([["JD", "2S", "9S", "AD"], "jd 2s 9s ad", "J♦, 2♠, 9♠, A♦"])),
        (
            "cards",
            json!([{"player": ["J", 9], "banker": "2 A"}, "J 9 vs 2 A", "j 9 / 2 a", "P: J 9 B: 2 A",
            "Banker 2 A, Player J 9."]),
        ),
        (
            "totals",
            json!([{"player": 9, "banker": 3}, [9, 3], "9 vs 3", "9-3", "9–3", "9:3", "9 to 3", "9, 3",
            "banker 3, player 9"]),
        ),
        ("winner", json!(["banker", "Banker", "banker wins!", "Banker won."])),
        ("bets", json!([{"player": 25}, "$25 on Player", "!3 bet 25 on player"])),
    ] {
        let spellings = spellings.as_array().unwrap();
        let plain = working(json!({step: spellings[0]})).unwrap();
        for spelling in spellings {
            assert_eq!(working(json!({step: spelling})).as_ref(), Ok(&plain), "{spelling}");
        }
    }
}

#[test]
fn what_is_no_answer_is_refused_by_its_step() {
    for (given, naming) in [
        (json!({}), "one or more of letter, digit"),
        (json!({"letter": "", "digit": null}), "one or more of"),
        (json!("C 3 29"), "one or more of"),
        (json!({"leter": "C"}), "Did you mean \"letter\""),
        (json!({"letter": "CD"}), "letter: \"CD\""),
        (json!({"letter": -3}), "letter: "),
        (json!({"digit": 2.5}), "digit: "),
        (json!({"column": "usb"}), "column: "),
        (json!({"column": "dvi rca"}), "column: "),
        (json!({"card_indexes": []}), "card_indexes: "),
        (json!({"card_indexes": [29, -51, 44, 39]}), "card_indexes: "),
        (json!({"card_indexes": "29 51.5"}), "card_indexes: "),
        (json!({"card_indexes": [1, 2, 3, 4, 5, 6, 7]}), "card_indexes: "),
        (json!({"cards": "J 9 X"}), "cards: \"X\""),
        (json!({"cards": "J vs 2 A"}), "two or three"),
        (json!({"totals": 9}), "totals: "),
        (json!({"totals": {"player": 9}}), "Banker's total"),
        (json!({"winner": "bankr"}), "Did you mean banker"),
    ] {
        assert_refused(working(given), naming);
    }
}
