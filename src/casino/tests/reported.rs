use serde_json::{Value, json};

use super::oracle;
use crate::casino::{
    BankerRule, DealerError, HouseRules, PolicyError, ReportedRound, Resolution, RoundError,
    Settlement,
};
use crate::game::{Area, Card, Deal, Rank, Round, Side, SideBet, Winner};
use crate::http::request;
use crate::testing::{assert_refused, read, shown};

fn reported(request: Value) -> ReportedRound {
    read(&request, request::casino::round).unwrap()
}

fn settled(request: Value) -> (Round, Settlement) {
    match reported(request).resolve().unwrap() {
        Resolution::Complete(settled) => (settled.round, settled.bettors.caller),
        Resolution::NeedsCard(_) => panic!("the round is not over"),
    }
}

#[test]
fn every_area_settles_as_the_rules_say() {
    let mut rng = fastrand::Rng::with_seed(16);
    for case in 0..6000 {
        let rules = HouseRules::new(BankerRule::ALL[case % 3], 9, 12, &SideBet::ALL).unwrap();
        let ranks = [(); 6].map(|()| rng.u8(1..14));
        let deal = Deal::of(ranks.map(|rank| Card::new(Rank::new(rank).unwrap(), None)));
        let round = ReportedRound {
            cards: deal.round().unwrap().cards().collect(),
            bets: rules.areas().map(|area| (area, 7)).collect(),
            rules: rules.clone(),
            ..ReportedRound::default()
        };
        let Ok(Resolution::Complete(settled)) = round.resolve() else { panic!("{ranks:?}") };
        let cents = |area: crate::game::CasinoArea| {
            7 * oracle::cents(area.name(), oracle::play(&ranks), &rules)
        };
        let expected = rules.areas().map(|area| (area, cents(area))).collect();
        assert_eq!(settled.bettors.caller.areas, expected, "{ranks:?}");
    }
}

#[test]
fn rules_and_side_bets_are_read_as_people_write_them() {
    let rules = json!({"Banker": "EZ", "tie pays": "9", "side_bets": "Panda 8, dragon-7,lucky6, player bonus, panda_8"});
    let bets = "$25 on Player Bonus, 5 on dragon 7 10 on lucky6 and 1 panda_8; 100 on player";
    let round = reported(json!({"cards": [], "rules": rules, "bets": bets}));
    assert_eq!(
        shown((round.rules, round.bets)),
        json!([
            {"banker": "ez", "tie_pays": 9, "pair_pays": 11, "side_bets": ["dragon_7", "panda_8", "lucky_6", "player_bonus"]},
            {"player": 100, "dragon_7": 5, "panda_8": 1, "lucky_6": 10, "player_bonus": 25}
        ])
    );
    for (mut request, words) in [
        (json!({"bets": {"dragon_7": 5}}), "bets: This table does not take dragon_7"),
        (json!({"bets": "5 on dragon"}), "Did you mean dragon_7?"),
        (json!({"bets": "5 on zzz"}), "The areas are player, banker, tie,"),
        (json!({"rules": "ez"}), "rules: Give an object"),
        (json!({"rules": {"banker": "easy"}}), "rules: banker:"),
        (json!({"rules": {"tie_pays": 0}}), "tie_pays: Give a whole number from 1 to 50"),
        (json!({"rules": {"side_bets": ["tie"]}}), "rules: side_bets:"),
        (json!({"rules": {"sidebet": "lucky_6"}}), "side_bets"),
    ] {
        request["cards"] = json!([]);
        assert_refused(read(&request, request::casino::round), words);
    }
    assert_refused(
        read(&json!({"bets": "5 on dragon 7"}), crate::testing::placement),
        "not an area",
    );
}

