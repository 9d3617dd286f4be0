use super::oracle;
use super::play::{any_bets, any_rules, bets, cards, on};
use crate::casino::{
    CasinoBets, DealerError, Policy, PolicyError, Quote, ReportedRound, Resolution, RoundError,
    Settlement,
};
use crate::game::{Area, Card, Deal, MAX_STAKE, Rank, Side, Winner};

fn round(dealt: &str, bets: CasinoBets, insurance: &[Policy]) -> ReportedRound {
    let insurance = insurance.into();
    ReportedRound { cards: cards(dealt), bets, insurance, ..ReportedRound::default() }
}

fn policy(after_cards: u8, side: &str, stake: u32) -> Policy {
    Policy { after_cards, side: side.parse().unwrap(), stake }
}

fn settled(round: &ReportedRound) -> Settlement {
    match round.resolve().unwrap() {
        Resolution::Complete(settled) => settled.bettors.caller,
        Resolution::NeedsCard(_) => panic!("the round is not over"),
    }
}

pub fn quote(round: &ReportedRound) -> Option<Quote> {
    match round.resolve().unwrap() {
        Resolution::Complete(_) => None,
        Resolution::NeedsCard(round) => round.quote,
    }
}

#[test]
fn every_area_settles_as_the_rules_say() {
    let mut rng = fastrand::Rng::with_seed(16);
    for _ in 0..100 {
        let rules = any_rules(&mut rng);
        for _ in 0..200 {
            let ranks = [(); 6].map(|()| rng.u8(1..14));
            let deal = Deal::of(ranks.map(|rank| Card::new(Rank::new(rank).unwrap(), None)));
            let (cards, bets) = (deal.cards().collect(), any_bets(&mut rng, &rules));
            let expected = bets.placed().map(|(area, dollars)| {
                (
                    area,
                    i64::from(dollars) * oracle::cents(area.name(), oracle::play(&ranks), &rules),
                )
            });
            let expected = expected.collect();
            let round = ReportedRound { cards, bets, rules: rules.clone(), ..Default::default() };
            assert_eq!(settled(&round).areas, expected, "{ranks:?}");
        }
    }
}

#[test]
fn the_second_offer_says_so() {
    let number = |cards, stakes| quote(&round(cards, bets(stakes), &[])).unwrap().offer_number;
    assert_eq!(number("2 6 3 K", &[("banker", 1)]), 1);
    assert_eq!(number("2 6 3 K 7", &[("banker", 1)]), 2);
    // The first offer was on Banker, so Player's backer never had it.
    assert_eq!((number("2 6 K K 6", &[("player", 1)]), number("2 6 K K 6", &[])), (1, 2));
    assert_eq!(number("3 3 K K 4", &[]), 1);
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
        let bets = bets(&[(side, 7), ("tie", 3), ("player_pair", 2), ("banker_pair", 1)]);
        let settlement = settled(&round(cards, bets, &[]));
        assert!(settlement.areas.iter().map(|(_, cents)| *cents).eq(cents), "{cards}");
        assert_eq!(settlement.net_cents(), cents.iter().sum::<i64>());
    }
}

#[test]
fn the_largest_stakes_do_not_overflow() {
    let bets = bets(&["banker", "tie", "player_pair", "banker_pair"].map(|area| (area, MAX_STAKE)));
    assert_eq!(settled(&round("4 9 4 9", bets, &[])).net_cents(), 3_000_000_000_000);
}

/// The house's table: cards out, the side, its totals, the other's, the rate, and whether a tie wins.
type RateRow = (usize, Side, [u8; 2], [u8; 2], f64, bool);
const RATES: [RateRow; 18] = [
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

fn symbol(points: u8) -> &'static str {
    ["K", "A", "2", "3", "4", "5", "6", "7", "8", "9"][usize::from(points)]
}

/// Every way to play on from `cards`, with the winner of each that is over.
fn play_on(cards: &str, visit: &mut impl FnMut(&str, Option<Winner>)) {
    let winner = cards.parse::<Deal>().unwrap().round().map(|round| round.winner());
    visit(cards, winner);
    for points in (0..10).filter(|_| winner.is_none()) {
        play_on(&format!("{cards} {}", symbol(points)), visit);
    }
}

