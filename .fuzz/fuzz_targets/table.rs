use baccarat_solver::parse::table::read;
use baccarat_solver::service::{Document, TableMessage, TableRecord, person};
use baccarat_solver::table::TableCommand;

/// Each part between semicolons is a message, at a table where two have bet. Three authors take
/// turns, and each message is also its author's name.
pub fn feed(text: &str) {
    let mut record = TableRecord::default();
    for (typed, id) in ["b 25", "p 25"].into_iter().chain(text.split(';').take(12)).zip(0..) {
        let message = TableMessage {
            person: person(Some((id % 3).to_string()), Some(typed)),
            command: read(typed),
            id: Some(id),
            seed: None,
        };
        let before = record.clone();
        let (answer, is_changed) = record.handle(&message, [text.len() as u8; 32]);
        assert_eq!(is_changed, record != before);
        assert_eq!(answer.has_acted, record.table != before.table);
        assert_eq!(record.recall(&message).as_ref(), is_changed.then_some(&answer));
        check(&answer.text);
        assert_eq!(read(&answer.text), TableCommand::Chatter);

        let stored = TableRecord::from_stored(record.to_stored()).unwrap();
        assert_eq!(stored.table.roster, record.table.roster);
        record = stored;
    }
}

/// A reply is fit to post, whatever script its names are in.
fn check(reply: &str) {
    assert!(reply.encode_utf16().count() <= 1900);
    assert!(!reply.contains(['*', '_', '~', '`', '|', '@', '<', '#', '[', '/', '\\', '\r']));
    assert!(!reply.contains(|c| matches!(c, '\u{200b}'..='\u{206f}' | '\u{61c}' | '\u{85}')));
    let starts_line = |c: char| c.is_ascii_uppercase() || "🔴🔵⚪".contains(c);
    assert!(reply.lines().all(|line| line.starts_with(starts_line)));
}
