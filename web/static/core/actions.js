// Buttons, forms and file inputs act through attributes, so that no page needs a script of its own for that:
//   data-command  a game command, joined by the form's fields     data-first   a command to send before it
//   data-post     a route to send data-body or the fields to      data-rename  fields to rename or (null) drop
//   data-upload   a route to send the chosen file to              data-confirm a question to ask first
//   data-then     where to go when it has worked
import { fieldsOf } from "./fields.js";

const SAME_TAP_MS = 450;
const toast = document.getElementById("toast");
let fading, busy, lastTap = {};

export function tell(words) {
  toast.textContent = words;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), 9000);
}

// Resolves to the answer's JSON, or throws the box's own sentence.
export async function post(route, body = {}, tries = 1) {
  let response;
  try {
    const patience = body instanceof Blob ? undefined : AbortSignal.timeout?.(15000);
    response = await fetch(route, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal: patience });
  } catch {
    if (tries <= 1) throw new Error("The box did not answer. Is this phone still on its Wi-Fi?");
    await new Promise((resolve) => setTimeout(resolve, 700));
    return post(route, body, tries - 1);
  }
  const answer = await response.json().catch(() => ({ error: "The box's answer was cut short." }));
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

// The id makes a retry safe, and seq refuses a move made against a board that has since changed.
function command(fields, seq) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return post("/api/commands", { ...fields, id, seq }, 3);
}

function renamed(fields, names) {
  const pairs = Object.entries(fields).map(([name, value]) => [name in names ? names[name] : name, value]);
  return Object.fromEntries(pairs.filter(([name]) => name !== null));
}

async function send(how, fields) {
  if (how.upload) return post(how.upload, fields);
  if (how.post) return post(how.post, { ...JSON.parse(how.body ?? "{}"), ...fields });
  let seq = Number(document.getElementById("live").dataset.seq);
  if (how.first) ({ seq } = await command(JSON.parse(how.first), seq));
  return command({ ...JSON.parse(how.command), ...renamed(fields, JSON.parse(how.rename ?? "{}")) }, seq);
}

async function act(how, readFields, done = () => {}) {
  const what = JSON.stringify(how);
  const again = what === lastTap.what && performance.now() - lastTap.at < SAME_TAP_MS;
  if (again || busy === what || (how.confirm && !confirm(how.confirm))) return;
  lastTap = { what, at: performance.now() };
  busy = what;
  try {
    await send(how, readFields());
    tell("");
    done();
    if (how.then) location.assign(how.then);
  } catch (error) {
    tell(error.message);
    lastTap = {};
  } finally {
    busy = undefined;
    document.dispatchEvent(new Event("acted"));
  }
}

document.addEventListener("click", ({ target, detail }) => {
  if (detail > 1) return; // the second half of a double tap, on whatever has since moved under the thumb
  const button = target.closest("button[type=button]");
  if (button?.dataset.command || button?.dataset.post) act({ ...button.dataset }, () => ({}));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  const how = { ...form.dataset, ...event.submitter?.dataset };
  if (!how.command && !how.post) return;
  event.preventDefault();
  act(how, () => fieldsOf(form), () => form.reset());
});

document.addEventListener("change", async ({ target }) => {
  if (!target.dataset.upload || !target.files.length) return;
  await act({ ...target.dataset }, () => (tell("Sending…"), target.files[0]));
  target.value = "";
});

toast.addEventListener("click", () => tell(""));
