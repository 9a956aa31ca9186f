// The game master's look at the characters' dice. They are asked for anew at each move, since no stream has them.
import { post, tell } from "../core/actions.js";

async function show() {
  const wanted = document.getElementById("look")?.checked;
  const { dice = {} } = wanted ? await post("/api/characters/look").catch((error) => (tell(error.message), {})) : {};
  const scores = new Map(Object.entries(dice));
  for (const cup of document.querySelectorAll("[data-whose]")) cup.textContent = scores.get(cup.dataset.whose)?.join("") ?? "";
}

document.addEventListener("drawn", show);
document.addEventListener("change", show);
document.addEventListener("accepted", ({ detail }) => {
  const { player, move } = JSON.parse(detail.body ?? "{}");
  const note = document.getElementById("ordered");
  if (note) note.textContent = !move || ["hold", "play"].includes(move) ? "" : `You chose ${move} for ${player}.`;
});
