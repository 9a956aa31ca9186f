import pytest

from companion.games.core.amounts import counted


@pytest.mark.parametrize(
    ("amount", "unit", "words"),
    [
        (6, "drink", "6 drinks"),
        (1, "drinks", "1 drink"),
        (-1, "Pennies", "-1 Penny"),
        (0, "ALE", "0 ALES"),
        (6, "gold", "6 gold"),
        (6, "золото", "6 золото"),
    ],
)
def test_an_amount_reads_well(amount, unit, words):
    assert counted(amount, unit) == words
