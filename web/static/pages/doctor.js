// The button test. The box counts presses, instead of playing them, for as long as this keeps asking.
import { post, tell } from "../core/actions.js";

const EVERY_MS = 300;
const LONGEST_MS = 120_000; // a forgotten page must not leave the buttons dead
const toggle = document.getElementById("test-buttons");
let until = 0, asking = false;

function show({ counts, held }) {
  for (const cell of document.querySelectorAll("[data-button]")) {
    const name = cell.dataset.button, count = counts[name] ?? 0;
    if (count > Number(cell.textContent)) document.getElementById("last-press").textContent = `That was ${name}.`;
    cell.textContent = count;
    cell.parentElement.classList.toggle("asked-for", held.includes(name));
  }
}

async function keepAsking() {
  asking = true;
  try {
    while (performance.now() < until && !document.hidden) {
      show(await post("/api/doctor/buttons"));
      await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    }
  } catch (error) {
    tell(error.message);
  }
  asking = false;
  run(false);
}

function run(on) {
  until = on ? performance.now() + LONGEST_MS : 0;
  toggle.setAttribute("aria-pressed", on);
  if (on && !asking) keepAsking();
}

toggle?.addEventListener("click", () => run(until === 0));
