// The barracks: the running total against a chosen size, and small helps for its forms.

const SIZE_KEY = "army-size";
const written = (number) => number.toLocaleString("en");
const all = (selector) => [...document.querySelectorAll(selector)];
const one = (selector) => document.querySelector(selector);
const whole = (text) => (/^(\d+|\d{1,3}([, '’]\d{3})+)$/.test(text.trim()) ? Number(text.replace(/\D/g, "")) : 0);

let size = 750;
try {
  size = whole(localStorage.getItem(SIZE_KEY) ?? "") || size;
} catch {
  // Without storage, the size lasts for this page only.
}

function aimFor(points) {
  size = points;
  try {
    localStorage.setItem(SIZE_KEY, points);
  } catch {
    // As above.
  }
}

function points(total) {
  const ticks = all("[data-cost]");
  if (ticks.length) return ticks.reduce((sum, tick) => sum + (tick.checked ? Number(tick.dataset.cost) : 0), 0);
  const others = total.closest("[data-others]");
  return others ? Number(others.dataset.others) + whole(one("[name=cost]").value) : Number(total.dataset.points);
}

function measure() {
  const total = one(".total");
  if (!total) return;
  const sum = points(total);
  const spare = size - sum;
  const verdict = total.querySelector("[data-verdict]");
  total.querySelector("[data-sum]").textContent = written(sum);
  verdict.textContent = `of ${written(size)} · ${spare < 0 ? `${written(-spare)} over` : spare ? `${written(spare)} to spare` : "exactly"}`;
  verdict.classList.toggle("bad", spare < 0);
  Object.assign(total.querySelector("meter"), { hidden: false, max: Math.max(size, sum), high: size, optimum: 0, value: sum });
  for (const button of all("[data-size]")) button.ariaPressed = String(Number(button.dataset.size) === size);
}

function arrive() {
  for (const part of all("[data-scripted], [data-sizes]")) part.hidden = false;
  const other = one("[data-sizes] input");
  if (other && !one(`[data-size="${size}"]`)) other.value = size;
  measure();
}

async function copy(button) {
  const area = document.getElementById(button.dataset.copy);
  area.select();
  // A phone on the laptop's plain-HTTP address has no navigator.clipboard.
  const done = await navigator.clipboard?.writeText(area.value).then(() => true, () => false);
  button.textContent = done || document.execCommand("copy") ? "Copied" : "Selected: copy it now";
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  const { dataset } = button;
  if (dataset.size) {
    aimFor(Number(dataset.size));
    one("[data-sizes] input").value = "";
  }
  if (dataset.tick) for (const tick of all("[data-cost]")) tick.checked = dataset.tick === "all";
  if (dataset.copy) copy(button);
  if ("drop" in dataset) {
    button.closest(".weapon").remove();
    one("[data-add-weapon]").focus();
  }
  if ("addWeapon" in dataset) {
    one("#weapons").append(one("#blank-weapon").content.cloneNode(true));
    arrive();
    all("[name=weapon_name]").at(-1).focus();
  }
  measure();
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-sizes] input") && whole(target.value)) aimFor(whole(target.value));
  if (target.dataset.filter) {
    const wanted = target.value.trim().toLowerCase();
    for (const chip of all(`#${target.dataset.filter} .chip`)) chip.hidden = !chip.textContent.toLowerCase().includes(wanted);
  }
  measure();
});

// A draft that is put back is not trusted, and must not send its form.
document.addEventListener("change", ({ target, isTrusted }) => {
  if (target.matches("select[name=catalogue]")) target.form.requestSubmit();
  if (isTrusted && target.matches("[name=encoding], [name=book]")) target.form.requestSubmit(one("[name=redraw]"));
  measure();
});

// Enter in the size box only closes the keyboard: it must not save the form around it.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-sizes] input")) return;
  event.preventDefault();
  event.target.blur();
});

document.addEventListener("lg:page", arrive);
addEventListener("pageshow", measure);
arrive();
