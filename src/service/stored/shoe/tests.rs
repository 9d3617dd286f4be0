use fastrand::Rng;
use serde_json::{Value, json};

use super::{ShoeRecord, StoredShoe};
use crate::casino::tests::play::{
    answer, any_rules, bets, cards, change_seats, decks, name, on, own_side_bet, rules, seeded,
    stacked, step, track_step, with_rules,
};
use crate::casino::{
    BankerRule, CasinoBets, DealerError, HouseRules, InsuranceAnswer, MAX_NAME_CHARS, MAX_NAMES,
    MAX_SEATS, Shoe, ShoeError, ShoeStatus, SideBet, TableLimits, shuffled,
};
use crate::game::{Area, MAX_STAKE, Winner};
use crate::service::Document;

fn stored(shoe: &Shoe) -> Value {
    json!(ShoeRecord::from(shoe.clone()).to_stored())
}

fn read(stored: Value) -> Option<ShoeRecord> {
    ShoeRecord::from_stored(serde_json::from_value(stored).ok()?)
}

fn whole(mut record: ShoeRecord) -> Option<Shoe> {
    record.load_history().ok().map(|()| record.shoe)
}

fn edited(shoe: &Shoe, pointer: &str, value: Value) -> Option<ShoeRecord> {
    let mut stored = stored(shoe);
    *stored.pointer_mut(pointer).unwrap() = value;
    read(stored)
}

/// Takes a step in a shoe that stays in memory and in one that is stored after every step.
#[track_caller]
fn in_both(shoe: &mut Shoe, record: &mut ShoeRecord, mut step: impl FnMut(&mut Shoe)) {
    step(shoe);
    step(&mut record.shoe);
    *record = read(json!(record.to_stored())).unwrap();
    assert!(record.shoe.history().len() <= 1);
    assert_eq!(whole(record.clone()).as_ref(), Some(&*shoe));
    assert_eq!(StoredShoe::without_history(shoe).into_shoe().as_ref(), Some(&record.shoe));
}

#[test]
fn a_dealt_shoe_comes_back_the_same_after_every_step() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed.into());
        let limits = TableLimits::new(1, 999).ok().filter(|_| rng.bool());
        let mut shoe = with_rules(seeded(1, seed), any_rules(&mut rng).with_limits(limits));
        let (mut record, seats) = (ShoeRecord::from(shoe.clone()), rng.usize(..7));
        while shoe.status() != ShoeStatus::Finished {
            let rng = rng.fork();
            in_both(&mut shoe, &mut record, |shoe| step(shoe, &mut rng.clone(), seats));
        }
    }
}

#[test]
fn a_tracked_shoe_comes_back_the_same_after_every_call_and_every_undo() {
    for seed in 0..20 {
        let (mut rng, deck) = (Rng::with_seed(seed.into()), shuffled(decks(1), [seed; 32]));
        let (removed, rules) = (deck[..2].into(), any_rules(&mut rng));
        let mut shoe = Shoe::tracked(decks(1), removed, &Winner::ALL, rules).unwrap();
        let mut record = ShoeRecord::from(shoe.clone());
        while shoe.cards_left() > 0 {
            let (rng, rest) = (rng.fork(), &deck[52 - shoe.cards_left()..]);
            in_both(&mut shoe, &mut record, |shoe| {
                if shoe.status() == ShoeStatus::Ready {
                    change_seats(shoe, &mut rng.clone(), 3);
                }
                track_step(shoe, &mut rng.clone(), &mut { rest });
            });
            if rng.clone().u8(..5) == 0 {
                record.load_history().unwrap();
                in_both(&mut shoe, &mut record, |shoe| shoe.undo().unwrap());
            }
        }
    }
}

/// Banker leads 6 to 5, then 6 to 2, and loses. The next round is the same again.
fn twice_insurable() -> Shoe {
    stacked("AS AH 2H 6H 3H KH 7H 5H 2S 6S 3S KS 7S 5S")
}

