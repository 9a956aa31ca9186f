// Keeps the code that lets guests in fresh, and lets a scorekeeper drag the line-up into order.
import { post, tell } from "../core/actions.js";

const FRESH_MS = 15000;
const STEPS = { ArrowUp: -1, ArrowDown: 1 };

function freshenCodes() {
  const address = `/invite.svg?${Math.floor(Date.now() / FRESH_MS)}`;
  for (const code of document.querySelectorAll("[data-invitation]")) {
    if (code.getAttribute("src") !== address) code.src = address;
  }
}
document.addEventListener("drawn", freshenCodes);
setInterval(() => document.hidden || freshenCodes(), 1000);
freshenCodes();

const rowOf = (target) => target.closest?.(".grip")?.closest("li");
const othersOf = (row) => [...row.parentElement.children].filter((other) => other !== row);
const placeOf = (row) => [...row.parentElement.children].indexOf(row);
const middleOf = (row) => row.getBoundingClientRect().top + row.offsetHeight / 2;

async function move(row, place) {
  if (place < 0 || place > othersOf(row).length || place === placeOf(row)) return;
  await post("/line-up", { name: row.dataset.about, place }).catch((error) => tell(error.message));
  document.dispatchEvent(new Event("acted"));
}

// The row only looks moved: the order changes when the table draws it anew.
document.addEventListener("pointerdown", (start) => {
  const row = rowOf(start.target);
  if (!row) return;
  const drag = new AbortController();
  const on = (kind, handle) => document.addEventListener(kind, (event) => event.pointerId === start.pointerId && handle(event), drag);
  function letGo() {
    drag.abort();
    row.style.transform = "";
    delete row.dataset.dragged;
  }
  on("pointermove", ({ clientY }) => {
    row.dataset.dragged = "";
    row.style.transform = `translateY(${clientY - start.clientY}px)`;
  });
  on("pointercancel", letGo);
  on("pointerup", () => {
    if (row.isConnected) move(row, othersOf(row).filter((other) => middleOf(other) < middleOf(row)).length);
    letGo();
  });
});

let focused;
document.addEventListener("keydown", (event) => {
  const row = rowOf(event.target);
  if (!row || !(event.key in STEPS)) return;
  event.preventDefault();
  focused = event.target;
  move(row, placeOf(row) + STEPS[event.key]);
});
// A row that is put elsewhere loses the focus.
document.addEventListener("drawn", () => document.activeElement === document.body && focused?.focus({ preventScroll: true }));
