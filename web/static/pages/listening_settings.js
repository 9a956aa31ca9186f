// The host's switch for listening, the volume, and how much the box talks. Each change is sent at once.
import { post, tell } from "../core/actions.js";
import { showSentence } from "../core/sentence.js";

const ROUTE = "/api/listening";
const { on, volume, talk } = document.getElementById("listening-settings").elements;
const summary = document.getElementById("listening-summary");
const READERS = { on: () => on.checked, volume: () => volume.valueAsNumber, talk: () => talk.value };

function show(state) {
  on.checked = state.on;
  volume.value = state.volume;
  talk.value = state.talk;
  on.disabled = volume.disabled = talk.disabled = false;
  showSentence(summary, state.summary);
}

async function refresh() {
  const response = await fetch(ROUTE).catch(() => null);
  if (response?.ok) show(await response.json());
}

async function send(change) {
  try {
    showSentence(summary, (await post(ROUTE, change)).summary);
  } catch (error) {
    tell(error.message);
    await refresh();
  }
}

// One at a time, so that the last of several quick changes is the one that stands.
let sending = Promise.resolve();
on.form.addEventListener("change", ({ target }) => {
  const change = { [target.name]: READERS[target.name]() };
  sending = sending.then(() => send(change));
});
refresh();