#[test]
fn format_3_is_written_as_it_is_described() {
    let mut shoe =
        Shoe::tracked(decks(6), cards("9H"), &[Winner::Tie], rules("ez", &["big"])).unwrap();
    for seat in ["Bob", "Ann"] {
        shoe.sit(name(seat), on(Area::Player, 5)).unwrap();
    }
    let errors = [DealerError::ThirdCardOnWrongSide];
    shoe.track_round(&"2 6 3 K".parse().unwrap(), on(Area::Banker, 100), &errors).unwrap();
    shoe.insure(&answer(None, Some(20)), &[])
        .and_then(|()| shoe.track_cards(&cards("4S"), &[]))
        .unwrap();
    let second =
        "[[[0,100],[1,-100]],[[[4,true,300,false],300]],[[[0,100,20],[0]],[[5,0,0],[1,2]]],[5]]";
    assert_eq!(
        stored(&shoe),
        json!({
            "tracked": {"decks": 6, "removed": "9H",
                        "checkpoints": [[1, null, []], [1, [4, 1], [0]], [1, [4, 1], []]]},
            "rules": {"banker": "ez", "tie_pays": 8, "pair_pays": 11, "side_bets": ["big"]},
            "names": ["Ann", "Bob"], "seats": [[0, []], [1, []]],
            "results": "tie,2 6 3 K 4S,", "totals": [[1, -4000, 10], [1, 500, 10], [1, 500, 10]],
            "areas": ["player", "banker"], "ledger": format!("[[],[],[],[]];{second};"),
        })
    );
}

#[test]
fn no_step_and_no_figure_decodes_a_round_before_the_last() {
    let mut shoe = seeded(8, 1);
    let play = |shoe: &mut Shoe| {
        shoe.sit(name("Ann"), on(Area::Banker, 5)).unwrap();
        shoe.deal(on(Area::Tie, 1), &[], false).unwrap();
    };
    (0..3).for_each(|_| play(&mut shoe));
    let ledger = stored(&shoe)["ledger"].as_str().unwrap().replacen('[', "damage", 1);
    let mut record = edited(&shoe, "/ledger", ledger.into()).unwrap();
    play(&mut shoe);
    play(&mut record.shoe);
    let record = read(json!(record.to_stored())).unwrap();
    let figures = |shoe: &Shoe| (shoe.odds(), shoe.roads(), shoe.totals().clone());
    assert_eq!(figures(&record.shoe), figures(&shoe));
    assert_eq!(whole(record), None);
}

#[test]
fn format_1_finds_its_terms_and_goes_on() {
    let format_1 = json!({
        "cards": stored(&twice_insurable())["cards"],
        "rounds": [{"cards": "2H 6H 3H KH 7H 5H", "bets": [["banker", 100, -10_000]],
                    "insurance": [[[4, "banker", 20], 6000], [[5, "banker", 10], 4000]]}],
        "open": {"cards_dealt": 5, "bets": [["banker", 100]], "insurance": [[4, "banker", 1]]},
    });
    let mut record = read(format_1).unwrap();
    record.shoe.insure(&answer(None, Some(2)), &[]).unwrap();
    let shoe = whole(read(json!(record.to_stored())).unwrap()).unwrap();
    let sold = &shoe.history()[0].bettors.caller.insurance;
    assert!(
        sold.iter().map(|(cover, cents)| (cover.offer.pays, *cents)).eq([(300, 6000), (400, 4000)])
    );
    assert_eq!(shoe.net_cents(), -10_000 + 300 + 800);
}

#[test]
fn a_houses_own_bet_may_have_the_stored_name_of_a_known_one() {
    let own = SideBet::own("lucky6".parse().unwrap(), own_side_bet(0).table().unwrap().clone());
    let rules = HouseRules::new(BankerRule::Ez, 8, 11, SideBet::called("lucky_6").chain([own]));
    let mut shoe = with_rules(seeded(1, 1), rules.unwrap());
    shoe.deal(bets(&[("lucky_6", 1), ("lucky6", 2)]), &[], false).unwrap();
    assert_eq!(stored(&shoe)["rules"]["side_bets"][0], "lucky6");
    assert_eq!(read(stored(&shoe)).and_then(whole), Some(shoe));
}

