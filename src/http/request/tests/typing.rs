//! Limits, colors, cards, bets and numbers as people type them.

use serde_json::{Value, json};

use crate::http::request::{self};
use crate::parse::edgework::tests::readings::draft;
use crate::testing::{self, assert_refused, read, shown};

#[test]
fn limits() {
    let limits = |value: Value| draft(&json!({"limits": value})).map(|draft| shown(draft.limits));
    for text in [
        "$25 - $5000",
        "25-5000",
        "25 to 5,000",
        "25/5k",
        "25 5K",
        "25 / 5 k",
        "$25 – $5,000",
        "25-5.000",
        "min 25 max 5000",
        "Max: 5000, Min: 25",
        "5000-25",
        "BACCARAT TABLE LIMITS $25 - $5000",
        "25, 5000",
        "25,5000",
        "25 - 5\u{a0}000",
        "$25.00 - $5,000.00",
        "25$ - 5'000$",
        "２５－５０００",
        "25 .5000",
        "25. 5000",
        "25..5000",
        "(25-5000.)",
    ] {
        assert_eq!(limits(json!(text)), Ok(json!({"min": 25, "max": 5000})), "{text}");
    }
    for (value, min, max) in [
        (json!("100-150.000"), 100, 150_000),
        (json!("5 200"), 5, 200),
        (json!("5 ,200"), 5, 200),
        (json!("1000 100"), 100, 1000),
        (json!("5000,100"), 100, 5000),
        (json!("10-1.5k"), 10, 1500),
        (json!("10-1.25 k"), 10, 1250),
        (json!("25-250"), 25, 250),
        (json!("5-1,000,000,000"), 5, 1_000_000_000),
        (json!({"MIN": "$10", "maximum": 1e4}), 10, 10_000),
        (json!([300, "10"]), 10, 300),
    ] {
        assert_eq!(limits(value), Ok(json!({"min": min, "max": max})));
    }
    for (value, words) in [
        (json!("20-5000"), "minimum of $20"),
        (json!("25-249"), "at least $250"),
        (json!("25"), "not two amounts"),
        (json!("25,500"), "not two amounts"),
        (json!("5-25-5000"), "not two amounts"),
        (json!("25-5OOO"), "\"5OOO\""),
        (json!("25-5000.50"), "whole dollars"),
        (json!("25-1.0005k"), "whole dollars"),
        (json!("5-1000000001"), "at most"),
        (json!("5-99999999999999999999999k"), "at most"),
        (json!({"min": 25}), "max: Give"),
        (json!({"min": 5000, "max": 25}), "minimum of $5000"),
        (json!({"min": 25, "max": 5000, "mx": 1}), "Did you mean \"max\""),
        (json!([25]), "Give the placard"),
        (json!(true), "Give the placard"),
    ] {
        assert_refused(limits(value), words);
    }
}

#[test]
fn colors() {
    let color = |value: Value| draft(&json!({" Colour ": value})).map(|draft| shown(draft.color));
    for (typed, name) in [
        (" RED\r\n", "red"),
        ("“Blue”", "blue"),
        ("g", "green"),
        ("Green. ", "green"),
        ("S", "silver"),
        ("grey", "silver"),
        ("Gray", "silver"),
    ] {
        assert_eq!(color(json!(typed)), Ok(json!(name)));
    }
    assert_refused(color(json!("gren")), "Did you mean green?");
    assert_eq!(
        color(json!("purple")),
        Err("color: \"purple\" is not one of red, blue, green, silver.".into())
    );
    assert_refused(color(json!(["red"])), "Give one of red");
}

#[test]
fn the_largest_shoe_can_be_spelled_out() {
    let list = |text: String| request::cards::list(request::Value::Text(text.into()));
    assert_eq!(list("queen of diamonds, ".repeat(832)).unwrap().len(), 832);
    assert_refused(list("J ".repeat(4000)), "limit of 3400 words");
}

#[test]
fn cards() {
    let cards = |value: Value| {
        read(&json!({"cards": value}), request::casino::round).map(|table| shown(table.cards))
    };
    for typed in [
        "10H",
        "th",
        "10♥",
        "10 ♥\u{fe0f}",
        "10❤",
        "♡10",
        "h10",
        "HT",
        "Ten of Hearts",
        "10 h",
        "ten hearts",
    ] {
        assert_eq!(cards(json!([typed])), Ok(json!(["10H"])), "{typed}");
    }
    for (typed, expected) in [
        (json!("JD 9S"), json!(["JD", "9S"])),
        (json!("J, 9"), json!(["J", "9"])),
        (json!("J9"), json!(["J", "9"])),
        (json!("J♦9♠"), json!(["JD", "9S"])),
        (json!("J ♠9"), json!(["J", "9S"])),
        (json!("J ♠ 9"), json!(["JS", "9"])),
        (json!("[ace of clubs and king]"), json!(["AC", "K"])),
        (json!([2, "q", ["10"]]), json!(["2", "Q", "10"])),
        (json!([]), json!([])),
    ] {
        assert_eq!(cards(typed), Ok(expected));
    }
    for typed in ["1", "11", "0", "JX", "hearts", "♠ 9", "joker", "é", "J ?", "J of"] {
        assert_refused(cards(json!(typed)), "is not a card");
    }
    assert_refused(cards(json!(["J", " ", "9"])), "blank");
    assert_refused(cards(json!(["J", null])), "Give cards");
}

