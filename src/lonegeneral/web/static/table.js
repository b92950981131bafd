// The casualty sheet stays where it was scrolled to, from tap to tap and through a reload.

import { read, write } from "./stored.js";

const sheet = () => document.querySelector("[data-keep-scroll]");
const key = () => `sheet ${document.querySelector("[data-watch]").dataset.watch}`;

function restore() {
  if (sheet()) sheet().scrollTop = read("sessionStorage", key()) ?? 0;
  else if (document.querySelector(".afterwards")) write("sessionStorage", key(), 0);
}

document.addEventListener("scroll", ({ target }) => {
  if (target === sheet()) write("sessionStorage", key(), target.scrollTop);
}, true);
document.addEventListener("lg:page", restore);
restore();
