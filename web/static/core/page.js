// What every page does: its buttons and forms, this phone's preferences, and keeping up with the table.
import "./actions.js";
import "./fit.js";
import { follow } from "./live.js";
import { recall, remember } from "./memory.js";

// A ticked data-preference="NAME" gives the body the class "with-NAME", on this phone alone.
function applyPreferences() {
  const preferences = recall("preferences", {});
  for (const box of document.querySelectorAll("[data-preference]")) box.checked = Boolean(preferences[box.dataset.preference]);
  for (const [name, isOn] of Object.entries(preferences)) document.body.classList.toggle(`with-${name}`, isOn);
}

document.addEventListener("change", ({ target }) => {
  if (!target.dataset.preference) return;
  remember("preferences", { ...recall("preferences", {}), [target.dataset.preference]: target.checked });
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
