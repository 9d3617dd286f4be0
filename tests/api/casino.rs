use serde_json::{Value, json};

use crate::app::{TestApp, each};

#[test]
fn a_round_is_followed_card_by_card_and_settled() {
    let app = TestApp::start();
    let cards = ["2", "6", "3", "K", "4"];
    let round = |dealt: usize, insurance: Value| {
        app.post(
            "/v1/casino/rounds",
            &json!({"cards": cards[..dealt], "bets": {"banker": 100}, "insurance": insurance}),
        )
    };
    for (dealt, next) in ["player", "banker", "player", "banker", "player"].into_iter().enumerate()
    {
        let answer = round(dealt, Value::Null).ok();
        assert_eq!(json!([answer["status"], answer["next_card_to"]]), json!(["needs_card", next]));
        assert_eq!(
            each(&answer["insurance_offers"], "side"),
            ["banker"][..usize::from(dealt == 4)]
        );
    }
    let insurance = |stake: u32| json!([{"after_cards": 4, "side": "banker", "stake": stake}]);
    let answer = round(5, insurance(20)).ok();
    assert_eq!(
        json!([
            answer["status"],
            answer["round"]["winner"],
            answer["round"]["natural"],
            answer["settlement"],
            answer["net_cents"],
            answer["rulings"]
        ]),
        json!(["complete", "player", false, {"banker": -10_000, "insurance": 6000}, -4000, []])
    );
    assert_eq!(round(5, insurance(101)).bad_fields(), ["insurance"]);
    let wrong =
        json!({"cards": "9 K K K 2", "bets": {"player": 1, "banker": 1}, "dealer_errors": ["x"]});
    assert_eq!(
        app.post("/v1/casino/rounds", &wrong).bad_fields(),
        ["bets", "dealer_errors", "cards"]
    );
    assert_eq!(
        app.post("/v1/casino/rounds", &json!({"cards": "9 9 K K", "bets": "5 on tie"})).ok()["settlement"],
        json!({"tie": 4000})
    );
}

#[test]
fn each_dealer_error_has_its_ruling() {
    let app = TestApp::start();
    for (code, cards, says) in [
        ("dealt_before_insurance_closed", "2 6 3 K 4", "counts as usual"),
        ("bets_not_placed", "2 6 3 K 4", "valid"),
        ("stake_on_wrong_side", "2 6 3 K 4", "as the bettor made it"),
        ("insurance_on_wrong_side", "2 6 3 K 4", "as the bettor made it"),
        ("misdeal_not_fixed", "2 6 3 K 4", "stakes are returned"),
        (
            "third_card_on_wrong_side",
            "2 6 3 K 7H 5S",
            "The fifth card, 7H, belongs to Player. The sixth card, 5S, belongs to Banker.",
        ),
        (
            "third_card_on_wrong_side",
            "7 2 K 3 4",
            "The fifth card, 4, belongs to Banker. No sixth card is due.",
        ),
        ("third_card_on_wrong_side", "7 2 K 3", "The fifth card belongs to Banker."),
    ] {
        let answer =
            app.post("/v1/casino/rounds", &json!({"cards": cards, "dealer_errors": [code]})).ok();
        assert_eq!(each(&answer["rulings"], "code"), [code]);
        assert!(answer["rulings"][0]["detail"].as_str().unwrap().contains(says), "{answer}");
    }
}

/// The figures are Wizard of Odds'.
#[test]
fn odds_are_exact_decimal_strings() {
    let app = TestApp::start();
    let odds = app.post("/v1/casino/odds", &Value::Null).ok();
    assert_eq!(odds["total_ways"], "4998398275503360");
    assert_eq!(
        odds["ways"],
        json!({"player": "2230518282592256", "banker": "2292252566437888", "tie": "475627426473216"})
    );
    let rounded = |figure: &Value| format!("{:.6}", figure.as_f64().unwrap());
    assert_eq!(
        [&odds["probability"]["banker_pair"], &odds["expected_value"]["banker"]].map(rounded),
        ["0.074699", "-0.010579"]
    );

    let over = app.post("/v1/casino/odds", &json!({"decks": 1, "cards": "9 2 9 3"})).ok();
    assert_eq!(
        json!([over["total_ways"], over["ways"]["player"], over["pair_ways"]]),
        json!(["2256", "2256", {"player_pair": "2256", "banker_pair": "0"}])
    );
    let all_but_aces: Value =
        "2 3 4 5 6 7 8 9 10 J Q K".split(' ').map(|rank| (rank, json!(4))).collect();
    assert_eq!(
        app.post("/v1/casino/odds", &json!({"decks": 1, "removed": all_but_aces})).bad_fields(),
        ["removed"]
    );
}