#[test]
fn bets() {
    let bets = |value: Value| {
        read(&json!({"bets": value}), testing::placement)
            .map(|placed| (shown(placed.bets), placed.misstacked))
    };
    let expected = json!({"banker": 1025, "player_pair": 5});
    for typed in [
        json!("bet $1025 on banker, 5 on player pair"),
        json!("!7 BET 1,025 on Banker and 5 dollars on the player-pair"),
        json!("5 playerpair; 1025 banker."),
        json!({"Banker": "$1,025", "Player Pair": 5.0, "tie": 0, "player": null}),
        json!({"banker": [500, 500, "25"], "playerPair": [5], "tie": []}),
    ] {
        assert_eq!(bets(typed), Ok((expected.clone(), false)));
    }
    assert_eq!(bets(json!({"banker": [25, 1000], "player_pair": [5]})), Ok((expected, true)));
    assert_eq!(bets(json!("1000000000 on tie")), Ok((json!({"tie": 1_000_000_000}), false)));
    for (typed, words) in [
        (json!("bet 25 on bankr"), "Did you mean banker?"),
        (json!("bet 25"), "no area"),
        (json!("bet lots on tie"), "\"lots\""),
        (json!("! 7 bet 5 on tie"), "\"!\""),
        (json!("bet -5 on tie"), "whole dollars"),
        (json!("5 on tie, 5 on tie"), "twice"),
        (json!("1000000001 on tie"), "at most"),
        (json!({"tie": 1_000_000_001}), "tie: Give a whole number from 0 to 1000000000"),
        (json!({"tie": vec![100_000; 10_001]}), "at most"),
        (json!({"tie": -1}), "whole number"),
        (json!({"tie": 2.5}), "whole number"),
        (json!({"tie": "5 on tie"}), "whole number"),
        (json!({"tie": [10]}), "no $10 chip"),
        (json!({"bank": 5}), "Did you mean \"banker\""),
        (json!(null), "bets: Give"),
    ] {
        assert_refused(bets(typed), words);
    }
}

#[test]
fn numbers_and_flags() {
    let seed =
        |value: Value| read(&json!({"seed": value}), |fields| Some(request::casino::seed(fields)));
    for (typed, number) in [
        (json!(" 7 "), 7),
        (json!("“7”"), 7),
        (json!("7. "), 7),
        (json!(7.0), 7),
        (json!(u64::MAX), u64::MAX),
        (json!(u64::MAX.to_string()), u64::MAX),
    ] {
        assert_eq!(seed(typed), Ok(Some(number)));
    }
    for typed in [
        json!(1e16),
        json!(-7),
        json!("18446744073709551616"),
        json!("seven"),
        json!(".7"),
        json!(true),
    ] {
        assert_refused(seed(typed), "seed: Give a whole number");
    }
    let explain = |value: Value| {
        read(&json!({"explain": value}), |fields| Some(request::bomb::explain(fields)))
    };
    let pause = |value: Value| {
        read(&json!({"offer_insurance": value}), |fields| {
            Some(request::casino::offer_insurance(fields))
        })
    };
    for (typed, flag) in [
        (json!(true), true),
        (json!("TRUE"), true),
        (json!(1), true),
        (json!("No."), false),
        (json!(false), false),
        (json!(null), false),
    ] {
        assert_eq!((explain(typed.clone()), pause(typed)), (Ok(flag), Ok(flag)));
    }
    assert_refused(explain(json!("maybe")), "true or false");
}

#[test]
fn limits_in_words() {
    for text in
        ["twenty five to five thousand", "Table limits are twenty-five dollars to 5 thousand."]
    {
        let limits = draft(&json!({"limits": text})).map(|draft| shown(draft.limits));
        assert_eq!(limits, Ok(json!({"min": 25, "max": 5000})), "{text}");
    }
    assert_refused(draft(&json!({"limits": "about five to two hundred"})), "\"about\"");
}

#[test]
fn slips_are_counted_as_an_independent_measure_counts_them() {
    let mut rng = fastrand::Rng::with_seed(15);
    let mut word = || (0..rng.usize(0..6)).map(|_| rng.char('a'..='c')).collect::<String>();
    for _ in 0..3000 {
        let (typed, name) = (word(), word());
        for slips in 0..3 {
            let expected = strsim::osa_distance(&typed, &name) <= slips;
            assert_eq!(
                crate::parse::text::is_within(&typed.to_uppercase(), &name, slips),
                expected,
                "{typed} {name}"
            );
        }
    }
}
