// The doctor's level meter, and the "say a call" test.
import { post, tell } from "../core/actions.js";
import { showSentence } from "../core/sentence.js";

const EVERY_MS = 200;
const NAMES = { challenge: "Dishonesty!", fold: "I fold", miscall: "Miscall!", next_round: "Next round", whose_turn: "Whose turn is it?", roll_call: "Roll call" };
const result = document.getElementById("listening-result");
let testing = false;

function outcome({ running, utterances, heard }) {
  const words = heard && (heard.command.said ?? NAMES[heard.command.do] ?? heard.command.do);
  if (heard?.sure) return `✓ It heard “${words}”.`;
  if (running && heard) return `Perhaps “${words}”. Again?`;
  if (running) return utterances ? "That was no call. Try “five three”." : "Say a call, such as “five three”.";
  return utterances ? "✗ It heard a voice, but no call. Move the microphone closer." : "✗ No voice stood out from the room.";
}

function show({ summary, level, test }) {
  showSentence(document.getElementById("listening-summary"), summary);
  document.getElementById("listening-level").value = level;
  if (testing && result.textContent !== outcome(test)) result.textContent = outcome(test);
  testing &&= test.running;
}

async function keepLooking() {
  const wasTesting = testing;
  const response = document.hidden ? null : await fetch("/api/listening").catch(() => null);
  const state = response?.ok && (await response.json());
  if (state && wasTesting === testing) show(state); // an answer from before the test began would end it
  setTimeout(keepLooking, EVERY_MS);
}

document.getElementById("say-a-call").addEventListener("click", async () => {
  try {
    const state = await post("/api/listening/test");
    testing = true;
    show(state);
  } catch (error) {
    tell(error.message);
  }
});
keepLooking();
