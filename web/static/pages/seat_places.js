// Putting each player's name where their cup stands. A placed name holds its place, as shares of the picture.
import { post, tell } from "../core/actions.js";
import { keepShowing } from "./live_camera.js";

const DRAG_PX = 6, STEP = 0.02, KEEP_AFTER_MS = 300;
const ARROWS = { ArrowLeft: [-STEP, 0], ArrowRight: [STEP, 0], ArrowUp: [0, -STEP], ArrowDown: [0, STEP] };
const byId = (id) => document.getElementById(id);
const view = byId("places"), names = [...document.querySelectorAll(".seat-name")];
const placeOf = (name) => name.dataset.place?.split(" ").map(Number);
const within = (share) => Math.min(Math.max(share, 0), 1);
let kept = names.map(placeOf), chosen, keeping, saves = Promise.resolve();

function put(name, place) {
  const focused = document.activeElement === name, home = place ? view : byId("unplaced");
  if (name.parentNode !== home) home.append(name);
  if (place) name.dataset.place = place.map((share) => within(share).toFixed(3)).join(" ");
  else delete name.dataset.place;
  [name.style.left, name.style.top] = placeOf(name)?.map((share) => `${100 * share}%`) ?? ["", ""];
  if (focused) name.focus();
}

function choose(name) {
  chosen = name;
  for (const each of names) each.setAttribute("aria-pressed", each === name);
}

// Where in the picture the pointer is, or undefined if it is off it.
function pointedAt({ clientX, clientY }) {
  const { left, top, width, height } = view.getBoundingClientRect();
  const place = [(clientX - left) / width, (clientY - top) / height];
  return place.every((share) => share === within(share)) ? place : undefined;
}

async function save() {
  const places = names.map(placeOf), placed = names.filter(placeOf);
  try {
    const { outside } = await post("/camera/places", { places: Object.fromEntries(placed.map((name) => [name.textContent, placeOf(name)])) });
    kept = places;
    byId("outside").textContent = outside;
    byId("kept").textContent = placed.length ? `Kept: ${placed.length} of ${names.length} have a place.` : "Kept: nobody has a place.";
    tell("");
  } catch (error) {
    names.forEach((name, index) => put(name, kept[index]));
    tell(error.message);
  }
}

function move(name, place) {
  put(name, place);
  choose();
  byId("kept").textContent = "";
  clearTimeout(keeping);
  keeping = setTimeout(() => (saves = saves.then(save)), KEEP_AFTER_MS);
}

function drag(name, start) {
  const shift = ({ clientX, clientY }) => [clientX - start.clientX, clientY - start.clientY];
  name.setPointerCapture(start.pointerId);
  name.onpointermove = (event) => (name.style.translate = shift(event).map((pixels) => `${pixels}px`).join(" "));
  name.onpointerup = name.onpointercancel = (event) => {
    name.onpointermove = name.onpointerup = name.onpointercancel = null;
    name.style.translate = "";
    if (event.type === "pointercancel") return;
    if (Math.hypot(...shift(event)) < DRAG_PX) choose(chosen === name ? undefined : name);
    else move(name, pointedAt(event));
  };
}

for (const name of names) {
  put(name, placeOf(name));
  name.addEventListener("pointerdown", (start) => drag(name, start));
  name.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (!step && !["Delete", "Backspace"].includes(event.key)) return;
    event.preventDefault();
    move(name, step && (placeOf(name)?.map((share, axis) => share + step[axis]) ?? [0.5, 0.5]));
  });
}

if (view) {
  view.querySelector("img").addEventListener("click", (event) => chosen && move(chosen, pointedAt(event)));
  byId("clear").addEventListener("click", () => names.forEach((name) => move(name)));
  const [left, top, right, bottom] = byId("zone").dataset.edges.split(" ").map((share) => 100 * share);
  byId("zone").style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
  keepShowing(view, byId("no-picture"), { orTheLast: true });
}
