//! The OpenAPI documents. Routes describe their own bodies; what they have in common is added here.

use std::collections::HashMap;

use axum::http::Method;
use serde_json::Value;
use utoipa::OpenApi as _;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{
    Components, Content, HeaderBuilder, KnownFormat, ObjectBuilder, OpenApi, Ref, RefOr, Required,
    Response, Schema, SchemaFormat, Type,
};

use crate::http::protocol::idempotency;
use crate::http::protocol::problem::{Code, PROBLEM_JSON, Problem, ProblemBody};
use crate::http::protocol::route::{Access, RouteOptions};
use crate::http::request::Format;
use crate::service::Failure;
use crate::store::StoreError;

#[derive(utoipa::OpenApi)]
#[openapi(
    info(
        description = include_str!("introduction.md"),
        license(name = "MIT OR Apache-2.0", url = "/docs/license"),
    ),
    components(schemas(ProblemBody)),
    tags(
        (name = "module", description = "The module, with no state kept."),
        (name = "sessions", description = "The module, followed through its rounds and decks."),
        (name = "chats", description = "The module, played in whatever people type."),
        (name = "learning", description = "Practice, and reviewing a game's log."),
        (name = "casino", description = "Casino rounds and exact odds."),
        (name = "shoes", description = "A shoe, dealt round by round. Play money only."),
        (name = "tables", description = "A casino table, played in whatever people type."),
        (name = "operations", description = "Health and metrics."),
    ),
)]
struct BaseDocument;

pub(super) fn base() -> OpenApi {
    BaseDocument::openapi()
}

/// The document of the JSON answers.
pub fn document() -> OpenApi {
    document_of(Format::Json)
}

/// Each format has its own document. Given two types for one answer, client generators either
/// type it as both or parse it always as the first.
pub(super) fn document_of(format: Format) -> OpenApi {
    let super::Routes { declared, mut document } = super::all();
    let components = document.components.get_or_insert_default();
    components
        .add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    let answers = serde_json::from_str(include_str!("answers.json")).unwrap_or_default();
    let mut order = 0;
    for route in declared {
        if format == Format::Text && !route.options.has_text_format {
            document.paths.paths.shift_remove(route.template);
        }
        let Some(item) = document.paths.paths.get_mut(route.template) else { continue };
        let operations = [
            (Method::POST, &mut item.post),
            (Method::PUT, &mut item.put),
            (Method::PATCH, &mut item.patch),
            (Method::GET, &mut item.get),
            (Method::DELETE, &mut item.delete),
        ];
        for (method, operation) in operations {
            let Some(operation) = operation else { continue };
            add_common_parts(operation, &method, route.template, route.options);
            make_body_optional(operation, components);
            if format == Format::Text {
                answer_in_text(operation);
            }
            add_examples(operation, format, &answers);
            // `/docs` sorts by this. Deletions come last, so that the examples work in order.
            order += 1;
            let order = if method == Method::DELETE { 1000 + order } else { order };
            operation.extensions.get_or_insert_default().insert("x-order".into(), order.into());
        }
    }
    document
}

/// `answers` were recorded from the service by `tests/api/reference.rs`. Each is kept under its
/// operation's name, or `*` for any operation, and its status.
fn add_examples(operation: &mut Operation, format: Format, answers: &HashMap<String, Value>) {
    let name = operation.operation_id.as_deref().unwrap_or_default();
    let suffix = if format == Format::Text { " text" } else { "" };
    for (status, response) in &mut operation.responses.responses {
        let RefOr::T(response) = response else { continue };
        let recorded = |name| answers.get(&format!("{name} {status}{suffix}"));
        if let Some(answer) = recorded(name).or_else(|| recorded("*"))
            && let Some(RefOr::T(content)) = response.content.values_mut().next()
        {
            content.example = Some(answer.clone());
        }
    }
}

/// A request whose schema has a default needs no body.
fn make_body_optional(operation: &mut Operation, components: &Components) {
    let Some(RefOr::T(body)) = &mut operation.request_body else { return };
    let has_default = |content: &RefOr<Content>| {
        let RefOr::T(Content { schema: Some(RefOr::Ref(schema)), .. }) = content else {
            return false;
        };
        let name = schema.ref_location.rsplit('/').next().unwrap_or_default();
        matches!(components.schemas.get(name), Some(RefOr::T(Schema::Object(object))) if object.default.is_some())
    };
    if body.content.values().any(has_default) {
        body.required = Some(Required::False);
    }
}

