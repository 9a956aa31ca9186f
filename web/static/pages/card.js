// Puts the venue's Wi-Fi on the table card.
import { post, tell } from "../core/actions.js";

document.getElementById("print").addEventListener("click", () => print());

document.getElementById("venue-wifi")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const step = document.querySelector("#venue .wifi");
  try {
    const wifi = await post("/card/code", Object.fromEntries(new FormData(event.target)));
    step.querySelector("div").innerHTML = wifi.svg; // the box's own drawing, with no typed text in it
    step.querySelector("bdi").textContent = wifi.name;
    step.querySelector("code").textContent = wifi.password;
    step.hidden = false;
  } catch (error) {
    tell(error.message);
  }
});
