// The big screen's keys, and the keyboard, as the box's buttons.
import { post, tell } from "../core/actions.js";

const $ = (id) => document.getElementById(id);
let queue = Promise.resolve();

// In the order of the fingers, whatever the network does.
function press(key) {
  queue = queue.then(() => post("/api/press", { button: key.dataset.press })).catch((error) => tell(error.message));
}

$("keys").addEventListener("click", ({ target }) => target.closest("[data-press]") && press(target.closest("[data-press]")));
document.addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || $("keys").hidden) return;
  const key = $("keys").querySelector(`[aria-keyshortcuts="${CSS.escape(event.key.toLowerCase())}"]`);
  if (key) press(key);
});

function showPrompt() {
  $("keys-prompt").textContent = $("prompt").textContent;
  $("keys").hidden = !$("frame");
}
document.addEventListener("drawn", showPrompt);
showPrompt();
