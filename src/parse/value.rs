//! A request's JSON, borrowed from its body.
//!
//! `serde_json::Value` keeps the last of two fields with one name, which would be a silent guess,
//! and copies every string. This tree keeps both fields, and bounds its depth.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use super::text::plain;

/// How deep lists and objects may nest.
pub const MAX_DEPTH: u8 = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    Object(Vec<(Cow<'a, str>, Value<'a>)>),
}

/// Why a body is not JSON.
#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    NotText,
    TooDeep,
    /// What is wrong and where, in words that repeat none of the body.
    Syntax(String),
}

/// A body as text: UTF-8, or the UTF-16 that Windows editors and shells save behind a BOM.
///
/// JSON that only a phone's curly quotes or odd spaces have spoiled is mended.
pub fn decode(body: &[u8]) -> Result<Cow<'_, str>, Unreadable> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| match rest.as_chunks() {
        (pairs, []) => char::decode_utf16(pairs.iter().copied().map(unit))
            .collect::<Result<Cow<'_, str>, _>>()
            .ok(),
        _ => None,
    };
    let text = match body {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => std::str::from_utf8(rest).ok().map(Cow::from),
    };
    let text = text.ok_or(Unreadable::NotText)?;
    if text.is_ascii() || Value::parse(&text).is_ok() {
        return Ok(text);
    }
    Ok(text.chars().filter_map(plain).collect())
}

impl<'a> Value<'a> {
    /// Blank text reads as `null`.
    pub fn parse(json: &'a str) -> Result<Self, Unreadable> {
        if json.trim_start().is_empty() {
            return Ok(Self::Null);
        }
        let mut reader = serde_json::Deserializer::from_str(json);
        let value = Within(MAX_DEPTH).deserialize(&mut reader);
        value.and_then(|value| reader.end().map(|()| value)).map_err(|error| {
            if error.is_data() {
                Unreadable::TooDeep
            } else {
                Unreadable::Syntax(error.to_string())
            }
        })
    }

    /// `null` and blank text, which is what an empty form field sends, both mean "not given".
    pub fn is_absent(&self) -> bool {
        match self {
            Self::Null => true,
            Self::Text(text) => text.chars().filter_map(plain).all(char::is_whitespace),
            _ => false,
        }
    }
}

/// Reads a value that may open this many more lists or objects.
#[derive(Clone, Copy)]
struct Within(u8);

impl Within {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        self.0.checked_sub(1).map(Self).ok_or_else(|| E::custom("nested too deeply"))
    }
}

impl<'a> DeserializeSeed<'a> for Within {
    type Value = Value<'a>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Value<'a>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Within {
    type Value = Value<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Value<'a>, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value<'a>, E> {
        Ok(Value::Bool(value))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value<'a>, E> {
        Ok(Value::Number(value.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value<'a>, E> {
        Ok(Value::Number(value.into()))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value<'a>, E> {
        Ok(Number::from_f64(value).map_or(Value::Null, Value::Number))
    }

    fn visit_borrowed_str<E>(self, value: &'a str) -> Result<Value<'a>, E> {
        Ok(Value::Text(value.into()))
    }

    fn visit_str<E>(self, value: &str) -> Result<Value<'a>, E> {
        Ok(Value::Text(value.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut seq: A) -> Result<Value<'a>, A::Error> {
        let inner = self.deeper()?;
        let mut items = Vec::new();
        while let Some(item) = seq.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Value<'a>, A::Error> {
        let inner = self.deeper()?;
        let mut entries = Vec::new();
        while let Some((Value::Text(name), value)) = map.next_entry_seed(inner, inner)? {
            entries.push((name, value));
        }
        Ok(Value::Object(entries))
    }
}
