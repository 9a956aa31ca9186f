// Keeps the screen on while anything needs it. Browsers allow that only for https and localhost.
const needs = new Set();
let lock;

async function renew() {
  if (!needs.size) return lock?.release();
  if (!lock || lock.released) lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}

// Resolves to whether the screen now stays on.
export async function stayAwake(need, isNeeded) {
  if (isNeeded) needs.add(need);
  else needs.delete(need);
  await renew();
  return Boolean(lock) && !lock.released;
}

document.addEventListener("visibilitychange", () => document.hidden || renew());
