use super::read;
use crate::casino::{BankerRule, RulesError};
use crate::game::Area;
use crate::table::{ShoeChoice, TableCommand, TableQuery, Unclear};

#[track_caller]
fn assert_all(messages: &[&str], expected: &TableCommand) {
    for message in messages {
        assert_eq!(read(message), *expected, "{message}");
    }
}

fn bet(stakes: &[(&str, u32)]) -> TableCommand {
    TableCommand::Bet(
        stakes.iter().map(|(area, dollars)| (area.parse().unwrap(), *dollars)).collect(),
    )
}

#[test]
#[rustfmt::skip]
fn a_bet_has_its_amount_before_or_after_its_area() {
    assert_all(&[
        "25 on banker", "banker 25", "b 25", "25 b", "Banker: $25", "$25 on the Banker.", "25$ bank",
        "I bet 25 dollars on banker!", "ok, put twenty five on banker please", "!bet 25 banker",
        "<@123> **25 on banker** 🤞", "/baccarat b 25", "~~50 on player~~ 25 on banker", "ｂ　２５",
        "25 on banker ❤️\n",
    ], &bet(&[("banker", 25)]));
    assert_all(
        &["50 p and 5 tie", "p 50 t 5", "player 50, 5 on tie", "50 on player\ntie 5", "p 50 5 t"],
        &bet(&[("player", 50), ("tie", 5)]),
    );
    assert_all(&["5 pp", "player pair 5", "5 on player_pair", "p pair 5"], &bet(&[("player_pair", 5)]));
    assert_all(&["5 dragon 7", "dragon 7 5", "5 on Dragon7", "fortune 7 $5"], &bet(&[("dragon_7", 5)]));
    assert_all(&["1,500 bp", "bp 1.5k", "bp 1.5 k"], &bet(&[("banker_pair", 1500)]));
    assert_all(&["tie 0"], &bet(&[("tie", 0)]));
    assert_all(&["99999999999999999999999 t"], &bet(&[("tie", u32::MAX)]));
}

#[test]
#[rustfmt::skip]
fn a_message_that_is_close_to_a_bet_is_no_bet() {
    assert_all(&[
        "banker", "25 on", "bet 25", "25 on bankr", "plyer 25", "25 on red", "25 on dragon", "5 pair",
        "25.50 on banker", "banker 25.50", "-25 on banker", "banker -25", "b25", "25b", "5 000 on banker",
        "all in on banker", "half on player", "25 on banker?", "25 on banker lol", "maybe 25 on banker",
        "not 25 on banker", "25 on banker or player", "25 on banker and tie", "25 on banker ❌",
        "banker fifty", "player one", "another 25 on banker", "bet on banker",
        "I'll take 50 on banker", "give me 50 on banker",
    ], &TableCommand::Unclear(Unclear::Bet));
    let twice = Unclear::NamedTwice(Area::Banker.into());
    assert_all(&["25 b 50 banker", "b 0, b 5"], &TableCommand::Unclear(twice));
}

#[test]
#[rustfmt::skip]
fn chatter_is_no_command() {
    assert_all(&[
        "", "banker always wins lol", "what a deal", "deal?", "deal with it", "big deal", "no deal",
        "no way", "same here", "same?", "clear skies", "I lost 100 on banker yesterday", "b", "lol",
        "banker won 3 times", "2 players", "player 1 is ready", "i bet you it's a tie", "nice tie",
        "insurance is a scam", "what are the odds", "the rules say so", "new shoes", "new shoe?",
        "new shoe smell is great", "100 on banker was a big mistake", "~~25 on banker~~", "big", "🔴",
        "BANKER!!", "tie!", "give me a break", &"25 on banker ".repeat(1000),
    ], &TableCommand::Chatter);
}

#[test]
fn the_other_commands_take_polite_words_and_marks() {
    assert_all(&["deal", "Deal!", "!deal", "ok deal please", "`deal`"], &TableCommand::Deal);
    assert_all(&["same", "same again", "Same bet."], &TableCommand::Same);
    assert_all(&["clear", "clear my bets"], &TableCommand::Clear);
    assert_all(&["no", "No thanks", "no, thanks", "no insurance"], &TableCommand::No);
    assert_all(&["yes", "20", "$20"], &TableCommand::Yes);
    assert_all(&["insure 20", "insurance $20", "insure for twenty"], &TableCommand::Insure(20));
    let unclear = TableCommand::Unclear(Unclear::Insurance);
    assert_all(&["insure", "insure me", "insure 2.50", "insure -5", "insure 20?"], &unclear);
    assert_all(&["odds", "Odds?", "@dealer odds pls"], &TableCommand::Ask(TableQuery::Odds));
    assert_all(&["new shoe", "New shoe, please!"], &TableCommand::NewShoe(None));
}

#[test]
fn a_new_shoe_takes_its_rules_in_any_order() {
    let summary = |message| {
        let TableCommand::NewShoe(Some(ShoeChoice { decks, rules })) = read(message) else {
            panic!("{message}: {:?}", read(message));
        };
        let side_bets: Vec<_> = rules.side_bets().iter().map(|it| it.name().to_string()).collect();
        let limits = rules.limits().map(|limits| (limits.min(), limits.max()));
        let rates = (rules.tie_pays(), rules.pair_pays());
        (decks.count(), rules.banker(), rates, side_bets.join(" "), limits)
    };
    for message in [
        "new shoe ez dragon 7, 5-500",
        "new shoe ez dragon 7 5-500",
        "new shoe: limits $5 to $500, with Dragon 7 and EZ rules",
    ] {
        assert_eq!(
            summary(message),
            (8, BankerRule::Ez, (8, 11), "dragon_7".into(), Some((5, 500)))
        );
    }
    assert_eq!(
        summary("new shoe 6 decks half on six, tie pays 9 to 1, pairs 10, tiger tie, dragon bonus"),
        (6, BankerRule::HalfOnSix, (9, 10), "player_bonus banker_bonus tiger_tie".into(), None)
    );
    assert_eq!(summary("new shoe standard"), (8, BankerRule::Commission, (8, 11), "".into(), None));

    for (message, unclear) in [
        ("new shoe ez dragn 7", Unclear::NotARule("dragn".into())),
        ("new shoe without ez", Unclear::NotARule("without".into())),
        ("new shoe seed 7", Unclear::NotARule("seed".into())),
        ("new shoe no commission", Unclear::NoCommission),
        ("new shoe ez commission", Unclear::RuleTwice),
        ("new shoe 17 decks", Unclear::Decks),
        ("new shoe tie 51", Unclear::Rules(RulesError::Rate)),
        ("new shoe max 500", Unclear::Rules(RulesError::Limits)),
        ("new shoe 0-500", Unclear::Rules(RulesError::Limits)),
    ] {
        assert_eq!(read(message), TableCommand::Unclear(unclear), "{message}");
    }
}
