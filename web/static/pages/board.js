// The board's own conveniences: tapping regulars into a new game, and telling the phone's owner when they are wanted.
import { lines } from "../core/fields.js";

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

// An iPhone cannot buzz from a page, and other browsers do so only once the page has been touched.
const BUZZ_MS = [120, 80, 120];
const isWanted = () => Boolean(document.querySelector(".frame.wanted"));
let wasWanted = isWanted();
document.addEventListener("drawn", () => {
  if (isWanted() && !wasWanted) navigator.vibrate?.(BUZZ_MS);
  wasWanted = isWanted();
});

// The answer to a move is on the first screen, wherever the page had been scrolled to make it.
document.addEventListener("accepted", ({ detail }) => detail.command && scrollTo(0, 0));

// So is a sheet. In the demo, whose page scrolls on to the box, it would otherwise open half out of sight.
document.addEventListener("click", ({ target }) => target.closest("[data-sheet]")?.dataset.sheet && scrollTo(0, 0));
