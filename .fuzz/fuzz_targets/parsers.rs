//! Feeds any bytes to every reader, as a whole body, as a query and as the text of each field.
//! Whatever is taken goes on through the engine and into a chat message.
#![no_main]

mod casino;
mod chat;
mod inputs;
mod learn;
mod reading;
mod reports;
mod table;

use baccarat_solver::http::request::{Fields, Format, Invalid, Value};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    learn::feed(bytes);
    let text = String::from_utf8_lossy(bytes);
    let _ = Format::wanted(&text, [&*text]);
    inputs::feed(&text);
    reading::feed(&text);
    reports::feed(&text);
    chat::feed(&text);
    casino::feed(&text);
    table::feed(&text);
});

/// What `read` makes of the text as a JSON body, as a query, and as each of `names` beside `query`.
fn readings<T>(
    text: &str,
    names: &[&'static str],
    query: &str,
    read: impl Fn(&mut Fields<'_>) -> Option<T>,
) -> Vec<Result<T, Invalid>> {
    let field = |name: &&'static str| {
        (Value::Object(vec![((*name).into(), Value::Text(text.into()))]), query)
    };
    let whole = [(Value::parse(text).unwrap_or(Value::Null), ""), (Value::Null, text)];
    let requests = whole.into_iter().chain(names.iter().map(field));
    requests.map(|(body, query)| Fields::new(body, query)?.read(&read)).collect()
}

/// A message is fit to post.
fn check(message: &str) {
    assert!(message.len() <= 1900);
    assert!(message.is_ascii() && !message.contains(['*', '_', '~', '`', '|', '@', '<', '#', '[']));
}

/// An answer with no warning keeps to a line of Twitch chat too.
fn check_short(message: &str) {
    check(message);
    assert!(message.len() <= 400 || message.starts_with("Warning"));
}
