// No tap lands on the wrong thing: a control ignores a finger for half a second after it has appeared, moved,
// changed its meaning or been used. Every control of every page is watched, so no template has to ask for it.
// Keys are not held back, since the focus stays on the control that was chosen.

const SETTLE_MS = 500;
const SLACK_PX = 8;
const CONTROLS = "button, a[href], summary, select, input[type=radio], input[type=checkbox], input[type=file]";

const known = new WeakMap(); // control -> { x, y, meaning, settledAt }
let touchedAt = Infinity;

// In the layout rather than on the glass, so that the reader's own scrolling moves nothing.
function placeOf(control) {
  let [x, y] = [control.offsetWidth / 2, control.offsetHeight / 2];
  for (let box = control; box; box = box.offsetParent) [x, y] = [x + box.offsetLeft, y + box.offsetTop];
  return { x, y };
}

function isReachable(control) {
  const foldedAway = control.parentElement.closest("details:not([open])") && control.tagName !== "SUMMARY";
  return !foldedAway && !control.closest("[inert]") && control.offsetWidth > 0;
}

const meaningOf = (control) =>
  JSON.stringify([control.dataset, control.form?.dataset, control.getAttribute("href"), control.getAttribute("value"), control.textContent]);

export function unsettle(control) {
  const entry = { ...placeOf(control), meaning: meaningOf(control), settledAt: undefined };
  known.set(control, entry);
  control.setAttribute("aria-disabled", "true");
  setTimeout(() => {
    entry.settledAt = performance.now();
    if ((known.get(control) ?? entry) === entry) control.removeAttribute("aria-disabled");
  }, SETTLE_MS);
}

function hasChanged(control) {
  const [was, now] = [known.get(control), placeOf(control)];
  return !was || Math.hypot(now.x - was.x, now.y - was.y) > SLACK_PX || was.meaning !== meaningOf(control);
}

function survey() {
  const changed = [];
  for (const control of document.querySelectorAll(CONTROLS)) {
    if (!isReachable(control)) known.delete(control);
    else if (hasChanged(control)) changed.push(control);
  }
  changed.forEach(unsettle);
  watcher.takeRecords(); // our own marks
}

function holdBack(event) {
  const control = event.target.closest(CONTROLS) ?? event.target.closest("label")?.control ?? event.target;
  const entry = known.get(control);
  if (!event.detail || !entry || entry.settledAt <= touchedAt) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

const watcher = new MutationObserver(survey);
watcher.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
addEventListener("resize", survey);
document.addEventListener("load", survey, true); // of a picture
addEventListener("pointerdown", () => (touchedAt = performance.now()), true);
addEventListener("mousedown", (event) => event.target.tagName === "SELECT" && holdBack(event), true);
addEventListener("click", (event) => (holdBack(event), (touchedAt = Infinity)), true);
survey();