fn add_common_parts(operation: &mut Operation, method: &Method, path: &str, options: RouteOptions) {
    let (writes, deletes_all) =
        (method != Method::GET, method == Method::DELETE && path.ends_with("{id}"));
    let (is_api, is_guarded) = (options.access == Access::Api, options.access != Access::Open);
    let (is_versioned, has_id) = (is_api && options.uses_store, path.contains("{id}"));
    if is_guarded {
        // The empty requirement says that a token is needed only where the operator has set some.
        operation.security =
            Some(vec![SecurityRequirement::default(), SecurityRequirement::new("token", [""; 0])]);
    }
    if has_id {
        add_parameter(
            operation,
            "id",
            ParameterIn::Path,
            "The `id` that creating it gave.",
            text(),
        );
    }
    let takes_if_match = is_versioned && writes && path.contains('{');
    if takes_if_match {
        let about = "The version that this change is meant for: `3`, `\"3\"` or `W/\"3\"`, or `*` for any that exists.";
        add_parameter(operation, "If-Match", ParameterIn::Header, about, text());
        let about = "`*` allows the change only if nothing is stored here yet.";
        add_parameter(operation, "If-None-Match", ParameterIn::Header, about, text());
    }
    if operation.responses.responses.contains_key("201") {
        let about = "A retry with the same key gets what the first request created. 1 to 255 \
            characters, and at least 16 where the service has no tokens.";
        add_parameter(operation, idempotency::FIELD, ParameterIn::Header, about, text());
    }
    for (status, response) in &mut operation.responses.responses {
        if let RefOr::T(response) = response {
            add_header(response, is_versioned && status != "204", "ETag", "The version.");
            add_header(response, status == "201", "Location", "Where it is kept.");
        }
    }
    let errors = [
        (is_api, Code::UnreadableBody, "The body is not JSON, or nests too deeply."),
        (is_guarded, Code::Unauthorized, "The service needs a token."),
        (has_id, Code::NotFound, "The id is unknown or has expired."),
        (is_api, Code::BodyTimeout, "The body did not arrive in time."),
        (
            has_id && writes && !deletes_all,
            Code::NeedsNewDeck,
            "The current state forbids this step. The answer also holds that state, as `session` or `shoe`.",
        ),
        (
            takes_if_match,
            Code::StaleVersion,
            "`If-Match` or `If-None-Match` does not allow this version, and nothing was changed.",
        ),
        (is_api, Code::BodyTooLarge, "The body is over 64 KiB."),
        (
            is_api,
            Code::UnsupportedMediaType,
            "The body has a `Content-Encoding`, or a charset that is not known.",
        ),
        (is_api, Code::InvalidInput, "The input is wrong; `errors` lists every bad field."),
        (is_guarded, Code::RateLimited, "Too many requests; see `Retry-After`."),
        (
            options.uses_store,
            Code::StoreUnavailable,
            "The store failed, or is full, or the service is busy.",
        ),
        (is_api, Code::Busy, "This caller has too many requests in flight; see `Retry-After`."),
    ];
    for (_, code, about) in errors.into_iter().filter(|(applies, ..)| *applies) {
        // A route may have said more exactly what a status means for it.
        let response = operation.responses.responses.entry(code.status().as_str().into());
        response.or_insert_with(|| error(code, about).into());
    }
    if options.streams_body {
        add_upload(operation);
    }
}

/// A body that is read as a stream may be sent as a file.
fn add_upload(operation: &mut Operation) {
    if let Some(RefOr::T(body)) = &mut operation.request_body {
        let file = text().format(Some(SchemaFormat::KnownFormat(KnownFormat::Binary)));
        body.content.insert("application/octet-stream".into(), Content::new(Some(file)).into());
    }
}

fn error(code: Code, about: &str) -> Response {
    // These two take an outage or a flood to bring about, so they are not among the recorded ones.
    let failure = match code {
        Code::Busy => Some(Failure::Busy),
        Code::StoreUnavailable => Some(Failure::Store(StoreError::Unavailable(String::new()))),
        _ => None,
    };
    let mut content = Content::new(Some(Ref::from_schema_name("Problem")));
    content.example = failure.and_then(|failure| serde_json::to_value(Problem::from(failure)).ok());
    let mut response = Response::new(about);
    response.content.insert(PROBLEM_JSON.into(), content.into());
    add_header(&mut response, code == Code::RateLimited, "Retry-After", "Seconds to wait.");
    response
}

/// In text every error has the same form, so one entry stands for them all.
fn answer_in_text(operation: &mut Operation) {
    let format = ParameterBuilder::new()
        .name("format")
        .parameter_in(ParameterIn::Query)
        .required(Required::True)
        .schema(Some(text().enum_values(Some(["text"])).default(Some("text".into()))))
        .example(Some("text".into()));
    operation.parameters.get_or_insert_default().push(format.build().into());
    let responses = &mut operation.responses.responses;
    responses.retain(|status, _| status.starts_with('2'));
    let error = Response::new("An error, with the status that it has in JSON.");
    responses.insert("default".into(), error.into());
    for (_, response) in responses.iter_mut().filter(|(status, _)| *status != "204") {
        if let RefOr::T(response) = response {
            response.content = [("text/plain".into(), Content::new(Some(text())).into())].into();
        }
    }
}

/// It takes the place of a bare one that utoipa may have guessed from the path.
fn add_parameter(
    operation: &mut Operation,
    name: &str,
    place: ParameterIn,
    about: &str,
    schema: impl Into<RefOr<Schema>>,
) {
    let required = if place == ParameterIn::Path { Required::True } else { Required::False };
    let parameter = ParameterBuilder::new().name(name).parameter_in(place).required(required);
    let parameters = operation.parameters.get_or_insert_default();
    parameters.retain(|other| !matches!(other, RefOr::T(other) if other.name == name));
    parameters.push(parameter.description(Some(about)).schema(Some(schema)).build().into());
}

fn add_header(response: &mut Response, applies: bool, name: &str, about: &str) {
    if applies {
        let header = HeaderBuilder::new().schema(Some(text())).description(Some(about));
        response.headers.insert(name.into(), header.build().into());
    }
}

fn text() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}
