//! What a learner reads: a practice bomb, the marks for their working, and the review of a log.

mod correction;
mod practice;
mod review;
mod slip;

pub use correction::correction;
pub use practice::{marks_message, practice_message, steps_marked, twitch_edgework};
pub use review::{
    NOT_A_LOG_IN_CHAT, bomb_warnings, log_error, log_paths, log_warnings, press, reason,
    review_message, unfinished,
};

use super::{area, dollars, listed};
use crate::game::{Bets, Winner};

fn winner(winner: Winner) -> &'static str {
    match winner {
        Winner::Player => "Player",
        Winner::Banker => "Banker",
        Winner::Tie => "a tie",
    }
}

/// `$25 on Player and $5 on Tie`
fn bets(bets: Bets) -> String {
    if bets == Bets::default() {
        return "no chips".into();
    }
    let stake = |(on, stake): (_, u32)| format!("{} on {}", dollars(stake.into()), area(on));
    listed(bets.placed().map(stake))
}
