use serde_json::{Value, json};

use crate::app::TestApp;
use crate::recorded::example;

#[test]
fn the_committed_document_is_the_served_one() {
    let committed: Value =
        serde_json::from_str(include_str!("../../openapi/openapi.json")).unwrap();
    let is_current = TestApp::start().get("/openapi.json").ok() == committed;
    assert!(is_current, "it is stale: cargo run -- openapi > openapi/openapi.json");
}

/// The names of a schema's properties, through references and `allOf`.
fn properties(document: &Value, schema: &Value) -> Vec<String> {
    if let Some(target) = schema["$ref"].as_str() {
        return properties(document, document.pointer(&target[1..]).unwrap());
    }
    let own =
        schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys().cloned());
    own.chain(
        schema["allOf"]
            .as_array()
            .into_iter()
            .flatten()
            .flat_map(|part| properties(document, part)),
    )
    .collect()
}

#[test]
fn every_example_is_taken_and_every_documented_field_is_read() {
    let app = TestApp::start();
    let (document, mut bodies) = (app.get("/openapi.json").ok(), 0);
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let Some(body) = operation.pointer("/requestBody/content/application~1json") else {
                continue;
            };
            let kept = match path.split_once("/{id}") {
                Some((shoes @ "/v1/casino/shoes", _)) => app.create(shoes, &Value::Null),
                _ => app.create("/v1/sessions", &example()),
            };
            let line = format!(
                "{} {}",
                method.to_uppercase(),
                path.replace("{id}", &kept[kept.len() - 32..])
            );
            let reply = app.send(&line, &[], &body["example"]);
            assert!(
                reply.status < 300 || reply.json["code"] == "no_insurance_open",
                "{line}: {}",
                reply.text
            );
            for field in properties(&document, &body["schema"]) {
                let reply = app.send(&line, &[], &json!({&field: {"?": []}}));
                assert!(
                    !reply.text.contains(&format!("\\\"{field}\\\" is not a field"))
                        && reply.bad_fields().contains(&field),
                    "{line}: {field}"
                );
            }
            bodies += 1;
        }
    }
    assert_eq!(bodies, 12);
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
