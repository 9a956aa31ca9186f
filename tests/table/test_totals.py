"""Random evenings, with the tab, the standings and the exports held against a plain recount at every step.

The recount never reads the store. It keeps its own list of rounds and payments, and its own idea of who is
who, from what was sent and from the winner on the board.
"""

import copy
import csv
import io
import itertools
import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from companion.access.phones import SCRIPT
from companion.chronicle.export import as_csv, as_json
from companion.chronicle.standings import dues, purses, standings
from companion.games.core.errors import Refused
from companion.store.backup import read_backup, write_backup
from companion.store.tallies import ALL_TIME
from tests.chronicle.books import WEEK
from tests.table.bench import Bench

SEEDS, STEPS = 4, 110
STEP_WEIGHTS = {
    "start": 3, "next_round": 8, "fold": 12, "verdict": 6, "correct": 5, "undo": 9, "end": 1.5, "join": 1,
    "leave": 0.5, "respell": 2, "hand_over": 4, "pay": 5, "unpay": 1, "host_renames": 1, "merge": 1.5,
    "a_week_passes": 2.5, "restart": 1, "delete_a_night": 1.5, "back_up": 1, "restore": 1.5,
    "a_move_and_its_undo": 5,
}  # fmt: skip


@dataclass
class PlayedRound:
    night: int
    game: int
    wager: dict
    seats: list  # their names on the board
    holders: list = None  # who sat in them when it was won
    winner: int = None


@dataclass
class Recount:
    """People are numbers. `by_name` has an unnamed seat under its name and its night."""

    names: dict = field(default_factory=dict)
    merged: dict = field(default_factory=dict)
    by_name: dict = field(default_factory=dict)
    unnamed_in: dict = field(default_factory=dict)
    seats: dict = field(default_factory=dict)
    rounds: list = field(default_factory=list)
    payments: list = field(default_factory=list)
    undoing: list = field(default_factory=list)
    deleted: set = field(default_factory=set)
    night: int = 0
    night_is_over: bool = True
    game: int = 0

    def root(self, person):
        return self.root(self.merged[person]) if person in self.merged else person

    def name(self, person):
        return self.names[self.root(person)]

    def person(self, name):
        key = (name, self.night) if name.startswith("Seat") else name.lower()
        if key not in self.by_name:
            self.by_name[key] = new = len(self.names)
            self.names[new] = name
            if name.startswith("Seat"):
                self.unnamed_in[new] = self.night
        return self.root(self.by_name[key])

    def relabel(self, person, name):
        """Returns what undo needs."""
        old = next((key for key, each in self.by_name.items() if each == person), None)
        change = (person, self.names[person], old, name)
        self.by_name.pop(old, None)
        self.names[person], self.by_name[name.lower()] = name, person
        return change

    def is_unnamed(self, person):
        return self.name(person).startswith("Seat")

    def results(self, rounds):
        for played in rounds:
            stake = played.wager["amount"]
            for index, person in enumerate(played.holders or ()):
                won = index == played.winner
                yield played, self.root(person), won, (stake * len(played.seats) if won else 0) - stake

    def kept(self):
        return [played for played in self.rounds if played.night not in self.deleted]

    def nights(self):
        return sorted({played.night for played in self.kept()})

    def owed(self):
        owed = Counter()
        for played, person, _, net in self.results(self.rounds):
            owed[played.wager["unit"], person] += net if played.wager["on_tab"] else 0
        for unit, payer, payee, amount in self.payments:
            owed[unit, self.root(payer)] += amount
            owed[unit, self.root(payee)] -= amount
        return {key: amount for key, amount in owed.items() if amount}

    def table(self, rounds):
        lines = {}
        for played, person, won, net in self.results(rounds):
            lines.setdefault(person, Counter()).update(
                {"rounds": 1, "wins": int(won), played.wager["unit"]: net}
            )
        return sorted((self.name(person), nonzero(line)) for person, line in lines.items())


def nonzero(counts):
    return sorted((key, amount) for key, amount in counts.items() if amount)


