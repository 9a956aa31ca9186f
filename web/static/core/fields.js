// A form as JSON, and its faults in the form's own words. A name is a dotted path, and "#…" after it only tells
// radio groups apart. data-key adds a last step that may be any text; data-as is "json", or gathers "digits" or "numbers".

export class FieldError extends Error {
  // data-label names a field whose label would not begin a sentence.
  constructor(control, cause) {
    const label = control.type === "radio" ? control.closest("fieldset")?.querySelector("legend") : control.labels?.[0]?.firstChild;
    const name = control.dataset.label ?? label?.textContent.trim() ?? "That";
    super(`${name}${/^(must|is) /.test(cause) ? "" : ":"} ${cause}.`);
    this.control = control;
  }
}

const pathOf = (control) => [...control.name.split("#")[0].split("."), ...("key" in control.dataset ? [control.dataset.key] : [])];

const controlsOf = (form) => [...form.elements].filter((control) => control.name && control.tagName !== "BUTTON");

export function causeOf({ validity, type, min, max, form, name }) {
  if (validity.badInput) return "must be a number";
  if (type === "radio" && !form.querySelector(`[name="${CSS.escape(name)}"]:checked`)) return "pick one";
  if (validity.valueMissing) return type === "select-one" ? "pick one" : "is missing";
  if (validity.rangeUnderflow) return `must be at least ${min}`;
  if (validity.rangeOverflow) return `must be at most ${max}`;
  if (validity.stepMismatch) return "must be a whole number";
  return validity.valid ? "" : "is not valid";
}

function valueOf(control, soFar) {
  const { as } = control.dataset;
  if (control.type === "checkbox") return control.checked;
  if (control.type === "radio" && !control.checked) return undefined;
  if (control.type === "number") return control.value === "" ? undefined : Number(control.value);
  if (as === "json") return JSON.parse(control.value);
  if (as === "digits") return (soFar ?? "") + control.value;
  if (as === "numbers") return [...(soFar ?? []), Number(control.value)];
  return control.value;
}

// Throws a FieldError for the first field that is plainly wrong, so that nothing is sent.
export function fieldsOf(form, submitter) {
  const fields = submitter?.name ? { [submitter.name]: submitter.value } : {};
  for (const control of controlsOf(form)) {
    const cause = submitter?.formNoValidate ? "" : causeOf(control);
    if (cause) throw new FieldError(control, cause);
    const path = pathOf(control);
    const last = path.pop();
    const holder = path.reduce((parent, step) => (parent[step] ??= Object.create(null)), fields);
    const value = valueOf(control, holder[last]);
    if (value !== undefined) holder[last] = value;
  }
  return fields;
}

// The box names a field by its path, such as "wager.amount".
export function inFormsWords(form, field, cause) {
  const isAbout = (control) => `${field}.`.startsWith(`${pathOf(control).map((step) => step.slice(0, 40)).join(".")}.`);
  const control = form && controlsOf(form).find(isAbout);
  if (!control) return new Error(`Something here does not fit: ${cause}.`);
  return new FieldError(control, cause);
}
