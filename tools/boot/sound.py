"""A trial of listening through ALSA: what is played into the loopback card reaches the microphone."""

from tools.boot.guest import START, ask, run, wait_for

_ANSWER_SECONDS = 15


def hears_a_call() -> str:
    """The call is said up to three times, as the box takes no notice while it speaks itself."""
    wait_for("the microphone", lambda: ask("/api/status").get("listening"), 200)
    ask("/api/commands", START)
    run("espeak-ng", "-w", "/run/call.wav", "-s", "140", "fifty three")
    try:
        wait_for("the call to be heard", _say_the_call, 3 * _ANSWER_SECONDS)
    finally:
        ask("/api/listening", {"on": False})  # or each restart would load the model again
    return "ALSA: a synthetic voice's call goes through arecord and the model, in the sandbox, to the game"


def _say_the_call() -> bool:
    run("aplay", "-q", "-D", "plughw:Loopback,1", "/run/call.wav")
    return wait_for("an answer", lambda: str(ask("/api/state")["said"]) == "53", _ANSWER_SECONDS)