def bare(label):
    """Without the date that tells namesakes apart."""
    return re.sub(r" \(.*\)$", "", label)


class Evenings:
    def __init__(self, bench, chance):
        self.bench, self.chance, self.model = bench, chance, Recount()
        self.fresh_names = (
            "".join(each).title() for each in itertools.product("bcdfg", "aeiou", "klmnp", "aeo")
        )
        self.saved = None
        bench.store.db.run("PRAGMA synchronous = OFF")

    # Moves

    def move(self, do, **fields):
        model = self.model
        undoing = [dict(model.seats), copy.deepcopy(model.rounds), None, None]
        self.bench.do(do, **fields)
        model.undoing.append(undoing)
        self.see_the_winner()

    def see_the_winner(self):
        view, played = self.bench.view, self.model.rounds[-1] if self.model.rounds else None
        if view["game"] and played and view["winner"] is None:
            played.holders = played.winner = None
        elif view["game"] and played and view["winner"] in played.seats:
            played.holders = played.holders or [self.model.seats[name] for name in played.seats]
            played.winner = played.seats.index(view["winner"])

    def open_a_round(self, do, **fields):
        model = self.model
        undoing = [dict(model.seats), copy.deepcopy(model.rounds), None, None]
        view = self.bench.do(do, **fields).view
        if model.night_is_over:
            model.night, model.night_is_over = max([model.night, *model.deleted]) + 1, False
        model.undoing = [] if do == "start" else [*model.undoing, undoing]
        if do == "start":
            model.game, model.seats = model.game + 1, {name: model.person(name) for name in fields["players"]}
            model.names |= {person: name for name, person in model.seats.items()}
        playing = [player["name"] for player in view["players"] if player["in"]]
        for name in playing:
            if model.is_unnamed(model.seats[name]) and model.unnamed_in[model.seats[name]] != model.night:
                model.seats[name] = model.person(name)
        model.rounds.append(PlayedRound(model.night, model.game, view["wager"], playing))

    def start(self):
        chance = self.chance
        regulars = [chance.choice([name, name, name.upper()]) for name in self.regulars()]
        names = chance.sample([*regulars, "Seat 1", "Seat 2", next(self.fresh_names)], chance.randint(2, 3))
        wager = {"amount": chance.randint(1, 9), "unit": chance.choice(["gold", "gold", "ale"])}
        wager["on_tab"] = chance.random() < 0.8
        self.open_a_round("start", game="dishonest_dice", players=names, wager=wager)

    def next_round(self):
        self.open_a_round("next_round")

    def fold(self):
        self.move("fold")

    def verdict(self):
        if self.bench["phase"] == "calling":
            self.move("challenge", caller=self.bench["turn"], said="53")
        if not self.bench.camera.looking:
            return self.move("reveal", dice=[5, 3])
        undoing = [dict(self.model.seats), copy.deepcopy(self.model.rounds), None, None]
        self.bench.camera.see(5, self.chance.choice([2, 3]))
        self.model.undoing.append(undoing)
        return self.see_the_winner()

    def correct(self):
        self.move("correct", dice=[5, self.chance.choice([2, 3])])

    def end(self):
        self.move("end")

    def join(self):
        name = self.stranger()
        self.move("join", player=name)
        self.model.seats[name] = self.model.person(name)

    def leave(self):
        self.move("leave", player=self.seated())

    def respell(self):
        model, old, new = self.model, self.seated(), next(self.fresh_names)
        if model.is_unnamed(model.seats[old]) or len(self.seats_of(model.seats[old])) > 1:
            raise Refused
        self.move("rename", player=old, to=new, act="respell")
        self.seat_renamed(old, new)
        model.undoing[-1][2] = model.relabel(model.root(model.seats[new]), new)

    def hand_over(self):
        model, old, new = self.model, self.seated(), self.stranger()
        holder, was_known = model.root(model.seats[old]), new.lower() in model.by_name
        self.move("rename", player=old, to=new, act="hand_over")
        self.seat_renamed(old, new)
        if not (
            model.is_unnamed(holder) and model.unnamed_in[holder] == model.night and not model.night_is_over
        ):
            model.seats[old], model.seats[new] = holder, model.person(new)
        elif was_known:
            model.merged[holder] = model.person(new)
            model.undoing[-1][3] = holder, (old, model.night)
            del model.by_name[old, model.night]
        else:
            model.undoing[-1][2] = model.relabel(holder, new)

    def undo(self):
        model = self.model
        self.bench.do("undo")
        model.seats, model.rounds, relabelled, merged = model.undoing.pop()
        if relabelled and model.names[relabelled[0]] == relabelled[3]:
            person, model.names[person], key, name = relabelled
            del model.by_name[name.lower()]
            model.by_name[key] = person
        if merged:
            del model.merged[merged[0]]
            model.by_name[merged[1]] = merged[0]

    def a_move_and_its_undo(self):
        before, seq = self.everything(), self.bench["seq"]
        getattr(
            self, self.chance.choice(["next_round", "fold", "verdict", "correct", "respell", "hand_over"])
        )()
        for _ in range(self.bench["seq"] - seq):
            self.undo()
        assert self.everything() == before

    # The books

    def pay(self):
        owed, model = self.model.owed(), self.model
        unit = self.one_of([purse.unit for purse in purses(self.bench.store)])
        due = self.one_of([due for due in dues(self.bench.store, unit) if due.left])
        parties = [
            [
                person
                for (its_unit, person), _ in owed.items()
                if (its_unit, model.name(person)) == (unit, name)
            ]
            for name in (due.payer, due.payee)
        ]
        if [len(each) for each in parties] != [1, 1]:
            raise Refused  # namesakes, whom the recount has no way to tell apart
        amount, after = self.chance.choice([1, due.left]), self.bench.store.tab.last_payment()
        self.bench.table.pay(due.payer, due.payee, unit, amount, SCRIPT, after)
        model.payments.append((unit, parties[0][0], parties[1][0], amount))

    def unpay(self):
        index = self.one_of(range(len(self.model.payments)))
        self.bench.table.unpay(self.bench.store.tab.payments()[::-1][index].id, SCRIPT)
        del self.model.payments[index]

    def host_renames(self):
        name, new = self.one_of(self.regulars(away=True)), next(self.fresh_names)
        self.bench.table.rename_person(self.bench.store.people.named(name).id, new, SCRIPT)
        self.model.relabel(self.model.person(name), new)

    def merge(self):
        model, name = self.model, self.one_of(self.regulars(away=True))
        others = (other for other in self.regulars() if other != name)
        into = self.one_of([other for other in others if model.person(other) not in model.unnamed_in])
        if self.seats_of(model.person(into)) not in ([], [into]):
            raise Refused  # the board would be brought into line, which is a move of its own
        self.bench.table.merge_people(*(self.bench.store.people.named(n).id for n in (name, into)), SCRIPT)
        model.merged[model.person(name)] = model.person(into)

    def a_week_passes(self):
        self.bench.now += WEEK
        for model in (self.model, self.saved[1]) if self.saved else (self.model,):
            model.night_is_over = True

    def restart(self):
        self.bench.restart().store.db.run("PRAGMA synchronous = OFF")

    def delete_a_night(self):
        model = self.model
        index = self.one_of(range(len(model.nights())))
        self.bench.table.delete_night(self.bench.store.nights()[::-1][index].id)
        model.night_is_over |= model.nights()[index] == model.night
        model.deleted.add(model.nights()[index])

    def back_up(self):
        write_backup(self.bench.store, zipped := io.BytesIO())
        self.saved = zipped, copy.deepcopy(self.model)

    def restore(self):
        zipped, model = self.one_of([self.saved] if self.saved else [])
        with read_backup(zipped, self.bench.folder) as backup:
            self.bench.table.restore(backup)
        self.model = copy.deepcopy(model)

    # Choosing

    def one_of(self, choices):
        if not choices:
            raise Refused
        return self.chance.choice(choices)

    def seated(self):
        return self.one_of([player["name"] for player in self.bench["players"] if player["seat"]])

    def seats_of(self, person):
        model, names = self.model, [player["name"] for player in self.bench["players"]]
        return [name for name in names if model.root(model.seats[name]) == model.root(person)]

    def regulars(self, away=False):
        """Those with a name and a finished round."""
        model, on_the_board = self.model, {player["name"].lower() for player in self.bench["players"]}
        people = sorted({person for _, person, _, _ in model.results(model.kept())})
        return [
            model.name(person)
            for person in people
            if not model.is_unnamed(person)
            and not (away and (self.seats_of(person) or model.name(person).lower() in on_the_board))
        ]

    def stranger(self):
        return self.chance.choice([*self.regulars(away=True), next(self.fresh_names)])

    def seat_renamed(self, old, new):
        self.model.seats[new] = self.model.seats.pop(old)
        played = self.model.rounds[-1]
        played.seats = [new if name == old else name for name in played.seats]

    # Checking

    def everything(self):
        store = self.bench.store
        exported = json.loads("".join(as_json(store)))
        for played in (played for night in exported["nights"] for played in night["rounds"]):
            played["moves"] = [move for move in played["moves"] if not move["undone_by"]]
        plans = [dues(store, purse.unit) for purse in purses(store)]
        readings = store.readings.score(), store.readings.corrections()
        return exported, plans, readings, standings(store, ALL_TIME), self.bench.view | {"seq": None}

    def check(self):
        model, store = self.model, self.bench.store
        exported = json.loads("".join(as_json(store)))
        assert sorted(
            (purse["unit"], bare(name), amount)
            for purse in exported["tab"]
            for name, amount in purse["balances"].items()
        ) == sorted((unit, model.name(person), amount) for (unit, person), amount in model.owed().items())
        assert [
            (paid["unit"], paid["payer"], paid["payee"], paid["amount"]) for paid in exported["payments"]
        ] == [
            (unit, model.name(payer), model.name(payee), amount)
            for unit, payer, payee, amount in model.payments
        ]
        for purse in purses(store):
            left = Counter(purse.balances)
            for due in dues(store, purse.unit):
                left.update({due.payer: due.left, due.payee: -due.left})
            assert nonzero(left) == []

        nights = dict(zip(model.nights(), store.nights()[::-1], strict=True))
        books = {night.id: [r for r in model.kept() if r.night == ours] for ours, night in nights.items()}
        for book, rounds in (books | {ALL_TIME: model.kept()}).items():
            lines = ((s, {"rounds": s.rounds, "wins": s.wins, **s.nets}) for s in standings(store, book))
            assert sorted((bare(s.name), nonzero(line)) for s, line in lines) == model.table(rounds)

        expected = [
            (night, sorted({r.game for r in rounds}).index(played.game) + 1, model.name(person), net)
            for night, rounds in books.items()
            for played, person, _, net in model.results(rounds)
        ]
        assert expected == [
            (night["id"], played["game_number"], player["name"], player["net"])
            for night in exported["nights"]
            for played in night["rounds"]
            for player in played["players"]
            if played["winner"]
        ]
        assert expected == [
            (int(row["night"]), int(row["game_number"]), row["player"].lstrip("'"), int(row["net"]))
            for row in csv.DictReader(io.StringIO("".join(as_csv(store)).removeprefix("\ufeff")))
        ]


def play(folder, seed, steps):
    """Returns the steps that were carried out."""
    bench, chance, done = Bench(folder), Random(seed), []
    try:
        evenings = Evenings(bench, chance)
        while len(done) < steps:
            step = chance.choices(list(STEP_WEIGHTS), list(STEP_WEIGHTS.values()))[0]
            with suppress(Refused):
                getattr(evenings, step)()
                done.append(step)
                evenings.check()
    except Exception as failure:
        failure.add_note(f"seed {seed}, after {' '.join(done[-25:])}")
        raise
    finally:
        bench.close()
    return done


def test_the_totals_follow_from_what_was_played(tmp_path):
    done = [step for seed in range(SEEDS) for step in play(tmp_path / str(seed), seed, STEPS)]
    assert set(done) == set(STEP_WEIGHTS)
