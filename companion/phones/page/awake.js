// Keeping the screen lit. Browsers give the wake lock only to HTTPS pages and to localhost.
// On plain HTTP, Chrome and Firefox stay awake while a video stream plays, so we play a blank one.

import { make } from "./dom.js";

let wanted = false;
let lock = null;
let video = null;

export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  apply();
}

async function apply() {
  try {
    if (navigator.wakeLock) await holdLock();
    else if (wanted) await (video ??= blankVideo()).play();
    else video?.pause();
  } catch {
    // Refused, perhaps for want of a touch. The next touch asks again.
  }
}

async function holdLock() {
  if (wanted && (!lock || lock.released)) lock = await navigator.wakeLock.request("screen");
  if (!wanted) await lock?.release();
}

function blankVideo() {
  const canvas = make("canvas", { width: 2, height: 2 });
  const element = make("video", { id: "awake", playsinline: true, "aria-hidden": "true" });
  const paint = canvas.getContext("2d");
  Object.assign(element, { muted: true, srcObject: canvas.captureStream() });
  paint.fillRect(0, 0, 2, 2);
  document.body.prepend(element);
  return element;
}

addEventListener("click", apply);
document.addEventListener("visibilitychange", apply);
