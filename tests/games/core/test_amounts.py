import pytest

from companion.games.core.amounts import counted, unit_key


@pytest.mark.parametrize(
    ("amount", "unit", "words"),
    [
        (6, "drink", "6 drinks"),
        (1, "drinks", "1 drink"),
        (-1, "Pennies", "-1 Penny"),
        (0, "ALE", "0 ALES"),
        (6, "gold", "6 gold"),
        (1, "gold coins", "1 gold coin"),
        (2, "pint of ale", "2 pints of ale"),
        (6, "золото", "6 золото"),
    ],
)
def test_an_amount_reads_well(amount, unit, words):
    assert counted(amount, unit) == words


@pytest.mark.parametrize(
    "spellings",
    [
        "drink, Drinks, drink(s), DRINKS., drink’s",
        "pint of ale, pints of ale, Pints Of  Ale, pintsofale",
        "gold coin, gold coins",
        "glass of wine, glasses of wine",
        "penny, pennies, pence",
        *(
            "cookie, cookies",
            "pie, pies",
            "box, boxes",
            "horse, horses",
            "bonus, bonuses",
            "whisky, whiskies",
        ),
        *(
            "loaf, loaves",
            "knife, knives",
            "potato, potatoes",
            "peach, peaches",
            "IOU, IOUs",
            "coffee, coffees",
        ),
    ],
)
def test_a_unit_is_one_thing_however_it_is_typed(spellings):
    assert len(set(map(unit_key, spellings.split(", ")))) == 1


def test_other_units_stay_apart():
    units = "pint, pints of ale, pints of cider, pin, pine, gold, gold coins, ass, as, M, Ms, $, €, s, of, ."
    assert len(set(map(unit_key, units.split(", ")))) == len(units.split(", "))
