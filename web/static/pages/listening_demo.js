// The demo's three ways of being heard: the browser's microphone, a recording, and a synthetic voice.
import { post, tell } from "../core/actions.js";
import { Loan } from "../core/loans.js";
import { openMicrophone } from "../core/microphone.js";

const card = document.getElementById("listening-demo");
const toggle = document.getElementById("use-microphone");
const meter = document.getElementById("listening-level");
const player = new Audio();

const note = (words) => (document.getElementById("listening-words").textContent = words);

const microphone = new Loan("microphone", () => openMicrophone((level) => (meter.value = level)), () => {
  toggle.setAttribute("aria-pressed", microphone.isOn);
  meter.hidden = !microphone.isOn;
  if (microphone.trouble) tell(microphone.trouble);
});

function switchMicrophone() {
  if (!navigator.mediaDevices) return location.assign("/lend"); // which leads on to https
  telling(microphone.isOn ? microphone.giveUp() : microphone.take());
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

toggle.addEventListener("click", switchMicrophone);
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
