// Aiming the camera. The four sliders hold the zone, in percent; dragging the frame moves them.
import { post, tell } from "../core/actions.js";
import { keepShowing } from "./live_camera.js";

const KEEP_AFTER_MS = 300;
const byId = (id) => document.getElementById(id);
const view = byId("view"), frame = byId("zone");
const sliders = [...byId("edges").querySelectorAll("input")];
const smallest = Number(byId("edges").dataset.smallest);
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const zone = () => Object.fromEntries(sliders.map(({ name, value }) => [name, Number(value)]));
let kept = zone(), tests = 0, keeping, saves = Promise.resolve();

function draw(edges) {
  for (const slider of sliders) slider.value = edges[slider.name];
  const { left, top, right, bottom } = zone();
  frame.style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
}

// The zone with one edge moved as far towards `to` as the opposite edge lets it.
function withEdge(edges, name, to) {
  const opposite = edges[{ left: "right", right: "left", top: "bottom", bottom: "top" }[name]];
  const first = name === "left" || name === "top";
  return { ...edges, [name]: first ? clamp(to, 0, opposite - smallest) : clamp(to, opposite + smallest, 100) };
}

function moved({ left, top, right, bottom }, across, down) {
  const x = clamp(across, -left, 100 - right), y = clamp(down, -top, 100 - bottom);
  return { left: left + x, right: right + x, top: top + y, bottom: bottom + y };
}

async function save() {
  const edges = zone();
  try {
    const { outside } = await post("/camera/zone", Object.fromEntries(Object.entries(edges).map(([name, at]) => [name, at / 100])));
    kept = edges;
    byId("outside").textContent = outside;
    byId("kept").textContent = "The zone is kept.";
  } catch (error) {
    draw(kept);
    tell(error.message);
  }
}

// What the test said holds only for the camera as it was then.
function forgetTest() {
  tests += 1;
  byId("seen").textContent = "";
  byId("advice").replaceChildren();
}

function keep() {
  forgetTest();
  byId("kept").textContent = "";
  clearTimeout(keeping);
  keeping = setTimeout(() => (saves = saves.then(save)), KEEP_AFTER_MS);
}

frame.addEventListener("pointerdown", (start) => {
  const before = zone(), held = [...start.target.classList], { width, height } = view.getBoundingClientRect();
  frame.setPointerCapture(start.pointerId);
  frame.onpointermove = ({ clientX, clientY }) => {
    const across = Math.round((100 * (clientX - start.clientX)) / width);
    const down = Math.round((100 * (clientY - start.clientY)) / height);
    const pull = (edges, name) => withEdge(edges, name, before[name] + (["left", "right"].includes(name) ? across : down));
    draw(held.length ? held.reduce(pull, before) : moved(before, across, down));
  };
});

frame.addEventListener("lostpointercapture", () => {
  frame.onpointermove = null;
  keep();
});

byId("edges").addEventListener("input", ({ target }) => {
  draw(withEdge(zone(), target.name, Number(target.value)));
  keep();
});

function onClick(button, act) {
  button.addEventListener("click", () => Promise.resolve(act()).then(() => tell(""), (error) => tell(error.message)));
}

onClick(byId("roll-call"), () => post("/api/roll_call").then(() => location.assign("/")));

onClick(byId("whole"), () => {
  draw({ left: 0, top: 0, right: 100, bottom: 100 });
  keep();
});

onClick(byId("focus"), async () => {
  forgetTest();
  byId("focused").textContent = "Focusing…";
  byId("focused").textContent = await post("/camera/focus").then(() => "Focused, and kept.", (error) => error.message);
});

const mains = document.querySelectorAll("[data-hz]");
for (const button of mains) {
  onClick(button, async () => {
    forgetTest();
    await post("/camera/mains", { hz: Number(button.dataset.hz) });
    for (const other of mains) other.setAttribute("aria-pressed", other === button);
  });
}

onClick(byId("test"), async () => {
  forgetTest();
  const test = tests;
  clearTimeout(keeping);
  if (JSON.stringify(zone()) !== JSON.stringify(kept)) await (saves = saves.then(save));
  const { dice, advice } = await post("/camera/test");
  if (test !== tests) return;
  const seen = dice.length ? `I see ${dice.join(", ")}.` : "I see no dice.";
  byId("seen").textContent = advice.length ? seen : `${seen} If that is right, all is well.`;
  byId("advice").replaceChildren(...advice.map((words) => Object.assign(document.createElement("li"), { textContent: words })));
});

draw(kept);
keepShowing(view, byId("no-picture"));
