"""The host's settings, the doctor's test and the demo's microphones, with the real model."""

import base64
import re

import pytest
from playwright.sync_api import expect

from companion.hearing import as_pcm
from companion.hearing.microphone import Playback
from tests.hardware.conftest import eventually
from tests.hearing.sounds import scene, wav
from tests.live import live_table

# Stands in for the device only: the page's own worklet takes this stream at the browser's rate.
MICROPHONE_THAT_SAYS = """sound => void (navigator.mediaDevices.getUserMedia = async () => {
  const audio = new AudioContext(), microphone = audio.createMediaStreamDestination();
  const bytes = Uint8Array.from(atob(sound), (letter) => letter.charCodeAt(0));
  const buffer = await audio.decodeAudioData(bytes.buffer);
  const voice = new AudioBufferSourceNode(audio, { buffer, loop: true });
  voice.connect(microphone);
  voice.start();
  return microphone.stream;
})"""


@pytest.mark.parametrize(("route", "sent", "status", "why"), [
    ("/api/listening", {"volume": 101}, 400, "volume"),
    ("/api/listening", {"talk": "loud"}, 400, "talk"),
    ("/api/listening/test", {}, 409, "No microphone is in use"),
    ("/api/sound", b"odd", 400, "16-bit samples"),
    ("/api/sound", bytes(32_002), 413, "32,000 bytes"),
    ("/api/demo/recording", b"no sound", 400, "not a sound file"),
    ("/api/demo/say", {"words": "a" * 81}, 400, "words"),
], ids=range(7))  # fmt: skip
def test_what_cannot_be_used_is_refused_with_its_cause(blind, route, sent, status, why):
    answer = blind.post(route, sent)
    assert answer.status == status and why in answer.data.decode()


def test_the_demo_hears_a_synthetic_voice_a_recording_and_the_browsers_microphone(blind, phone):
    blind.start()
    page = phone(blind, "host", "/", name="localhost")
    page.get_by_role("button", name="Speak a call").click()
    blind.until(lambda now: now.view["to_beat"] == "42")

    recording = {"name": "call.wav", "mimeType": "audio/wav", "buffer": wav(0.3, "fifty-four")}
    page.set_input_files("#own-recording", recording)
    blind.until(lambda now: now.view["to_beat"] == "54")

    page.evaluate(MICROPHONE_THAT_SAYS, base64.b64encode(wav(0.6, "double six", 1)).decode())
    page.get_by_role("button", name="Use the microphone").click()
    assert blind.until(lambda now: now.view["to_beat"] == "66").view["caller"] == "Cora"
    expect(page.locator(".badge.listening")).to_be_visible()


def test_the_doctors_test_keeps_a_call_from_the_game(tmp_path, phone):
    room = Playback(as_pcm(scene(120)), "the room")
    with live_table(tmp_path / "data", camera=None, microphone=room) as live:
        live.start()
        page = phone(live, "host", "/doctor")
        expect(page.locator("#listening-level")).to_have_attribute("value", re.compile("^-5[345]$"))
        page.get_by_role("button", name="Test: say a call").click()
        expect(page.locator("#listening-result")).to_contain_text("Say a call")
        live.post("/api/demo/say", {"words": "forty-two"})
        expect(page.locator("#listening-result")).to_have_text("✓ It heard “42”.")
        assert live.view["to_beat"] is None


def test_the_host_sets_the_switch_the_volume_and_the_talk(blind, phone):
    page = phone(blind, "host", "/host")
    page.get_by_label("How much it talks").select_option("brief")
    page.get_by_label("Volume").fill("40")
    page.get_by_label("Listen for calls").uncheck()
    expect(page.locator("#listening-summary")).to_have_text("The host has switched listening off.")
    eventually(lambda: blind.table.setting("sound") == {"volume": 40, "talk": "brief"})
