use fastrand::Rng;

use super::{Chat, ChatState, Effect, Operation, Origin, Reason, Turn};
use crate::parse::command;
use crate::service::Document;

const LINE: &str = "AB3CD7 dvi rj parallel serial 25-5000 red";

#[rustfmt::skip]
const MESSAGES: [&str; 28] = [
    LINE, "XY1ZZ9 no ports", "50-3000", "blue", "green", "silver 2", "4", "deck changed", "struck",
    "struck, own bet", "push, own bet", "refused", "J 9 vs 2 A", "fix 1", "solved", "another",
    "another 5-200 red", "module 1", "module 2", "also rca", "ports ps2", "yes", "no", "1", "undo",
    "undo", "undo", "lol",
];

fn say(chat: &mut Chat, text: &str) -> Turn {
    chat.handle(&command::read(text), Origin::default(), 0).0
}

fn moves(chat: &mut Chat, text: &str) -> bool {
    matches!(say(chat, text).effect, Effect::Acted(_))
}

/// The model keeps every state whole, where a chat keeps their differences.
#[test]
fn undo_and_repeats_find_the_chat_as_it_stood_through_storage() {
    let mut rng = Rng::with_seed(1);
    let (mut chat, mut undos, mut questions, mut turns) = (Chat::default(), 0, 0, Vec::new());
    let mut stages: Vec<ChatState> = Vec::new();
    for id in 0..1500 {
        let command = command::read(MESSAGES[rng.usize(..MESSAGES.len())]);
        let origin = Origin { message_id: Some(id), author: Some(rng.u64(..2)) };
        let (turn, is_kept) = chat.handle(&command, origin, rng.u32(..));
        assert_eq!(turn.after(), &chat.state);
        let last_event = chat.recent.back().and_then(|entry| entry.event.as_ref());
        let was_replaced = matches!(last_event, Some(Operation::Replaced(_)));
        match &turn.effect {
            Effect::Acted(action) if action.is_undo => {
                assert_eq!(Some(&action.state), stages.pop().as_ref());
                undos += 1;
            }
            Effect::Acted(_) if !was_replaced => stages.push(turn.before.clone()),
            Effect::Asked => questions += 1,
            Effect::Acted(_) | Effect::Nothing(_) => {}
        }
        let stored = serde_json::to_vec(&chat.to_stored()).unwrap();
        assert!(stored.len() < 24_000);
        assert_eq!(Chat::from_stored(serde_json::from_slice(&stored).unwrap()).unwrap(), chat);

        turns.extend(is_kept.then_some((origin, command, turn)));
        if let Some((origin, command, first)) = turns.iter().nth_back(rng.usize(..32)) {
            assert_eq!(chat.recall(command, *origin).as_ref(), Some(first));
        }
    }
    assert!(undos > 100 && questions > 20, "{undos} undos and {questions} questions");
}

#[test]
fn undo_reaches_32_commands_back_across_games() {
    let mut chat = Chat::default();
    let lines = [LINE, "XY1ZZ9 no ports 5-200 blue"].repeat(25);
    let stages: Vec<ChatState> = lines.iter().map(|line| say(&mut chat, line).before).collect();
    for state in stages.iter().rev().take(32) {
        assert_eq!(say(&mut chat, "undo").after(), state);
    }
    assert!(!moves(&mut chat, "undo"));
}

#[test]
fn undo_reaches_the_start_of_a_long_game() {
    let mut chat = Chat::default();
    let start = say(&mut chat, LINE);
    assert!(
        (0..60).all(|_| moves(&mut chat, "refused")) && (0..60).all(|_| moves(&mut chat, "undo"))
    );
    assert_eq!(&chat.state, start.after());
}

#[test]
fn a_full_game_says_so_again_and_still_takes_undo_and_new() {
    let mut chat = Chat::default();
    assert!(
        [LINE].into_iter().chain(["green", "red"].repeat(25)).all(|text| moves(&mut chat, text))
    );
    let (refused, origin) =
        (command::read("refused"), Origin { message_id: Some(7), author: None });
    assert_eq!(chat.handle(&refused, origin, 0).0.effect, Effect::Nothing(Reason::TooLong));
    assert_eq!(chat.recall(&refused, origin).unwrap().effect, Effect::Nothing(Reason::TooLong));
    assert!(["undo", "refused", "new", LINE].iter().all(|text| moves(&mut chat, text)));
}
