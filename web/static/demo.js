// The on-screen box and cup. Its buttons drive the mock pins, and its lamps and display are read back from them.
import { post, tell } from "./actions.js";
import { Buzzer } from "./buzzer.js";

const SHORTEST_TAP_MS = 40;
const $ = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const say = (words) => ($("stage-words").textContent = words);
let buzzer, scene, underTheCup, wasRevealing, queue = Promise.resolve();

// In the order of the fingers, whatever the network does.
const inTurn = (step) => (queue = queue.then(step).catch((error) => tell(error.message)));
const finger = (button, down) => inTurn(() => post("/api/demo/finger", { button, down }));

async function shake() {
  const { dice } = await post("/api/demo/shake");
  scene = { ...scene, lifted: false };
  say(underTheCup ? "Your picture is under the cup." : "Shaken. Call what you like.");
  return dice;
}

async function lift() {
  const picture = $("webcam-view").hidden ? underTheCup : await webcamStill();
  underTheCup = undefined;
  await (picture ? post("/api/demo/show", picture) : post("/api/demo/lift"));
  scene = { ...scene, lifted: true };
  say("The cup is up.");
}

// A call is about dice under a cup, so the cup goes back down when one begins.
const beginsACall = (target) => scene?.lifted && !wasRevealing && target.closest(".keys [data-button], #calls button, #catch-up-call");

function hide(picture) {
  underTheCup = picture;
  inTurn(wasRevealing || !$("pot") ? lift : shake);
}

function webcamStill() {
  const video = $("webcam-view");
  const canvas = Object.assign(document.createElement("canvas"), { width: video.videoWidth, height: video.videoHeight });
  canvas.getContext("2d").drawImage(video, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.92));
}

async function toggleWebcam() {
  const video = $("webcam-view");
  video.srcObject?.getTracks().forEach((track) => track.stop());
  video.srcObject = video.hidden ? await navigator.mediaDevices.getUserMedia({ video: { width: 1280 } }) : null;
  video.hidden = !video.srcObject;
  $("webcam").textContent = video.hidden ? "Use the webcam" : "Stop the webcam";
  if (video.hidden) return;
  await video.play();
  say("Lifting the cup now takes a picture with the webcam.");
}

for (const key of document.querySelectorAll("[data-button]")) {
  const { button } = key.dataset;
  let held = false;
  const down = () => {
    if (held) return;
    held = true;
    if (/\d/.test(button) && beginsACall(key)) inTurn(shake);
    finger(button, true);
    inTurn(() => pause(SHORTEST_TAP_MS));
  };
  const up = () => held && ((held = false), finger(button, false));
  const pressesIt = (event) => [" ", "Enter"].includes(event.key) && !event.preventDefault();
  key.addEventListener("pointerdown", down);
  key.addEventListener("keydown", (event) => pressesIt(event) && down());
  key.addEventListener("keyup", (event) => pressesIt(event) && up());
  key.addEventListener("click", ({ detail }) => detail === 0 && (down(), up())); // from a screen reader
  key.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const name of ["pointerup", "pointerleave", "pointercancel", "blur"]) key.addEventListener(name, up);
}

$("buzzer").addEventListener("change", ({ target }) => {
  buzzer?.close();
  buzzer = target.checked ? new Buzzer() : undefined;
});

if ($("stage")) {
  $("shake").onclick = () => inTurn(shake);
  $("lift").onclick = () => inTurn(lift);
  $("peek").onclick = () => inTurn(async () => say(underTheCup ? "It is your picture." : `You have ${(await post("/api/demo/peek")).dice.join(" and ")}.`));
  $("own-photo").onchange = ({ target }) => target.files.length && (hide(target.files[0]), (target.value = ""));
  $("webcam").hidden = !navigator.mediaDevices; // only on localhost, since the box speaks plain http
  $("webcam").onclick = () => inTurn(toggleWebcam);
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => (event.preventDefault(), event.dataTransfer.files.length && hide(event.dataTransfer.files[0])));
  for (const name of ["pointerdown", "keydown"]) {
    $("live").addEventListener(name, ({ target }) => beginsACall(target) && inTurn(shake));
  }
  document.addEventListener("drawn", () => {
    const revealing = Boolean($("reveal"));
    if (revealing && !wasRevealing && !scene?.lifted) inTurn(() => pause(500).then(lift));
    wasRevealing = revealing;
  });
}

function show(box) {
  for (const [line, text] of Object.entries(box.screen)) $(`screen-${line}`).textContent = text;
  for (const [lamp, lit] of Object.entries(box.lamps)) $(`lamp-${lamp}`).classList.toggle("lit", lit);
  buzzer?.tone(box.buzzer);
  if (box.scene && box.scene.mark !== scene?.mark) $("stage").src = `/api/demo/table.jpg?${box.scene.mark}`;
  scene = box.scene;
}

(async () => {
  for (;;) {
    if (!document.hidden) await fetch("/api/demo/box").then((answer) => answer.json()).then(show).catch(() => pause(1000));
    await pause(buzzer ? 25 : 120);
  }
})();
