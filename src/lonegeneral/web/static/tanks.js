// The tank map under a thumb or a keyboard. It knows no rule: the map's data-map says where the
// tank can go, what each hex sees, which facing suits it and what each shot's chance is.
import { replay } from "./tanks-replay.js";

const REACH_PX = 26; // a tank answers to a tap this near, so that its target is over 48 px wide
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const TURNS = { q: -1, e: 1 };

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
let map, mapData, picked, facing, smoking;
let skip = () => false;
let seenStep = -1;

function outline(hexes, scale = 1) {
  const corners = (x, y) => mapData.corners.map(([dx, dy]) => `${x + dx * scale},${y + dy * scale}`);
  return hexes.map((hex) => `M${corners(...mapData.hexes[hex]).join(" ")}z`).join("");
}

const trace = (id, data) => map.getElementById(id).setAttribute("d", data);
const point = (hex) => mapData.hexes[hex].slice(0, 2).join(",");

function showOnly(attribute, value) {
  const parts = all(`[data-${attribute}]`);
  for (const part of parts) part.hidden = part.dataset[attribute] !== value;
  return parts.find((part) => !part.hidden);
}

function caption(part, title, detail) {
  const [first, second] = part.querySelectorAll("b, span, small");
  first.textContent = title;
  second.textContent = detail;
}

