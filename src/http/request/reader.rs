//! How one field is read, together with what the OpenAPI document says of it.

use utoipa::ToSchema;

use super::schema::{self, Components};
use super::{ParseResult, Value};

/// The JSON that a field takes, as far as the document tells.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Text,
    Flag,
    /// A number that may have decimals.
    Decimal,
    Whole {
        min: u64,
        max: u64,
    },
    List(&'static Shape),
    /// An object with any names.
    Map(&'static Shape),
    /// An object with these fields; see [`Fields::described`](super::Fields::described).
    Object(fn() -> Vec<Field>),
    OneOf(&'static [Shape]),
    /// A shape with a name of its own, which generated clients use for its type.
    Named {
        name: &'static str,
        about: &'static str,
        shape: &'static Shape,
    },
    /// See [`Shape::of`].
    Reply(fn(&mut Components) -> String),
}

impl Shape {
    pub const WORDS: Self = Self::Named {
        name: "Words",
        about: "A list, or one text that holds the whole list.",
        shape: &Self::OneOf(&[Self::Text, Self::List(&Self::Text)]),
    };

    /// The shape of a type that replies hold too.
    pub const fn of<T: ToSchema>() -> Self {
        Self::Reply(schema::register::<T>)
    }

    pub const fn read_by<T, F: Fn(Value<'_>) -> ParseResult<T>>(self, read: F) -> Reader<F> {
        Reader { shape: self, about: "", example: None, read }
    }
}

/// One field of a request, as the document shows it.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub shape: Shape,
    pub about: &'static str,
    pub example: Option<&'static str>,
    pub required: bool,
}

#[derive(Clone, Copy)]
pub struct Reader<F> {
    shape: Shape,
    about: &'static str,
    example: Option<&'static str>,
    read: F,
}

/// A reader that can be a constant.
pub type ConstReader<T> = Reader<fn(Value<'_>) -> ParseResult<T>>;

impl<T, F: Fn(Value<'_>) -> ParseResult<T>> Reader<F> {
    /// The field's description in the document.
    pub const fn about(mut self, about: &'static str) -> Self {
        self.about = about;
        self
    }

    /// What the docs page fills in where the field is part of a query.
    pub const fn example(mut self, example: &'static str) -> Self {
        self.example = Some(example);
        self
    }

    pub fn read(&self, value: Value<'_>) -> ParseResult<T> {
        (self.read)(value)
    }

    pub(super) fn field(&self, name: &'static str, required: bool) -> Field {
        Field { name, shape: self.shape, about: self.about, example: self.example, required }
    }
}
