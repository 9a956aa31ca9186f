import numpy as np
import pytest

from benchmarks.characters.best_response import best_response
from benchmarks.characters.tables import plain_strategies, share, winners
from companion.characters import policy
from companion.characters.policy import CALLS, LEGAL
from training.characters.self_play import LAST_ONE_IN, solve

HIGHER_OR_EQUAL = 681 / 1296  # the odds that one throw is at least as good as another


def plain(name):
    return np.broadcast_to(plain_strategies()[name], (CALLS, CALLS, CALLS - 1, CALLS))


@pytest.mark.parametrize("rule", policy.RULES)
def test_nobody_wins_more_than_51_percent_against_the_shipped_policy(rule):
    assert 0.5 - 1e-9 <= sum(best_response(policy.shares(policy.table(rule, 2)), rule)) / 2 < 0.51


def test_the_best_response_finds_the_weakness_of_a_plain_strategy():
    """One who challenges everything loses to any honest opening. Their own opening can only be outthrown."""
    assert best_response(plain("always doubts"), "exact") == pytest.approx((1, 1 - HIGHER_OR_EQUAL))


@pytest.mark.parametrize("rule", policy.RULES)
def test_the_policy_has_a_move_for_every_situation_and_only_legal_ones(rule):
    weights = policy.weights(rule)
    situations = np.triu(np.ones((CALLS, CALLS), dtype=bool), 1)
    situations[0, 0] = True
    assert weights[:, situations].any(axis=-1).all()
    assert not (weights * ~LEGAL[:, None]).any()


def test_the_simulation_gives_the_known_odds_of_a_showdown():
    seats = [plain("never lies")[None], plain("always doubts")[None]]
    won = winners(seats, "exact", 4000, np.random.default_rng(0)) == 0
    assert won[::2].all()  # the rounds that the honest player opens
    assert won[1::2].mean() == pytest.approx(1 - HIGHER_OR_EQUAL, abs=0.03)


def test_the_policy_wins_more_than_its_share_among_players_who_lie():
    assert share("exact", 4, plain_strategies()["lies when it must"], 2000) > 0.3


def test_a_short_training_nearly_solves_the_game_for_two():
    strategy, _ = solve("exact", LAST_ONE_IN, steps=25)
    assert sum(best_response(policy.shares(np.round(strategy * 20)), "exact")) / 2 < 0.52
