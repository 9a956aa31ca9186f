import pytest
from pydantic import TypeAdapter, ValidationError

from companion.games.core.names import Name, is_placeholder, name_key

tidy = TypeAdapter(Name).validate_python


@pytest.mark.parametrize("spellings", [
    ["O'Neil", "O’Neil", "O`Neil", "O´Neil", "oʼneil"],
    ["IŞIK", "ışık", "Işık"],
    ["İpek", "ipek", "I\u0307pek"],
    ["Anne-Marie", "Anne–Marie", "anne - marie"],
    ["Zoë", "Zoe\u0308", "ＺＯË"],
    ["Ștefan", "Ştefan"],
    ["علي", "علی"],
    ["Jo❤", "Jo❤\ufe0f", "Jo\u3164❤"],
])  # fmt: skip
def test_names_that_differ_only_as_keyboards_do_are_one(spellings):
    assert len({name_key(tidy(name)) for name in spellings}) == 1


@pytest.mark.parametrize(("one", "other"), [("Zoe", "Zoë"), ("Jo", "Jo2"), ("ONeil", "O'Neil"), ("か", "が")])
def test_other_names_stay_apart(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize("pasted", ["\u202aDov\u202c", "\u2068Dov\u2069", "\u200fDov\u200e", "\u202eDov"])
def test_direction_marks_from_a_paste_are_dropped(pasted):
    assert tidy(pasted) == "Dov"


@pytest.mark.parametrize("nothing", ["\u3164", "\u2800 \u115f", "\u200d\ufe0f", "\u202a\u202c", " "])
def test_a_name_that_shows_nothing_is_refused(nothing):
    with pytest.raises(ValidationError, match="empty"):
        tidy(nothing)


def test_only_numbered_seats_are_placeholders():
    assert list(map(is_placeholder, ["Seat 1", "seat12", "Seat", "Seaton 1"])) == [True, True, False, False]
