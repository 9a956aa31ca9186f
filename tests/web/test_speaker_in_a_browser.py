"""The big screen as the box's speaker. Safari's rules are checked against stand-ins, in Chromium."""

from queue import SimpleQueue

from playwright.sync_api import expect

SAFARI = """
    navigator.audioSession = { type: "auto" };
    window.spoken = [];
    speechSynthesis.speak = (line) => spoken.push([(window.line = line).text, window.event?.type]);
    window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
"""


def test_it_speaks_inside_the_tap_says_the_verdict_and_comes_back_after_sleep(plain, phone):
    plain.start()
    tv = phone(plain, "player", "/tv", size=(1280, 720))
    tv.evaluate(f"() => {{ {SAFARI} }}")
    tv.get_by_label("Be the box's speaker").check()
    assert tv.evaluate("[spoken, navigator.audioSession.type]") == [[["Ready.", "change"]], "playback"]
    plain.parts.listening.screen_speaks = (told := SimpleQueue()).put
    tv.evaluate("line.onstart(), line.onend()")
    assert told.get(timeout=20) > told.get(timeout=20) == 0
    expect(tv.locator("#stay-awake")).to_contain_text("set Auto-Lock to Never")
    expect(tv.locator("#stay-awake")).to_be_in_viewport(ratio=1)

    tv.evaluate("audio.resume().then(() => audio.suspend())")
    expect(tv.locator("#wake-sound")).to_be_visible()
    tv.dispatch_event("body", "visibilitychange")
    expect(tv.locator("#wake-sound")).to_be_hidden()

    plain.do("challenge", caller="Ada", said="53")
    before = plain.table.snapshot.number
    plain.do("reveal", dice=[5, 2])
    steps = plain.get(f"/live/tv/once?after={before}").json["sounds"]
    (verdict,) = [step["words"] for step in steps if step["sound"] == "lie" and "Ada" in step["words"]]
    expect(tv.locator("#stamp")).to_be_visible()
    tv.wait_for_function("verdict => spoken.some(([words]) => words.includes(verdict))", arg=verdict)
    plain.do("end")
    plain.post("/api/timer").accepted()
    expect(tv.locator("#countdown")).to_contain_text(".")

    tv.reload()
    expect(tv.get_by_label("Be the box's speaker")).to_be_checked()
