// The on-screen box. Its buttons drive the mock pins, and its lamps and display are read back from them.
import { post, tell } from "../core/actions.js";
import { Buzzer } from "../core/buzzer.js";
import { drawnTable } from "./demo_table.js";

const SHORTEST_TAP_MS = 40;
const $ = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let buzzer, queue = Promise.resolve();

// In the order of the fingers, whatever the network does.
const inTurn = (step) => (queue = queue.then(step).catch((error) => tell(error.message)));
const finger = (button, down) => inTurn(() => post("/api/demo/finger", { button, down }));
const showTable = $("demo-table") && drawnTable(inTurn);

for (const key of document.querySelectorAll("[data-button]")) {
  const { button } = key.dataset;
  let held = false;
  const down = () => {
    if (held) return;
    held = true;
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

// A box that is being played stays under the finger when a game's board appears above it, or goes.
const chest = document.querySelector(".box");
let playedAt; // how far down the screen the box is, if it was the last thing touched
const noteTheBox = () => (playedAt = chest.getBoundingClientRect().top);
document.addEventListener("pointerdown", ({ target }) => (chest.contains(target) ? noteTheBox() : (playedAt = undefined)));
for (const name of ["wheel", "touchmove"]) addEventListener(name, () => (playedAt = undefined), { passive: true });
document.addEventListener("drawn", () => playedAt !== undefined && scrollBy(0, chest.getBoundingClientRect().top - playedAt));

$("buzzer").addEventListener("change", ({ target }) => {
  buzzer?.close();
  buzzer = target.checked ? new Buzzer() : undefined;
});

function show(box) {
  for (const line of ["title", "big", "detail", "prompt"]) $(`screen-${line}`).textContent = box.screen[line];
  for (const [lamp, lit] of Object.entries(box.lamps)) $(`lamp-${lamp}`).classList.toggle("lit", lit);
  buzzer?.tone(box.buzzer);
  showTable?.(box.scene);
}

(async () => {
  for (;;) {
    const box = !document.hidden && (await fetch("/api/demo/box").then((answer) => answer.json()).catch(() => {}));
    if (box?.screen) show(box);
    await pause(box?.screen ? (buzzer ? 25 : 120) : 1000);
  }
})();
