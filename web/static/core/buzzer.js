// A square wave that plays the box's tunes: lists of [hertz, seconds], where 0 Hz is a rest.
const LOUDNESS = 0.08;

export class Buzzer {
  // Browsers only allow this in answer to a tap. `changed` is called when the browser silences it or lets it sound.
  constructor(changed = null) {
    if (navigator.audioSession) navigator.audioSession.type = "playback"; // or an iPhone's silent switch mutes it
    this.audio = new AudioContext();
    this.audio.onstatechange = changed;
    this.wave = new OscillatorNode(this.audio, { type: "square" });
    this.volume = new GainNode(this.audio, { gain: 0 });
    this.wave.connect(this.volume).connect(this.audio.destination);
    this.wave.start();
  }

  get isSounding() {
    return this.audio.state === "running";
  }

  resume() {
    this.audio.resume();
  }

  tone(hertz, inSeconds = 0, volume = 1) {
    const at = this.audio.currentTime + Math.max(0, inSeconds);
    if (hertz) this.wave.frequency.setValueAtTime(hertz, at);
    this.volume.gain.setValueAtTime(hertz ? LOUDNESS * volume : 0, at);
  }

  // `from` is in seconds from now.
  play(notes, from = 0, volume = 1) {
    for (const [hertz, seconds] of notes) {
      this.tone(hertz, from, volume);
      from += seconds;
    }
    this.tone(0, from);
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
