// A form as JSON. A name is a dotted path, and "#…" after it only tells radio groups apart.
// data-key adds a last step that may be any text; data-as is "json", or gathers "digits" or "numbers".

function valueOf(control, soFar) {
  const { as } = control.dataset;
  if (control.validity.badInput) throw new Error(`${control.labels[0].textContent.trim()}: that is not a number.`);
  if (control.type === "checkbox") return control.checked;
  if (control.type === "radio" && !control.checked) return undefined;
  if (control.type === "number") return control.value === "" ? undefined : Number(control.value);
  if (control.type === "textarea") return lines(control.value);
  if (as === "json") return JSON.parse(control.value);
  if (as === "digits") return (soFar ?? "") + control.value;
  if (as === "numbers") return [...(soFar ?? []), Number(control.value)];
  return control.value;
}

export const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

export function fieldsOf(form) {
  const fields = {};
  const also = form.dataset.also ? [document.getElementById(form.dataset.also)] : [];
  for (const control of [...form.elements, ...also].filter((control) => control.name)) {
    const path = control.name.split("#")[0].split(".");
    if ("key" in control.dataset) path.push(control.dataset.key);
    const last = path.pop();
    const holder = path.reduce((parent, step) => (parent[step] ??= Object.create(null)), fields);
    const value = valueOf(control, holder[last]);
    if (value !== undefined) holder[last] = value;
    else if (control.type === "radio" && !form.elements[control.name].value) throw new Error("Pick one from each row.");
  }
  return fields;
}
