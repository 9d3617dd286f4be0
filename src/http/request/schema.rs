//! A request's OpenAPI schema, made from the fields that its reader asks for.

use utoipa::ToSchema;
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{
    ArrayBuilder, KnownFormat, ObjectBuilder, OneOfBuilder, Ref, RefOr, Required, Schema,
    SchemaFormat, Type,
};

use super::{Field, Fields, Request, Shape};

/// The named schemas that a schema refers to.
pub type Components = Vec<(String, RefOr<Schema>)>;

/// A request that needs no field at all has `{}` for its default, and so needs no body.
pub fn body<R: Request>(about: &str, components: &mut Components) -> RefOr<Schema> {
    let empty = Fields::default().read(R::read).ok().map(|_| serde_json::json!({}));
    object(&Fields::described(R::read), components).description(Some(about)).default(empty).into()
}

/// In a query, whatever is not a number or a flag is text.
pub fn query<R: Request>() -> Vec<Parameter> {
    let parameter = |field: Field| {
        ParameterBuilder::new()
            .name(field.name)
            .parameter_in(ParameterIn::Query)
            .required(if field.required { Required::True } else { Required::False })
            .description(non_empty(field.about))
            .schema(Some(scalar(field.shape, false)))
            .example(field.example.map(Into::into))
            .build()
    };
    Fields::described(R::read).into_iter().map(parameter).collect()
}

/// Adds a reply's type to the components, and returns its name.
pub(super) fn register<T: ToSchema>(components: &mut Components) -> String {
    T::schemas(components);
    components.push((T::name().into(), T::schema()));
    T::name().into()
}

fn schema(shape: Shape, components: &mut Components) -> RefOr<Schema> {
    match shape {
        Shape::Text | Shape::Flag | Shape::Decimal | Shape::Whole { .. } => {
            scalar(shape, false).into()
        }
        Shape::List(item) => ArrayBuilder::new().items(schema(*item, components)).into(),
        Shape::Map(value) => {
            ObjectBuilder::new().additional_properties(Some(schema(*value, components))).into()
        }
        Shape::Object(fields) => object(&fields(), components).into(),
        Shape::OneOf(shapes) => one_of(shapes.iter().map(|shape| schema(*shape, components))),
        Shape::Named { name, about, shape } => {
            let named = with_description(schema(*shape, components), about);
            components.push((name.into(), named));
            Ref::from_schema_name(name).into()
        }
        Shape::Reply(register) => Ref::from_schema_name(register(components)).into(),
    }
}

fn object(fields: &[Field], components: &mut Components) -> ObjectBuilder {
    fields.iter().fold(ObjectBuilder::new(), |object, field| {
        let property = match field.shape {
            shape if field.required => schema(shape, components),
            shape @ (Shape::Text | Shape::Flag | Shape::Whole { .. }) => scalar(shape, true).into(),
            shape => one_of([
                ObjectBuilder::new().schema_type(Type::Null).into(),
                schema(shape, components),
            ]),
        };
        let object = object.property(field.name, with_description(property, field.about));
        if field.required { object.required(field.name) } else { object }
    })
}

fn scalar(shape: Shape, nullable: bool) -> ObjectBuilder {
    let typed = |kind: Type| {
        ObjectBuilder::new().schema_type(if nullable {
            SchemaType::from_iter([kind, Type::Null])
        } else {
            kind.into()
        })
    };
    match shape {
        Shape::Flag => typed(Type::Boolean),
        Shape::Decimal => typed(Type::Number),
        Shape::Whole { min, max } => {
            let bits =
                if i32::try_from(max).is_ok() { KnownFormat::Int32 } else { KnownFormat::Int64 };
            typed(Type::Integer)
                .format(Some(SchemaFormat::KnownFormat(bits)))
                .minimum(Some(min))
                .maximum(Some(max))
        }
        _ => typed(Type::String),
    }
}

fn one_of(schemas: impl IntoIterator<Item = RefOr<Schema>>) -> RefOr<Schema> {
    schemas.into_iter().fold(OneOfBuilder::new(), OneOfBuilder::item).into()
}

fn with_description(mut schema: RefOr<Schema>, about: &str) -> RefOr<Schema> {
    match &mut schema {
        RefOr::T(Schema::Object(object)) => object.description = non_empty(about),
        RefOr::T(Schema::Array(array)) => array.description = non_empty(about),
        RefOr::T(Schema::OneOf(one_of)) => one_of.description = non_empty(about),
        RefOr::Ref(reference) => reference.description = about.into(),
        RefOr::T(_) => {}
    }
    schema
}

fn non_empty(about: &str) -> Option<String> {
    (!about.is_empty()).then(|| about.into())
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
