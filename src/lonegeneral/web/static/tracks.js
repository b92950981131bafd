// Conveniences for Tracks and Turrets. The rules they show come from the server.

// The command track follows the gear and the leader, and picking a suit lets go of an older one.
function fitTrack(unit, picked) {
  const kit = [...unit.querySelectorAll("[name$=-gear], [name$=-leader]")].map((e) => e.value);
  const dealt = JSON.parse(unit.closest("form").dataset.tracks)[kit.join(" ")];
  const boxes = [...unit.querySelectorAll("[name$=-suit]")];
  const wanted = [
    ...boxes.filter((box) => box === picked && box.checked),
    ...boxes.filter((box) => box.checked),
    ...dealt.map((suit) => boxes.find((box) => box.value === suit)).filter((box) => box !== picked),
    ...boxes.filter((box) => box !== picked),
  ];
  const track = [...new Set(wanted)].slice(0, dealt.length);
  for (const box of boxes) box.checked = track.includes(box);
  unit.querySelector("[data-boxes]").textContent = `${dealt.length} of 4 boxes, from gear and leader`;
}

async function showOdds(form) {
  const slot = form.querySelector("[data-odds]");
  const query = () => String(new URLSearchParams(new FormData(form)));
  const asked = query();
  slot.textContent = "\u00a0";
  try {
    const response = await fetch(`${slot.dataset.odds}?${asked}`);
    const words = await response.text();
    if (response.ok && asked === query()) slot.textContent = words;
  } catch {
    // The roll works without its odds.
  }
}

const fitAll = () => document.querySelectorAll(".unit-draft").forEach((unit) => fitTrack(unit));

// A line-up and a forces file are one choice, so the later pick lets go of the earlier.
function pickForces({ form, name }) {
  const file = form.elements.file;
  if (name === "forces") file.value = "";
  const lineUps = [...form.querySelectorAll("[name=forces]")];
  if (name === "file") for (const each of lineUps) each.checked = !file.value && each.defaultChecked;
}

document.addEventListener("change", ({ target }) => {
  const unit = target.closest(".unit-draft");
  if (unit) fitTrack(unit, target);
  if (target.matches("[name=forces], [name=file]")) pickForces(target);
  if (target.closest(".attack-form")) showOdds(target.form);
  if (target.form?.hasAttribute("data-at-once")) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-open=pick-attack]")) showOdds(document.querySelector(".attack-form"));
});

document.addEventListener("lg:page", fitAll);
fitAll();
