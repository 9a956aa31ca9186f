"""Whatever one phone sends by itself, with whatever values, nobody else loses by it outside the rules."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from random import Random

from benchmarks.harness.play import NAMES, fields_for, random_command
from companion.access.phones import Company, Phone
from companion.access.roles import command_for
from companion.access.throttle import Throttle
from companion.games import sitting
from companion.games.catalogue import GAMES
from companion.games.commands import CommandRequest
from companion.games.core.errors import Malformed, Refused
from companion.games.core.events import WentOut, Won
from companion.games.core.names import name_key
from companion.games.messages import COMMANDS
from tests.web.test_strangers import example, routes

MODELS = [*COMMANDS, *(command for game in GAMES.values() for command in game.commands)]
ODD = [None, "", -1, 0, 10**30, 2.5, True, [], {}, "Seat 1", "66", "16", [7, 3], "respell", "hand_over"]

# The kinds of event that a lone player's command may lead to. One in the first group must be their own act.
OWN = {
    **dict.fromkeys(
        ("joined", "left", "renamed", "dice.challenged", "coins.looked", "coins.swapped"), "player"
    ),
    **dict.fromkeys(("coins.claimed", "coins.contested", "coins.passed", "coins.voted"), "player"),
    **dict.fromkeys(("coins.tipped", "coins.counted"), "player"),
    **dict.fromkeys(("coins.caught", "coins.settled"), "catcher"),
    **dict.fromkeys(("coins.eyes_shut", "coins.robber_named"), "robber"),
    "dice.verdict": "challenger",
    "dice.left_after_verdict": "player",
}
BY_THE_RULES = {
    *(
        "dice.turn",
        "dice.cleared",
        "dice.reshake",
        "dice.opened",
        "coins.turn",
        "coins.cup_down",
        "coins.rang",
    ),
    *("coins.peeker", "coins.accused", "coins.dismissed", "coins.tallied", "coins.punished"),
    *("coins.showed", "coins.fined", "coins.bonus_swap"),
}


def attempt(model, view, own, chance):
    """A command that is often plausible, often the sender's own, and now and then odd."""
    fields = {}
    with suppress(KeyError, TypeError, IndexError, ValueError):  # the view is of another game or phase
        fields = fields_for(model.do, view, chance)
    names = [own, own, *(player["name"] for player in view["players"]), chance.choice(NAMES).upper()]
    for name, field in model.model_fields.items() if chance.random() < 0.7 else ():
        if name in ("player", "by", "caller", "to") and chance.random() < 0.7:
            fields[name] = chance.choice(names)
        elif name == "said" and chance.random() < 0.7:
            fields[name] = chance.choice(["66", "65", "56", "21"])
        if chance.random() < 0.08:
            fields[field.alias or name] = chance.choice(ODD)
    return {"do": model.do, **fields}


def parsed(fields, state):
    return CommandRequest.from_json(json.dumps(fields)).command(sitting.game_name(state))


def with_people(state):
    """Each seat has a person of its own, as a store sees to and the bare rules do not."""
    seats = state and (replace(seat, person=str(seat.id)) for seat in state.ledger.seats)
    return state and replace(state, ledger=state.ledger.with_seats(seats))


def check(events, state, phone):
    """Says, without the policy's help, what a lone player's accepted command may lead to."""
    me, kinds = phone.player(state), {event.kind for event in events}
    for event, before in sitting.steps(state, events):
        if event.kind == "joined":
            assert name_key(event.name) == name_key(phone.seat)
        elif event.kind == "renamed":
            assert state.ledger.seat(event.player).name == phone.seat
            assert name_key(event.to) not in phone.company.known - {name_key(phone.seat)}
        elif event.kind in ("dice.called", "dice.call_mended"):
            caller = event.player if event.kind == "dice.called" else event.caller
            assert caller == me or name_key(state.name(caller)) not in phone.company.with_phones
        elif event.kind in ("coins.prized", "coins.cups_up") and state.phase == "claim":
            assert {*before.contesters, *before.passed, before.mover} >= set(before.ledger.playing)
        elif isinstance(event, WentOut) and event.why == "miscalled":
            assert state.standing.player == event.player and state.standing.said[0] < state.standing.said[1]
        elif isinstance(event, WentOut):
            assert event.player == me or state.phase == "revealing"
        elif isinstance(event, Won):
            assert event.player != me or kinds == {"out", "dice.cleared", "won"}  # only by another's miscall
        elif event.kind in OWN:
            assert getattr(event, OWN[event.kind]) == me
        else:
            assert event.kind in {*BY_THE_RULES, "coins.prized"}


