//! A request's JSON, borrowed from its body.
//!
//! `serde_json::Value` keeps the last of two fields with one name, which would be a silent guess,
//! and copies every string. This tree keeps both fields, and bounds its depth.

use std::borrow::Cow;
use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Number;

use crate::parse::text::plain;

/// How deep lists and objects may nest.
pub const MAX_DEPTH: u8 = 16;

/// How many items and fields a body may hold in all.
pub const MAX_VALUES: usize = 4096;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Null,
    Bool(bool),
    Number(Number),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    Object(Vec<(Cow<'a, str>, Value<'a>)>),
}

/// Why a body cannot be read at all.
#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    NotText,
    /// The name of its coding.
    Compressed(String),
    /// The name that the content type gave.
    UnknownCharset(String),
    BrokenMultipart,
    TooDeep,
    /// What is wrong and where, in words that repeat none of the body.
    Syntax(String),
}

impl<'a> Value<'a> {
    /// Blank text reads as `null`.
    pub fn parse(json: &'a str) -> Result<Self, Unreadable> {
        Self::parse_within(json, &Cell::new(usize::MAX))
    }

    /// `None` if it holds more than [`MAX_VALUES`].
    pub(super) fn parse_bounded(json: &'a str) -> Result<Option<Self>, Unreadable> {
        let values_left = Cell::new(MAX_VALUES + 1);
        match Self::parse_within(json, &values_left) {
            Err(_) if values_left.get() == 0 => Ok(None),
            parsed => parsed.map(Some),
        }
    }

    fn parse_within(json: &'a str, values_left: &Cell<usize>) -> Result<Self, Unreadable> {
        if json.trim_ascii_start().is_empty() {
            return Ok(Self::Null);
        }
        let mut reader = serde_json::Deserializer::from_str(json);
        let value = BoundedSeed { depth: MAX_DEPTH, values_left }.deserialize(&mut reader);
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

/// Reads a value that may nest only so deep, and hold only so many others.
#[derive(Clone, Copy)]
struct BoundedSeed<'b> {
    depth: u8,
    values_left: &'b Cell<usize>,
}

impl BoundedSeed<'_> {
    fn count<E: de::Error>(self) -> Result<(), E> {
        self.values_left.update(|left| left - 1);
        if self.values_left.get() == 0 { Err(E::custom("too many values")) } else { Ok(()) }
    }

    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        let depth = self.depth.checked_sub(1).ok_or_else(|| E::custom("nested too deeply"))?;
        Ok(Self { depth, ..self })
    }
}

impl<'a> DeserializeSeed<'a> for BoundedSeed<'_> {
    type Value = Value<'a>;

    fn deserialize<D: Deserializer<'a>>(self, deserializer: D) -> Result<Value<'a>, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for BoundedSeed<'_> {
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
            self.count()?;
            items.push(item);
        }
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Value<'a>, A::Error> {
        let inner = self.deeper()?;
        let mut entries = Vec::new();
        while let Some((Value::Text(name), value)) = map.next_entry_seed(inner, inner)? {
            self.count()?;
            entries.push((name, value));
        }
        Ok(Value::Object(entries))
    }
}
