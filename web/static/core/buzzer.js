// A square wave that plays the box's tunes: lists of [hertz, seconds], where 0 Hz is a rest.
const LOUDNESS = 0.08;

export class Buzzer {
  // Browsers only allow this in answer to a tap.
  constructor() {
    this.audio = new AudioContext();
    this.wave = new OscillatorNode(this.audio, { type: "square" });
    this.volume = new GainNode(this.audio, { gain: 0 });
    this.wave.connect(this.volume).connect(this.audio.destination);
    this.wave.start();
  }

  tone(hertz, inSeconds = 0) {
    const at = this.audio.currentTime + Math.max(0, inSeconds);
    if (hertz) this.wave.frequency.setValueAtTime(hertz, at);
    this.volume.gain.setValueAtTime(hertz ? LOUDNESS : 0, at);
  }

  // Returns when the notes end, in seconds from now. None begins after `until`.
  play(notes, from = 0, until = Infinity) {
    for (const [hertz, seconds] of notes) {
      if (from >= until) break;
      this.tone(hertz, from);
      from += seconds;
    }
    this.tone(0, Math.min(from, until));
    return from;
  }

  hush() {
    this.wave.frequency.cancelScheduledValues(0);
    this.volume.gain.cancelScheduledValues(0);
    this.tone(0);
  }

  close() {
    this.audio.close();
  }
}