def moments():
    """States of random games, as many of a rare phase as of a common one, with two players left or more."""
    seen = Counter()
    for seed in range(30):
        chance, game, view = Random(seed), sitting.Sitting(), sitting.view(None)
        for _ in range(80):
            with suppress(Malformed, Refused):
                view = game.play(parsed(random_command(view, chance), game.state))
            is_crowded = sum(player["in"] for player in view["players"]) > 2
            kind = view["game"], view["phase"], is_crowded, "challenge" in view["offers"]
            if seen[kind] < 14 and chance.random() < (0.3 if view["phase"] in ("turn", "calling") else 0.7):
                seen[kind] += 1
                yield with_people(sitting.running(game.state)), view


def phones_at(state, view, chance):
    """Those of three players, the one to move among them, and one with no seat."""
    names = [player["name"] for player in view["players"]]
    with_phones = frozenset(name_key(name) for name in names if chance.random() < 0.7)
    company = Company(frozenset(map(name_key, [*names, *NAMES[:6]])), with_phones)
    for own in [view["turn"], *chance.sample(names, min(len(names), 2)), "Zed"]:
        person = state.ledger.find(own).person if own in names else own
        yield Phone("id", 2, "player", own, person, company=company)


def test_every_command_from_every_player_in_random_games():
    accepted, chance = set(), Random(0)
    for state, view in moments():
        for phone in phones_at(state, view, chance):
            for model in (each for each in MODELS if each.do in view["offers"] or chance.random() < 0.1):
                try:
                    command = parsed(attempt(model, view, phone.seat, chance), state)
                    events = sitting.decide(state, command_for(phone, command, state))
                except (Malformed, Refused):
                    continue
                check(events, state, phone)
                accepted.add(model.do)
    assert accepted >= {"call", "challenge", "reveal", "rename", "pass", "count", "settle", "vote", "thief"}


def bodies(live, chance):
    """Each form that any route takes, aimed at the other players and their money."""
    other, person = chance.choice([(each["name"], each["person"]) for each in live.view["players"][1:]])
    yield {"seat": chance.choice([other, "Gil", None]), "confirmed": True}
    yield {"payer": "Bram", "payee": "Gil", "unit": "gold", "amount": 1}
    yield {"payment": 1}
    yield {"button": chance.choice(["undo", "out", "dishonesty"])}
    yield {"button": "out", "down": True}
    yield {"number": chance.randint(1, 6), "scorekeeper": True}
    yield {"person": person, "into": "gil"}
    yield {"name": other}
    yield {"dice": [2, 1]}
    yield {chance.choice(["seat", "ticket", "name", "values"]): chance.choice(ODD)}
    yield {}


def test_every_route_from_every_role_that_keeps_no_score(live, monkeypatch):
    monkeypatch.setattr(Throttle, "count", lambda *_: None)
    live.start(players=["Gil", "Bram"], on_tab=True)
    live.do("fold", player="Bram")
    live.post("/tab/pay", {"payer": "Bram", "payee": "Gil", "unit": "gold", "amount": 2}).accepted()
    live.start(on_tab=True)
    senders = {name: live.phone() for name in ("Ada", "Bram", "Cora", "Dov")}
    for name, phone in senders.items():
        phone.post("/join/seat", {"seat": name}).accepted()
    senders = {"Ada": senders["Ada"], "watcher": live.stranger(), "seatless": senders["Cora"]}
    senders["seatless"].post("/join/seat", {"seat": None}).accepted()
    live.phone().post("/join/seat", {"seat": "Cora"}).accepted()

    def the_others():
        players = [(p["name"], p["person"], p["in"], p["net"]) for p in live.view["players"][1:4]]
        phones = [(p.seat, p.acts_for_anyone) for p in live.table.phones.phones if p.number not in (2, 4)]
        keepers = sum(phone.acts_for_anyone for phone in live.table.phones.phones)
        return players, phones, keepers, live.get("/chronicle/nights.json").json["tab"]

    before, chance, client = the_others(), Random(0), live.app.test_client(use_cookies=False)
    posts = sorted(example(rule) for method, rule in routes(live.app) if method == "POST")
    for own, sender in senders.items():
        commands = [attempt(model, live.view, own, chance) for model in MODELS * 3]
        commands.sort(key=lambda fields: fields["do"] in ("fold", "leave"))  # these two end her say
        is_shut = {
            path: client.post(path, json=[], headers=sender.headers).status_code in (401, 403)
            for path in posts
        }
        sent = [(path, body) for body in bodies(live, chance) for path in posts if not is_shut[path]]
        for path, body in [*sent, *(("/api/commands", fields) for fields in commands)]:
            status = client.post(path, json=body, headers=sender.headers).status_code
            assert status < 500, (own, path, body)
            for card in asked_of_the_host(live):
                client.post("/answer", json={"ticket": card.ticket, "yes": True}, headers=sender.headers)
            assert status != 200 or the_others() == before, (own, path, body)
        assert the_others() == before


def asked_of_the_host(live):
    return live.table.entrance.cards(live.table.phones.phones[0], live.table.snapshot.view["seq"])
