// The demo's drawn table. The server holds what is under the cup, so every open page sees the same.
// Unasked, a page lifts the cup after Dishonesty, puts it back over old dice, and tips out each cup of coins
// that the box wants counted. None of that changes the dice.
import { post } from "../core/actions.js";

const LIFT_AFTER_MS = 2000, PUT_BACK_AFTER_MS = 1200, TIP_AFTER_MS = 2000;
const $ = (id) => document.getElementById(id);
const say = (words) => ($("demo-words").textContent = words);
const filming = () => !$("webcam-view").hidden;
let scene = {};

function draw(latest) {
  const picture = $("demo-table"), source = `/api/demo/table.jpg?${latest.moves}`;
  if (latest.wobbling && picture.complete) picture.src = `${source}-${Date.now()}`;
  if (!latest.wobbling && picture.getAttribute("src") !== source) picture.src = source;
  $("lift").textContent = latest.lifted ? "Put the cup down" : "Lift the cup";
  if (latest.wobbling !== scene.wobbling) $("wobble").checked = latest.wobbling;
  scene = latest;
}

async function act(step, body, words) {
  const answer = await post(`/api/demo/${step}`, body);
  draw(answer.scene);
  if (words) say(words);
  return answer;
}

const lift = async () => (filming() ? act("show", await webcamStill(), "The cup is up.") : act("lift", {}, "The cup is up."));
const putBack = () => act("cover", { only_if_old: true });

const tip = (count, unless_moved_since) => act("coins", { count, unless_moved_since }, "The coins are on the table.");

async function peek() {
  const { dice } = await act("peek");
  say(dice.length ? `You have ${dice.join(" and ")}.` : "It is your picture.");
}

async function usePhoto(photo) {
  await act("hold");
  await act("hide", photo);
  say(scene.lifted ? "The cup is up on your picture." : "Your picture is under the cup, until the next shake.");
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

// Wires the controls, and returns the function that shows each scene that the server reports.
export function drawnTable(inTurn) {
  $("shake").onclick = () => inTurn(() => act("shake", {}, "Shaken. Call what you like."));
  $("peek").onclick = () => inTurn(peek);
  $("lift").onclick = () => {
    const up = scene.lifted;
    inTurn(() => (up ? act("cover", {}, "The cup is down, on the same dice.") : lift()));
  };
  $("scoop").onclick = () => inTurn(() => act("scoop", {}, "The table is bare."));
  $("wobble").onchange = ({ target: { checked } }) => inTurn(() => act("wobble", { on: checked }));
  $("tip").onclick = () => inTurn(() => tip($("coins-tipped").valueAsNumber));
  $("webcam").hidden = !navigator.mediaDevices; // only on localhost, since the box speaks plain http
  $("webcam").onclick = () => inTurn(toggleWebcam);

  const take = ([photo]) => photo && inTurn(() => usePhoto(photo));
  $("own-photo").onchange = ({ target }) => (take(target.files), (target.value = ""));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => (event.preventDefault(), take(event.dataTransfer.files)));

  // Somebody who reaches for a photo wants that judged, so no page may lift the drawn cup meanwhile.
  const hold = () => inTurn(() => act("hold"));
  document.addEventListener("dragenter", ({ relatedTarget }) => relatedTarget || hold());
  for (const name of ["click", "change"]) {
    document.addEventListener(name, ({ target }) => target.matches("input[type=file][accept^=image]") && hold());
  }
  // A call is about dice under a cup, so old dice are covered before the next one can be keyed.
  for (const name of ["pointerdown", "keydown"]) {
    document.addEventListener(name, ({ target }) => scene.lifted && target.closest("#live, .keys") && inTurn(putBack), true);
  }

  function liftSoon({ moves }) {
    if (filming()) return inTurn(lift);
    say("The cup is going up…");
    setTimeout(() => inTurn(async () => {
      if (scene.awaited && $("lifts-itself").checked) await act("lift", { unless_moved_since: moves });
      say(scene.lifted ? "The cup is up." : "The cup stays down until you lift it.");
    }), LIFT_AFTER_MS);
  }

  // The counter needs a bare table between two cups, and they hold a few coins more or less than each other.
  async function tipSoon() {
    const { moves, counting } = (await act("scoop", {}, "A cup of coins is coming…")).scene;
    const count = Math.max(0, $("coins-tipped").valueAsNumber + Math.floor(Math.random() * 7) - 3);
    setTimeout(() => inTurn(() => scene.counting === counting && tip(Math.min(count, Number($("coins-tipped").max)), moves)), TIP_AFTER_MS);
  }

  let before = {};
  return (latest) => {
    draw(latest);
    if (latest.awaited && !before.awaited && !latest.dice_showing && $("lifts-itself").checked) liftSoon(latest);
    if (latest.in_play && before.in_play === false && before.dice_showing && !latest.awaited) inTurn(() => act("cover"));
    if (latest.counting && latest.counting !== before.counting && $("lifts-itself").checked) inTurn(tipSoon);
    if (latest.judged && !before.judged) {
      setTimeout(() => inTurn(async () => {
        await putBack();
        if (!scene.lifted) say("The cup is down again. Shake for new dice.");
      }), PUT_BACK_AFTER_MS);
    }
    before = latest;
  };
}
