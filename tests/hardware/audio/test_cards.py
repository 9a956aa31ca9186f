import pytest

from hardware.audio.cards import Direction, choose_card

# Each card's id, driver and name in /proc/asound/cards, its streams, and whether it is in the device tree.
HDMI = ("vc4hdmi0", "vc4-hdmi", "vc4-hdmi-0", "p", True)
SOCKET = ("Headphones", "bcm2835_headpho", "bcm2835 Headphones", "p", False)
AMPLIFIER = ("MAX98357A", "simple-card", "MAX98357A", "p", True)
SPEAKER = ("UACDemoV10", "USB-Audio", "UACDemoV1.0", "p", False)
MICROPHONE = ("Device", "USB-Audio", "USB PnP Sound Device", "c", False)
MICROPHONE_WITH_JACK = ("Microphone", "USB-Audio", "Yeti Stereo Microphone", "cp", False)
LAPTOP = ("PCH", "HDA-Intel", "HDA Intel PCH", "cp", False)


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    monkeypatch.setattr("hardware.audio.cards.ROOT", tmp_path)

    def plug_in(cards):
        listing = ""
        for number, (ident, driver, name, streams, on_header) in enumerate(cards):
            listing += f"{number:2} [{ident:15}]: {driver} - {name}\n{'':22}{name} at somewhere\n"
            for stream in streams:
                (tmp_path / f"proc/asound/card{number}/pcm0{stream}").mkdir(parents=True)
            if on_header:
                (tmp_path / f"sys/class/sound/card{number}/device/of_node").mkdir(parents=True)
        if cards:
            (tmp_path / "proc/asound/cards").write_text(listing)

    return plug_in


@pytest.mark.parametrize(("cards", "speaker", "microphone"), [
    ([HDMI, SOCKET, AMPLIFIER, MICROPHONE, SPEAKER], "UACDemoV10", "Device"),
    ([HDMI, SOCKET, AMPLIFIER, MICROPHONE], "MAX98357A", "Device"),
    ([HDMI, SOCKET], "Headphones", None),
    ([HDMI, MICROPHONE_WITH_JACK, SPEAKER], "UACDemoV10", "Microphone"),
    ([HDMI], None, None),
    ([LAPTOP], None, None),
    ([], None, None),
])  # fmt: skip
def test_usb_is_chosen_then_the_header_then_the_socket_then_alsas_default(
    plug_in, cards, speaker, microphone
):
    plug_in(cards)
    for direction, ident in ((Direction.PLAY, speaker), (Direction.CAPTURE, microphone)):
        device = f"plughw:CARD={ident},DEV=0" if ident else "default"
        shared = 'plug:"dmix:CARD=MAX98357A,DEV=0"'
        assert choose_card("auto", direction).device == (shared if ident == "MAX98357A" else device)


def test_a_card_has_a_name_for_people_and_a_named_device_is_taken_as_it_is(plug_in):
    plug_in([HDMI, SPEAKER])
    assert choose_card("auto", Direction.PLAY).name == "UACDemoV1.0 (USB)"
    assert choose_card("default", Direction.PLAY).device == "default"
