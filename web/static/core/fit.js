// Shrinks the type of each element with data-fit until its contents fit its box. The value is the least scale.
// One whose overflow-wrap is var(--wrap) breaks a word only if it would not fit even then.

const STEP = 0.93;
const LEAST = 0.5;
const fitted = new WeakMap(); // element -> what it held, and its room

const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth;
const stateOf = (box) => `${box.clientWidth} ${box.clientHeight} ${box.childElementCount} ${document.fonts.status} ${box.textContent}`;

function shrink(box) {
  box.style.removeProperty("--fit");
  for (let scale = STEP; overflows(box) && scale >= (Number(box.dataset.fit) || LEAST); scale *= STEP) {
    box.style.setProperty("--fit", scale);
  }
}

export function fit() {
  for (const box of document.querySelectorAll("[data-fit]")) {
    if (fitted.get(box) === stateOf(box)) continue;
    box.style.removeProperty("--wrap");
    shrink(box);
    if (overflows(box)) box.style.setProperty("--wrap", "anywhere"), shrink(box);
    fitted.set(box, stateOf(box));
  }
}

document.addEventListener("drawn", fit);
document.fonts.addEventListener("loadingdone", fit);
document.fonts.ready.then(fit);
addEventListener("resize", fit);
fit();
