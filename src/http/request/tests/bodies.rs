use crate::http::request::body::BadRequest;
use crate::http::request::{Fields, RawRequest, Request, Shape, Unreadable};

/// Takes any value in `a` and `text`, and keeps it as it was parsed.
#[derive(Debug, PartialEq)]
struct Echo(Vec<String>);

impl Request for Echo {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let shown = |name| fields.optional(name, Shape::Text.read_by(|it| Ok(format!("{it:?}"))));
        Some(Self(["a", "text"].into_iter().filter_map(shown).collect()))
    }
}

fn read(content_type: &str, body: &[u8]) -> Result<String, Unreadable> {
    match (RawRequest { body, query: "", content_type }).read() {
        Ok(Echo(values)) => Ok(values.join(" ")),
        Err(BadRequest::Unreadable(why)) => Err(why),
        Err(BadRequest::Invalid(invalid)) => panic!("{invalid:?}"),
    }
}

#[test]
fn a_body_may_come_from_any_editor() {
    let clean = r#"{"a": ["é\n", -1, 2.5, true, null]}"#;
    let expected =
        r#"List([Text("é\n"), Number(Number(-1)), Number(Number(2.5)), Bool(true), Null])"#;
    let utf16 = || format!("\u{feff}{clean}").encode_utf16().collect::<Vec<_>>().into_iter();
    for saved in [
        clean.into(),
        format!("\u{feff}{clean}\r\n").into_bytes(),
        utf16().flat_map(u16::to_le_bytes).collect(),
        utf16().flat_map(u16::to_be_bytes).collect(),
        "{“a”:\u{a0}[“é\\n”,\u{2028}\u{2212}1, 2.5, tr\u{2060}ue, null]}".into(),
    ] {
        assert_eq!(read("", &saved).unwrap(), expected);
    }
    assert_eq!(read("", r#"{"a": "“a”"}"#.as_bytes()).unwrap(), r#"Text("“a”")"#);
    assert_eq!(read("", b" \n").unwrap(), "");
    assert_eq!(read("", b"\xff\xfe{"), Err(Unreadable::NotText));
    assert_eq!(read("", b"{\xc3"), Err(Unreadable::NotText));
}

#[test]
fn broken_json_is_refused_with_its_place() {
    for (body, fault) in [
        ("{}\n x", "trailing characters at line 2 column 2"),
        (r#"{"a": 1,}"#, "trailing comma at line 1 column 9"),
        ("{@everyone: 1}", "key must be a string at line 1 column 2"),
    ] {
        assert_eq!(read("", body.as_bytes()), Err(Unreadable::Syntax(fault.into())));
    }
    let nested = |depth: usize| {
        let body = format!("{{\"a\": {}{}}}", "[".repeat(depth - 1), "]".repeat(depth - 1));
        read("", body.as_bytes()).map(drop)
    };
    assert_eq!((nested(16), nested(17)), (Ok(()), Err(Unreadable::TooDeep)));
}

#[test]
fn a_declared_charset_is_read_or_refused_by_name() {
    assert_eq!(read("text/plain; charset=windows-1252", b"5\x96200").unwrap(), r#"Text("5–200")"#);
    assert_eq!(read("text/plain;charset=\"UTF-16BE\"", b"\0r\0e\0d").unwrap(), r#"Text("red")"#);
    assert_eq!(
        read("text/plain; charset=ebcdic", b"red"),
        Err(Unreadable::UnknownCharset("ebcdic".into()))
    );
    assert_eq!(read("", b"\x1f\x8b\x08\0"), Err(Unreadable::Compressed("gzip".into())));
}

#[test]
fn half_an_emoji_becomes_a_replacement_character() {
    for (sent, text) in [
        (r"struck \ud83d", "struck \u{fffd}"),
        (r"\ude00 “\ud83d\ude00\ud83d”", "\u{fffd} “😀\u{fffd}”"),
        (r"\\ud83d \ud83d\n", "\\ud83d \u{fffd}\n"),
    ] {
        let body = format!("{{\"text\": \"{sent}\"}}");
        assert_eq!(read("", body.as_bytes()).unwrap(), format!("Text({text:?})"));
    }
}

#[test]
fn a_multipart_form_equals_the_same_form_urlencoded() {
    const PIECES: [&str; 12] =
        ["dvi", " ", "&", "=", "é", "🟢", "\r\n", "--", "%20", "+", "{", "\""];
    let mut random = fastrand::Rng::with_seed(22);
    for _ in 0..500 {
        let (mut multipart, mut encoded) =
            (String::new(), form_urlencoded::Serializer::new(String::new()));
        for _ in 0..random.usize(1..4) {
            let name = ["a", "text"][random.usize(..2)];
            let value: String =
                (0..random.usize(..6)).map(|_| PIECES[random.usize(..12)]).collect();
            multipart += &format!(
                "--edge\r\nContent-Disposition: form-data; name=\"{name}\"\r\n\r\n{value}\r\n"
            );
            encoded.append_pair(name, &value);
        }
        multipart += "--edge--\r\n";
        assert_eq!(
            read("multipart/form-data; boundary=edge", multipart.as_bytes()),
            read("", encoded.finish().as_bytes()),
            "{multipart}"
        );
    }
    assert_eq!(read("multipart/form-data", b"a=1"), Err(Unreadable::BrokenMultipart));
}

#[test]
fn a_request_may_have_any_number_of_fields() {
    let fields = Fields::new(crate::http::request::Value::Null, "field_1=x&field_9z=y").unwrap();
    let invalid = fields.read(|fields| {
        for number in 0..100 {
            fields.optional(format!("field_{number}").leak(), Shape::Text.read_by(|_| Ok(())));
        }
        Some(())
    });
    assert!(invalid.unwrap_err().0[0].detail.contains("Did you mean \"field_9\"?"));
}