#[test]
fn the_second_offer_says_so() {
    let number = |cards: &str, bets: Value| {
        reported(json!({"cards": cards, "bets": bets})).quote().unwrap().offer_number
    };
    assert_eq!(number("2 6 3 K", json!({"banker": 1})), 1);
    assert_eq!(number("2 6 3 K 7", json!({"banker": 1})), 2);
    // The first offer was on Banker, so Player's backer never had it.
    assert_eq!((number("2 6 K K 6", json!({"player": 1})), number("2 6 K K 6", json!({}))), (1, 2));
    assert_eq!(number("3 3 K K 4", json!({})), 1);
}

#[test]
fn all_five_areas_settle_to_the_cent() {
    for (cards, side, cents) in [
        ("9 2 K 3", "player", [700, -300, -200, -100]),
        ("9 2 K 3", "banker", [-700, -300, -200, -100]),
        ("2 4 2 4", "banker", [665, -300, 2200, 1100]),
        ("4 9 4 9", "player", [0, 2400, 2200, 1100]),
        ("4 9 4 9", "banker", [0, 2400, 2200, 1100]),
        // Tens and faces share their points and no more, and suits play no part.
        ("10H QS KH JS 5 6", "player", [-700, -300, -200, -100]),
        // A pair stands after a third card, and a third card makes none.
        ("KH 2 KS A 9 2", "player", [700, -300, 2200, -100]),
    ] {
        let bets = json!({side: 7, "tie": 3, "player_pair": 2, "banker_pair": 1});
        let (_, settlement) = settled(json!({"cards": cards, "bets": bets}));
        assert_eq!(
            settlement.areas.iter().map(|(_, cents)| *cents).collect::<Vec<_>>(),
            cents,
            "{cards}"
        );
        assert_eq!(settlement.net_cents(), cents.iter().sum::<i64>());
    }
}

#[test]
fn the_largest_stakes_do_not_overflow() {
    let most = 1_000_000_000;
    let bets = json!({"banker": most, "tie": most, "player_pair": most, "banker_pair": most});
    assert_eq!(settled(json!({"cards": "4 9 4 9", "bets": bets})).1.net_cents(), 3_000_000_000_000);
}

#[test]
fn only_two_cards_make_a_natural() {
    let (round, _) = settled(json!({"cards": "2 7 3 K 4"}));
    assert_eq!((round.hand(Side::Player).total(), round.is_natural()), (9, false));
    assert!(settled(json!({"cards": "2 8 3 K"})).0.is_natural());
    assert_eq!(
        shown(settled(json!({"cards": "6 2 K 3 4"})).0.cards().collect::<Vec<_>>()),
        json!(["6", "2", "K", "3", "4"])
    );
}

/// The house's table: cards out, the side, its totals, the other's, the rate, and whether a tie wins.
type Row = (usize, Side, [u8; 2], [u8; 2], f64, bool);
const RATES: [Row; 18] = [
    (4, Side::Banker, [4, 4], [0, 3], 1.5, false),
    (4, Side::Banker, [5, 5], [0, 4], 2.0, false),
    (4, Side::Banker, [6, 6], [0, 5], 3.0, false),
    (4, Side::Banker, [7, 7], [0, 5], 4.0, false),
    (4, Side::Player, [5, 5], [4, 4], 2.0, false),
    (4, Side::Player, [6, 6], [0, 5], 3.0, false),
    (4, Side::Player, [7, 7], [0, 5], 4.0, false),
    (5, Side::Banker, [1, 6], [0, 0], 8.0, true),
    (5, Side::Banker, [2, 6], [1, 1], 7.0, false),
    (5, Side::Banker, [3, 6], [2, 2], 4.0, false),
    (5, Side::Banker, [4, 4], [3, 3], 2.0, false),
    (5, Side::Banker, [5, 5], [4, 4], 2.0, false),
    (5, Side::Player, [4, 4], [0, 3], 1.5, false),
    (5, Side::Player, [5, 5], [0, 4], 2.0, false),
    (5, Side::Player, [6, 6], [0, 5], 3.0, false),
    (5, Side::Player, [7, 7], [0, 6], 4.0, false),
    (5, Side::Player, [8, 8], [0, 6], 8.0, false),
    (5, Side::Player, [9, 9], [0, 6], 9.0, true),
];

