use fastrand::Rng;
use serde_json::{Value, json};

use super::fixtures::{example, table};
use super::game::{self, bodies, misreadings};
use crate::bomb::{Color, Diagnosis, Limits, Misreading, Serial, Warning};
use crate::game::Side;
use crate::testing::recorded::{self, COLORS, COLUMNS, DECKS, merged, ranks};
use crate::testing::shown;

fn diagnose(inputs: &Value, seen: Value) -> Diagnosis {
    game::diagnose(&merged(inputs, json!({"seen": seen})))
}

fn fields(diagnosis: &Diagnosis) -> Vec<&'static str> {
    game::fields(&diagnosis.suspects)
}

/// The example's first round.
fn first_round() -> Value {
    json!({"player": "J 9", "banker": "2 A"})
}

#[test]
fn four_ranks_settle_the_round_after_every_recorded_round() {
    let mut known = std::collections::HashMap::new();
    let mut successors = 0;
    for [round, next] in DECKS.iter().flat_map(|deck| deck.rounds.array_windows()) {
        let glimpse = round.glimpse();
        let diagnosis = known
            .entry(glimpse.to_string())
            .or_insert_with(|| diagnose(&json!({}), glimpse.clone()));
        let advice = diagnosis.next.as_ref().unwrap();
        assert_eq!((diagnosis.matches, advice.limits, advice.from_evidence), (None, None, true));
        assert_eq!(shown(advice.winner), next.winner);
        match &advice.round {
            Some(round) => assert_eq!(
                shown(
                    round
                        .hand(Side::Banker)
                        .cards()
                        .iter()
                        .map(|card| card.rank().symbol())
                        .collect::<Vec<_>>()
                ),
                json!(ranks(&next.banker))
            ),
            None => assert_eq!(glimpse, json!({"player": ["10", "Q"], "banker": ["Q", "10"]})),
        }
        assert!(!advice.last_of_deck || next.cards_dealt > 26);
        successors += 1;
    }
    assert_eq!(successors, 7293 - 1249);
}

#[test]
fn suits_settle_the_suits_and_indexes_that_follow() {
    let next = &recorded::deck("red", "stereo_rca", 29).rounds[1];
    let advice = diagnose(&json!({}), json!({"player": "JD 9S", "banker": "2S AD"})).next.unwrap();
    assert_eq!(shown(advice.round.unwrap().hand(Side::Player).cards()), json!(next.player));
    assert_eq!(advice.card_indexes.unwrap()[0], (39_u16 * 31 % 53) as u8);

    // Multipliers 31 and 22 both fit one suit, and they agree on every other card.
    let round = diagnose(&json!({}), json!({"player": "JD 9", "banker": "2 A"}))
        .next
        .unwrap()
        .round
        .unwrap();
    assert_eq!(shown(&round.hand(Side::Player).cards()[..2]), json!(next.player[..2]));
    assert_eq!(shown(&round.hand(Side::Banker).cards()[..2]), json!(ranks(&next.banker[..2])));

    let advice = diagnose(&json!({}), first_round()).next.unwrap();
    assert_eq!(shown(advice.round.unwrap().hand(Side::Player).cards()), json!(ranks(&next.player)));
    assert_eq!(advice.card_indexes, None);
}