#[test]
fn rounds_and_odds_have_a_chat_message() {
    let app = TestApp::start();
    let said =
        |route: &str, body: Value| app.post(&format!("/v1/casino/{route}?format=text"), &body).text;
    let insurance = json!([{"after_cards": 4, "side": "banker", "stake": 20}]);
    let round = |cards: &str| {
        said("rounds", json!({"cards": cards, "bets": {"banker": 101}, "insurance": insurance}))
    };
    // Banker's 6 loses to Player's 2 with any of the 64 fours and fives among 411 cards.
    assert_eq!(
        round("2 6 3 K 7"),
        "Player 2 3 7 (2), Banker 6 K (6). The next card goes to Banker.\n\
         Second offer of insurance on Banker: pays 4 to 1 if Banker loses. \
         It wins 15.57%, expected value -14.60%.\n\
         Your insurance: $20 at 3 to 1.\n"
    );
    assert_eq!(
        round("2 6 3 K 7 A"),
        "Banker wins, 7 to 2. Player 2 3 7 (2), Banker 6 K A (7).\n\
         Your bets: $101 on Banker (+$95.95), insurance $20 at 3 to 1 (-$20). Net +$75.95.\n"
    );
    let odds = said("odds", json!({"rules": {"side_bets": ["dragon_7"]}}));
    assert!(odds.contains("\nBanker wins 45.86%, expected value -1.06%.\n"), "{odds}");
    assert!(odds.ends_with("\nDragon 7 wins 2.25%, expected value -7.61%.\n"), "{odds}");
    assert!(said("odds", json!({"decks": 0})).contains("Give a whole number from 1 to 16."));
}

/// The one error that a round with these fields gets.
#[track_caller]
pub fn refusal(app: &TestApp, mut request: Value) -> String {
    request["cards"] = request.get("cards").cloned().unwrap_or(json!([]));
    let problem = app.post("/v1/casino/rounds", &request).problem(422, "invalid_input");
    assert_eq!(problem["errors"].as_array().unwrap().len(), 1, "{problem}");
    problem["detail"].as_str().unwrap().into()
}

#[test]
fn a_round_is_read_by_hands_or_in_the_order_dealt() {
    let app = TestApp::start();
    for (typed, in_order) in [
        (json!("2 3 vs 6 K"), "2 6 3 K"),
        (json!("P: 2 3 4 B: 6 K"), "2 6 3 K 4"),
        (json!("Banker 6H K♠, player 23 drew a 7"), "2 6H 3 KS 7"),
        (json!("p 6 K / b 2 3 4, banker won"), "6 2 K 3 4"),
        (json!({"player": "2 3", "banker": ["6", "K"]}), "2 6 3 K"),
        (json!("2, 6, 3, K"), "2 6 3 K"),
        (json!("2/6/3/K/4"), "2 6 3 K 4"),
        (json!("2, 6, 3 and K"), "2 6 3 K"),
        (json!("2 6 3 K, 7 5"), "2 6 3 K 7 5"),
        // Both readings are the same round.
        (json!("2 K / K 5"), "2 K K 5"),
    ] {
        let round = app.post("/v1/casino/rounds", &json!({"cards": typed})).ok();
        assert_eq!(round["cards"], json!(in_order.split(' ').collect::<Vec<_>>()), "{typed}");
    }
    let marked =
        ["2 3 / 6 K", "2 3, 6 K", "2 3 | 6 K", "2,3 6,K", "(2 3) (6 K)", "2 3\n6 K", "2 3 and 6 K"];
    let lists = [json!(["2 3", "6 K"]), json!([["2", "3"], ["6", "K"]])];
    for typed in marked.map(Value::from).into_iter().chain(lists) {
        let said = refusal(&app, json!({"cards": typed}));
        let readings = ["\"2 3 vs 6 K\"", "Player 2 6 and Banker 3 K, write \"2 3 6 K\""];
        assert!(readings.iter().all(|reading| said.contains(reading)), "{typed}: {said}");
    }
    for (typed, says) in [
        (json!("6 K 2 vs 2 3"), "Player has 6, and stands on 6 or 7."),
        (json!("6 K vs 7 K 2"), "Banker has 7, and stands on 6 or 7."),
        (json!("2 3 4 vs 9 K"), "9 is a natural, so nobody draws."),
        (json!("2 3 vs 2 K 4"), "Player has 5 and draws on 0 to 5"),
        (
            json!("2 3 4 vs 6 K 5"),
            "Banker has 6, and stands on that when Player's third card is 4.",
        ),
        (json!({"player": "2", "banker": "6 K"}), "Player lacks a card."),
        (json!({"player": "2 3 4 5", "banker": "6 K"}), "at most three cards"),
        (json!("9 vs 3"), "A total will not do."),
        (json!("2 ? vs 6 K"), "Give every card"),
        (json!("Player A 2 (3), Banker K 2 (2)"), "a total or a third card"),
        (json!("P: 9 K B: 6 K, banker won"), "do not give that total or winner"),
    ] {
        let said = refusal(&app, json!({"cards": typed}));
        assert!(said.starts_with("cards: ") && said.contains(says), "{typed}: {said}");
    }
}

