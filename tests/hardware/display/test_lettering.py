import numpy as np
import pytest

from companion.cues import Screen
from hardware.display.lettering import cut_lines, draw_screen
from hardware.display.names import labels, relabelled


@pytest.mark.parametrize("line", ["title", "big", "detail", "prompt"])
@pytest.mark.parametrize("text", ["53", "Зоя\nlied " * 40, "http://192.168.100.200"])
def test_any_text_stays_on_its_own_line(line, text):
    rows = np.flatnonzero(np.array(draw_screen(Screen(**{line: text}))).any(axis=1))
    assert 5 <= rows.max() - rows.min() <= (24 if line in ("big", "detail") else 12)


def test_every_letter_of_the_hotspots_password_is_shown():
    passwords = ["m" * place + "x" + "m" * (9 - place) for place in range(10)]
    pictures = {draw_screen(Screen(detail=f"Wi-Fi Tavern, password {word}")).tobytes() for word in passwords}
    assert len(pictures) == 10


def screen_about(name, names=()):
    return Screen(f"{name}, pot 36", f"{name} lied", f"Ada doubts {name}: 53", f"{name} opens", names=names)


@pytest.mark.parametrize("name", ["李明", "สมชาย", "प्रिया", "דוד", "محمد", "🎲", "Ada 李"])
def test_a_name_that_cannot_be_drawn_is_shown_as_its_seat(name):
    assert draw_screen(screen_about(name, ("Ada", name))) == draw_screen(screen_about("Seat 2"))


@pytest.mark.parametrize("name", ["Zoë", "Зоя", "Νίκος", "O’Neil", "Nguyễn", "Al"])
def test_other_names_are_shown_as_they_are(name):
    assert draw_screen(screen_about(name, ("Ada", name))) == draw_screen(screen_about(name))


def test_an_emoji_is_left_off_a_name():
    assert labels(["Bram 🍺"], 12) == {"Bram 🍺": "Bram"}


def test_long_names_are_shortened_before_any_word_is_lost():
    names = ("Bartholomew the Bold", "Wilhelmina Longshanks")
    screen = Screen(f"{names[0]}, pot 36", f"{names[1]} wins", " doubts ".join(names) + ": a lie!", "Key it")
    assert len(cut_lines(screen)) == 3
    assert cut_lines(Screen(screen.title, screen.big, screen.detail, screen.prompt, names=names)) == []


def test_names_that_would_be_shortened_alike_get_their_seats():
    assert list(labels(["Alexander", "Bram", "Alexandra"], 6).values()) == ["Seat 1", "Bram", "Seat 3"]


def test_only_a_word_that_is_cut_gets_a_full_stop():
    assert list(labels(["Wilhelmina", "Bram the Bold"], 4).values()) == ["Wilh.", "Bram"]


def test_only_whole_names_are_replaced():
    assert relabelled("Al, Al B: All", {"Al": "one", "Al B": "two"}) == "one, two: All"
