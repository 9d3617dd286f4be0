use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use crate::app::{TestApp, each};
use crate::recorded::example;

#[test]
fn the_committed_document_is_the_served_one() {
    let committed: Value =
        serde_json::from_str(include_str!("../../openapi/openapi.json")).unwrap();
    let is_current = TestApp::start().get("/openapi.json").ok() == committed;
    assert!(is_current, "it is stale: cargo run -- openapi > openapi/openapi.json");
}

/// An operation that takes a JSON body.
struct Operation {
    method: String,
    path: String,
    schema: Value,
}

fn operations(app: &TestApp) -> Vec<Operation> {
    let document = app.get("/openapi.json").ok();
    let mut operations = Vec::new();
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            if let Some(body) = operation.pointer("/requestBody/content/application~1json") {
                let schema = document.pointer(&body["schema"]["$ref"].as_str().unwrap()[1..]);
                let (method, path) = (method.to_uppercase(), path.clone());
                operations.push(Operation { method, path, schema: schema.unwrap().clone() });
            }
        }
    }
    assert!(operations.len() >= 12);
    operations
}

impl Operation {
    fn line(&self, id: &str) -> String {
        let path = self.path.replace("{id}", id).replace(['{', '}'], "");
        format!("{} {path}", self.method)
    }

    /// What is wrong with each field of `body`, sent to a new session or shoe.
    fn errors(&self, app: &TestApp, body: &Value) -> BTreeMap<String, String> {
        let made = match self.path.split_once("/{id}") {
            Some((sessions @ "/v1/sessions", _)) => app.create(sessions, &example()),
            Some((collection, _)) => app.create(collection, &Value::Null),
            None => String::new(),
        };
        let reply = app.send(
            &self.line(made.rsplit('/').next().unwrap()),
            &[("content-type", "application/json")],
            body,
        );
        // `/v1/read` lists as doubts what the other routes refuse.
        let errors =
            reply.json.get("errors").or(reply.json.get("doubts")).cloned().unwrap_or(json!([]));
        each(&errors, "field").into_iter().zip(each(&errors, "detail")).collect()
    }

    fn fields(&self) -> &Map<String, Value> {
        self.schema["properties"].as_object().unwrap()
    }
}

#[test]
fn a_field_is_read_where_it_is_documented_and_nowhere_else() {
    let app = TestApp::start();
    let operations = operations(&app);
    let names: BTreeSet<&String> = operations.iter().flat_map(|one| one.fields().keys()).collect();
    for operation in &operations {
        for &name in &names {
            let errors = operation.errors(&app, &json!({name: {"?": []}}));
            let is_read = !errors[name].starts_with(&format!("\"{name}\" is not a field"));
            assert_eq!(is_read, operation.fields().contains_key(name), "{} {name}", operation.path);
        }
    }
}

#[test]
fn the_documented_bounds_are_the_ones_that_hold() {
    let (app, mut numbers) = (TestApp::start(), 0);
    for operation in operations(&app) {
        for (name, field) in operation.fields() {
            let refuses = |number: Value| {
                let errors = operation.errors(&app, &json!({name: number}));
                errors.get(name).is_some_and(|detail| detail.starts_with("Give a whole number"))
            };
            let Some((min, max)) = field["minimum"].as_i64().zip(field["maximum"].as_u64()) else {
                assert!(!refuses(json!(-1)), "{} {name} has no bounds", operation.path);
                continue;
            };
            let tried = [json!(min - 1), json!(min), json!(max), json!(max as f64 + 1.0)];
            assert_eq!(tried.map(refuses), [true, false, false, true], "{} {name}", operation.path);
            numbers += 1;
        }
    }
    assert!(numbers > 20);
}

#[test]
fn a_field_is_documented_as_required_if_nothing_can_stand_in_for_it() {
    let app = TestApp::start();
    // `text` or `as_advised` can stand in for each of these, and a schema cannot say so.
    let inputs = ["serial", "ports", "limits", "color", "seen"];
    for operation in operations(&app) {
        let mut asked: Vec<String> = operation.errors(&app, &json!({})).into_keys().collect();
        asked.retain(|name| {
            !(operation.fields().contains_key("edgework") && inputs.contains(&&**name))
        });
        let mut required: Vec<String> =
            serde_json::from_value(operation.schema["required"].clone()).unwrap_or_default();
        required.sort();
        assert_eq!(asked, required, "{}", operation.path);
    }
}

#[test]
fn a_route_that_speaks_text_too_varies_by_accept() {
    let app = TestApp::start();
    let (document, in_text) = (app.get("/openapi.json").ok(), app.get("/openapi-text.json").ok());
    for (path, item) in document["paths"].as_object().unwrap() {
        for method in item.as_object().unwrap().keys() {
            let speaks_text = in_text["paths"][path][method].is_object();
            let line = format!("{} {}", method.to_uppercase(), path.replace(['{', '}'], ""));
            let reply = app.send(&line, &[], &Value::Null);
            assert_eq!(reply.header("vary") == "accept", speaks_text, "{line}");
        }
    }
}

#[test]
fn the_license_link_leads_to_both_licenses() {
    let app = TestApp::start();
    let document = app.get("/openapi.json").ok();
    let page = app.get(document["info"]["license"]["url"].as_str().unwrap()).text;
    assert!(page.contains("Permission is hereby granted") && page.contains("Apache License"));
}

#[test]
fn the_docs_page_needs_no_other_site() {
    let app = TestApp::start();
    let page = app.get("/docs");
    assert!(page.header("content-security-policy").starts_with("default-src 'self'"));
    let files: Vec<&str> = page
        .text
        .split('"')
        .filter(|part| part.contains('/') && part.contains('.') && !part.contains('<'))
        .collect();
    assert_eq!(files.iter().map(|file| app.get(file).status).collect::<Vec<_>>(), [200; 5]);
    assert!(app.get("/docs/swagger-initializer.js").text.contains(r#""validatorUrl": "none""#));
}

/// A generated client calls any other such object `…Type1`, and drops a variant that holds one.
#[test]
fn an_object_among_alternatives_has_a_name_and_holds_no_nameless_one() {
    fn nameless(schema: &Value, is_in_alternative: bool) -> usize {
        let own = is_in_alternative && schema["type"] == "object" && schema.get("title").is_none();
        let alternatives = schema["oneOf"].as_array().into_iter().flatten();
        let properties = schema["properties"].as_object().into_iter().flat_map(Map::values);
        let inner = properties.chain(schema.get("items")).map(|it| nameless(it, is_in_alternative));
        usize::from(own) + alternatives.map(|it| nameless(it, true)).chain(inner).sum::<usize>()
    }
    let document = TestApp::start().get("/openapi.json").ok();
    for (name, schema) in document["components"]["schemas"].as_object().unwrap() {
        assert_eq!(nameless(schema, false), 0, "{name}");
    }
}
