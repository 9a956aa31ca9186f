// The board's own conveniences: tapping regulars into a new game, and each game's private helpers.
import { lines } from "../core/fields.js";
import "../twelve_coins.js";

document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-regular]")?.dataset.regular;
  if (name === undefined) return;
  const lineUp = document.getElementById("line-up");
  const names = lines(lineUp.value);
  lineUp.value = (names.includes(name) ? names.filter((other) => other !== name) : [...names, name]).join("\n");
  lineUp.dispatchEvent(new Event("input", { bubbles: true }));
});

function markRegulars() {
  const names = lines(document.getElementById("line-up")?.value ?? "");
  for (const chip of document.querySelectorAll("[data-regular]")) {
    chip.setAttribute("aria-pressed", names.includes(chip.dataset.regular));
  }
}
document.addEventListener("input", markRegulars);
document.addEventListener("drawn", markRegulars);

// The box has asked for a form: bring it into view, once.
let shown;
document.addEventListener("drawn", () => {
  const form = document.querySelector(".asked-for");
  if (form && form !== shown) form.scrollIntoView({ block: "center" });
  shown = form;
});
