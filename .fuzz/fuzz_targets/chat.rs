use baccarat_solver::chat::Chat;
use baccarat_solver::http::request::{ChatMessage, Sent};
use baccarat_solver::parse::command;
use baccarat_solver::wording::conversation;

use crate::check;

/// Each part between semicolons is a message, in an empty chat and in one with a game.
pub fn feed(text: &str) {
    let _ = Sent { body: text.as_bytes(), ..Sent::default() }.read::<ChatMessage>();
    for opening in ["", "AB3CD7 dvi rj parallel serial 25-5000 blue"] {
        let mut chat = Chat::default();
        for message in [opening].into_iter().chain(text.split(';').take(12)) {
            let (before, command) = (chat.clone(), command::read(message));
            let (turn, is_kept) = chat.hear(&command, None, 1);
            assert_eq!(is_kept, chat != before);
            assert_eq!(turn.after, chat.stage());
            let outlook = turn.after.game().map(|game| game.session.outlook());
            check(&conversation::reply(&turn, outlook.as_ref()));
        }
    }
}
