use axum::http::header::CACHE_CONTROL;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::Routes;
use super::advice::Understood;
use crate::bomb::learn::{Answer, Level, Marks, Practice, Slip, Working, WorkingStep, WrongAnswer};
use crate::document_request;
use crate::http::protocol::input::Input;
use crate::http::protocol::reply;
use crate::http::protocol::route::RouteOptions;
use crate::http::request::bomb::SolveRequest;
use crate::http::request::scalar::{choice, whole};
use crate::http::request::working::WORKING;
use crate::http::request::{Fields, Format, Request, Shape};
use crate::wording::{Step, WarningNote, learn};

/// A seed that the service picks is short enough to read out.
const PICKED_SEEDS: u64 = 1_000_000_000;

pub fn register(routes: Routes) -> Routes {
    routes
        .documented(RouteOptions::API.text_format(), routes!(deal_practice))
        .documented(RouteOptions::API.text_format(), routes!(check_practice))
}

struct PracticeRequest {
    seed: Option<u64>,
    level: Level,
}

document_request!(PracticeRequest, "PracticeRequest", "Which practice bomb to deal.");

impl Request for PracticeRequest {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let about =
            "With the level, it deals the same bomb in every release. Without it one is picked.";
        let seed = fields.optional("seed", whole(0..=u64::MAX).about(about).example("7"));
        let level = Shape::of::<Level>()
            .read_by(|value| choice(value, &Level::ALL.map(|level| (level.name(), level))));
        let level = fields.optional("level", level.about("A harder kind of bomb."));
        Some(Self { seed, level: level.unwrap_or_default() })
    }
}

/// A bomb to work out by hand. Nothing in it gives the answer away.
#[derive(Serialize, ToSchema)]
struct PracticeBomb {
    seed: u64,
    level: Level,
    /// A request for `/v1/solve`, and with `working` one for `/v1/practice/check`.
    inputs: Understood,
    /// As Twitch Plays writes it. A lit indicator has an asterisk.
    #[schema(example = "3B 2H // *BOB FRK // [Parallel, Serial] // AB3CD7")]
    edgework: String,
    /// The steps of `working` that this bomb needs, in order.
    steps: &'static [WorkingStep],
}

/// Deal a practice bomb
///
/// It has five widgets and a serial number, such as the game makes.
#[utoipa::path(
    get, path = "/v1/practice", tag = "learning", params(PracticeRequest),
    responses((status = 200, description = "The bomb.", body = PracticeBomb)),
)]
async fn deal_practice(format: Format, Input(request): Input<PracticeRequest>) -> Response {
    let (seed, level) =
        (request.seed.unwrap_or_else(|| fastrand::u64(..PICKED_SEEDS)), request.level);
    let practice = Practice::deal(seed, level);
    let response = match format {
        Format::Text => reply::text(learn::practice_message(&practice, seed)),
        Format::Json => reply::json(&PracticeBomb {
            seed,
            level,
            inputs: Understood::new(practice.setup().clone(), practice.rounds_played()),
            edgework: learn::twitch_edgework(&practice),
            steps: practice.steps(),
        }),
    };
    // A cache would deal the same bomb to everyone who leaves the seed out.
    ([(CACHE_CONTROL, "no-store")], response).into_response()
}

struct MarkingRequest {
    inputs: SolveRequest,
    working: Working,
}

document_request!(MarkingRequest, "MarkingRequest", "The bomb, the table and a learner's working.");

impl Request for MarkingRequest {
    fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let inputs = SolveRequest::read(fields);
        let ask =
            "Give your answer to one or more steps, such as {\"letter\": \"C\", \"digit\": 3}.";
        let working = fields.required("working", ask, WORKING);
        Some(Self { inputs: inputs?, working: working? })
    }
}

/// How a working stands. It gives away no step past the first wrong one.
#[derive(Serialize, ToSchema)]
#[schema(as = Marks)]
struct MarksReply {
    /// Every step that was given is right.
    correct: bool,
    /// The steps that are right, up to the first wrong one.
    right: Vec<WorkingStep>,
    #[schema(required)]
    first_wrong: Option<WrongStep>,
    understood: Understood,
    warnings: Vec<WarningNote>,
    /// With `explain`: the right working, as far as the marking went.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    steps: Option<Vec<Step>>,
}

#[derive(Serialize, ToSchema)]
struct WrongStep {
    step: WorkingStep,
    /// The answer as it was read.
    #[schema(value_type = Value)]
    given: Answer,
    /// The right one, in the same form. Null for the multiplier of an unshuffled deck.
    #[schema(value_type = Value)]
    expected: Answer,
    /// The known slip that leads to `given`.
    #[schema(required)]
    slip: Option<Slip>,
    /// The slip in words or else the step's rule, and the step done rightly.
    detail: String,
    /// `detail` in its two parts, to show one under the other.
    lines: Vec<String>,
}

/// Mark a learner's working
///
/// Takes the fields of `/v1/solve`, and `working`.
#[utoipa::path(
    post, path = "/v1/practice/check", tag = "learning",
    request_body(content = MarkingRequest, example = json!({
        "serial": "AB3CD7", "ports": "dvi, rj45, parallel, serial", "limits": "25-5000", "color": "red",
        "working": {"letter": "C", "digit": 3, "first_card_index": 3}
    })),
    responses((status = 200, description = "The marks.", body = MarksReply)),
)]
async fn check_practice(format: Format, Input(request): Input<MarkingRequest>) -> Response {
    let MarkingRequest { inputs: SolveRequest { setup, deck, explain, .. }, working } = request;
    let (marks, warnings) = (Marks::of(&working, &setup, deck), setup.warnings(false));
    if format == Format::Text {
        return reply::text(learn::marks_message(&marks, &setup, deck, &warnings));
    }
    reply::json(&MarksReply {
        correct: marks.first_wrong.is_none(),
        steps: explain.then(|| learn::steps_marked(&marks, &setup, deck)),
        right: marks.right,
        first_wrong: marks.first_wrong.map(|wrong| {
            let lines = learn::correction(&wrong, &setup, deck).to_vec();
            let WrongAnswer { step, given, expected, slip } = wrong;
            WrongStep { step, given, expected, slip, detail: lines.join(" "), lines }
        }),
        warnings: WarningNote::all(&warnings),
        understood: Understood::new(setup, deck.position().rounds_played),
    })
}
