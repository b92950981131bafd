// The new campaign's guess at a kind, and its figures, follow the army, the kind and the colours.

const PAUSE_MS = 200;
const PAINTS = ["colour", "accent"];
const FOLLOWED = /^(army|kind$|own-colours$|colour$|accent$)/;
let waiting;
let asked = 0;

async function refresh() {
  const part = document.querySelector(".identity");
  if (!part) return;
  const form = part.closest("form");
  const body = new FormData();
  for (const [name, value] of new FormData(form)) if (FOLLOWED.test(name)) body.append(name, value);
  const turn = (asked += 1);
  try {
    const response = await fetch(`${form.getAttribute("action")}/look`, { method: "POST", body });
    const look = await response.json();
    if (turn !== asked) return;
    for (const slot of part.querySelectorAll("[data-shows]")) slot.textContent = look[slot.dataset.shows];
    part.querySelector(".parade").innerHTML = look.parade;
    if (!form.elements["own-colours"].checked) for (const name of PAINTS) form.elements[name].value = look[name];
  } catch {
    // The server is away; sending the form will say so.
  }
}

function follow({ target, isTrusted }) {
  if (!FOLLOWED.test(target.name ?? "")) return;
  // A draft that is put back is not trusted: it has its own tick.
  if (isTrusted && PAINTS.includes(target.name)) target.form.elements["own-colours"].checked = true;
  clearTimeout(waiting);
  waiting = setTimeout(refresh, PAUSE_MS);
}

document.addEventListener("input", follow, true);
document.addEventListener("change", follow, true);
