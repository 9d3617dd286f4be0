//! What each of the engine's types takes, and what it cannot hold.

use super::play::{area, bets, cards, own_side_bet, row, rules};
use crate::casino::{
    BankerRule, BetError, BetName, BetNameError, CasinoBets, Decks, DecksError, HouseRules,
    PayTable, PayTableError, Rate, RateError, RulesError, SeatName, SeatNameError, SideBet,
    TableLimits,
};
use crate::game::{Deal, DealError, MAX_STAKE, ParseCardError, Side};

#[test]
fn bets_cannot_back_both_sides_or_pass_the_largest_stake() {
    let new = |stakes: &[(&str, u32)]| CasinoBets::new(stakes.iter().map(|it| (area(it.0), it.1)));
    assert_eq!(new(&[("player", 1), ("banker", 1)]), Err(BetError::BothSides));
    assert_eq!(new(&[("tie", MAX_STAKE + 1)]), Err(BetError::TooLarge(area("tie"))));
    let changed = bets(&[("zed", 1), ("player", 5), ("small", 2), ("player", 0), ("banker", 3)]);
    assert!(
        changed.placed().eq([("banker", 3), ("small", 2), ("zed", 1)].map(|it| (area(it.0), it.1)))
    );
}

#[test]
fn names_rates_and_counts_have_bounds() {
    assert!(
        "王".repeat(64).parse::<SeatName>().is_ok() && "_".repeat(32).parse::<BetName>().is_ok()
    );
    for bad in ["", " ", "a\nb", "\u{1b}[31m", &"a".repeat(65)] {
        assert_eq!(bad.parse::<SeatName>(), Err(SeatNameError));
    }
    for bad in ["", "Big", "big tiger", "é", &"a".repeat(33)] {
        assert_eq!(bad.parse::<BetName>(), Err(BetNameError::Malformed));
    }
    assert_eq!(["tie", "insurance"].map(str::parse::<BetName>), [Err(BetNameError::Reserved); 2]);
    for (text, cents) in [("0", 0), ("0.54", 54), (".5", 50), ("1.100", 110), ("5000", 500_000)] {
        assert_eq!(text.parse().map(Rate::cents), Ok(cents));
    }
    for bad in ["", ".", "0.545", "-1", "+1", "1e2", "5000.01", "99999999999"] {
        assert_eq!(bad.parse::<Rate>(), Err(RateError), "{bad}");
    }
    assert_eq!(
        ["0", "16", "17"].map(str::parse),
        [Err(DecksError), Ok(Decks::MAX), Err(DecksError)]
    );
    for (min, max) in [(0, 5), (6, 5), (5, MAX_STAKE + 1)] {
        assert_eq!(TableLimits::new(min, max), Err(RulesError::Limits));
    }
}

#[test]
fn a_row_that_can_never_match_is_refused() {
    use PayTableError::{Impossible, RowCount, Shadowed};
    let six = row(&[("winner", vec![1]), ("banker_total", vec![6])], 2300);
    let two_card_six =
        row(&[("winner", vec![1]), ("banker_total", vec![6]), ("banker_cards", vec![2])], 1200);
    // Player stands on 6, so two cards against Banker's two cards cannot make 5.
    let stood_on_five =
        row(&[("player_total", vec![5]), ("cards", vec![4]), ("natural", vec![0])], 1);
    let one_each =
        (0..33).map(|n| row(&[("player_total", vec![n / 10]), ("banker_total", vec![n % 10])], 1));
    for (rows, error) in [
        (vec![two_card_six, six], None),
        (vec![six, two_card_six], Some(Shadowed(2))),
        (vec![six, stood_on_five], Some(Impossible(2))),
        (vec![row(&[("winner", vec![2]), ("margin", vec![1])], 1)], Some(Impossible(1))),
        (vec![row(&[("margin", vec![])], 1)], Some(Impossible(1))),
        (one_each.clone().take(32).collect(), None),
        (one_each.collect(), Some(RowCount)),
        (Vec::new(), Some(RowCount)),
    ] {
        assert_eq!(PayTable::new(rows).err(), error);
    }
}

#[test]
fn a_house_lists_each_side_bet_once() {
    let named =
        rules("ez", &["small", "dragon_bonus", "tiger", "lucky_6", "any_pair", "fortune_7"]);
    let names = "either_pair dragon_7 lucky_6 player_bonus banker_bonus small".split(' ');
    assert!(named.areas().skip(5).eq(names.map(area)));

    let new = |side_bets: Vec<SideBet>| HouseRules::new(BankerRule::Ez, 8, 11, side_bets);
    let name: BetName = "big".parse().unwrap();
    let own = |cents| SideBet::own(name, PayTable::new(vec![row(&[], cents)]).unwrap());
    let known = || SideBet::called("big").next().unwrap();
    assert_eq!(new(vec![known(), own(1), known(), own(1)]).unwrap().side_bets(), [own(1)]);
    assert_eq!(new(vec![own(1), own(2)]), Err(RulesError::TwoTables(name)));
    assert_eq!(new((0..17).map(own_side_bet).collect()), Err(RulesError::TooManySideBets));
    assert_eq!(HouseRules::new(BankerRule::Ez, 0, 11, []), Err(RulesError::Rate));
}

#[test]
fn a_deal_is_cards_in_order_or_hands_that_the_rules_give() {
    assert_eq!("9 K K K 2".parse::<Deal>(), Err(DealError::CardsLeftOver(4)));
    assert_eq!("9 k".parse::<Deal>(), Err(DealError::Card(ParseCardError)));
    let of_hands = |player, banker| Deal::of_hands(&cards(player), &cards(banker));
    for (player, banker, in_order) in [
        ("2 3", "6 K", "2 6 3 K"),
        ("2 3 7H", "6 K 5S", "2 6 3 K 7H 5S"),
        ("6 K", "2 3 4", "6 2 K 3 4"),
        ("2", "", "2"),
    ] {
        assert_eq!(of_hands(player, banker).ok(), in_order.parse().ok());
    }
    for (player, banker, extra) in [
        ("6 K 2", "2 3", Side::Player),
        ("2 3 4", "9 K", Side::Player),
        ("2 3", "2 K 4", Side::Banker),
        ("2 3 4", "6 K 5", Side::Banker),
        ("2", "6 K", Side::Banker),
    ] {
        assert_eq!(of_hands(player, banker).unwrap_err().extra, extra, "{player} against {banker}");
    }
}
