use baccarat_solver::chat::{Chat, Command, Origin};
use baccarat_solver::http::request::{ChatMessage, RawRequest};
use baccarat_solver::parse::command;
use baccarat_solver::service::Document;
use baccarat_solver::wording::conversation;

use crate::check;

/// Each part between semicolons is a message, in an empty chat and in one with a game. Two authors
/// take turns.
pub fn feed(text: &str) {
    let _ = RawRequest { body: text.as_bytes(), ..RawRequest::default() }.read::<ChatMessage>();
    for opening in ["", "AB3CD7 dvi rj parallel serial 25-5000 blue"] {
        let mut chat = Chat::default();
        for (message, id) in [opening].into_iter().chain(text.split(';').take(12)).zip(0..) {
            let (before, command) = (chat.clone(), command::read(message));
            let origin = Origin { message_id: Some(id), author: Some(id % 2) };
            let (turn, is_kept) = chat.handle(&command, origin, id as u32);
            assert_eq!(is_kept, chat != before);
            assert_eq!(turn.after(), &chat.state);
            assert_eq!(chat.recall(&command, origin).as_ref(), is_kept.then_some(&turn));
            assert_eq!(Chat::from_stored(chat.to_stored()).as_ref(), Some(&chat));

            let outlook = chat.state.session().map(|session| session.outlook());
            let reply = conversation::reply(&turn, outlook.as_ref());
            check(&reply);
            assert_eq!(command::read(&reply), Command::Chatter);
        }
    }
}
