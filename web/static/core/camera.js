// This browser's camera as the table's eyes. The box sets the pace by holding back each answer, so this needs no
// timer, which a browser slows in a tab that is not in front. While nothing moves, no picture is sent.
import { post } from "./actions.js";

const MOST_PIXELS = 1920 * 1080;
const LEAST_PIXELS = 960 * 540; // for a slow phone or a weak Wi-Fi
const MOST_LATE = 3; // pictures in a row, before they are made smaller
const THUMBNAIL_SIDE = 240;
const CHANGE = 14; // of 255, in any colour of any spot of the thumbnail
const SETTLING_MS = 700; // pictures go on this long after the last change, so that the last is sharp
const REFRESH_MS = 3000;

function draw(canvas, source, width, height) {
  [width, height] = [Math.round(width), Math.round(height)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.imageSmoothingQuality = "high";
  pen.drawImage(source, 0, 0, width, height);
  return pen;
}

function thumbnailOf(picture, canvas) {
  const scale = THUMBNAIL_SIDE / Math.max(picture.width, picture.height);
  return draw(canvas, picture, picture.width * scale, picture.height * scale).getImageData(0, 0, canvas.width, canvas.height).data;
}

const differ = (old, now) => old?.length !== now.length || now.some((level, index) => Math.abs(level - old[index]) > CHANGE);

// toBlob would wait for the page to be idle, which can take a second.
function jpegOf(canvas) {
  const text = atob(canvas.toDataURL("image/jpeg", 0.85).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

// Resolves to the opened camera. Its `run` sends until it is closed, and throws if it or the box fails.
export async function openCamera(video, deviceId) {
  const size = { width: { ideal: 1920 }, height: { ideal: 1080 }, frameRate: { ideal: 15 } };
  const lens = deviceId ? { deviceId: { exact: deviceId } } : { facingMode: "environment" };
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { ...size, ...lens } });
  const [track] = video.srcObject.getTracks();
  const [picture, small] = [document.createElement("canvas"), document.createElement("canvas")];
  let sent, sentAt = 0, changedAt = 0, pixels = MOST_PIXELS, late = 0;

  function next(full) {
    const scale = Math.min(1, Math.sqrt(pixels / video.videoWidth / video.videoHeight));
    draw(picture, video, video.videoWidth * scale, video.videoHeight * scale);
    const [thumbnail, now] = [thumbnailOf(picture, small), performance.now()];
    if (differ(sent, thumbnail)) changedAt = now;
    if (!full && now > changedAt + SETTLING_MS && now < sentAt + REFRESH_MS) return [];
    [sent, sentAt] = [thumbnail, now];
    return [jpegOf(picture)];
  }

  // A phone that sleeps leaves its last picture in the video, and that must never pass for the table as it is.
  async function run() {
    await video.play();
    let wanted;
    while (track.readyState === "live") {
      if (track.muted || video.paused || !video.videoWidth) throw new Error("The camera is paused: keep this page in front.");
      const frame = new Blob(wanted ? next(wanted.full) : []);
      wanted = await post(`/api/frame?at=${wanted?.at ?? 0}`, frame, 1, 6000);
      if (frame.size) late = wanted.late ? late + 1 : 0;
      if (late >= MOST_LATE) [pixels, late] = [Math.max(LEAST_PIXELS, pixels / 2), 0];
    }
  }

  return { track, run, close: () => track.stop() };
}
