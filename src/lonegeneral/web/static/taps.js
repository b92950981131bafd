// One tap, one effect: nothing is sent while an answer is awaited, and the second half of a
// double tap does not land on whatever has come under the thumb, even on the next page.

import { visit } from "./host.js";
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
const isLeaving = () => classList.contains("leaving");
// Replacing a button between press and release would lose the click, and a reload would lose a link.
export const isInUse = () => busy || pressed || isLeaving();

function after(name, ms, action) {
  clearTimeout(timers[name]);
  timers[name] = setTimeout(action, ms);
}

function shield() {
  if (!tap) return;
  const left = Math.min(SAME_SPOT_MS, Math.max(tap.at + SAME_SPOT_MS - Date.now(), AFTER_CHANGE_MS));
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

function hold() {
  if (!busy) after("slow", SLOW_MS, showSlow);
  busy = true;
  classList.add("tapped");
}

// Runs `work` unless something else is running.
export async function alone(work) {
  if (busy) return;
  classList.remove("leaving"); // a link may have led nowhere
  clearTimeout(timers.lost);
  hold();
  await work().catch((error) => reportError(error));
  if (!isLeaving()) rest();
}

// The next page may be slow to come.
export function waitForPage() {
  if (!busy) after("slow", SLOW_MS, showSlow);
  classList.add("leaving");
  after("lost", LOST_PAGE_MS, rest);
}

// Scripts leave a page only by these two, so that it takes no tap on its way out.
export function goTo(url) {
  hold();
  waitForPage();
  visit(url);
}

export function reload() {
  hold();
  waitForPage();
  location.reload();
}

export function rest() {
  busy = false;
  clearTimeout(timers.slow);
  clearTimeout(timers.lost);
  classList.remove("busy", "leaving");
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
addEventListener("pagehide", () => write("sessionStorage", "last-tap", isLeaving() ? tap : null));
document.addEventListener("DOMContentLoaded", shield);
