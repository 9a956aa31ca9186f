// The loaded-dice test: the box counts, and this keeps the plot up to date.
import { post, tell } from "../core/actions.js";

const EVERY_MS = 500;
const tally = document.getElementById("tally");
let shown;

async function refresh() {
  const response = await fetch("/loaded/tally", { signal: AbortSignal.timeout?.(5000) });
  const drawn = await response.text();
  if (!response.ok || drawn === shown) return;
  tally.innerHTML = shown = drawn;
  const verdict = tally.querySelector(".suspicion");
  for (const button of document.querySelectorAll("[data-while-counting]")) button.hidden = verdict?.dataset.counting !== "true";
  if (verdict) document.getElementById("spoken").textContent = `${verdict.textContent}: ${document.getElementById("throws").textContent}`;
}

document.getElementById("throw")?.addEventListener("click", () => {
  post("/api/demo/shake").then(() => post("/api/demo/lift")).catch((error) => tell(error.message));
});

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
  if (!document.hidden) document.getElementById("offline").hidden = await refresh().then(() => true, () => false);
}
