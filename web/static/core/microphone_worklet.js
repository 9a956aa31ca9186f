// An audio worklet: averages the microphone down to 16,000 16-bit samples a second, and posts them in pieces.
const RATE = 16000;
const PIECE = 2048;

class Capture extends AudioWorkletProcessor {
  piece = new Int16Array(PIECE);
  filled = 0;
  sum = 0;
  count = 0;
  progress = 0;

  process([[samples = []]]) {
    for (const sample of samples) {
      this.sum += sample;
      this.count += 1;
      this.progress += RATE;
      if (this.progress < sampleRate) continue;
      const mean = Math.max(-1, Math.min(1, this.sum / this.count));
      for (; this.progress >= sampleRate; this.progress -= sampleRate) this.add(mean);
      this.sum = this.count = 0;
    }
    return true;
  }

  add(sample) {
    this.piece[this.filled++] = sample * 32767;
    if (this.filled < PIECE) return;
    this.port.postMessage(this.piece);
    this.filled = 0;
  }
}

registerProcessor("capture", Capture);
