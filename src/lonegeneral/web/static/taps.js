// One tap, one effect: nothing is sent while an answer is awaited, and the second half of a
// double tap does not land on whatever has come under the thumb, even on the next page.

import { read, write } from "./stored.js";

const ANYWHERE_MS = 220; // a new screen cannot be aimed at sooner than this
const SAME_SPOT_MS = 600; // the slowest double tap
const AFTER_CHANGE_MS = 200; // a thumb that is already on its way when a slow answer lands
const SLOW_MS = 300;
const LOST_PAGE_MS = 20_000;
const sign = document.getElementById("busy");
const { classList } = document.body;

let busy = false;
let pressed = false;
let tap = read("sessionStorage", "last-tap");
const timers = {};

export const isBusy = () => busy;
// Replacing a button between press and release would lose the click.
export const isPressed = () => pressed;

function after(name, ms, action) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(action, ms);
}

function shield() {
  const left = tap ? Math.max(tap.at + SAME_SPOT_MS - Date.now(), tap.slow ? AFTER_CHANGE_MS : 0) : 0;
  if (left <= 0 || left > SAME_SPOT_MS) return;
  const disc = document.getElementById("shield") ?? Object.assign(document.createElement("div"), { id: "shield" });
  Object.assign(disc.style, { left: `${tap.x}px`, top: `${tap.y}px` });
  (document.querySelector("dialog[open]") ?? document.body).append(disc);
  after("shield", left, () => disc.remove());
}

// The screen has just changed under the last tap.
export function guard() {
  classList.add("tapped");
  shield();
  const since = tap ? Date.now() - tap.at : ANYWHERE_MS;
  after("tapped", Math.max(0, Math.min(ANYWHERE_MS, ANYWHERE_MS - since)), () => busy || classList.remove("tapped"));
}

// Runs `work` unless something else is running. It returns true if it is leaving the page.
export async function alone(work) {
  if (busy) return;
  busy = true;
  classList.add("tapped");
  after("slow", SLOW_MS, showSlow);
  if (await work().catch((error) => reportError(error)) === true) after("lost", LOST_PAGE_MS, rest);
  else rest();
}

// An ordinary link has been followed, and the next page may be slow to come.
export function waitForPage() {
  after("slow", SLOW_MS, showSlow);
  after("lost", LOST_PAGE_MS, rest);
}

export function rest() {
  busy = false;
  clearTimeout(timers.slow);
  clearTimeout(timers.lost);
  if (tap) tap.slow = classList.contains("busy");
  classList.remove("busy");
  sign.textContent = "";
  document.body.append(sign);
  guard();
}

function showSlow() {
  classList.add("busy");
  (document.querySelector("dialog[open]") ?? document.body).append(sign);
  sign.textContent = "Working…";
}

document.addEventListener("click", (event) => {
  if (event.target.id === "shield") return event.stopImmediatePropagation();
  if (event.target.closest("#page")) tap = event.detail ? { x: event.clientX, y: event.clientY, at: Date.now() } : null;
}, true);
document.addEventListener("pointerdown", () => { pressed = true; }, true);
for (const name of ["pointerup", "pointercancel", "blur"]) {
  addEventListener(name, (event) => {
    if (name !== "blur" || event.target === window) after("pressed", 0, () => { pressed = false; });
  }, true);
}
addEventListener("pagehide", () => write("sessionStorage", "last-tap", tap && { ...tap, slow: false }));
shield();
