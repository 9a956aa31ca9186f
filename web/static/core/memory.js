// What this phone keeps to itself. Some browsers refuse storage; then it lasts as long as the page.
const held = new Map();

export function remember(key, value) {
  held.set(key, value);
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

export function recall(key, otherwise) {
  try {
    return held.get(key) ?? JSON.parse(localStorage.getItem(key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}
