//! What each known slip is. No sentence here holds a number of the bomb's, so none gives an answer away.

use crate::bomb::learn::Slip;

/// Names the slip, and the rule that it breaks.
pub fn slip(slip: Slip) -> &'static str {
    match slip {
        Slip::WrongRow => "That is what another row of the table gives.",
        Slip::RatioOnBound => {
            "A ratio that is exactly a row's bound belongs to that row, not the next."
        }
        Slip::CountedAllCharacters => {
            "Letters and digits were counted together, but they are two lists."
        }
        Slip::CountedFromZero => "A was counted as 0, but it is 1.",
        Slip::NotWrapped => "The sum was not wrapped into its range.",
        Slip::OddNotAdded => "26 was not added for the odd digit.",
        Slip::EvenAdded => "26 was added, but the digit is even.",
        Slip::DigitAdded => "The digit itself was added, but it only says whether to add 26.",
        Slip::SolvedNotAdded => {
            "The modules that were solved when this deck appeared were not added."
        }
        Slip::SolvedAddedToFirstDeck => {
            "If you added solved modules, leave them out: none was solved when the first deck appeared."
        }
        Slip::UnshuffledMissed => {
            "The deck was taken as shuffled, but with a lit BOB and 8 or 9 ports it is not."
        }
        Slip::UnshuffledAssumed => {
            "The deck was taken as unshuffled, but that needs both a lit BOB and exactly 8 or 9 ports."
        }
        Slip::TieNotAdded => "One of the tied ports was taken, but tied columns are added up.",
        Slip::WrongColor => "The multiplier was read from another color's row.",
        Slip::WrongColumn => "The multiplier was read from another column.",
        Slip::Modulo52 => "The remainder was taken by 52, but it is by 53.",
        Slip::MultiplierAdded => "The multiplier was added, but it multiplies.",
        Slip::FirstCardSkipped => "The first index was skipped, but it is itself the first card.",
        Slip::DeckRestarted => {
            "The deck was started again, but it goes on from the last card dealt."
        }
        Slip::LastCardRepeated => "The last card of the round before was dealt again.",
        Slip::ThirdCardsNotCounted => "The third cards of the earlier rounds were not counted.",
        Slip::RoundSkipped => {
            "A round was skipped. The shortened manual moves on after any strike, but a refused bet \
             deals no cards."
        }
        Slip::DeckChangeMissed => "The old deck was followed after it had been replaced.",
        Slip::SuitRunsBackwards => {
            "Diamonds or spades were counted up from the ace, but those suits run backwards, from \
             the king."
        }
        Slip::WrongSuit => "The ranks are right, and a suit is not.",
        Slip::DealtInPairs => "The first two cards went to one hand, but the hands take turns.",
        Slip::HandsSwapped => "The hands are swapped: Player comes first.",
        Slip::DrewOnNatural => "A third card was drawn, but after a natural 8 or 9 nobody draws.",
        Slip::PlayerDrawMisjudged => {
            "Player's third card was misjudged: Player draws on 0-5 and stands on 6 or 7."
        }
        Slip::BankerDrawMisjudged => "Banker's third card was misjudged.",
        Slip::FacesCounted => {
            "J, Q and K were counted as 11, 12 and 13, but they are worth nothing."
        }
        Slip::ThirdCardLeftOut => "A third card was left out of the total.",
        Slip::ShortenedManual => {
            "If you followed the shortened manual, it misled you: it bets on Player when Banker wins."
        }
        Slip::TieAlone => {
            "Tie cannot be backed alone: put the minimum on a side too, and a tie returns it."
        }
        Slip::TieNotBacked => {
            "A tie only returns a stake on a side, so it takes a chip on Tie to gain."
        }
        Slip::SideBetMinimum => {
            "Tie and the pairs need a tenth of the minimum, which the shortened manual leaves out."
        }
        Slip::SideBetMaximum => "Tie and the pairs take only a tenth of the table's maximum.",
        Slip::ChipsLeftOnFelt => {
            "The refused bet may still have been on the felt: its chips stay until you hold each area."
        }
        Slip::Misstacked => "A larger chip on a smaller one is a strike: place the largest first.",
    }
}
