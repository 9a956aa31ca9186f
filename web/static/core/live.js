// Keeps a page in step with the box: by a stream while there is one, and by asking while there is not.
// A sleeping phone's stream dies without a word, so silence counts as failure.
import { morph } from "./morph.js";

const SILENCE_MS = 12000;
const POLL_MS = 1500;
const RETRY_MS = 10000;

let behind = Infinity; // this page's clock less the box's, at the quickest delivery seen
export const boxTime = () => performance.now() / 1000 - behind;
const heardTime = (now) => (behind = Math.min(behind, performance.now() / 1000 - now));

function countDown(countdown) {
  const element = document.getElementById("countdown");
  if (!element || !countdown) return;
  const now = boxTime();
  const left = countdown.bell_at - now;
  const words = now < countdown.shut_at ? element.dataset.before : left > 0 ? left.toFixed(1) : element.dataset.after;
  if (element.textContent === words) return;
  element.textContent = words;
  const unburnt = Math.max(0, Math.min(left / (countdown.bell_at - countdown.shut_at), 1));
  document.getElementById("fuse")?.style.setProperty("--unburnt", unburnt);
}

export function follow(live) {
  const route = `/live/${live.dataset.page}`;
  const offline = document.getElementById("offline");
  let stream, heardAt = 0, triedAt = 0, polling = false, latest = {};

  function draw(message) {
    if (message.role !== document.body.dataset.role) return location.reload();
    heardTime(message.now);
    offline.hidden = true;
    const fresh = document.createElement("template");
    fresh.innerHTML = message.html;
    morph(live, fresh.content);
    live.dataset.seq = message.seq;
    latest = message;
    countDown(latest.countdown);
    document.dispatchEvent(new CustomEvent("drawn", { detail: message }));
  }

  function connect() {
    stream?.close();
    heardAt = triedAt = Date.now();
    stream = new EventSource(route);
    stream.onopen = () => {
      behind = Infinity; // the box may have restarted, or this phone slept
      document.dispatchEvent(new Event("connected"));
    };
    stream.onmessage = ({ data }) => ((heardAt = Date.now()), draw(JSON.parse(data)));
    stream.addEventListener("heartbeat", ({ data }) => ((heardAt = Date.now()), heardTime(Number(data))));
  }

  const streaming = () => stream.readyState === EventSource.OPEN;

  async function poll() {
    if (polling || streaming()) return;
    polling = true;
    try {
      const response = await fetch(`${route}/once?after=${latest.snapshot ?? ""}`, { signal: AbortSignal.timeout?.(5000) });
      const message = await response.json();
      if (!response.ok) throw new Error(message.error);
      if (!streaming()) draw(message);
    } catch {
      offline.hidden = streaming();
    } finally {
      polling = false;
    }
  }

  setInterval(() => {
    if (document.hidden) return;
    if (streaming() ? Date.now() - heardAt > SILENCE_MS : Date.now() - triedAt > RETRY_MS) connect();
    else poll();
  }, POLL_MS);
  setInterval(() => countDown(latest.countdown), 50);
  document.addEventListener("acted", poll);
  document.addEventListener("visibilitychange", () => (document.hidden ? stream.close() : connect()));
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  addEventListener("pagehide", () => stream.close());
  addEventListener("online", connect);
  connect();
}
