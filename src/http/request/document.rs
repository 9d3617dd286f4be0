use super::Fields;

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

/// Lets `#[utoipa::path]` take a [`Request`] as a body or as `params`. The schema comes from
/// running the reader, so the two cannot differ.
#[macro_export]
#[doc(hidden)]
macro_rules! document_request {
    ($request:ty, $name:literal, $about:literal) => {
        impl utoipa::PartialSchema for $request {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                $crate::http::request::schema::body::<Self>($about, &mut Vec::new())
            }
        }

        impl utoipa::ToSchema for $request {
            fn name() -> std::borrow::Cow<'static, str> {
                $name.into()
            }

            fn schemas(components: &mut $crate::http::request::schema::Components) {
                $crate::http::request::schema::body::<Self>($about, components);
            }
        }

        impl utoipa::IntoParams for $request {
            fn into_params(
                _: impl Fn() -> Option<utoipa::openapi::path::ParameterIn>,
            ) -> Vec<utoipa::openapi::path::Parameter> {
                $crate::http::request::schema::query::<Self>()
            }
        }
    };
}
