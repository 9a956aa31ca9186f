// The big screen as the box's speaker. The box chooses and times every sound, and this only carries that out.
import { Buzzer } from "../core/buzzer.js";
import { boxTime } from "../core/live.js";

const HELLO = [[660, 0.08], [880, 0.12]];
const $ = (id) => document.getElementById(id);
const speech = window.speechSynthesis;
const waitingWords = new Set();
let buzzer, wakeLock;

const say = (words, volume = 1) => speech?.speak(Object.assign(new SpeechSynthesisUtterance(words), { volume, lang: "en" }));

function stopTalking() {
  waitingWords.forEach(clearTimeout);
  waitingWords.clear();
  speech?.cancel();
}

// Browsers keep a screen awake only for https and localhost, so elsewhere the page says what to switch off.
async function stayAwake() {
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  $("stay-awake").hidden = Boolean(wakeLock) || !buzzer;
}

const showIfSilenced = () => ($("wake-sound").hidden = !buzzer || buzzer.isSounding);

// Safari lets a page speak later only if it has spoken once inside a tap.
function switchSpeaker() {
  buzzer?.close();
  buzzer = undefined;
  stopTalking();
  wakeLock?.release();
  $("stay-awake").hidden = $("wake-sound").hidden = true;
  if (!$("speaker").checked) return;
  buzzer = new Buzzer(showIfSilenced);
  buzzer.play(HELLO);
  say("Ready.");
  stayAwake();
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
$("wake-sound").addEventListener("click", switchSpeaker);
document.addEventListener("drawn", ({ detail }) => buzzer?.isSounding && detail.sounds.forEach(carryOut));
document.addEventListener("visibilitychange", () => {
  if (document.hidden || !buzzer) return;
  buzzer.resume();
  speech?.resume();
  stayAwake();
});
