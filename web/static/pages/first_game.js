// The visitor's cup in the demo's game. Its dice lie on the drawn table, where the camera reads them if it is lifted.
// Each throw is shaken once unasked, so that nobody plays on old dice, and may be shaken again until it is peeked at.
import { post, tell } from "../core/actions.js";

const $ = (id) => document.getElementById(id);
const KEPT = "own-cup";
let cup = JSON.parse(sessionStorage.getItem(KEPT)) ?? { throws: [], stage: "still", dice: [] };
let shaking = Promise.resolve();

const die = (face) => `<svg class="die" aria-hidden="true"><use href="#face${Number(face)}"/></svg>`;
const CUP = '<img src="/static/pages/cup.svg" alt="" width="60" height="60">';
const mine = () => ({ player: $("own-cup")?.dataset.player });
const score = () => [...cup.dice].sort().reverse().join("");

function draw() {
  const place = $("cup-and-dice");
  if (!place) return;
  if (!place.firstChild) place.innerHTML = '<button type="button" id="my-cup"></button>';
  const words = { still: "Shake", shaken: "Peek", seen: `You have <b>${score()}</b>` }[cup.stage];
  const picture = cup.stage === "seen" ? `<span class="dice">${[...score()].map(die).join("")}</span>` : CUP;
  if ($("my-cup").dataset.shows !== words) $("my-cup").innerHTML = `${picture}<span>${words}</span>`;
  Object.assign($("my-cup"), { className: cup.stage }).dataset.shows = words;
  $(`call-${score()}`)?.classList.toggle("truth", cup.stage === "seen");
  if ($("own-dice")) $("own-dice").textContent = cup.stage === "seen" ? `You have ${score()}.` : "You have not peeked.";
}

function become(changes) {
  cup = { ...cup, ...changes };
  sessionStorage.setItem(KEPT, JSON.stringify(cup));
  draw();
}

function shake(stage) {
  become({ stage });
  shaking = shaking.then(() => post("/api/demo/shake", mine())).catch((error) => tell(error.message));
}

async function peek() {
  await shaking;
  await post("/api/demo/peek", mine()).then(({ dice }) => become({ dice, stage: "seen" }), (error) => tell(error.message));
}

function follow() {
  const key = $("own-cup")?.dataset.throw;
  if (key && !cup.throws.includes(key)) {
    cup.throws = [...cup.throws.slice(-20), key]; // an undo goes back to a throw that was made already
    shake("still");
  }
  draw();
}

document.addEventListener("click", ({ target }) => {
  const mayShake = cup.stage === "still" && !$("trouble"); // not once the cup is called for
  if (target.closest("#my-cup")) return mayShake ? shake("shaken") : peek();
  if (target.closest("#open-calls") && $("own-cup")) peek();
});
document.addEventListener("drawn", follow);
follow();
