// This browser's microphone as the table's ears.
import { post } from "./actions.js";

const MOST_WAITING = 7; // pieces: under a second, so that words are never heard long after they were said
const CUTOFF_HZ = 7000;
const WANTED = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };

// Resolves to the opened microphone. Its `run` sends until it is closed, and throws if it or the box fails.
export async function openMicrophone(showLevel) {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: WANTED });
  const [track] = stream.getTracks();
  const audio = new AudioContext();
  await audio.audioWorklet.addModule("/static/core/microphone_worklet.js");
  const capture = new AudioWorkletNode(audio, "capture", { numberOfOutputs: 0 });
  const filter = () => new BiquadFilterNode(audio, { frequency: CUTOFF_HZ, Q: -3 }); // or a clink would fold down into speech
  const source = audio.createMediaStreamSource(stream);
  source.connect(filter()).connect(filter()).connect(filter()).connect(capture);

  let waiting = [], endedAt, arrived;
  capture.port.onmessage = ({ data }) => {
    [waiting, endedAt] = [[...waiting, data].slice(-MOST_WAITING), performance.now()];
    arrived?.();
  };

  // One request at a time, so that the pieces arrive in order.
  async function run() {
    let ahead; // the box's clock less this page's
    while (track.readyState === "live") {
      if (audio.state !== "running") audio.resume();
      if (!waiting.length) await new Promise((resolve) => ((arrived = resolve), setTimeout(resolve, 1000)));
      if (!waiting.length) continue;
      const at = ahead === undefined ? 0 : endedAt / 1000 + ahead;
      const { level, now } = await post(`/api/sound?at=${at}`, new Blob(waiting.splice(0)), 1, 3000);
      ahead = now - performance.now() / 1000;
      showLevel(level);
    }
  }

  return { track, source, run, close: () => (track.stop(), audio.close()) };
}