fn symbol(points: u8) -> String {
    ["K", "A", "2", "3", "4", "5", "6", "7", "8", "9"][usize::from(points)].into()
}

/// Every way to play on from `cards`, with whether each is over.
fn play_on(cards: Vec<String>, visit: &mut impl FnMut(&[String], Option<Winner>)) {
    match reported(json!({"cards": cards})).resolve().unwrap() {
        Resolution::Complete(settled) => visit(&cards, Some(settled.round.winner())),
        Resolution::NeedsCard(_) => {
            visit(&cards, None);
            (0..10)
                .for_each(|points| play_on([cards.clone(), vec![symbol(points)]].concat(), visit));
        }
    }
}

#[test]
fn every_cell_of_the_insurance_table_with_every_ending() {
    let mut met = std::collections::HashSet::new();
    for (player, banker) in (0..10).flat_map(|player| (0..10).map(move |banker| (player, banker))) {
        let mut offers: [Option<Row>; 7] = [None; 7];
        play_on(
            vec![symbol(player), symbol(banker), symbol(0), symbol(0)],
            &mut |cards, winner| {
                let round = reported(json!({"cards": cards}));
                let player = (player + round.cards.get(4).map_or(0, |card| card.points())) % 10;
                let row = RATES.into_iter().filter(|_| winner.is_none()).find(
                    |&(out, side, own, other, ..)| {
                        let (mine, theirs) =
                            if side == Side::Player { (player, banker) } else { (banker, player) };
                        out == cards.len()
                            && (own[0]..=own[1]).contains(&mine)
                            && (other[0]..=other[1]).contains(&theirs)
                    },
                );
                let offered = round.quote().map(|quote| {
                    (usize::from(quote.after_cards), quote.side, quote.pays, quote.wins_on_tie)
                });
                assert_eq!(
                    offered,
                    row.map(|(out, side, _, _, pays, tie)| (out, side, pays, tie)),
                    "{cards:?}"
                );
                offers[cards.len()] = row;

                let Some(winner) = winner else { return };
                for &(out, side, own, other, pays, wins_on_tie) in
                    offers[..cards.len()].iter().flatten()
                {
                    let insurance = json!({"after_cards": out, "side": side, "stake": 7});
                    let (_, settlement) = settled(
                        json!({"cards": cards, "bets": {Area::from(side).name(): 7}, "insurance": insurance}),
                    );
                    let expected = match winner {
                        Winner::Tie if !wins_on_tie => 0,
                        _ if shown(winner) == shown(side) => -700,
                        _ => (700.0 * pays) as i64,
                    };
                    assert_eq!(settlement.insurance_cents(), expected, "{cards:?}");
                    met.insert(format!("{out} {side:?} {own:?} {other:?} {winner:?}"));
                }
            },
        );
    }
    // Three endings for each row, less two: Player on 9 cannot lose, and Player on 0 cannot win.
    assert_eq!(met.len(), 18 * 3 - 2);
}