#[test]
fn a_round_prices_insurance_on_the_cards_that_are_left() {
    let app = TestApp::start();
    let round = json!({"cards": "2 6 3 K 7", "decks": 1, "removed": {"four": "2", "5": 1, "9": 1, "Q": null}});
    // Banker loses with a four or a five, and five of those are among the 43 cards.
    let offer = app.post("/v1/casino/rounds", &round).ok()["insurance_offers"][0].take();
    assert!((offer["probability"].as_f64().unwrap() - 5.0 / 43.0).abs() < 1e-12, "{offer}");
}

#[test]
fn bad_input_to_a_round_is_named() {
    let app = TestApp::start();
    let policy = |after: u8, side: &str| json!({"after_cards": after, "side": side, "stake": 1});
    for (request, says) in [
        (
            json!({"cards": "9", "removed": {"9": 32}}),
            "cards: The shoe does not hold that many of 9.",
        ),
        (
            json!({"decks": 1, "removed": "AS AS"}),
            "removed: The shoe does not hold that many of AS.",
        ),
        (json!({"removed": {"A": 65}}), "removed: A: Give a whole number from 0 to 64"),
        (json!({"removed": {"A K": 1}}), "not one card"),
        (json!({"decks": 17, "removed": {"A": 60}}), "decks: Give a whole number from 1 to 16"),
        (json!({"bets": {"player": 1, "banker": 1}}), "bets: Nobody"),
        (json!({"bets": {"tie": 1, "Tie": 2}}), "tie is named twice"),
        (json!({"bets": {"dragon_7": 5}}), "bets: This table does not take dragon_7"),
        (json!({"bets": "5 on dragon"}), "Did you mean dragon_7?"),
        (json!({"bets": "5 on zzz"}), "The areas are player, banker, tie,"),
        (json!({"insurance": vec![policy(4, "banker"); 3]}), "at most two"),
        (
            json!({"insurance": [policy(6, "tie")]}),
            "after_cards: Give a whole number from 4 to 5. side:",
        ),
        (json!({"insurance": [5]}), "list of objects"),
        (json!({"dealer_errors": ["bets_not_place"]}), "Did you mean bets_not_placed?"),
        (json!({"cards": null}), "cards: Give"),
    ] {
        let said = refusal(&app, request);
        assert!(said.contains(says), "{said}");
    }
    let seed = app.post("/v1/casino/shoes", &json!({"seed": "lucky"})).text;
    assert!(seed.contains("seed: Give a whole number") && !seed.contains("1844"), "{seed}");
}

#[test]
fn roads_are_drawn_from_results_however_they_are_written() {
    let app = TestApp::start();
    let send = |body: &str| app.try_send("POST /v1/casino/roads", &[], body.as_bytes()).unwrap();
    let roads = send(r#"{"results": "BBPTPB"}"#).ok();
    assert_eq!(
        each(&roads["bead_plate"], "winner"),
        ["banker", "banker", "player", "tie", "player", "banker"]
    );
    // The streaks are 2, 2 and 1, so a second Banker repeats both earlier ones.
    assert_eq!(
        roads["next"],
        json!({"banker": {"big_eye_boy": "red", "small_road": "red", "cockroach_pig": null},
               "player": {"big_eye_boy": "blue", "small_road": "blue", "cockroach_pig": null}})
    );
    for body in [
        "BBPTPB",
        "bbp tpb.",
        "B,B,P,T,P,B",
        "Banker banker PLAYER tie player bank",
        "\u{feff}B\r\nB\r\nP\r\nT\r\nP\r\nB\r\n",
        r#"["B", "banker", "P", "T", "P", "B"]"#,
        r#"{"results": ["B", "banker", "P", "T", "P", "B"]}"#,
        "results=BBPTPB",
        "庄庄闲和闲庄",
        "莊，莊、閒 和 閒家 莊",
    ] {
        assert_eq!(send(body).ok(), roads, "{body}");
    }
    assert_eq!(send(&"banker, ".repeat(1000)).ok()["big_road"][999]["column"], 994);
    assert_eq!(send("[]").ok()["bead_plate"], json!([]));
    for (body, says) in [
        ("BBPXPB", "results: \"X\" is not a result, at round 4."),
        ("banker playr", "results: \"playr\" is not a result, at round 2."),
        (&"B".repeat(1001), "results: Give at most 1000 rounds."),
        ("", "results: Give each round's winner"),
    ] {
        let problem = send(body).problem(422, "invalid_input");
        assert!(problem["detail"].as_str().unwrap().starts_with(says), "{problem}");
    }
}
