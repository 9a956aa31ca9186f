// Brings an element in line with fresh HTML while keeping its nodes, so that focus and typed text survive.
// Only attributes are copied, and a browser ignores those of a field that someone has touched.
// An element whose data-about has changed is made anew, so that nothing chosen for one thing is kept for another.

const SET_BY_SCRIPTS = ["open", "inert", "style", "aria-disabled", "aria-invalid"];

function copyAttributes(old, fresh) {
  const isFold = old.tagName === "DETAILS";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !SET_BY_SCRIPTS.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    const opensAgain = isFold && name === "open" && old.wasOpened;
    if (old.getAttribute(name) !== value && !opensAgain) old.setAttribute(name, value);
  }
  if (isFold) old.wasOpened = fresh.open; // the box may open a fold, but only once: then it is the reader's
}

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const choice = node.matches("option, [type=radio]") && node.value;
  return JSON.stringify([node.nodeName, node.id, node.getAttribute("name"), node.dataset.key, node.dataset.about, choice]);
}

export function morph(parent, freshParent) {
  const unused = [...parent.childNodes];
  const keys = unused.map(keyOf);
  const wanted = [...freshParent.childNodes].map((fresh) => {
    const at = keys.indexOf(keyOf(fresh));
    if (at < 0) return fresh;
    keys.splice(at, 1);
    const [old] = unused.splice(at, 1);
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return old;
    }
    copyAttributes(old, fresh);
    if (!("keep" in old.dataset)) morph(old, fresh);
    return old;
  });
  for (const node of unused) node.remove();
  // Moving an element takes its focus away, so everything else is moved round the one that has it.
  const still = wanted.find((node) => node.contains(document.activeElement));
  wanted.forEach((node, index) => {
    while (node === still && parent.childNodes[index] !== still) parent.childNodes[index].remove();
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}
