// Draws who means to strike whom, as arrows between the squads of the two armies.

const SVG = "http://www.w3.org/2000/svg";
const MOST_ARROWS = 12;
const SPACING = 13;

function shape(name, attributes) {
  const made = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return made;
}

export function drawIntentions(field) {
  const hosts = field.querySelector(".hosts");
  hosts.querySelector(".arrows")?.remove();
  const squad = (group) => hosts.querySelector(`[data-group="${group}"] > div`);
  const arrows = ["ours", "theirs"]
    .flatMap((whose) => [...field.querySelectorAll(`.intentions .${whose}`)].slice(0, MOST_ARROWS))
    .map((line) => ({ line, from: squad(line.dataset.from), to: squad(line.dataset.to) }))
    .filter(({ from, to }) => from && to);
  if (!arrows.length) return;
  const frame = hosts.getBoundingClientRect();
  const middle = (element) => element.getBoundingClientRect().x + element.offsetWidth / 2;

  // The arrows that meet one squad stand side by side, in the order of their other ends.
  function end(element, arrow, other) {
    const far = (one) => middle(one.from === element ? one.to : one.from);
    const here = arrows.filter((one) => one.from === element || one.to === element);
    const place = here.sort((a, b) => far(a) - far(b)).indexOf(arrow) - (here.length - 1) / 2;
    const box = element.parentElement.getBoundingClientRect();
    const below = other.getBoundingClientRect().y > box.y;
    const x = middle(element) + place * Math.min(SPACING, box.width / here.length);
    return [x - frame.x, (below ? box.bottom : box.top + 2) - frame.y];
  }

  const layer = shape("svg", { class: "arrows", "aria-hidden": "true" });
  for (const arrow of arrows) {
    const [[x1, y1], [x2, y2]] = [end(arrow.from, arrow, arrow.to), end(arrow.to, arrow, arrow.from)];
    const width = Math.min(6, 1.2 + 28 * Number(arrow.line.dataset.share));
    const wing = 3 + width * 0.8;
    const neck = y2 - Math.sign(y2 - y1) * wing * 1.5;
    const bend = (y1 + neck) / 2;
    const drawn = shape("g", { class: arrow.line.className });
    drawn.append(
      shape("path", { d: `M${x1} ${y1}C${x1} ${bend} ${x2} ${bend} ${x2} ${neck}`, "stroke-width": width }),
      shape("polygon", { points: `${x2 - wing},${neck} ${x2 + wing},${neck} ${x2},${y2}` }),
    );
    layer.append(drawn);
  }
  hosts.append(layer);
}

// An order's button lights the squad that it is on.
for (const type of ["pointerover", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    const on = target.closest?.("[data-on]")?.dataset.on;
    for (const squad of document.querySelectorAll(".squad[data-group]")) {
      squad.classList.toggle("picked", squad.dataset.group === on);
    }
  });
}
