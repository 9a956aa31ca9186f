"""Every route, from every role, against the list in routes.txt."""

import re
from pathlib import Path

import pytest

from benchmarks.client import Client
from companion.access.roles import FOR_SCOREKEEPERS

ROLES = ["watcher", "player", "scorekeeper", "host"]
LISTED = {
    tuple(line.rsplit(" ", 1)[0].split(" ", 1)): line.rsplit(" ", 1)[1]
    for line in Path(__file__).with_name("routes.txt").read_text().splitlines()
    if line and not line.startswith("#")
}


def routes(app):
    rules = app.url_map.iter_rules()
    return {(method, rule.rule) for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}}


def example(rule):
    rule = re.sub(r"<any\((\w+)[^>]*>", r"\1", rule).replace("<path:filename>", "core/tavern.css")
    return (
        re.sub(r"<int[^>]*>", "1", rule.replace("/rules/<name>", "/rules/twelve_coins"))
        .replace("<", "")
        .replace(">", "")
    )


def test_every_route_is_classed_and_open_to_those_roles_alone(live):
    assert routes(live.app) == set(LISTED)
    phones = {role: live.phone(role) for role in ROLES[1:]}
    for (method, rule), least in sorted(LISTED.items()):
        for role in ROLES:
            client = phones.get(role) or live.stranger()
            reply = client.request(method, example(rule), b"[]" if method == "POST" else None)
            kept_out = reply.status in (401, 403) or FOR_SCOREKEEPERS.encode() in reply.data
            assert kept_out == (ROLES.index(role) < ROLES.index(least)), (method, rule, role, reply.status)
            assert reply.status < 500, (method, rule, role)


def test_a_route_that_nobody_classed_is_refused_to_everyone(live):
    live.app.add_url_rule("/forgotten", view_func=lambda: "secrets")
    assert live.get("/forgotten").status == 403


def test_no_route_gives_out_a_camera_frame_while_a_game_is_in_play(live):
    live.start()
    live.parts.demo_camera.lift()  # somebody peeks
    for method, rule in sorted(LISTED):
        if not rule.startswith("/api/demo"):  # the demo's drawn table is what its players look at
            answer = live.request(method, example(rule), b"{}" if method == "POST" else None)
            assert b"\xff\xd8\xff" not in answer.data and b"/9j/" not in answer.data, (
                rule
            )  # JPEG, and as base64
    assert live.view["phase"] == "calling"


def test_a_wrong_key_or_cookie_is_a_stranger(live):
    assert Client(live.port, key="wrong").send("end").status == 401
    assert live.stranger().post("/api/commands", {"do": "end"}, headers={"Cookie": "tavern=é"}).status == 401


@pytest.mark.parametrize(("name", "status"), [
    ("tavern.local", 200), ("tavern-2.local:80", 200), ("192.0.2.7", 200), ("[::1]:8000", 200),
    ("tavern.lan", 200),
    ("rebound.example", 403), ("tavern.local.example", 403), ("tavern.example", 403), ("[", 403),
])  # fmt: skip
def test_only_the_boxs_own_names_are_answered(live, name, status):
    assert live.get("/api/state", headers={"Host": name}).status == status


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://elsewhere.example"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}]
)
def test_another_sites_page_cannot_act_for_a_phone(live, headers):
    phone, before = live.phone("host"), live.start()
    assert (phone.post("/api/commands", {"do": "end"}, headers=headers).status, live.view) == (403, before)


def test_every_answer_carries_the_policy_and_the_cookie_is_out_of_scripts_reach(live):
    for path in ("/", "/static/core/page.js", "/nowhere"):
        assert "default-src 'self'" in live.get(path).headers["Content-Security-Policy"]
    assert "HttpOnly" in live.stranger().post("/join").headers["Set-Cookie"]


def test_a_flood_from_one_phone_is_refused_and_others_play_on(live):
    flooder, other = live.phone(), live.phone("scorekeeper")
    live.start()
    assert any(flooder.send("challenge").status == 429 for _ in range(2000))
    assert other.send("fold").status == 200
