// The host's switch for listening, the volume, and how much the box talks. Each change is sent at once.
import { post, tell } from "../core/actions.js";

const ROUTE = "/api/listening";
const { on, volume, talk } = document.getElementById("listening-settings").elements;
const READERS = { on: () => on.checked, volume: () => volume.valueAsNumber, talk: () => talk.value };

function show(state) {
  on.checked = state.on;
  volume.value = state.volume;
  talk.value = state.talk;
  on.disabled = volume.disabled = talk.disabled = false;
  document.getElementById("listening-summary").textContent = state.summary;
}

async function refresh() {
  const response = await fetch(ROUTE).catch(() => null);
  if (response?.ok) show(await response.json());
}

on.form.addEventListener("change", async ({ target }) => {
  try {
    show(await post(ROUTE, { [target.name]: READERS[target.name]() }));
  } catch (error) {
    tell(error.message);
    refresh();
  }
});
refresh();
