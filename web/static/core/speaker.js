// This screen as the box's speaker. The box chooses and times every sound, and this only carries that out.
import { post } from "./actions.js";
import { stayAwake } from "./awake.js";
import { Buzzer } from "./buzzer.js";
import { boxTime } from "./live.js";
import { recall, remember } from "./memory.js";

const HELLO = [[660, 0.08], [880, 0.12]];
const SECONDS_A_LETTER = 0.1; // slower than any voice
const $ = (id) => document.getElementById(id);
const speech = window.speechSynthesis;
const waitingWords = new Set();
const TICKED = `speaker at ${location.pathname}`;
let buzzer;

// The box is told in order, so that it does not take these words for a player's.
let told = Promise.resolve();
function tellOfSpeech(seconds) {
  if (document.body.dataset.role !== "watcher") told = told.then(() => post("/api/speaking", { seconds }, 1, 2000)).catch(() => {});
}

function say(words, volume = 1) {
  const onstart = () => tellOfSpeech(Math.min(30, 1 + words.length * SECONDS_A_LETTER)), onend = () => tellOfSpeech(0);
  speech?.speak(Object.assign(new SpeechSynthesisUtterance(words), { volume, lang: "en", onstart, onend, onerror: onend }));
}

function stopTalking() {
  waitingWords.forEach(clearTimeout);
  waitingWords.clear();
  speech?.cancel();
}

// Browsers keep a screen awake only for https and localhost, so elsewhere the page says what to switch off.
async function keepScreenOn() {
  $("stay-awake").hidden = (await stayAwake("speaker", Boolean(buzzer))) || !buzzer;
}

const showIfSilenced = () => ($("wake-sound").hidden = !buzzer || buzzer.isSounding);

// Safari lets a page speak later only if it has spoken once inside a tap.
function switchSpeaker() {
  buzzer?.close();
  buzzer = undefined;
  stopTalking();
  remember(TICKED, $("speaker").checked);
  if ($("speaker").checked) {
    buzzer = new Buzzer(showIfSilenced);
    buzzer.play(HELLO);
    say("Ready.");
  }
  $("wake-sound").hidden = true;
  keepScreenOn();
}

function carryOut({ hush, cut, tunes, words, words_at, volume }) {
  if (hush) buzzer.hush();
  if (cut) stopTalking();
  for (const { at, notes } of tunes) buzzer.play(notes, at - boxTime(), volume);
  if (!words) return;
  const timer = setTimeout(() => (waitingWords.delete(timer), say(words, volume)), (words_at - boxTime()) * 1000);
  waitingWords.add(timer);
}

$("speaker").addEventListener("change", switchSpeaker);
document.addEventListener("drawn", ({ detail }) => buzzer?.isSounding && detail.sounds.forEach(carryOut));
document.addEventListener("visibilitychange", () => {
  if (document.hidden || !buzzer) return;
  buzzer.resume();
  speech?.resume();
  keepScreenOn();
});

// After a reload the browser may want a tap before it sounds again, and any tap will do.
document.addEventListener("click", ({ target }) => buzzer && !buzzer.isSounding && !target.closest(".tick") && switchSpeaker());
if (recall(TICKED)) {
  $("speaker").checked = true;
  buzzer = new Buzzer(showIfSilenced);
  showIfSilenced();
  keepScreenOn();
}