#[test]
fn a_falsified_input_is_among_the_suspects() {
    let mut rng = Rng::with_seed(4);
    let placards = recorded::placards();
    let draw = |rng: &mut Rng, field: &str| match field {
        "serial" => {
            json!((0..6).map(|_| rng.alphanumeric().to_ascii_uppercase()).collect::<String>())
        }
        "ports" => json!(
            (0..*rng.choice(&[0, 1, 3, 4, 7, 8, 9]).unwrap())
                .map(|_| rng.choice(COLUMNS))
                .collect::<Vec<_>>()
        ),
        "lit_indicators" => json!(rng.choice(["BOB", "FRK"])),
        "limits" => json!(rng.choice(&placards)),
        "color" => json!(rng.choice(COLORS)),
        "solved_at_deck_change" => json!(rng.bool().then(|| rng.u32(0..80))),
        _ => json!(rng.u32(0..5)),
    };
    let names = [
        "serial",
        "ports",
        "lit_indicators",
        "limits",
        "color",
        "solved_at_deck_change",
        "rounds_played",
    ];
    let mut caught = std::collections::HashSet::new();
    for &name in names.iter().cycle().take(1400) {
        let truth: Value = names.iter().map(|name| (*name, draw(&mut rng, name))).collect();
        let falsified = merged(&truth, json!({name: draw(&mut rng, name)}));
        let glimpse = |inputs| {
            let round = table(inputs).1.play().round;
            let hand = |side| {
                round.hand(side).cards()[..2]
                    .iter()
                    .map(|card| card.rank().symbol())
                    .collect::<Vec<_>>()
            };
            json!({"player": hand(Side::Player), "banker": hand(Side::Banker)})
        };
        let diagnosis = diagnose(&falsified, glimpse(&truth));
        let same = glimpse(&truth) == glimpse(&falsified);
        assert_eq!(diagnosis.matches, Some(same));
        assert_eq!(fields(&diagnosis).contains(&name), !same, "{truth} read as {falsified}");
        caught.extend((!same).then_some(name));
        for suspect in &diagnosis.suspects {
            for mended in bodies(suspect) {
                assert_eq!(
                    diagnose(&merged(&falsified, mended), glimpse(&truth)).matches,
                    Some(true),
                    "{suspect:?} for {falsified}"
                );
            }
        }
    }
    assert_eq!(caught.len(), names.len());
}

#[test]
fn suspects_name_the_right_value_and_come_likeliest_first() {
    let misread = |more| diagnose(&merged(&example(), more), first_round());
    // Red's 31 and blue's 22 add up to 53, so they deal the same ranks.
    let blue = misread(json!({"color": "blue"}));
    assert_eq!(
        (misreadings(&blue.suspects[0]), fields(&blue)),
        (vec![Misreading::Color(Color::Red)], vec!["color", "ports"])
    );
    for rounds in [2, 40] {
        let suspects = misread(json!({"rounds_played": rounds})).suspects;
        assert_eq!(misreadings(&suspects[0]), [Misreading::RoundsPlayed(0)]);
    }
    // First indexes 29 and 24 deal the same ranks, and the example's letter and digit give 29.
    let counts =
        |solved: u32| misreadings(&misread(json!({"solved_at_deck_change": solved})).suspects[0]);
    assert_eq!(counts(9), [0, 47].map(Misreading::Solved));
    assert_eq!(counts(30), [0, 47, 52].map(Misreading::Solved));
    let shifted = |solved: u32| {
        fields(&misread(json!({"serial": "AA3AA7", "solved_at_deck_change": solved})))[0]
    };
    assert_eq!(
        [shifted(5), shifted(6)].map(|first| first == "solved_at_deck_change"),
        [true, false]
    );
    let first_deck = misread(json!({"serial": "AB3BD7"}));
    assert_eq!(misreadings(first_deck.suspects.last().unwrap()), [1, 48].map(Misreading::Solved));
    let far = misread(json!({"serial": "AA3AA7", "solved_at_deck_change": 80}));
    assert_eq!(misreadings(far.suspects.last().unwrap()), [54, 101].map(Misreading::Solved));
}

#[test]
fn suits_leave_one_letter_for_a_misread_serial() {
    let inputs = merged(&example(), json!({"serial": "AA3AA7"}));
    // The first index is 29: a C, and 26 for an odd digit.
    let [given, actual] = ["AA3AA7", "AA3CA7"].map(|serial| Serial::new(serial).unwrap());
    let serial = vec![Misreading::Serial { given, actual, limits: Limits::new(25, 5000).unwrap() }];
    assert!(
        diagnose(&inputs, json!({"player": "JD 9S", "banker": "2S AD"}))
            .suspects
            .iter()
            .any(|one| misreadings(one) == serial)
    );
}

#[test]
fn placards_that_share_a_limit_with_the_misread_one_come_first() {
    let diagnosis = diagnose(&merged(&example(), json!({"limits": "5-5000"})), first_round());
    let placards = diagnosis
        .suspects
        .iter()
        .flat_map(bodies)
        .filter_map(|body| body["limits"]["max"].as_u64());
    let shares: Vec<bool> = placards.map(|max| max == 5000).collect();
    assert!(shares[0] && !shares[shares.len() - 1] && shares.is_sorted_by(|a, b| a >= b));
}

