//! The request reader. Unlike serde it goes on past a bad field, so that one reply lists them all.

use std::borrow::Cow;
use std::mem;

use super::{Field, FieldError, Invalid, ParseResult, ParsedWithDoubts, Reader, Value, format};
use crate::bomb::Note;
use crate::parse::text::{excerpt, is_named, nearest, quote};
use crate::parse::{Doubt, Doubts};

/// The most unknown fields that one reply names.
const UNKNOWN_NAMED: usize = 20;

/// Room for the field names of most requests, so that listing them takes one allocation.
const KNOWN_NAMES: usize = 16;

/// Other spellings of field names.
const ALIASES: [(&str, &str); 3] = [("color", "colour"), ("min", "minimum"), ("max", "maximum")];

/// What one route takes.
pub trait Request: Sized {
    /// The field that a body fills if it is neither JSON nor a form.
    const PLAIN_FIELD: &'static str = "text";

    /// Whether the body may be anything that a person types, braces and broken bytes included.
    const TAKES_ANY_TEXT: bool = false;

    /// Asks for every field before it gives up on any, so that one reply lists all that are bad
    /// and the document lists them all. `None` only after a field was refused.
    fn read(fields: &mut Fields<'_>) -> Option<Self>;
}

/// For a route that takes no fields.
impl Request for () {
    fn read(_: &mut Fields<'_>) -> Option<Self> {
        Some(())
    }
}

/// A form's field: its name and its value.
pub(super) type FormField<'a> = (Cow<'a, str>, Cow<'a, str>);

/// The fields of a request or of an object in it, to be taken one by one.
#[derive(Clone, Debug, Default)]
pub struct Fields<'a> {
    untaken: Vec<(Cow<'a, str>, Value<'a>)>,
    /// The names that were asked for, kept only while some field might turn out to be unknown.
    known: Vec<&'static str>,
    errors: Vec<FieldError>,
    /// The doubts that only warn, each with its field.
    doubts: Vec<(&'static str, Doubt)>,
    /// Filled in only for the OpenAPI document.
    described: Option<Vec<Field>>,
}

impl<'a> Fields<'a> {
    /// The most fields in a request.
    pub(super) const MAX: usize = 256;

    /// The fields of a body, which is an object or nothing, and of a query string.
    pub fn new(body: Value<'a>, query: &'a str) -> Result<Self, Invalid> {
        let mut untaken = match body {
            Value::Object(entries) => entries,
            Value::Null => Vec::new(),
            _ => return Err(Invalid::new("body", "Send a JSON object: fields between { and }.")),
        };
        untaken.extend(grouped(form_urlencoded::parse(query.as_bytes())));
        Self::check_count(untaken.len()).map_err(|why| Invalid::new("body", why))?;
        Ok(Self { untaken, ..Self::default() })
    }

    pub(super) fn check_count(count: usize) -> ParseResult<()> {
        if count > Self::MAX {
            return Err(format!("It has more than {} fields.", Self::MAX));
        }
        Ok(())
    }

    /// Whether `typed` is the name of a field, or another spelling of it.
    pub(super) fn is_called(typed: &str, name: &str) -> bool {
        is_named(typed, name)
            || ALIASES.iter().any(|(of, alias)| *of == name && is_named(typed, alias))
    }

