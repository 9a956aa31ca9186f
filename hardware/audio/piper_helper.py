"""The process that holds a Piper voice. For each line in, it writes a length line and that much WAV."""

import io
import os
import sys
import wave


def main(model: str) -> None:
    from piper import PiperVoice

    os.nice(10)
    voice = PiperVoice.load(model)
    for line in sys.stdin.buffer:
        sound = io.BytesIO()
        with wave.open(sound, "wb") as file:
            file.setparams((1, 2, voice.config.sample_rate, 0, "NONE", ""))
            voice.synthesize_wav(line.decode(), file, set_wav_format=False)
        sys.stdout.buffer.write(b"%d\n%s" % (sound.tell(), sound.getvalue()))
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
