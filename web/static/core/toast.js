// A refusal or a passing word, shown beside the control that was last used, where the person is looking.
import { showSentence } from "./sentence.js";

const SHOWN_MS = 7000;
const GAP_PX = 8;
const toast = document.getElementById("toast");
let fading, lastUsed;

function topBeside(control) {
  const anchor = control?.isConnected && control.offsetWidth ? control : document.getElementById("bar");
  const box = (anchor?.closest(".bar, label") ?? anchor)?.getBoundingClientRect();
  if (!box) return GAP_PX;
  const above = box.top - toast.offsetHeight - GAP_PX;
  return Math.max(GAP_PX, Math.min(above > 0 ? above : box.bottom + GAP_PX, innerHeight - toast.offsetHeight - GAP_PX));
}

// With a `field`, that is marked as the one to mend.
export function tell(words, field) {
  for (const marked of document.querySelectorAll("[aria-invalid]")) marked.removeAttribute("aria-invalid");
  showSentence(toast, words);
  clearTimeout(fading);
  if (!words) return;
  if (field) {
    field.closest("details")?.setAttribute("open", "");
    field.setAttribute("aria-invalid", "true");
    field.focus();
  }
  toast.style.top = `${scrollY + topBeside(field ?? lastUsed)}px`;
  fading = setTimeout(() => (toast.textContent = ""), SHOWN_MS);
}

document.addEventListener("click", ({ target }) => {
  lastUsed = target;
  if (toast.textContent) tell("");
}, true);
document.addEventListener("input", () => toast.textContent && tell(""));
