"""Gives schemathesis live sessions and shoes, whose ids it could never guess, and notes replies."""

import itertools
import os
from collections import defaultdict

import requests
import schemathesis

from stack import BOMB, PATIENCE

client = requests.Session()
client.trust_env = False
turns = defaultdict(itertools.count)

SEAT = "Ann"

# What has happened to a session before the generated request meets it.
PASTS = [
    [],
    [("rounds", {"outcome": "refused"})],
    [("rounds", {"seen": "J 9 vs 2 A"}), ("rounds", {})],
    [("rounds", {"seen": "J 9 vs 2 A"}), ("decks", {"color": "blue", "solved_at_deck_change": 3})],
    [("rounds", {"outcome": "disarmed"})],
]


def post(path, body):
    return send("POST", path, body)


def send(method, path, body):
    reply = client.request(method, os.environ["SERVICE_URL"] + path, json=body, timeout=PATIENCE)
    reply.raise_for_status()
    return reply.json()


def session(turn):
    state = post("/v1/sessions", BOMB)
    path = f"/v1/sessions/{state['id']}"
    if turn % 11 == 10:
        while state["status"] == "ready":
            state = post(f"{path}/rounds", {})
    else:
        for step, body in PASTS[turn % len(PASTS)]:
            post(f"{path}/{step}", body)
    return state["id"]


def shoe(turn):
    """A new shoe, one with insurance open, or a finished one."""
    state = post("/v1/casino/shoes", {"decks": 1, "seed": turn})
    wanted = "finished" if turn % 11 == 10 else ["ready", "insurance_open"][turn % 2]
    deal = {"bets": {"banker": 100}, "offer_insurance": wanted == "insurance_open"}
    while state["status"] not in (wanted, "finished"):
        if turn % 3 == 0:
            seat(state["id"])
        state = post(f"/v1/casino/shoes/{state['id']}/rounds", deal)
    if state["status"] == "ready":
        seat(state["id"])
    return state["id"]


def tracked_shoe(turn):
    """A followed shoe with one round to undo, and every other time a round left open."""
    shoe_id = post("/v1/casino/shoes", {"tracked": True})["id"]
    post(f"/v1/casino/shoes/{shoe_id}/cards", {"cards": ["9 2 K 3", "9 2 K 3 2 6"][turn % 2]})
    return shoe_id


def live_id(path, turn):
    if "sessions" in path:
        return session(turn)
    is_tracked = path.endswith(("/cards", "/undo")) and turn % 5 != 4
    return tracked_shoe(turn) if is_tracked else shoe(turn)


def seat(shoe_id):
    send("PUT", f"/v1/casino/shoes/{shoe_id}/seats/{SEAT}", {"bets": {"player": 50}})


@schemathesis.hook
def before_call(context, case, kwargs):
    turn = next(turns[case.operation.label])
    # Every seventh request keeps its generated id, so that 404 is checked too.
    if "{id}" in case.path and turn % 7 != 6:
        case.path_parameters = (case.path_parameters or {}) | {"id": live_id(case.path, turn)}
    if "{name}" in case.path and turn % 5 < 2:
        case.path_parameters = (case.path_parameters or {}) | {"name": SEAT}
    # Without `format=text` a request is outside the text document, and rightly gets JSON.
    if os.environ["DOCUMENT"] == "/openapi-text.json":
        case.query = (case.query or {}) | {"format": "text"}
    # A generated version is nearly always stale, and 412 is answered before the body is read.
    if case.headers and turn % 3:
        case.headers.pop("If-Match", None)


@schemathesis.hook
def after_call(context, case, response):
    with open(os.environ["REPLIES_FILE"], "a") as replies:
        print(case.method.upper(), case.path, response.status_code, file=replies)
