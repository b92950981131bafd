// The camp: leaves out more and more until it needs no scrolling. The briefing holds it all.

const FIT_STEPS = ["no-scouts", "small-roll", "one-roll", "no-threat", "names-only", "no-word"];

function fit() {
  const camp = document.querySelector(".camp");
  if (!camp) return;
  camp.classList.remove(...FIT_STEPS);
  for (const step of FIT_STEPS) camp.classList.toggle(step, camp.scrollHeight > camp.clientHeight + 1);
}

document.addEventListener("lg:page", fit);
document.addEventListener("lg:loaded", fit);
addEventListener("resize", fit);
fit();
