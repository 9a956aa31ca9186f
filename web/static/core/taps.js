// No tap lands on the wrong thing: a control ignores a finger for half a second after it has appeared, moved,
// changed its meaning or been used. Every control of every page is watched, so no template has to ask for it.
// Keys are not held back, since the focus stays on the control that was chosen.
// What moves money or history asks for more:
//   data-if-moved  on a button: the question to ask first, if the box has moved or changed it in the last seconds
//   data-on-enter  on a form: what to say when Enter is pressed in a field, which then sends nothing
import { tell } from "./toast.js";

const SETTLE_MS = 500;
const WARY_MS = 6000;
const SLACK_PX = 8;
const CONTROLS = "button, a[href], summary, select, input[type=radio], input[type=checkbox], input[type=file]";

const known = new WeakMap(); // control -> { x, y, meaning, settledAt }
const weighty = new WeakMap(); // button -> { x, y, question, movedAt }
let touchedAt = Infinity, scrolledTo = scrollY;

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
  surveyTheWeighty(false);
  watcher.takeRecords(); // our own marks
}

// `jump` is how far a drawing has scrolled the page, by making it shorter.
function surveyTheWeighty(byTheBox) {
  const jump = scrollY - scrolledTo;
  for (const button of document.querySelectorAll("[data-if-moved]")) {
    const [was, now] = [weighty.get(button), { ...placeOf(button), question: button.dataset.ifMoved }];
    const stayed = was?.question === now.question && Math.hypot(now.x - was.x, now.y - was.y - jump) <= SLACK_PX;
    weighty.set(button, { ...now, movedAt: byTheBox && !stayed && isReachable(button) ? performance.now() : was?.movedAt });
  }
}

function isMeant(control) {
  const { movedAt, question } = weighty.get(control) ?? {};
  return !(performance.now() - movedAt < WARY_MS) || confirm(question);
}

function holdBack(event) {
  const control = event.target.closest(CONTROLS) ?? event.target.closest("label")?.control ?? event.target;
  const entry = known.get(control);
  const isSettled = !event.detail || !entry || entry.settledAt <= touchedAt;
  if (isSettled && isMeant(control)) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

function holdBackEnter(event) {
  const words = event.target.matches("input, select") && event.target.form?.dataset.onEnter;
  if (event.key !== "Enter" || event.isComposing || !words) return;
  event.preventDefault();
  tell(words);
}

const watcher = new MutationObserver(survey);
watcher.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
addEventListener("resize", survey);
addEventListener("scroll", () => (scrolledTo = scrollY));
document.addEventListener("drawn", () => surveyTheWeighty(true));
addEventListener("input", survey); // typing may bring a button out
document.fonts.addEventListener("loadingdone", survey);
addEventListener("keydown", holdBackEnter, true);
document.addEventListener("load", survey, true); // of a picture
addEventListener("pointerdown", () => (touchedAt = performance.now()), true);
addEventListener("mousedown", (event) => event.target.tagName === "SELECT" && holdBack(event), true);
addEventListener("click", (event) => (holdBack(event), (touchedAt = Infinity)), true);
survey();
