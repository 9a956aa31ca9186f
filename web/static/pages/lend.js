// Lends this browser's camera and microphone to the table. The box says who is chosen, so a reload carries on.
import { tell } from "../core/actions.js";
import { openCamera } from "../core/camera.js";
import { Loan } from "../core/loans.js";
import { recall, remember } from "../core/memory.js";
import { openMicrophone } from "../core/microphone.js";

const $ = (id) => document.getElementById(id);
const telling = (job) => job.catch((error) => tell(error.message));

async function openChosenCamera() {
  const video = $("finder").firstElementChild;
  $("finder").hidden = false;
  const camera = await openCamera(video, recall("lens")).catch((error) => {
    if (error.name !== "OverconstrainedError") throw error;
    return openCamera(video); // the remembered one is gone
  });
  const lenses = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  const inUse = camera.track.getSettings().deviceId;
  $("lens").replaceChildren(...lenses.map(({ label, deviceId }) => new Option(label, deviceId, false, deviceId === inUse)));
  return camera;
}

const camera = new Loan("camera", openChosenCamera, show);
const microphone = new Loan("microphone", () => openMicrophone((level) => ($("level").value = level)), show);
const loans = [camera, microphone];

function show() {
  for (const loan of loans) $(loan.part).setAttribute("aria-pressed", loan.isOn);
  for (const link of document.querySelectorAll(".beam a")) link.target = camera.isOn || microphone.isOn ? "_blank" : ""; // leaving would stop them
  $("finder").hidden = !camera.isOn;
  $("lens-choice").hidden = !camera.isOn || $("lens").length < 2;
  $("level").hidden = !microphone.isOn;
  $("trouble").textContent = camera.trouble || microphone.trouble;
  $("trouble").hidden = !$("trouble").textContent;
}

// The picture could show somebody's dice, so it is covered unless the box has just said that no round is on.
function coverIfSecret() {
  const isCurrent = $("offline").hidden && !camera.trouble;
  $("finder").classList.toggle("covered", !isCurrent || $("lenders")?.dataset.inPlay !== "false");
}

function start(me) {
  $("secure").hidden = false;
  for (const loan of loans) {
    $(loan.part).addEventListener("click", () => telling(loan.isOn ? loan.giveUp() : loan.take()));
    if ($("lenders").dataset[loan.part] === me) loan.resume();
  }
  $("lens").addEventListener("change", () => (remember("lens", $("lens").value), telling(camera.take())));
  document.addEventListener("drawn", coverIfSecret);
  setInterval(coverIfSecret, 250);
}

if ($("this-device") && navigator.mediaDevices) start($("this-device").dataset.me);
else if ($("this-device")) $("insecure").hidden = false;
