// Buttons, forms and file inputs act through attributes, so that no page needs a script of its own for that:
//   data-command  a game command, joined by the form's fields     data-stay    leaves its own sheet open
//   data-post     a route to send data-body or the fields to      data-rename  fields to rename or (null) drop
//   data-upload   a route to send the chosen file to              data-confirm a question to ask first
//   data-then     where to go when it has worked                  data-sheet   a sheet to open when it has worked
import { causeOf, FieldError, fieldsOf, inFormsWords } from "./fields.js";
import { closeSheet, openSheet } from "./sheets.js";
import { unsettle } from "./taps.js";
import { tell } from "./toast.js";

export { tell };
const underWay = new Set();

// Resolves to the answer's JSON, or throws the box's own sentence with the whole `answer`.
export async function post(route, body = {}, tries = 1, patienceMs = body instanceof Blob ? 0 : 15000) {
  let response;
  try {
    const patience = patienceMs ? AbortSignal.timeout?.(patienceMs) : undefined;
    response = await fetch(route, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body), signal: patience });
  } catch {
    if (tries <= 1) throw new Error("The box did not answer. Is this phone still on its Wi-Fi?");
    await new Promise((resolve) => setTimeout(resolve, 700));
    return post(route, body, tries - 1);
  }
  const answer = await response.json().catch(() => ({ error: "The box's answer was cut short." }));
  if (!response.ok) throw Object.assign(new Error(answer.error), { answer, status: response.status });
  return answer;
}

// The id makes a retry safe, and seq refuses a move made against a board that has since changed.
function command(fields, seq) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return post("/api/commands", { ...fields, id, seq }, 3);
}

// A route may answer with a question, and is then asked again if the person says yes,
// with the `confirmed` that came with the question.
async function postOrAsk(route, body) {
  try {
    return await post(route, body);
  } catch (error) {
    if (error.answer?.question && confirm(error.answer.question)) return post(route, { ...body, confirmed: error.answer.confirmed ?? true });
    throw error;
  }
}

function renamed(fields, names) {
  const pairs = Object.entries(fields).map(([name, value]) => [name in names ? names[name] : name, value]);
  return Object.fromEntries(pairs.filter(([name]) => name !== null));
}

async function send(how, fields) {
  if (how.upload) return post(how.upload, fields);
  if (how.post) return postOrAsk(how.post, { ...JSON.parse(how.body ?? "{}"), ...fields });
  const seq = Number(document.getElementById("live").dataset.seq);
  return command({ ...JSON.parse(how.command), ...renamed(fields, JSON.parse(how.rename ?? "{}")) }, seq);
}

function complain(error, how, form) {
  const { field, cause } = error.answer ?? {};
  const names = Object.entries(JSON.parse(how.rename ?? "{}"));
  const inForm = names.find(([, sent]) => sent === field)?.[0] ?? field;
  const worded = field ? inFormsWords(form, inForm, cause) : error;
  tell(worded.message, worded.control);
}

async function act(control, how, readFields, form) {
  if (underWay.has(control) || (how.confirm && !confirm(how.confirm))) return;
  const sheet = control.closest(".sheet");
  underWay.add(control);
  unsettle(control);
  try {
    await send(how, readFields());
    tell("");
    form?.reset();
    if (sheet && !("stay" in how)) closeSheet(sheet);
    if (how.sheet) openSheet(how.sheet);
    if (how.then) location.assign(how.then);
    document.dispatchEvent(new CustomEvent("accepted", { detail: how }));
  } catch (error) {
    complain(error, how, form);
  } finally {
    underWay.delete(control);
    document.dispatchEvent(new Event("acted"));
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (button?.dataset.command || button?.dataset.post) act(button, { ...button.dataset }, () => ({}));
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const how = { ...form.dataset, ...submitter?.dataset };
  if (!how.command && !how.post) return;
  event.preventDefault();
  act(submitter ?? form, how, () => fieldsOf(form, submitter), form);
});

// The browser's own check of a form, in our words rather than its bubble.
document.addEventListener("invalid", (event) => {
  event.preventDefault();
  const first = [...event.target.form.elements].find((control) => control.willValidate && !control.validity.valid);
  tell(new FieldError(first, causeOf(first)).message, first);
}, true);

document.addEventListener("change", async ({ target }) => {
  if (!target.dataset.upload || !target.files.length) return;
  await act(target, { ...target.dataset }, () => (tell("Sending…"), target.files[0]));
  target.value = "";
});
