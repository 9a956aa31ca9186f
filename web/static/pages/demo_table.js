// The demo's drawn table. The server holds what is under the cup, so every open page sees the same.
// Unasked, a page lifts the cup after Dishonesty, puts it back over old dice, and tips out each cup of coins
// that the box wants counted. None of that changes the dice.
import { post } from "../core/actions.js";

const LIFT_AFTER_MS = 2000, PUT_BACK_AFTER_MS = 1200, TIP_AFTER_MS = 2000;
const TO_REACH_FOR_A_PHOTO_MS = 6000; // after a tap on the board, which then offers Photo
const $ = (id) => document.getElementById(id);
const say = (words) => ($("demo-words").textContent = words);
const filming = () => !$("webcam-view").hidden;
let scene = {}, chosen, tapped, atTheBoard = false;
document.addEventListener("pointerdown", ({ target }) => (atTheBoard = Boolean(target.closest("#live"))));

// A button over each cup. The one that was tapped last is the one that the other buttons work.
function drawCups(cups) {
  const names = cups.map(([name]) => name), holder = $("demo-cups");
  if (!names.includes(chosen)) chosen = undefined;
  if (JSON.stringify(names) !== holder.dataset.names) {
    holder.dataset.names = JSON.stringify(names);
    holder.replaceChildren(...names.map((name) => {
      const button = Object.assign(document.createElement("button"), { type: "button", onclick: () => tapped(name) });
      button.setAttribute("aria-label", `${name}'s cup`);
      button.append(Object.assign(document.createElement("span"), { textContent: name }));
      return button;
    }));
  }
  cups.forEach(([name, x, y], seat) => {
    Object.assign(holder.children[seat].style, { left: `${100 * x}%`, top: `${100 * y}%` });
    holder.children[seat].setAttribute("aria-pressed", name === chosen);
  });
}

const isUp = (player, { cups, lifted } = scene) => cups.find(([name]) => name === player)?.[3] ?? lifted;

function draw(latest) {
  const picture = $("demo-table"), source = `/api/demo/table.jpg?${latest.moves}`;
  if (latest.wobbling && picture.complete) picture.src = `${source}-${Date.now()}`;
  if (!latest.wobbling && picture.getAttribute("src") !== source) picture.src = source;
  drawCups(latest.cups);
  if (latest.tray !== scene.tray) $("tray").checked = latest.tray;
  $("lift").textContent = isUp(chosen, latest) ? "Put the cup down" : "Lift the cup";
  if (latest.wobbling !== scene.wobbling) $("wobble").checked = latest.wobbling;
  scene = latest;
}

async function act(step, body, words) {
  const answer = await post(`/api/demo/${step}`, body);
  draw(answer.scene);
  if (words) say(words);
  return answer;
}

const lift = async (player) => (filming() ? act("show", await webcamStill(), "The cup is up.") : act("lift", { player }, "The cup is up."));
const putBack = () => act("cover", { only_if_old: true });

const tip = (count, player, unless_moved_since) => act("coins", { count, player, unless_moved_since }, "The coins are on the table.");

async function peek(player) {
  const { dice } = await act("peek", { player });
  say(dice.length ? `${player ? `${player} has` : "You have"} ${dice.join(" and ")}.` : "It is your picture.");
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
  $("shake").onclick = () => inTurn(() => act("shake", { player: chosen ?? (scene.cups.length ? scene.turn : undefined) }, "Shaken. Call what you like."));
  $("peek").onclick = () => inTurn(() => peek(chosen));
  $("lift").onclick = () => {
    const up = isUp(chosen);
    inTurn(() => (up ? act("cover", { player: chosen }, "The cup is down, on the same dice.") : lift(chosen)));
  };
  $("scoop").onclick = () => inTurn(() => act("scoop", { player: chosen }, "The table is bare."));
  tapped = (player) => inTurn(() => {
    chosen = player;
    if (isUp(player)) return act("cover", { player }, "The cup is down.");
    if (scene.game === "twelve_coins" && !scene.calling) return tip($("coins-tipped").valueAsNumber, player);
    return scene.awaited || scene.calling ? lift(player) : peek(player);
  });
  $("tray").onchange = ({ target: { checked } }) => inTurn(() => act("tray", { on: checked }));
  $("wobble").onchange = ({ target: { checked } }) => inTurn(() => act("wobble", { on: checked }));
  $("tip").onclick = () => inTurn(() => tip($("coins-tipped").valueAsNumber, chosen));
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
    if (filming()) return inTurn(() => lift());
    say("The cup is going up…");
    setTimeout(() => inTurn(async () => {
      if ((scene.awaited || scene.calling) && $("lifts-itself").checked) await act("lift", { unless_moved_since: moves });
      say(scene.lifted ? "The cup is up." : "The cup stays down until you lift it.");
    }), atTheBoard && !$("own-cup") ? TO_REACH_FOR_A_PHOTO_MS : LIFT_AFTER_MS);
  }

  // A tray must be seen bare between two cups. Each cup holds a few coins more or less than the last.
  async function tipSoon() {
    const { moves, counting, cups, asked_for } = scene.cups.length ? scene : (await act("scoop", {})).scene;
    say("The coins are coming…");
    setTimeout(() => inTurn(async () => {
      if (scene.counting !== counting || scene.moves !== moves) return;
      for (const player of cups.length ? asked_for.filter((name) => !isUp(name)) : [undefined]) {
        const count = Math.max(1, $("coins-tipped").valueAsNumber + Math.floor(Math.random() * 7) - 3);
        await tip(Math.min(count, Number($("coins-tipped").max)), player, scene.moves);
      }
    }), TIP_AFTER_MS);
  }

  let before = {};
  return (latest) => {
    draw(latest);
    if (latest.awaited && !before.awaited && !latest.dice_showing && $("lifts-itself").checked) liftSoon(latest);
    if (latest.calling !== before.calling && before.calling) inTurn(() => act("cover", {}));
    if (latest.calling && latest.calling !== before.calling && $("lifts-itself").checked) inTurn(() => liftSoon(scene));
    if (latest.in_play && before.in_play === false && before.dice_showing && !latest.awaited) inTurn(() => act("cover", {}));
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
