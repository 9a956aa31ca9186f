// Sheets slide over the board, one at a time. A button's data-sheet names the one to open, or is empty to close it.
// The box may ask for one with data-asked: it then opens by itself, but only once.
// They are not the browser's modal dialogs, which would cover the toast.
import { fit } from "./fit.js";

const PATIENCE_MS = 3000;
const alreadyAsked = new WeakSet();
let opened, opener, awaited;

function show(sheet) {
  if (!opened) opener = document.activeElement;
  opened?.removeAttribute("open");
  opened = sheet;
  opened?.setAttribute("open", "");
  for (const behind of document.querySelectorAll(".beam, .frame")) behind.toggleAttribute("inert", Boolean(opened));
  fit();
  (opened?.firstElementChild ?? opener)?.focus({ preventScroll: true });
}

export const closeSheet = (sheet = opened) => sheet && sheet === opened && show(undefined);

// A sheet that a command brings about may be drawn a moment after the command's answer.
export function openSheet(id) {
  const sheet = document.getElementById(id);
  if (sheet) show(sheet);
  else awaited = { id, until: performance.now() + PATIENCE_MS };
}

function followTheBox() {
  if (opened && !opened.isConnected) closeSheet();
  for (const sheet of document.querySelectorAll(".sheet")) {
    const isAwaited = sheet.id === awaited?.id && performance.now() < awaited.until;
    const isAsked = "asked" in sheet.dataset;
    if (isAwaited || (isAsked && !alreadyAsked.has(sheet))) show(sheet), (awaited = undefined);
    if (isAsked) alreadyAsked.add(sheet);
    else alreadyAsked.delete(sheet);
  }
}

document.addEventListener("click", ({ target }) => {
  const how = target.closest("[data-sheet]")?.dataset;
  if (!how || how.command || how.post) return;
  if (how.sheet) openSheet(how.sheet);
  else closeSheet();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeSheet());
document.addEventListener("drawn", followTheBox);
document.addEventListener("DOMContentLoaded", followTheBox); // not sooner, since nothing hidden takes the focus
