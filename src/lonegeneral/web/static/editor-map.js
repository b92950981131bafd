// Painting a tank map, by thumb or by keys. The form's unseen fields are the truth, so a draft
// keeps the work. A stroke shows at once in flat colour, until the app's own picture catches up.

import "./host.js";

const REDRAW_MS = 60;
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CORNERS = [[-1, -1], [1, -1], [2, 0], [1, 1], [-1, 1], [-2, 0]];
const byId = (id) => document.getElementById(id);

function begin() {
  const canvas = byId("canvas");
  if (!canvas || canvas.dataset.ready) return;
  canvas.dataset.ready = "1";
  const form = byId("painted");
  const [piece, undo, under] = ["piece", "undo-stroke", "under"].map(byId);
  const [unitX, unitY, margin] = JSON.parse(canvas.dataset.units);
  const brushes = [...document.querySelectorAll("[name=brush]")];
  const fields = [...form.querySelectorAll("[hidden][name]")];
  const history = [];
  let cursor = [0, 0];
  let stroke = null;
  let drawn = null; // the rows that the picture shows
  let redrawing;
  let asked = 0;

  const nameOf = ([column, row]) => `${String.fromCharCode(65 + column)}${row + 1}`;
  const centre = ([column, row]) => [3 * column * unitX, (2 * row + (column % 2)) * unitY];
  const outline = (hex) => `M${CORNERS.map(([x, y]) => [centre(hex)[0] + x * unitX, centre(hex)[1] + y * unitY]).join(" ")}z`;
  const brushFor = (sign) => brushes.find((brush) => brush.value === sign);
  const hexesIn = (field) => field.value.split(" ").filter(Boolean);
  const tankAt = (hex) => fields.find((field) => field.dataset.tank && field.value === nameOf(hex));
  const allHexes = (grid = rows()) => grid.flatMap((signs, row) => signs.map((_, column) => [column, row]));

  // At a size that the lists offer, whatever a hand-written file holds.
  function rows(columns, count) {
    const lines = form.elements.map.value.toLowerCase().split("\n").map((line) => [...line.replace(/\s/g, "")]).filter((line) => line.length);
    const within = (id, n) => Math.min(Math.max(n, byId(id).options[0].value), [...byId(id).options].at(-1).value);
    const wide = columns ?? within("columns", lines[0]?.length ?? 0);
    const signAt = (row, column) => (brushFor(lines[row]?.[column]) ?? brushes[0]).value;
    return Array.from({ length: count ?? within("rows", lines.length) }, (_, row) => Array.from({ length: wide }, (_, column) => signAt(row, column)));
  }

  function set(field, value) {
    if (field.value === value) return;
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const setRows = (grid) => set(form.elements.map, `${grid.map((signs) => signs.join(" ")).join("\n")}\n`);

  // Call before a change. The function that it returns makes that change one step of Undo.
  function undoable() {
    const before = fields.map((field) => field.value);
    return () => {
      if (fields.some((field, n) => field.value !== before[n])) history.push(before);
      undo.disabled = !history.length;
    };
  }

  function show() {
    const grid = rows();
    const [left, top] = [2 * unitX + margin, unitY + margin];
    canvas.setAttribute("viewBox", [-left, -top, 3 * (grid[0].length - 1) * unitX + 2 * left, (2 * grid.length - 1) * unitY + 2 * top].join(" "));
    canvas.querySelector(".grid").innerHTML = `<path d="${allHexes(grid).map(outline).join("")}"/>`;
    const wet = allHexes(grid).filter(([column, row]) => grid[row][column] !== drawn?.[row]?.[column]);
    canvas.querySelector(".wet").innerHTML = wet.map((hex) => `<path d="${outline(hex)}" fill="${brushFor(grid[hex[1]][hex[0]]).dataset.colour}"/>`).join("");
    [byId("columns").value, byId("rows").value] = [grid[0].length, grid.length];
  }

  async function redraw() {
    const [grid, mine] = [rows(), ++asked];
    const query = new URLSearchParams(fields.map((field) => [field.name, field.value]));
    const answer = await fetch(new URL(`${location.pathname}/picture?${query}`, location.href)).catch(() => null);
    const layers = answer?.ok && await answer.text();
    if (mine !== asked || typeof layers !== "string") return;
    canvas.querySelector(".art").innerHTML = layers;
    drawn = layers ? grid : null;
    show();
  }

  function point(hex) {
    const grid = rows();
    cursor = [Math.min(Math.max(hex[0], 0), grid[0].length - 1), Math.min(Math.max(hex[1], 0), grid.length - 1)];
    canvas.querySelector(".cursor").setAttribute("d", outline(cursor));
    const here = fields.slice(1).filter((field) => hexesIn(field).includes(nameOf(cursor)));
    const ground = brushFor(grid[cursor[1]][cursor[0]]).labels[0].querySelector("small").textContent.toLowerCase();
    under.className = "";
    under.textContent = `${nameOf(cursor)}: ${[ground, ...here.map((field) => field.dataset.tank ?? field.dataset.marks)].join(", ")}`;
  }

  // `held` is a tank or a goal's marks; with none, the brush paints.
  function apply(hex, held, isFirst) {
    const name = nameOf(hex);
    if (held?.dataset.tank) {
      if (!tankAt(hex)) set(held, name);
    } else if (held) {
      const marks = hexesIn(held);
      if (isFirst) set(held, (marks.includes(name) ? marks.filter((mark) => mark !== name) : [...marks, name]).join(" "));
    } else {
      const grid = rows();
      grid[hex[1]][hex[0]] = brushes.find((brush) => brush.checked).value;
      setRows(grid);
    }
    point(hex);
  }

  function hexUnder(x, y, hexes) {
    const at = new DOMPoint(x, y).matrixTransform(canvas.getScreenCTM().inverse());
    const gap = (hex) => Math.hypot(centre(hex)[0] - at.x, centre(hex)[1] - at.y);
    const nearest = hexes.reduce((best, hex) => (gap(hex) < gap(best) ? hex : best));
    return gap(nearest) <= 2 * unitX ? nearest : null;
  }

  const chosen = () => fields.find((field) => field.name === piece.value);

  canvas.addEventListener("pointerdown", (event) => {
    const hexes = allHexes();
    const hex = hexUnder(event.clientX, event.clientY, hexes);
    if (!hex || stroke || event.button) return;
    canvas.setPointerCapture(event.pointerId);
    const held = chosen()?.dataset.marks ? chosen() : tankAt(hex) ?? chosen();
    stroke = { held, hexes, done: undoable(), id: event.pointerId, x: event.clientX, y: event.clientY };
    apply(hex, held, true);
  });
  canvas.addEventListener("pointermove", ({ clientX: x, clientY: y, pointerId }) => {
    if (pointerId !== stroke?.id) return;
    const steps = Math.ceil(Math.hypot(x - stroke.x, y - stroke.y) / 8); // a quick thumb skips no hex
    for (let step = 1; step <= steps; step += 1) {
      const hex = hexUnder(stroke.x + ((x - stroke.x) * step) / steps, stroke.y + ((y - stroke.y) * step) / steps, stroke.hexes);
      if (hex && String(hex) !== String(cursor)) apply(hex, stroke.held, false);
    }
    Object.assign(stroke, { x, y });
  });
  canvas.addEventListener("lostpointercapture", ({ pointerId }) => {
    if (pointerId !== stroke?.id) return;
    stroke.done();
    stroke = null;
  });
  canvas.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (!step && ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (step) point([cursor[0] + step[0], cursor[1] + step[1]]);
    if (step && !event.shiftKey) return;
    const done = undoable();
    apply(cursor, chosen(), !step);
    done();
  });
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && point(cursor));

  piece.addEventListener("change", () => {
    for (const brush of brushes) brush.checked = !piece.value && brush.defaultChecked;
    under.className = "";
    under.textContent = chosen()?.dataset.tank ? `Tap a hex for ${chosen().dataset.tank}.` : chosen() ? "Tap a hex to mark it, or to clear it." : "";
  });
  for (const brush of brushes) brush.addEventListener("change", () => { piece.value = ""; });
  byId("size").addEventListener("change", () => {
    const done = undoable();
    setRows(rows(Number(byId("columns").value), Number(byId("rows").value)));
    done();
  });
  undo.addEventListener("click", () => {
    history.pop()?.forEach((value, n) => set(fields[n], value));
    undo.disabled = !history.length;
    point(cursor);
  });
  form.addEventListener("input", ({ target }) => {
    if (!fields.includes(target)) return;
    show();
    clearTimeout(redrawing);
    redrawing = setTimeout(redraw, REDRAW_MS);
  });

  if (canvas.querySelector(".art").children.length) drawn = rows();
  show();
}

document.addEventListener("lg:page", begin);
begin();