    /// Reads an object inside a field. Its faults become one message for that field.
    pub fn nested<T>(
        entries: Vec<(Cow<'a, str>, Value<'a>)>,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> ParseResult<T> {
        Self::check_count(entries.len())?;
        Self { untaken: entries, ..Self::default() }.read(read).map_err(|invalid| summary(&invalid))
    }

    /// The fields that `read` asks for.
    pub fn described<T>(read: impl FnOnce(&mut Self) -> T) -> Vec<Field> {
        let mut fields = Self { described: Some(Vec::new()), ..Self::default() };
        read(&mut fields);
        fields.described.unwrap_or_default()
    }

    /// Runs `read`, then refuses whatever it did not take. It returns `None` only after a fault.
    pub fn read<T>(mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Result<T, Invalid> {
        let (value, errors) = (read(&mut self), self.take_errors());
        value.filter(|_| errors.is_empty()).ok_or(Invalid(errors))
    }

    /// The errors so far, and one for each field that was not taken.
    pub fn take_errors(&mut self) -> Vec<FieldError> {
        for (name, _) in mem::take(&mut self.untaken).iter().take(UNKNOWN_NAMED) {
            let advice = match nearest(name, self.known.iter().copied()) {
                Some(known) => format!(" Did you mean \"{known}\"?"),
                None if self.known.is_empty() => " This request has none.".into(),
                None => String::new(),
            };
            let detail = format!("{} is not a field here.{advice}", quote(name));
            self.errors.push(FieldError::new(&excerpt(name), detail));
        }
        mem::take(&mut self.errors)
    }

    pub fn take_doubts(&mut self) -> Vec<(&'static str, Doubt)> {
        mem::take(&mut self.doubts)
    }

    /// The notes of the doubts so far.
    pub(super) fn notes(&self) -> Vec<Note> {
        Doubts::notes_of(self.doubts.iter().map(|(_, doubt)| doubt))
    }

    /// Takes a field without offering its name as a suggestion.
    pub fn take(&mut self, name: &str) -> Option<Value<'a>> {
        if self.untaken.is_empty() {
            return None;
        }
        let alias = ALIASES.iter().find(|(of, _)| *of == name).map(|(_, alias)| *alias);
        let is_it =
            |typed: &str| is_named(typed, name) || alias.is_some_and(|a| is_named(typed, a));
        let mut given = self
            .untaken
            .extract_if(.., |(typed, _)| is_it(typed))
            .map(|(_, value)| value)
            .filter(|value| !value.is_absent());
        let first = given.next()?;
        if given.filter(|other| *other != first).count() > 0 {
            self.refuse(name, "It is given twice, with different values. Send it once.");
            return None;
        }
        Some(first)
    }

    pub fn optional<T>(
        &mut self,
        name: &'static str,
        reader: Reader<impl Fn(Value<'_>) -> ParseResult<T>>,
    ) -> Option<T> {
        self.field(name, false, reader)
    }

    /// An optional field whose reader has doubts. Its value may be partial if one is a refusal.
    pub(super) fn doubted<T>(
        &mut self,
        name: &'static str,
        reader: Reader<impl Fn(Value<'_>) -> ParsedWithDoubts<T>>,
    ) -> Option<T> {
        let (value, doubts) = self.optional(name, reader)?;
        doubts.into_iter().for_each(|doubt| self.doubt(name, doubt));
        value
    }

    pub(super) fn doubt(&mut self, name: &'static str, doubt: Doubt) {
        if doubt.is_refusal() {
            self.errors.push(FieldError::of_doubt(name, &doubt));
        } else {
            self.doubts.push((name, doubt));
        }
    }

    /// `ask` is what to say if the field is missing.
    pub fn required<T>(
        &mut self,
        name: &'static str,
        ask: &str,
        reader: Reader<impl Fn(Value<'_>) -> ParseResult<T>>,
    ) -> Option<T> {
        let value = self.field(name, true, reader);
        self.demand(name, value.is_some(), ask);
        value
    }

    fn field<T>(
        &mut self,
        name: &'static str,
        required: bool,
        reader: Reader<impl Fn(Value<'_>) -> ParseResult<T>>,
    ) -> Option<T> {
        if !self.untaken.is_empty() {
            self.known.reserve(KNOWN_NAMES.saturating_sub(self.known.len()));
            self.known.push(name);
        }
        if let Some(described) = &mut self.described {
            described.push(reader.field(name, required));
        }
        reader.read(self.take(name)?).map_err(|detail| self.refuse(name, detail)).ok()
    }

    /// Asks for a field that is not `present`, unless it has been refused already.
    pub fn demand(&mut self, name: &str, present: bool, ask: &str) {
        if !present && !self.has_refused(name) {
            self.refuse(name, ask);
        }
    }

    pub fn has_refused(&self, name: &str) -> bool {
        self.errors.iter().any(|error| error.field == name)
    }

    pub fn refuse_all(&mut self, Invalid(errors): Invalid) {
        self.errors.extend(errors);
    }

    pub fn refuse(&mut self, name: &str, detail: impl Into<String>) {
        self.errors.push(FieldError::new(name, detail));
    }
}

/// The first few errors on one line, each after the name of its field.
pub fn summary(Invalid(errors): &Invalid) -> String {
    const SHOWN: usize = 5;
    let lines = errors.iter().take(SHOWN).map(|error| format!("{}: {}", error.field, error.detail));
    lines.collect::<Vec<_>>().join(" ")
}

/// The fields of a query or a form. A name that is repeated is a list: `ports=dvi&ports=rj`. Past
/// the limit on fields each pair stands alone, so that the whole is refused.
pub(super) fn grouped<'a>(
    form: impl IntoIterator<Item = FormField<'a>>,
) -> Vec<(Cow<'a, str>, Value<'a>)> {
    let mut pairs: Vec<_> = form.into_iter().take(Fields::MAX + 1).collect();
    let is_cut = pairs.len() > Fields::MAX;
    pairs.retain(|(name, _)| !is_named(name, format::FIELD) || is_cut);
    pairs.sort_by(|(a, _), (b, _)| a.cmp(b));
    let mut fields: Vec<(Cow<'_, str>, Value<'_>)> = Vec::with_capacity(pairs.len());
    for (name, text) in pairs {
        match fields.last_mut().filter(|(last, _)| *last == name && !is_cut) {
            Some((_, Value::List(items))) => items.push(Value::Text(text)),
            Some((_, first)) => {
                *first = Value::List(vec![mem::replace(first, Value::Null), Value::Text(text)])
            }
            None => fields.push((name, Value::Text(text))),
        }
    }
    fields
}