function showChances(odds) {
  const make = (name, attributes, ...children) => {
    const element = document.createElementNS(map.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    element.append(...children);
    return element;
  };
  const tags = odds.map(({ at, chance }) => {
    const [x, y] = mapData.hexes[at];
    const plate = make("rect", { x: -17, y: -8, width: 34, height: 16, rx: 8 });
    return make("g", { transform: `translate(${x} ${y < 10 ? y + 22 : y - 22})` }, plate, make("text", { y: 4.2 }, chance));
  });
  map.getElementById("chances").replaceChildren(...tags);
}

function drawMap(move) {
  const sight = mapData.sight[picked] && !smoking ? mapData.sight[picked] : mapData.sight[mapData.acting];
  trace("hidden-hexes", outline(Object.keys(mapData.hexes).filter((_, n) => sight?.[n] === "0")));
  trace("offered-hexes", outline(smoking ? mapData.smoke : Object.keys(mapData.moves), 0.8));
  trace("lit-hexes", outline(mapData.acting ? [mapData.acting] : mapData.ready, 1.08));
  const aimedAt = picked ?? (smoking ? undefined : $("[data-first]")?.dataset.pick);
  trace("cursor", aimedAt ? outline([aimedAt], 1.08) : "");
  trace("route", move ? `M${move.path.map(point).join(" ")}` : "");
  map.classList.toggle("smoking", smoking);
  map.classList.toggle("picking", Boolean(picked) || smoking);
  showChances(move ? move.odds.filter((shot) => shot.facings.includes(facing)) : mapData.odds.filter((shot) => shot.now));
  const ghost = map.getElementById("ghost");
  ghost.setAttribute("display", move ? "inline" : "none");
  if (!move) return;
  ghost.setAttribute("transform", `translate(${point(picked)})`);
  for (const part of ghost.querySelectorAll(".hull, .turret")) {
    part.setAttribute("transform", `rotate(${60 * mapData.facings.indexOf(facing)})`);
  }
}

function drawReadout(move) {
  if (!picked) return showOnly("strip", "rest");
  if (mapData.tanks[picked]) return showOnly("strip", picked);
  const danger = move?.guns.length ? `Under the guns of ${move.guns.join(", ")}.` : "No enemy can fire here yet.";
  const detail = !move ? "" : move.exit ? "The tank leaves the map here." : danger;
  caption(showOnly("strip", "hex"), `${picked}, ${mapData.hexes[picked][2]}`, detail);
}

function drawButtons(move) {
  if (!$("[data-pick]")) return;
  $("#smoke")?.setAttribute("aria-pressed", smoking);
  const own = all("[data-pick]").some((part) => part.dataset.pick === picked);
  const resting = $("[data-first]")?.dataset.pick ?? "none";
  const button = showOnly("pick", smoking ? "smoke" : move ? "move" : own ? picked : resting).querySelector(".primary");
  if (smoking) {
    button.disabled = !mapData.smoke.includes(picked);
    button.value = `smoke ${picked}`;
    caption(button, button.disabled ? "Tap a hex for the smoke" : `Lay smoke in ${picked}`, "lasts through the next turn");
  } else if (move) {
    button.value = `move ${picked} ${facing}`;
    caption(button, `${picked === mapData.acting ? "Turn in" : "Move to"} ${picked}`, `facing ${facing}`);
  }
}

function draw() {
  const move = smoking ? null : mapData.moves[picked];
  drawMap(move);
  drawReadout(move);
  drawButtons(move);
}

function pick(hex) {
  picked = hex;
  facing = mapData.moves[hex]?.facing;
  draw();
}

function turn(by) {
  if (!mapData.moves[picked]) return;
  facing = mapData.facings.at((mapData.facings.indexOf(facing) + by) % 6);
  draw();
}

// The button that acts on the picked hex, if there is one.
function buttonFor(hex) {
  if (mapData.ready.includes(hex)) return $(`.dock [data-hex="${hex}"]`);
  const shown = $("[data-pick]:not([hidden])");
  return ["move", "smoke", hex].includes(shown?.dataset.pick) ? shown.querySelector(".primary") : null;
}

function hexAt({ clientX, clientY }) {
  const toScreen = map.getScreenCTM();
  const gap = (hex) => {
    const centre = new DOMPoint(...mapData.hexes[hex].slice(0, 2)).matrixTransform(toScreen);
    return Math.hypot(centre.x - clientX, centre.y - clientY);
  };
  const nearest = (hexes, within) => hexes.filter((hex) => gap(hex) <= within).sort((a, b) => gap(a) - gap(b))[0];
  const under = nearest(Object.keys(mapData.hexes), mapData.corners[2][0] * toScreen.a);
  const offered = smoking ? mapData.smoke : [...Object.keys(mapData.moves), ...Object.keys(mapData.tanks)];
  return nearest(offered, REACH_PX) ?? under;
}

// One tap picks a hex, and a second on the same hex acts. A ready tank needs only the one.
function tap(event) {
  if (skip()) return;
  const hex = hexAt(event);
  if (hex !== picked && !mapData.ready.includes(hex)) return pick(hex);
  if (hex && buttonFor(hex)) buttonFor(hex).click();
  else pick(undefined);
}

function step([columns, rows]) {
  const from = picked ?? mapData.acting ?? mapData.ready[0] ?? Object.keys(mapData.hexes)[0];
  if (!picked && !mapData.acting) return pick(from);
  const column = String.fromCharCode(from.charCodeAt(0) + columns);
  const row = Number(from.slice(1)) + rows;
  const near = rows ? [row, row + rows] : [row, row - 1];
  pick(near.map((n) => column + n).find((hex) => mapData.hexes[hex]) ?? from);
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  skip();
  const { key } = event;
  if (ARROWS[key]) step(ARROWS[key]);
  else if (TURNS[key.toLowerCase()]) turn(TURNS[key.toLowerCase()]);
  else if (key === "Escape") (smoking = false), pick(undefined);
  else if (key === "Enter" || key === " ") buttonFor(picked ?? $("[data-first]")?.dataset.pick)?.click();
  else return;
  event.preventDefault();
}

function arrive() {
  if (!$("#map") || $("#map") === map) return;
  skip();
  map = $("#map");
  mapData = JSON.parse(map.dataset.map);
  picked = undefined;
  smoking = false;
  map.addEventListener("click", tap);
  map.addEventListener("keydown", press);
  // A note leaves the step as it was, and an undo lowers it: neither has anything new to play.
  const shown = Number(map.dataset.step);
  if (shown > seenStep) skip = replay(map, (beat) => showOnly("strip", `beat-${beat}`), draw);
  else draw();
  seenStep = shown;
}

document.addEventListener("click", ({ target }) => {
  if (!map?.isConnected || map.contains(target)) return;
  skip();
  const turner = target.closest("[data-turn]");
  if (turner) turn(Number(turner.dataset.turn));
  if (target.closest("#smoke")) (smoking = !smoking), pick(undefined);
  if (target.closest("[data-dismiss]")) {
    const byKeyboard = target.matches(":focus-visible");
    target.closest(".note").remove();
    if (byKeyboard) ($("[data-dismiss]") ?? map).focus();
  }
});

// With real dice, the second die of a shot sends both.
document.addEventListener("change", ({ target, isTrusted }) => {
  const form = target.closest(".two-dice");
  if (isTrusted && form?.checkValidity() && !target.matches(":focus-visible")) form.requestSubmit();
});

document.addEventListener("lg:page", arrive);
arrive();
