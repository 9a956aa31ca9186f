// Shows one of the box's sentences, in which `backticks` mark what is to be typed. All of it stays text.
export function showSentence(element, sentence) {
  const code = (textContent) => Object.assign(document.createElement("code"), { textContent });
  element.replaceChildren(...sentence.split(/`([^`]+)`/).map((part, index) => (index % 2 ? code(part) : part)).filter(Boolean));
}
