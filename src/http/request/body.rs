//! Reads a request from its body and its query, whichever syntax the body is in.

use std::borrow::Cow;
use std::convert::Infallible;

use encoding_rs::{Encoding, UTF_8};
use futures_util::{FutureExt, stream};
use mime::Mime;

use super::fields::{FormField, grouped};
use super::value::MAX_VALUES;
use super::{Fields, Invalid, Request, Unreadable, Value};
use crate::parse::text::{clean, plain};

/// A request as it came.
#[derive(Clone, Copy, Debug, Default)]
pub struct RawRequest<'a> {
    pub body: &'a [u8],
    pub query: &'a str,
    pub content_type: &'a str,
}

#[derive(Debug, PartialEq, Eq)]
pub enum BadRequest {
    Unreadable(Unreadable),
    Invalid(Invalid),
}

impl From<Unreadable> for BadRequest {
    fn from(why: Unreadable) -> Self {
        Self::Unreadable(why)
    }
}

impl From<Invalid> for BadRequest {
    fn from(invalid: Invalid) -> Self {
        Self::Invalid(invalid)
    }
}

impl<'a> RawRequest<'a> {
    pub fn read<R: Request>(self) -> Result<R, BadRequest> {
        let fields = |body: Value<'_>| Ok(Fields::new(body, self.query)?.read(R::read)?);
        if let Some(pairs) = self.multipart()? {
            return fields(Value::Object(grouped(pairs)));
        }
        let (text, is_damaged) = self.text()?;
        if is_damaged && !R::TAKES_ANY_TEXT {
            return Err(Unreadable::NotText.into());
        }
        let as_plain = || Value::Object(vec![(R::PLAIN_FIELD.into(), Value::Text((*text).into()))]);
        if is_form::<R>(text.trim()) {
            return fields(Value::Object(grouped(form_urlencoded::parse(text.trim().as_bytes()))));
        }
        let first = text.chars().filter_map(plain).find(|c| !c.is_whitespace());
        let is_object = first.is_none_or(|c| c == '{');
        // People type braces too, so their text is JSON only if its sender says so or it has a field.
        if R::TAKES_ANY_TEXT
            && !(is_object && (self.content_type.contains("json") || has_json_field::<R>(&text)))
        {
            return fields(as_plain());
        }
        let too_many = || Invalid::new("body", format!("It holds more than {MAX_VALUES} values."));
        match Value::parse_bounded(&text) {
            Err(Unreadable::Syntax(_)) if is_object => {
                fields(Value::parse_bounded(&repair_json(&text))?.ok_or_else(too_many)?)
            }
            // A route without the plain field fails on it, and then the JSON error is the one to give.
            Err(syntax @ Unreadable::Syntax(_)) => fields(as_plain()).map_err(|error| {
                if names::<R>().any(|name| name == R::PLAIN_FIELD) { error } else { syntax.into() }
            }),
            parsed => fields(parsed?.ok_or_else(too_many)?),
        }
    }

    /// The body as text, and whether some of its bytes were no text in its charset.
    pub(super) fn text(self) -> Result<(Cow<'a, str>, bool), Unreadable> {
        if self.body.starts_with(&GZIP_MAGIC) {
            return Err(Unreadable::Compressed("gzip".into()));
        }
        let (text, _, is_damaged) = charset(self.content_type)?.decode(self.body);
        Ok((text, is_damaged))
    }

    /// The names and values of a `multipart/form-data` body.
    pub(super) fn multipart(self) -> Result<Option<Vec<FormField<'static>>>, Unreadable> {
        let is_multipart = self.content_type.get(..19);
        if !is_multipart.is_some_and(|it| it.eq_ignore_ascii_case("multipart/form-data")) {
            return Ok(None);
        }
        let pairs = async {
            let whole = stream::iter([Ok::<_, Infallible>(self.body.to_vec())]);
            let mut form =
                multer::Multipart::new(whole, multer::parse_boundary(self.content_type)?);
            let mut pairs = Vec::new();
            while let Some(part) = form.next_field().await?.filter(|_| pairs.len() <= Fields::MAX) {
                let name = part.name().unwrap_or_default().to_owned();
                pairs.push((name.into(), part.text().await?.into()));
            }
            Ok::<_, multer::Error>(pairs)
        };
        // The whole body is at hand, so the parser never has to wait.
        pairs.now_or_never().and_then(Result::ok).map(Some).ok_or(Unreadable::BrokenMultipart)
    }
}

/// How a gzipped file begins. No text does.
pub const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The charset that a content type declares, or else UTF-8. A byte order mark overrides either.
pub fn charset(content_type: &str) -> Result<&'static Encoding, Unreadable> {
    let with_parameters = content_type.contains(';').then(|| content_type.parse::<Mime>().ok());
    match with_parameters.flatten().as_ref().and_then(|mime| mime.get_param(mime::CHARSET)) {
        None => Ok(UTF_8),
        Some(label) => Encoding::for_label_no_replacement(label.as_str().as_bytes())
            .ok_or_else(|| Unreadable::UnknownCharset(label.to_string())),
    }
}

/// Whether every part starts with a plain name and `=`, and one of the names is a field's. Where
/// any text is taken, that must be the first.
fn is_form<R: Request>(text: &str) -> bool {
    let is_plain = |name: &str| {
        !name.is_empty()
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
    };
    // `serial=AB3CD7 ports=dvi` is a line that somebody typed.
    let is_typed = |name: &str, value: &str| {
        !matches!(name, "text" | "edgework") && value.contains('=') && !text.contains('&')
    };
    if !text.contains('=') {
        return false;
    }
    let parts = text.strip_suffix('&').unwrap_or(text).split('&').take(Fields::MAX + 1);
    let typed = parts.map(|part| {
        let (name, value) = part.split_once('=')?;
        (is_plain(name) && !is_typed(name, value)).then_some(name)
    });
    typed.collect::<Option<Vec<_>>>().is_some_and(|typed| {
        let typed = if R::TAKES_ANY_TEXT { &typed[..1] } else { &typed };
        names::<R>().any(|name| typed.iter().any(|typed| Fields::is_called(typed, name)))
    })
}

/// Whether the text has a field's name in quotes, before a colon.
fn has_json_field<R: Request>(text: &str) -> bool {
    let text = clean(text);
    names::<R>().any(|name| {
        text.split(&format!("\"{name}\"")).skip(1).any(|after| after.trim_start().starts_with(':'))
    })
}

fn names<R: Request>() -> impl Iterator<Item = &'static str> {
    Fields::described(R::read).into_iter().map(|field| field.name)
}

/// Repairs two common ways in which JSON is spoiled: a phone's curly quotes and odd spaces, and
/// half of a surrogate pair, left by a program that cut a message in the middle of an emoji.
fn repair_json(json: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let mut repaired = String::with_capacity(json.len());
    let mut rest = json;
    while let Some(at) = rest.find('\\') {
        let (before, escape) = rest.split_at(at);
        let (kept, length) = match (unit(escape), escape.get(6..).and_then(unit)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => (&escape[..12], 12),
            (Some(0xd800..0xe000), _) => ("\u{fffd}", 6),
            _ if escape.starts_with("\\\\") => ("\\\\", 2),
            _ => ("\\", 1),
        };
        repaired.extend([before, kept]);
        rest = &escape[length..];
    }
    repaired += rest;
    // Curly quotes inside JSON that is sound by now are the text's own.
    if Value::parse_bounded(&repaired).is_ok() { repaired } else { clean(&repaired).into_owned() }
}