#[test]
fn every_cell_of_the_insurance_table_with_every_ending() {
    let mut met = std::collections::HashSet::new();
    for (player, banker) in (0..10).flat_map(|player| (0..10).map(move |banker| (player, banker))) {
        let mut offers: [Option<RateRow>; 7] = [None; 7];
        play_on(&format!("{} {} K K", symbol(player), symbol(banker)), &mut |cards, winner| {
            let so_far = round(cards, CasinoBets::default(), &[]);
            let dealt = so_far.cards.len();
            let player = (player + so_far.cards.get(4).map_or(0, |card| card.points())) % 10;
            let row = RATES.into_iter().find(|&(out, side, own, other, ..)| {
                let (mine, theirs) =
                    if side == Side::Player { (player, banker) } else { (banker, player) };
                winner.is_none()
                    && out == dealt
                    && (own[0]..=own[1]).contains(&mine)
                    && (other[0]..=other[1]).contains(&theirs)
            });
            let offered =
                quote(&so_far).map(|it| (it.after_cards.into(), it.side, it.pays, it.wins_on_tie));
            assert_eq!(
                offered,
                row.map(|(out, side, _, _, pays, tie)| (out, side, pays, tie)),
                "{cards}"
            );
            offers[dealt] = row;

            let Some(winner) = winner else { return };
            for &(out, side, own, other, pays, wins_on_tie) in offers[..dealt].iter().flatten() {
                let insurance = [Policy { after_cards: out as u8, side, stake: 7 }];
                let settlement = settled(&round(cards, on(Area::from(side), 7), &insurance));
                let expected = match winner {
                    Winner::Tie if !wins_on_tie => 0,
                    _ if winner == side.into() => -700,
                    _ => (700.0 * pays) as i64,
                };
                assert_eq!(settlement.insurance_cents(), expected, "{cards}");
                met.insert(format!("{out} {side:?} {own:?} {other:?} {winner:?}"));
            }
        });
    }
    // Three endings for each row, less two: Player on 9 cannot lose, and Player on 0 cannot win.
    assert_eq!(met.len(), 18 * 3 - 2);
}

#[test]
fn insurance_is_checked_against_the_offer_and_the_bet() {
    use PolicyError::{BoughtTwice, NotOnOffer, OverBet};
    let [first, second] = [4, 5].map(|stage| policy(stage, "banker", 100));
    for (cards, side, insurance, expected) in [
        ("2 6 3 K 7 2", "banker", &[first, second][..], None),
        ("2 6 3 K 7 2", "banker", &[policy(4, "banker", 101)], Some(OverBet(100))),
        ("2 6 3 K 7 2", "player", &[first], Some(OverBet(0))),
        ("2 6 3 K 7 2", "player", &[policy(4, "player", 1)], Some(NotOnOffer)),
        ("2 6 3 K 7 2", "banker", &[first, first], Some(BoughtTwice)),
        ("2 6 3 K", "banker", &[second], Some(NotOnOffer)),
    ] {
        let errors = round(cards, bets(&[(side, 100)]), insurance).resolve().err();
        assert_eq!(errors, expected.map(|why| vec![RoundError::Insurance(insurance[0], why)]));
    }
    let errors = round("9 K K K 2", bets(&[]), &[]).resolve().unwrap_err();
    assert_eq!(errors, [RoundError::CardsLeftOver(4)]);
}

#[test]
fn only_a_misdeal_voids_insurance_and_the_bets_always_stand() {
    for error in DealerError::ALL {
        let is_void = error.name() == "misdeal_not_fixed";
        let mut round = round("2 6 3 K 4", on(Area::Banker, 100), &[policy(4, "banker", 20)]);
        round.dealer_errors = vec![error];
        assert_eq!(settled(&round).net_cents(), if is_void { -10_000 } else { -4000 });
        round.cards.pop();
        assert_eq!(quote(&round).is_none(), is_void);
    }
}

#[test]
fn an_offer_is_made_to_the_side_that_is_backed_and_taken_once() {
    let bought = [policy(4, "banker", 20)];
    for (cards, stakes, insurance, is_offered, may_insure) in [
        ("2 6 3 K", &[("banker", 100)][..], &[][..], true, true),
        ("2 6 3 K", &[("banker", 100)], &bought, true, false),
        ("2 6 3 K", &[("player", 100)], &[], false, false),
        ("2 6 3 K", &[], &[], true, false),
        ("2 6 3", &[("banker", 100)], &[], false, false),
    ] {
        let resolved = round(cards, bets(stakes), insurance).resolve();
        let Ok(Resolution::NeedsCard(round)) = resolved else { panic!("{resolved:?}") };
        let found = (round.quote.is_some(), round.open.bettors.caller.may_insure);
        assert_eq!(found, (is_offered, may_insure), "{cards} {stakes:?}");
    }
}
