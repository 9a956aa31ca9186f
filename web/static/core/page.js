// What every page does: its buttons and forms, this phone's preferences, and keeping up with the table.
import "./actions.js";
import { follow } from "./live.js";
import { recall, remember } from "./memory.js";

function applyPreferences() {
  for (const box of document.querySelectorAll("[data-preference]")) box.checked = recall(box.dataset.preference, false);
  document.body.classList.toggle("with-odds", recall("odds", false));
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.preference) return;
  remember(target.dataset.preference, target.checked);
  applyPreferences();
});
document.addEventListener("drawn", applyPreferences);
document.addEventListener("click", ({ target }) => target.closest("[data-print]") && print());
applyPreferences();

const live = document.getElementById("live");
if (live) follow(live);

// A Pi with no network does not know the date, and the host's phone does.
function tellTheTime() {
  const body = JSON.stringify({ now: Date.now() / 1000, minutes_east: -new Date().getTimezoneOffset() });
  if (document.body.dataset.role === "host") fetch("/host/clock", { method: "POST", body }).catch(() => {});
}
if (live) document.addEventListener("connected", tellTheTime);
else tellTheTime();
