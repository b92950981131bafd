// Deck and Pool: puts the advisor's figures on the dice buttons, and keeps a form's choices from clashing.
import { openSheet } from "./page.js";

// A campaign's mission has no page of its own before play, so it opens on its briefing.
const unread = document.querySelector("dialog:has([data-unread])");
if (unread) openSheet(unread);

document.addEventListener("lg:loaded", ({ target }) => {
  for (const pick of target.querySelectorAll(".advice data")) {
    const button = document.querySelector(`.dock .dice-pad [name=answer][value="${pick.value}"]`);
    const inSheet = document.querySelector(`#more-dice [name=answer][value="${pick.value}"]`);
    const best = "best" in pick.dataset;
    const more = best && !button && document.querySelector("[data-open=more-dice]");
    for (const marked of [button, inSheet, more].filter(Boolean)) {
      marked.querySelector(".win").textContent = marked === more ? `★ ${pick.value} dice` : pick.textContent;
      marked.classList.toggle("primary", best);
    }
  }
});

// An option that does not fit the field which its list follows cannot be picked.
function matchOptions() {
  for (const list of document.querySelectorAll("select[data-follows]")) {
    const { value } = list.form.elements[list.dataset.follows];
    const options = [...list.options];
    for (const option of options) option.disabled = JSON.parse(option.dataset.fits ?? "null")?.includes(value) === false;
    const fitting = options.filter((option) => !option.disabled);
    const other = fitting.find((option) => !value || option.value !== value); // a warband is not its own first foe
    if (list.selectedOptions[0]?.disabled) list.value = (other ?? fitting[0]).value;
  }
}

document.addEventListener("change", matchOptions);
document.addEventListener("lg:page", matchOptions);
matchOptions();

// A goal is tapped or typed, and the later one stands.
document.addEventListener("input", ({ target }) => {
  if (!target.closest(".goals")) return;
  const { goal, other_goal: typed } = target.form.elements;
  if (target !== typed) typed.value = "";
  else if (typed.value) for (const chip of goal) chip.checked = false;
  else if (![...goal].some((chip) => chip.checked)) goal[0].checked = true;
});
