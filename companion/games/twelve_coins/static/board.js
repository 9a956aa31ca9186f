// What a phone works out alone: a stepped number, the coins to lay out, and a promise of protection.
// The promise is a secret, so nothing here talks to the box.
import { recall, remember } from "/static/core/memory.js";

const ROUNDS_OF_PROTECTION = 2;
const $ = (id) => document.getElementById(id);

function step(button) {
  const field = button.form.querySelector(".stepper input");
  const stepped = Number(field.value || field.dataset.start) + Number(button.dataset.step);
  field.value = Math.max(Number(field.min), Math.min(stepped, Number(field.max)));
}

function offerFee() {
  const button = $("work-out-fee");
  if (button) button.disabled = [...button.form.querySelectorAll(".loot input")].every((field) => field.value === "");
}

function layOut() {
  const players = $("line-up")?.children.length ?? 0;
  const coins = Number($("start-twelve_coins")?.elements["rules.coins"].value);
  if (players < 2 || !coins) return;
  const usual = players < 4 || players > 8 ? " It is best with 4 to 8 players." : "";
  $("laying-out").textContent =
    `Lay out ${players * coins} coins: ${coins} in each of ${players} cups. Keep as many again for the bank.${usual}`;
}

// A promise names a person, and the number of their turns at which it ends.
const promises = () => recall("protection", []).filter(({ game }) => game === $("protected").dataset.game);
const buttonOf = (person) => [...$("protected").children].find((button) => button.dataset.person === person);
const turnsOf = (person) => Number(buttonOf(person).dataset.turns);

function keep(person, until) {
  const promise = { game: $("protected").dataset.game, person, until };
  const others = promises().filter((other) => other.person !== person);
  remember("protection", until === null ? others : [...others, promise]);
}

function line({ person, until }) {
  const left = until - turnsOf(person);
  const name = buttonOf(person).textContent;
  const words = Object.assign(document.createElement("span"), {
    textContent: left > 0 ? `${name} is protected until ${left} more of their turns begin${left === 1 ? "s" : ""}.` : `${name}'s protection is over.`,
  });
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: left > 0 ? "One went unkeyed" : "Forget it" });
  button.onclick = () => (keep(person, left > 0 ? until - 1 : null), showPromises());
  const row = document.createElement("p");
  row.append(words, button);
  return row;
}

function showPromises() {
  if (!$("protected")) return;
  const standing = () => promises().filter(({ person }) => buttonOf(person));
  for (const { person, until } of standing()) {
    const longest = turnsOf(person) + ROUNDS_OF_PROTECTION; // an undo may have gone back past the promise
    if (until > longest) keep(person, longest);
  }
  const rows = standing().map(line);
  const isNews = rows.map((row) => row.textContent).join("") !== $("protection").textContent;
  if (isNews) $("protection").replaceChildren(...rows);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.step) step(button);
  if (button?.matches("[data-fill]")) button.form.elements.coins.value = button.form.elements.coins.dataset.start;
  if (!button?.matches("#protected > *")) return;
  keep(button.dataset.person, Number(button.dataset.turns) + ROUNDS_OF_PROTECTION);
  showPromises();
});
document.addEventListener("focusin", ({ target }) => target.matches(".stepper input") && target.select());
document.addEventListener("input", () => (offerFee(), layOut()));
document.addEventListener("drawn", () => (offerFee(), layOut(), showPromises()));