#[test]
fn a_first_round_is_assumed_where_no_position_is_given() {
    let second = recorded::deck("red", "stereo_rca", 29).rounds[1].glimpse();
    assert_eq!(
        misreadings(&diagnose(&example(), second).suspects[0]),
        [Misreading::RoundsPlayed(1)]
    );
}

#[test]
fn limits_in_doubt_give_a_bet_that_every_placard_takes() {
    let limits = |inputs: &Value| diagnose(inputs, first_round()).next.unwrap().limits;
    let given = Limits::new(25, 5000).ok();
    assert_eq!(limits(&example()), given);
    assert_eq!(limits(&json!({"limits": "25-5000"})), given);
    assert_eq!(limits(&merged(&example(), json!({"color": "blue"}))), given);
    assert_eq!(limits(&merged(&example(), json!({"limits": "5-500"}))), None);
    let twice_wrong =
        diagnose(&merged(&example(), json!({"color": "green", "ports": "ps2"})), first_round());
    assert_eq!((twice_wrong.suspects, twice_wrong.next.unwrap().limits), (vec![], None));
    assert_eq!(twice_wrong.warnings, [Warning::CardsInDoubt]);
}

#[test]
fn a_few_inputs_can_be_wrong_though_they_predict_nothing() {
    let diagnosis = diagnose(&json!({"color": "red", "ports": "dvi_d"}), first_round());
    assert_eq!((diagnosis.matches, fields(&diagnosis)), (None, vec!["ports"]));
    let diagnosis =
        diagnose(&json!({"color": "red", "ports": vec!["stereo_rca"; 8]}), first_round());
    assert_eq!(
        (diagnosis.suspects, diagnosis.warnings),
        (vec![], vec![Warning::IndicatorsNotGiven])
    );
}

#[test]
fn a_card_count_may_be_the_players_own_or_come_from_the_misread_deck() {
    let (real, misread) =
        (recorded::deck("red", "stereo_rca", 29), recorded::deck("blue", "stereo_rca", 29));
    assert_ne!(real.rounds[1].cards_dealt, misread.rounds[1].cards_dealt);
    for deck in [real, misread] {
        let inputs =
            merged(&example(), json!({"color": "blue", "cards_dealt": deck.rounds[1].cards_dealt}));
        assert_eq!(fields(&diagnose(&inputs, real.rounds[2].glimpse()))[0], "color");
    }
}

#[test]
fn the_players_own_card_count_holds_where_the_misread_deck_took_fewer_rounds_to_reach_it() {
    let mut cases = 0;
    for real in DECKS.iter().filter(|deck| deck.color == "red") {
        let misread = recorded::deck("green", real.column, real.first);
        let cards_dealt = real.rounds[4].cards_dealt;
        if cards_dealt <= 26 && cards_dealt == misread.rounds[3].cards_dealt {
            let inputs = merged(&misread.inputs(), json!({"cards_dealt": cards_dealt}));
            assert!(fields(&diagnose(&inputs, real.rounds[5].glimpse())).contains(&"color"));
            cases += 1;
        }
    }
    assert!(cases > 0);
}

#[test]
fn a_spent_deck_has_no_next_bet() {
    let rounds = &recorded::deck("red", "stereo_rca", 29).rounds;
    let (last, position) =
        (rounds[rounds.len() - 1].glimpse(), json!({"rounds_played": rounds.len() - 1}));
    assert_eq!(diagnose(&merged(&example(), position.clone()), last.clone()).next, None);
    assert!(diagnose(&position, last).next.is_some());

    let has_successor = |glimpse: &Value| {
        DECKS
            .iter()
            .any(|deck| deck.rounds.array_windows().any(|[round, _]| round.glimpse() == *glimpse))
    };
    let unshuffled = &recorded::deck("any", "unshuffled", 1).rounds;
    let only_last = unshuffled[unshuffled.len() - 1].glimpse();
    assert!(!has_successor(&only_last));
    assert_eq!(diagnose(&json!({}), only_last).next, None);
}
