// The big screen as the box's speaker: the same tunes and words, with a drumroll before a verdict.
import { Buzzer } from "../core/buzzer.js";
import { boxTime } from "../core/live.js";

const DRUMROLL = Array.from({ length: 20 }, () => [[90, 0.03], [0, 0.03]]).flat(); // as long as the stamp's delay
const speaker = document.getElementById("speaker");
const { tunes, count_in, shut, noises, bell } = JSON.parse(speaker.dataset.tunes);
const lengthOf = (notes) => notes.reduce((sum, [, seconds]) => sum + seconds, 0);
let buzzer, speaking, bellAt = -Infinity;

speaker.addEventListener("change", () => {
  buzzer?.close();
  buzzer = speaker.checked ? new Buzzer() : undefined;
  buzzer?.play(tunes.ready);
});

function rob({ shut_at, bell_at, noise }) {
  const [shutIn, bellIn] = [shut_at - boxTime(), bell_at - boxTime()];
  bellAt = bell_at;
  buzzer.play(count_in, shutIn - lengthOf(count_in));
  for (let at = buzzer.play(shut, shutIn, bellIn); at < bellIn; ) at = buzzer.play(noises[noise], at, bellIn);
  buzzer.play(bell, bellIn);
}

function play({ sound, words, countdown }) {
  if (["robbery", "alarm", "hush"].includes(sound)) bellAt = -Infinity;
  if (boxTime() < bellAt) return;
  const wait = Math.max(0, bellAt + lengthOf(bell) - boxTime()); // nothing cuts into the bell
  if (!wait) buzzer.hush();
  clearTimeout(speaking);
  window.speechSynthesis?.cancel();
  if (countdown) return rob(countdown);
  const notes = [...(["truth", "lie"].includes(sound) ? DRUMROLL : []), ...(tunes[sound] ?? [])];
  const ends = buzzer.play(notes, wait);
  if (words) speaking = setTimeout(() => window.speechSynthesis?.speak(new SpeechSynthesisUtterance(words)), ends * 1000);
}

document.addEventListener("drawn", ({ detail }) => buzzer && detail.cues.forEach(play));
