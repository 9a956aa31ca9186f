// The board's own conveniences: telling the phone's owner when they are wanted, and keeping the first screen in view.

// An iPhone cannot buzz from a page, and other browsers do so only once the page has been touched.
const BUZZ_MS = [120, 80, 120];
const isWanted = () => Boolean(document.querySelector(".frame.wanted, #asks[data-asked]"));
let wasWanted = isWanted();
document.addEventListener("drawn", () => {
  if (isWanted() && !wasWanted) navigator.vibrate?.(BUZZ_MS);
  wasWanted = isWanted();
});

// The answer to a move is on the first screen, wherever the page had been scrolled to make it.
document.addEventListener("accepted", ({ detail }) => detail.command && scrollTo(0, 0));

// So is a sheet. In the demo, whose page scrolls on to the box, it would otherwise open half out of sight.
document.addEventListener("click", ({ target }) => target.closest("[data-sheet]")?.dataset.sheet && scrollTo(0, 0));