#[test]
fn insurance_is_checked_against_the_offer_and_the_bet() {
    let errors = |bets: Value, insurance: Value| {
        let errors =
            reported(json!({"cards": "2 6 3 K 7 2", "bets": bets, "insurance": insurance}))
                .resolve()
                .err();
        let why = |error| if let RoundError::Insurance(_, why) = error { why } else { panic!() };
        errors.unwrap_or_default().into_iter().map(why).collect::<Vec<_>>()
    };
    let policy = |after: u8, side: &str, stake: u32| json!({"after_cards": after, "side": side, "stake": stake});
    let banker = || json!({"banker": 100});
    assert_eq!(errors(banker(), json!([policy(4, "banker", 100), policy(5, "banker", 100)])), []);
    assert_eq!(errors(banker(), json!([policy(4, "banker", 101)])), [PolicyError::OverBet(100)]);
    assert_eq!(
        errors(json!({"player": 9}), json!([policy(4, "banker", 1)])),
        [PolicyError::OverBet(0)]
    );
    assert_eq!(
        errors(json!({"player": 9}), json!([policy(4, "player", 1)])),
        [PolicyError::NotOnOffer]
    );
    assert_eq!(
        errors(banker(), json!([policy(4, "banker", 1), policy(4, "banker", 1)])),
        [PolicyError::BoughtTwice]
    );

    let early = reported(
        json!({"cards": "2 6 3 K", "bets": banker(), "insurance": [policy(5, "banker", 1)]}),
    );
    assert!(matches!(
        early.resolve().unwrap_err()[..],
        [RoundError::Insurance(_, PolicyError::NotOnOffer)]
    ));
    assert_eq!(
        reported(json!({"cards": "9 K K K 2"})).resolve().unwrap_err(),
        [RoundError::CardsLeftOver(4)]
    );
    for (request, words) in [
        (json!({"cards": [], "bets": {"player": 1, "banker": 1}}), "bets: Nobody"),
        (json!({"cards": [], "insurance": vec![policy(4, "banker", 1); 3]}), "at most two"),
        (
            json!({"cards": [], "insurance": [policy(6, "tie", 0)]}),
            "after_cards: Give a whole number from 4 to 5. side:",
        ),
        (json!({"cards": [], "insurance": [5]}), "list of objects"),
        (
            json!({"cards": [], "dealer_errors": ["bets_not_place"]}),
            "Did you mean bets_not_placed?",
        ),
        (json!({}), "cards: Give"),
    ] {
        assert_refused(read(&request, request::casino::round), words);
    }
}

#[test]
fn an_offer_is_made_only_to_the_side_that_is_backed() {
    let offered = |more: Value| {
        reported(crate::testing::recorded::merged(&json!({"cards": "2 6 3 K"}), more))
            .quote()
            .is_some()
    };
    assert!(offered(json!({})) && offered(json!({"bets": {"banker": 1}})));
    assert!(
        !offered(json!({"bets": {"player": 1}}))
            && !offered(json!({"dealer_errors": "misdeal_not_fixed"}))
    );
}

#[test]
fn only_a_misdeal_voids_insurance_and_the_bets_always_stand() {
    for error in DealerError::ALL {
        let code = error.name();
        let request = json!({"cards": "2 6 3 K 4", "bets": {"banker": 100}, "dealer_errors": [code, code],
            "insurance": [{"after_cards": 4, "side": "banker", "stake": 20}]});
        assert_eq!(
            (reported(request.clone()).dealer_errors, shown(error)),
            (vec![error], json!(code))
        );
        let expected = if code == "misdeal_not_fixed" { -10_000 } else { -4000 };
        assert_eq!(settled(request).1.net_cents(), expected);
    }
}

#[test]
fn a_bettor_may_insure_an_open_offer_once() {
    let bought = json!([{"after_cards": 4, "side": "banker", "stake": 20}]);
    for (cards, bets, insurance, expected) in [
        ("2 6 3 K", json!({"banker": 100}), json!([]), true),
        ("2 6 3 K", json!({"banker": 100}), bought, false),
        ("2 6 3 K", json!({"player": 100}), json!([]), false),
        ("2 6 3 K", json!({}), json!([]), false),
        ("2 6 3", json!({"banker": 100}), json!([]), false),
    ] {
        let request = json!({"cards": cards, "bets": bets, "insurance": insurance});
        let Ok(Resolution::NeedsCard(round)) = reported(request.clone()).resolve() else {
            panic!()
        };
        assert_eq!(round.bettors.caller.may_insure, expected, "{request}");
    }
}
