//! The OpenAPI document. Routes describe their own bodies; what they have in common is added here.

use utoipa::OpenApi as _;
use utoipa::openapi::path::{Operation, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{
    Components, Content, ContentBuilder, HeaderBuilder, KnownFormat, ObjectBuilder, OpenApi, Ref,
    RefOr, Required, Response, Schema, SchemaFormat, Type,
};

use crate::http::protocol::idempotency;
use crate::http::protocol::problem::{Code, PROBLEM_JSON, Problem, ProblemBody};
use crate::http::protocol::route::{Access, RouteOptions};
use crate::http::request::{Format, Invalid};

#[derive(utoipa::OpenApi)]
#[openapi(
    info(description = "Tells a *Keep Talking and Nobody Explodes* player what to bet on the Baccarat \
        module, and deals, settles and prices casino baccarat.\n\n\
        A body is JSON, a form or one line of text, under any content type, and at most 64 KiB unless it is a log. `null` is the same as absent. An unknown \
        field is an error, except on `DELETE` of a session, a shoe or a chat, and on `GET` of a shoe. Errors are RFC 9457 problem documents. An answer that rests on an \
        assumption says so in `warnings`: show them to the player."),
    components(schemas(ProblemBody, Format)),
    tags(
        (name = "module", description = "The module, with no state kept."),
        (name = "sessions", description = "The module, followed through its rounds and decks."),
        (name = "chats", description = "The module, played in whatever people type."),
        (name = "learning", description = "Practice, and reviewing a game's log."),
        (name = "casino", description = "Casino rounds and exact odds."),
        (name = "shoes", description = "A shoe, dealt round by round. Play money only."),
        (name = "operations", description = "Health and metrics."),
    ),
)]
struct Base;

pub(super) fn base() -> OpenApi {
    Base::openapi()
}

pub fn document() -> OpenApi {
    let super::Routes { declared, mut document } = super::all();
    let components = document.components.get_or_insert_default();
    components
        .add_security_scheme("token", SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer)));
    for route in declared {
        let Some(item) = document.paths.paths.get_mut(route.template) else { continue };
        let writes = [&mut item.post, &mut item.put, &mut item.patch, &mut item.delete];
        let operations =
            writes.into_iter().map(|write| (write, true)).chain([(&mut item.get, false)]);
        for (operation, writes) in operations {
            if let Some(operation) = operation {
                complete(operation, route.template, route.options, writes);
                excuse_body(operation, components);
            }
        }
    }
    document
}

/// A request whose schema has a default needs no body.
fn excuse_body(operation: &mut Operation, components: &Components) {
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

fn complete(operation: &mut Operation, path: &str, options: RouteOptions, writes: bool) {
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
        (has_id && writes, Code::NeedsNewDeck, "The current state forbids this step."),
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
        (is_api, Code::Busy, "This caller has too many requests in hand; see `Retry-After`."),
    ];
    for (_, code, about) in errors.into_iter().filter(|(applies, ..)| *applies) {
        // A route may have said more exactly what a status means for it.
        let response = operation.responses.responses.entry(code.status().as_str().into());
        response.or_insert_with(|| error(code, about).into());
    }
    if options.has_text_format {
        add_chat(operation);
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
    let example = (code == Code::InvalidInput)
        .then(|| {
            Problem::from(Invalid::new(
                "colr",
                "\"colr\" is not a field here. Did you mean \"color\"?",
            ))
        })
        .and_then(|problem| serde_json::to_value(problem).ok());
    let content =
        ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).example(example);
    let mut response = Response::new(about);
    response.content.insert(PROBLEM_JSON.into(), content.build().into());
    add_header(&mut response, code == Code::RateLimited, "Retry-After", "Seconds to wait.");
    response
}

fn add_chat(operation: &mut Operation) {
    let about =
        "`text` answers with a chat message, as does an `Accept` that prefers `text/plain`.";
    add_parameter(operation, "format", ParameterIn::Query, about, Ref::from_schema_name("Format"));
    for response in operation.responses.responses.values_mut() {
        if let RefOr::T(response) = response
            && !response.content.is_empty()
        {
            response.content.insert("text/plain".into(), Content::new(Some(text())).into());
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
