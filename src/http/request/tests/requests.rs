//! The request reader: bodies, queries, and the list of what is wrong.

use serde_json::json;

use crate::http::request::Request;
use crate::http::request::report::DeckReport;
use crate::http::request::{self, Format, Invalid};
use crate::testing::recorded::{example, merged};
use crate::testing::{self, assert_refused, read, read_raw, table};

fn fields_at_fault(request: serde_json::Value) -> Vec<String> {
    let error = read(&request, testing::located).unwrap_err();
    error.lines().map(|line| line.split(':').next().unwrap().into()).collect()
}

#[test]
fn every_bad_field_is_listed_once() {
    assert_eq!(fields_at_fault(json!({})), ["serial", "ports", "limits", "color"]);
    assert_eq!(
        fields_at_fault(json!({"serial": null, "ports": " ", "limits": "x", "colr": 1})),
        ["limits", "serial", "ports", "color", "colr"]
    );
    assert_eq!(
        fields_at_fault(json!({"edgework": "[x]", "limits": "5-200", "color": "r"})),
        ["edgework"]
    );
    let many: serde_json::Value = (0..100).map(|n| (format!("f{n}"), json!(1))).collect();
    assert_eq!(fields_at_fault(merged(&example(), many)).len(), 20);
}

#[test]
fn faults_found_after_reading_join_the_list() {
    let errors = read(&json!({"color": "pink"}), |fields| {
        request::bomb::draft(fields);
        fields.refuse_all(Invalid::new("insurance", "It is too high."));
        Some(())
    });
    assert_refused(errors, "silver.\ninsurance: It is too high.");
}

#[test]
fn an_unknown_field_names_the_nearest_known_one() {
    for (typed, known) in [
        ("port", "ports"),
        ("serail", "serial"),
        ("limit", "limits"),
        ("lit", "lit_indicators"),
        ("rounds", "rounds_played"),
        ("indicators", "lit_indicators"),
        ("Deck color", "color"),
        ("serial_number", "serial"),
    ] {
        assert_refused(
            read(&merged(&example(), json!({typed: 1})), testing::located),
            &format!("Did you mean \"{known}\"?"),
        );
    }
    for typed in ["commission", "player", "x"] {
        let error = read(&merged(&example(), json!({typed: 1})), testing::located).unwrap_err();
        assert_eq!(error, format!("{typed}: \"{typed}\" is not a field here."));
    }
    for typed in ["solved", "solved_modules"] {
        assert_refused(
            read(&merged(&example(), json!({typed: 1})), testing::located),
            &format!("{typed}: Today's count"),
        );
    }
    let long = read(&json!({format!("a\n{}", "b".repeat(99)): 1}), |_| Some(())).unwrap_err();
    let start = format!("a {}…", "b".repeat(30));
    assert_eq!(long, format!("{start}: \"{start}\" is not a field here. This request has none."));
    assert_refused(
        read(&json!({"color": "red"}), DeckReport::read),
        "solved_at_deck_change: Give the number",
    );
}

#[test]
fn a_query_reads_like_a_body() {
    let solve = |body, query| read_raw(body, query, testing::located);
    let query = "Serial=ab3cd7&ports=dvi&limits=%2425+-+%245%2C000&ports=rj,par&COLOUR=Red&ports=ser&format=text&cards_dealt=";
    assert_eq!(solve("", query), Ok(table(&example())));
    assert_eq!(solve(r#"{"color": "Red"}"#, query), Ok(table(&example())));
    assert_refused(solve(r#"{"color": "blue"}"#, query), "color: It is given twice");
    assert_refused(
        solve(r#"{"serial": "AB3CD7", "serial": "AB3CD8"}"#, ""),
        "serial: It is given twice",
    );
    assert_refused(solve("[]", ""), "body: Send a JSON object");
}

#[test]
fn text_is_sent_only_to_callers_that_prefer_it() {
    for (query, accept, format) in [
        ("", "", Format::Json),
        ("", "*/*", Format::Json),
        ("", "application/json, text/plain, */*", Format::Json),
        ("", "text/html,application/xhtml+xml,*/*;q=0.8", Format::Json),
        ("", "text/plain;q=0.5, application/*", Format::Json),
        ("", "text/plain;q=0", Format::Json),
        ("", "text/*, text/plain;q=0", Format::Json),
        ("", "Text/Plain; charset=utf-8", Format::Text),
        ("", "text/plain, */*", Format::Text),
        ("", "application/json;q=0.9, text/plain", Format::Text),
        ("", "application/json;q=0.1\ntext/plain", Format::Text),
        ("a=json&Format=TEXT", "application/json", Format::Text),
        ("format=json", "text/plain", Format::Json),
        ("format=", "text/plain", Format::Text),
    ] {
        assert_eq!(Format::wanted(query, accept.split('\n')), Ok(format), "{query} {accept}");
    }
    assert_eq!(Format::wanted("format=xml", []).unwrap_err().0[0].field, "format");
}

#[test]
fn any_value_may_end_in_a_full_stop() {
    let typed = [
        ("serial", "AB3CD7"),
        ("ports", "dvi, 2 rj45"),
        ("lit_indicators", "BOB"),
        ("edgework", "dvi x2, lit BOB, AB3CD7"),
        ("limits", "25-5,000"),
        ("color", "red"),
        ("solved_at_deck_change", "3"),
        ("explain", "yes"),
        ("seen", "J 9 vs 2 A"),
        ("bets", "25 on player"),
        ("cards", "JD 9S"),
    ];
    let reading = |name: &str, value: String| {
        read(&json!({name: value}), |fields| match name {
            "explain" => Some(request::bomb::explain(fields).to_string()),
            "seen" => Some(format!("{:?}", request::report::RoundReport::read(fields)?)),
            "bets" => Some(format!("{:?}", testing::placement(fields)?)),
            "cards" => Some(format!("{:?}", crate::http::request::casino::round(fields)?.cards)),
            _ => Some(format!("{:?}", request::bomb::draft(fields))),
        })
    };
    for (name, value) in typed {
        assert_eq!(reading(name, format!("{value}.")), Ok(reading(name, value.into()).unwrap()));
    }
}
