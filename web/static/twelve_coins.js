// Two things that a phone works out alone: the coins to lay out, and a promise of protection.
// The promise is a secret, so nothing here talks to the box.
import { lines } from "./fields.js";
import { recall, remember } from "./memory.js";

const ROUNDS_OF_PROTECTION = 2;
const $ = (id) => document.getElementById(id);

function layOut() {
  const players = lines($("line-up")?.value ?? "").length;
  const coins = Number($("start-twelve_coins")?.elements["rules.coins"].value);
  if (players < 2 || !coins) return;
  const usual = players < 4 || players > 8 ? " It is best with 4 to 8 players." : "";
  $("laying-out").textContent =
    `Lay out ${players * coins} coins: ${coins} in each of ${players} cups. Keep as many again for the bank.${usual}`;
}

const promises = () => recall("protection", []).filter(({ game }) => game === $("deals").dataset.game);
const turnsOf = (seat) => Number($("protected").options[seat].dataset.turns);

function line(promise) {
  const left = promise.until - turnsOf(promise.seat);
  const name = $("protected").options[promise.seat].value;
  const words = Object.assign(document.createElement("p"), {
    textContent: left > 0 ? `${name} is protected until ${left} more of their turns begin${left === 1 ? "s" : ""}. ` : `${name}'s protection is over. `,
  });
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: left > 0 ? "One went unkeyed" : "Forget it" });
  button.onclick = () => keep(promise.seat, left > 0 ? promise.until - 1 : null);
  words.append(button);
  return words;
}

function keep(seat, until) {
  const others = promises().filter((promise) => promise.seat !== seat);
  remember("protection", until === null ? others : [...others, { game: $("deals").dataset.game, seat, until }]);
  showPromises();
}

function showPromises() {
  $("protection")?.replaceChildren(...promises().map(line));
}

document.addEventListener("click", ({ target }) => {
  if (target.id !== "protect") return;
  const seat = $("protected").selectedIndex;
  keep(seat, turnsOf(seat) + ROUNDS_OF_PROTECTION);
});
document.addEventListener("input", layOut);
document.addEventListener("drawn", () => (layOut(), showPromises()));
