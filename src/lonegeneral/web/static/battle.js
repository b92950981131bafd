// The battle screen: plays a fresh fight exchange by exchange, and puts forecasts on their buttons.

import { drawIntentions } from "./intentions.js";

const FRAME_MS = 750;
const FIT_STEPS = ["fit-1", "fit-2", "fit-3", "fit-4", "fit-5", "fit-6"];
let timer;

function show(field, frame) {
  field.dataset.frame = frame;
  for (const line of field.querySelectorAll(".telling button")) {
    line.ariaPressed = String(Number(line.dataset.frame) === frame);
    line.classList.toggle("ahead", Number(line.dataset.frame) > frame);
  }
}

function stop(field) {
  clearTimeout(timer);
  field.classList.remove("playing");
}

// Leaves out more and more, until the screen needs no scrolling.
function fit() {
  const field = document.querySelector(".battlefield");
  if (!field) return;
  const boxes = [field.querySelector(".dispatches"), field.closest(".stage")];
  field.classList.remove(...FIT_STEPS);
  for (const step of FIT_STEPS) {
    if (boxes.some((box) => box.scrollHeight > box.clientHeight + 1)) field.classList.add(step);
  }
  drawIntentions(field);
}

function play() {
  fit();
  clearTimeout(timer);
  const field = document.querySelector(".battlefield[data-fresh]");
  if (!field || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const first = Number(field.dataset.fresh);
  field.removeAttribute("data-fresh");
  const last = Number(field.dataset.frame);
  const step = (frame) => {
    show(field, frame);
    if (frame === last) stop(field);
    else timer = setTimeout(step, frame > first ? FRAME_MS : FRAME_MS / 3, frame + 1);
  };
  field.classList.add("playing");
  step(first);
}

document.addEventListener("click", ({ target }) => {
  const line = target.closest(".telling button");
  if (!line) return;
  const field = line.closest(".battlefield");
  stop(field);
  show(field, Number(line.dataset.frame));
});

document.addEventListener("lg:loaded", ({ target }) => {
  for (const stake of target.querySelectorAll("[data-answer]")) {
    const slot = document.querySelector(`.dock [value="${stake.dataset.answer}"] .stakes`);
    if (slot) slot.textContent = stake.textContent.replace(" · ", "\n");
  }
  fit();
});

document.addEventListener("lg:page", play);
addEventListener("resize", fit);
play();
