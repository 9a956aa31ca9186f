// Keeps the camera's picture fresh on a page. The box sends none during a round, so this tab remembers the last.
const EVERY_MS = 400, REFUSED_MS = 1500, REMEMBERED = "camera picture";

async function show(picture, jpeg) {
  const old = picture.src;
  picture.src = URL.createObjectURL(jpeg);
  await picture.decode();
  URL.revokeObjectURL(old);
}

function remember(jpeg) {
  const reader = new FileReader();
  reader.onload = () => sessionStorage.setItem(REMEMBERED, reader.result.split(",")[1]);
  reader.readAsDataURL(jpeg);
}

// Resolves to why there is no picture, or to "".
async function refresh(picture) {
  const response = await fetch("/camera/picture.jpg", { signal: AbortSignal.timeout?.(10000) });
  if (!response.ok) return (await response.json()).error;
  const jpeg = await response.blob();
  remember(jpeg);
  await show(picture, jpeg);
  return "";
}

// Fills the image inside `view`. With no fresh picture `notice` says why, and the view hides, or shows the last.
export async function keepShowing(view, notice, { orTheLast = false } = {}) {
  const picture = view.querySelector("img"), last = orTheLast && sessionStorage.getItem(REMEMBERED);
  if (last) await show(picture, new Blob([Uint8Array.from(atob(last), (letter) => letter.charCodeAt(0))], { type: "image/jpeg" }));
  for (;;) {
    const why = document.hidden ? "Paused." : await refresh(picture).catch(() => "The box did not answer.");
    const old = why && orTheLast && picture.src, words = old ? "This picture is from earlier, and will do for placing the names." : why;
    if (notice.textContent !== words) notice.textContent = words;
    view.hidden = Boolean(why) && !old;
    await new Promise((resolve) => setTimeout(resolve, why ? REFUSED_MS : EVERY_MS));
  }
}