#[test]
fn a_paused_round_keeps_the_offer_that_it_made() {
    let mut shoe = twice_insurable();
    shoe.deal(on(Area::Banker, 100), &[], true).unwrap();
    // As if it had been paused when this offer paid 7.5 to 1.
    let mut shoe = edited(&shoe, "/open/offer/1/0", json!(750)).unwrap().shoe;
    assert_eq!(shoe.unfinished().unwrap().quote.unwrap().pays, 7.5);
    shoe.insure(&answer(None, Some(10)), &[]).unwrap();
    let mut shoe = read(stored(&shoe)).unwrap().shoe;
    shoe.insure(&answer(None, None), &[]).unwrap();
    assert_eq!(shoe.net_cents(), -10_000 + 7500);
}

#[test]
fn a_shoe_that_cannot_be_is_damaged() {
    let mut shoe = with_rules(twice_insurable(), rules("ez", &["big"]));
    for pause in [false, true] {
        shoe.sit(name("Ann"), on(Area::Banker, 5)).unwrap();
        shoe.deal(CasinoBets::default(), &[], pause).unwrap();
    }
    for (pointer, value) in [
        ("/cards", json!("")),
        ("/cards", json!(["AS"; 52].join(" "))),
        ("/results", json!("9H 2H KH 3H,")),
        ("/ledger", json!("")),
        ("/ledger", json!("[[[0,-100]],[],[[[5],[2]]],[]];")),
        ("/ledger", json!(format!("[[[0,{}]],[],[[[5],[1]]],[]];", i64::MAX))),
        ("/totals", json!([[0, 0, 0], [0, 0, 0], [0, 0, 0]])),
        ("/open/cards", json!("2S 6S 3S KS 7S 5S")),
        ("/open/cards", json!("2 2 2 2")),
        ("/open/seats/0/1/bets/0/0", json!("small")),
        ("/names/0", json!("")),
        ("/rules/tie_pays", json!(0)),
        ("/rules/side_bets/0", json!("huge")),
    ] {
        assert!(edited(&shoe, pointer, value).is_none(), "{pointer}");
    }
}

/// The bytes of a finished shoe at which all 50 seats bet while they could, and bought all the
/// insurance there was. `seat` gives a name and bets by the round and the place.
fn bytes_after(mut shoe: Shoe, seat: impl Fn(usize, usize) -> (String, CasinoBets)) -> usize {
    while shoe.status() != ShoeStatus::Finished {
        shoe.seats().clone().keys().for_each(|gone| shoe.leave(gone).unwrap());
        for place in 0..MAX_SEATS {
            let (called, bets) = seat(shoe.results().len(), place);
            assert!(matches!(shoe.sit(name(&called), bets), Ok(()) | Err(ShoeError::StakesFull)));
        }
        shoe.deal(CasinoBets::default(), &[], true).unwrap();
        while let Some(open) = shoe.parts().open.clone() {
            for (seat, bettor) in open.bettors.iter().filter(|it| it.1.may_insure) {
                let (seat, stake) = (seat.cloned(), open.offer.map(|it| it.limit(&bettor.bets)));
                shoe.insure(&InsuranceAnswer { seat, stake, after_cards: None }, &[]).unwrap();
            }
        }
    }
    stored(&shoe).to_string().len()
}

#[test]
fn a_full_table_stays_within_the_documented_sizes() {
    let side = |place: usize| [Area::Player, Area::Banker][place % 2];
    let usual = bytes_after(seeded(8, 1), |_, place| {
        (format!("{place:018}"), on(side(place), [25, 50, 100][place % 3]))
    });
    assert!(usual < 32 * 1024, "{usual}");

    let rules = HouseRules::new(BankerRule::Ez, 50, 50, (0..16).map(own_side_bet)).unwrap();
    let most = bytes_after(with_rules(seeded(16, 1), rules.clone()), |round, place| {
        let number = (round / 10 * MAX_SEATS + place) % MAX_NAMES;
        let areas = rules.areas().filter(|area| *area != side(place).into());
        let bets = CasinoBets::new(areas.map(|area| (area, MAX_STAKE - place as u32))).unwrap();
        (format!("{number:03}{}", "🂡".repeat(MAX_NAME_CHARS - 3)), bets)
    });
    assert!(most < 1536 * 1024, "{most}");
}
