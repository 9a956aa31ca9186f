import pytest

from companion.cues import BUTTONS, Edge
from hardware.gpio.buttons import Debouncer


def debounce(*changes_ms):
    """What a contact that closes, opens, closes... at these times comes out as."""
    debouncer = Debouncer()
    raw = [Edge("3", index % 2 == 0, ms / 1000) for index, ms in enumerate(changes_ms)]
    edges = [edge for change in raw for edge in debouncer.feed(change)] + debouncer.settle(99)
    return [(edge.down, round(edge.at * 1000)) for edge in edges]


@pytest.mark.parametrize(
    ("contact", "expected"),
    [
        pytest.param((0, 1, 3, 4, 8, 120, 122, 125), [(True, 0), (False, 125)], id="chatter at both ends"),
        pytest.param((0, 40), [(True, 0), (False, 40)], id="a 40 ms tap"),
        pytest.param((0, 40, 90, 130), [(True, 0), (False, 40), (True, 90), (False, 130)], id="twice"),
        pytest.param((0, 4000, 4010, 11000), [(True, 0), (False, 11000)], id="a long hold that wavers"),
    ],
)
def test_each_press_is_one_down_and_one_up(contact, expected):
    assert debounce(*contact) == expected


def test_a_button_that_was_down_from_the_start_gives_no_lone_release():
    debouncer = Debouncer()
    assert debouncer.feed(Edge("out", False, 1)) + debouncer.settle(9) == []


def heard(edges):
    return [(edge.button, edge.down) for edge in (edges.get() for _ in range(edges.qsize()))]


def test_every_button_is_wired_and_may_be_pressed_twice(start_box, edges):
    box = start_box()
    for button in (*BUTTONS, "undo"):
        box.press(button, seconds=0)
    assert heard(edges) == [(button, down) for button in (*BUTTONS, "undo") for down in (True, False)]


def test_chatter_on_a_pin_is_one_press(start_box, edges, monkeypatch):
    monkeypatch.setattr(
        "hardware.gpio.buttons.SETTLE_SECONDS", 0.3
    )  # so that a busy machine still chatters in time
    box = start_box()
    pin = box.mock_pin(box.config.buttons["5"])
    for _ in range(5):
        pin.drive_low()
        pin.drive_high()
    box.press("5")
    assert heard(edges) == [("5", True), ("5", False)]


def test_two_buttons_can_be_held_together(start_box, edges):
    box = start_box()
    box.set_button("out", True)
    box.set_button("undo", True)
    assert box.held_buttons() == ["out", "undo"]
    assert heard(edges) == [("out", True), ("undo", True)]


def test_a_listener_that_raises_does_not_silence_the_buttons(start_box, edges):
    def listener(edge):
        edges.put(edge)
        raise RuntimeError("a bug")

    box = start_box(on_edge=listener)
    box.press("1")
    assert heard(edges) == [("1", True), ("1", False)]


def test_a_button_that_is_not_wired_is_refused(start_box):
    with pytest.raises(ValueError, match="no such button: it has dishonesty"):
        start_box(buttons={"dishonesty": 4}).press("1")


def test_the_button_test_keeps_presses_from_the_game_but_not_an_earlier_release(start_box, edges):
    box = start_box()
    box.set_button("undo", True)
    box.test_buttons()
    box.set_button("undo", False)
    box.press("robbery")
    assert {name: count for name, count in box.test_buttons().items() if count} == {"robbery": 1}
    assert heard(edges) == [("undo", True), ("undo", False)]
