// The demo's three ways of being heard: the browser's microphone, a recording, and a synthetic voice.
import { post, tell } from "../core/actions.js";

const MOST_WAITING = 16; // pieces: two seconds
const card = document.getElementById("listening-demo");
const toggle = document.getElementById("use-microphone");
const meter = document.getElementById("listening-level");
const player = new Audio();
let capture;

const note = (words) => (document.getElementById("listening-words").textContent = words);

async function openMicrophone() {
  if (!navigator.mediaDevices) throw new Error("A browser lends its microphone only to localhost: open the demo on the machine that runs it.");
  const wanted = { channelCount: 1, echoCancellation: true, noiseSuppression: false, autoGainControl: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio: wanted }).catch(() => {
    throw new Error("The browser has no microphone, or may not use it.");
  });
  const audio = new AudioContext();
  await audio.audioWorklet.addModule("/static/pages/listening_capture.js");
  const node = new AudioWorkletNode(audio, "capture", { numberOfOutputs: 0 });
  audio.createMediaStreamSource(stream).connect(node);
  const opened = { stream, audio, waiting: [], sending: false };
  node.port.onmessage = ({ data }) => send(opened, data);
  return opened;
}

// One request at a time, so that the pieces arrive in order.
async function send(from, piece) {
  from.waiting = [...from.waiting, piece].slice(-MOST_WAITING);
  if (from.sending) return;
  from.sending = true;
  try {
    while (from.waiting.length && from === capture) meter.value = (await post("/api/demo/sound", new Blob(from.waiting.splice(0, 7)))).level;
  } catch (error) {
    tell(error.message);
    useMicrophone(undefined);
  }
  from.sending = false;
}

function useMicrophone(opened) {
  capture?.stream.getTracks().forEach((track) => track.stop());
  capture?.audio.close();
  capture = opened;
  toggle.setAttribute("aria-pressed", Boolean(opened));
  meter.hidden = !opened;
}

function playAloud(sound) {
  URL.revokeObjectURL(player.src);
  player.src = URL.createObjectURL(sound);
  player.play().catch(() => {}); // the box can hear some kinds of file that a browser cannot play
}

async function playRecording(file) {
  const { seconds } = await post("/api/demo/recording", file);
  note(`Playing ${file.name} to the box: ${seconds} s.`);
  playAloud(file);
}

async function speak(words) {
  const response = await fetch("/api/demo/say", { method: "POST", body: JSON.stringify({ words }) });
  if (!response.ok) throw new Error((await response.json()).error);
  note(`Said to the box: “${words}”.`);
  playAloud(await response.blob());
}

const telling = (job) => job.then(() => tell(""), (error) => tell(error.message));

toggle.addEventListener("click", () => (capture ? useMicrophone(undefined) : telling(openMicrophone().then(useMicrophone))));
document.getElementById("speak-a-call").addEventListener("submit", (event) => {
  event.preventDefault();
  telling(speak(event.target.elements.words.value));
});
document.getElementById("own-recording").addEventListener("change", async ({ target }) => {
  if (target.files.length) await telling(playRecording(target.files[0]));
  target.value = "";
});

// A recording may be dropped anywhere on the page. Any other file is left to the camera, unless it lands here.
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file || !(file.type.startsWith("audio/") || card.contains(event.target))) return;
  event.preventDefault();
  event.stopPropagation();
  telling(playRecording(file));
}, { capture: true });
