use baccarat_solver::http::request::{RawRequest, Request};
use baccarat_solver::http::{ReadRequest, ReadingReply};
use baccarat_solver::parse::line;

use crate::readings;

const FIELDS: [&str; 7] =
    ["text", "edgework", "serial", "ports", "lit_indicators", "limits", "color"];

/// `/v1/read` answers for any text in any field, and every choice can be put in its doubt's span.
pub fn feed(text: &str) {
    let plain = RawRequest { body: text.as_bytes(), ..RawRequest::default() }.read().ok();
    let requests = readings(text, &FIELDS, "", ReadRequest::read);
    // The first two are the text as a whole body and as a query, which may be too large.
    assert!(requests[2..].iter().all(Result::is_ok));
    for request in requests.into_iter().map(Result::ok).chain([plain]).flatten() {
        std::hint::black_box(ReadingReply::from(request));
    }
    for doubt in line::read(text).doubts {
        let Some(span) = doubt.span else { continue };
        assert!(span.start < span.end && span.end <= text.chars().count());
        for choice in doubt.choices {
            let (before, after) = (text.chars().take(span.start), text.chars().skip(span.end));
            line::read(&before.chain(choice.text.chars()).chain(after).collect::<String>());
        }
    }
}
