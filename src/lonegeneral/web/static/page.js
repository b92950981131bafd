// The page on screen: swapping in the next, its sheets, its fragments and its messages.

export const page = () => document.getElementById("page");
export const toast = document.getElementById("toast");
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
let loads = new AbortController();

export function say(message) {
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.textContent = message;
}

// What a refusal says, whether it is a page or plain text.
export const messageIn = (next) => (next.getElementById("error") ?? next.querySelector("main") ?? next.body).textContent.trim();

const assets = (doc) => [...doc.head.querySelectorAll("link[rel=stylesheet], script")];
const address = (asset) => asset.getAttribute("href") ?? asset.getAttribute("src");
export const hasOtherAssets = (next) => String(assets(next).map(address)) !== String(assets(document).map(address));

export function swap(next) {
  const focus = focusMemory();
  const scrolled = scrollY;
  say("");
  for (const floating of document.querySelectorAll("#toast, #shield")) document.body.append(floating);
  adoptAssets(next);
  page().replaceWith(document.adoptNode(next.getElementById("page")));
  document.title = next.title;
  document.documentElement.dataset.mood = next.documentElement.dataset.mood;
  scrollTo(0, scrolled);
  focus();
  document.getElementById("announcer").textContent = document.getElementById("announce")?.textContent ?? "";
  arrive();
}

// A script that was parsed in another document would never run, so each is made anew.
function adoptAssets(next) {
  const loaded = assets(document).map(address);
  for (const asset of assets(next).filter((each) => !loaded.includes(address(each)))) {
    const copy = document.createElement(asset.localName);
    for (const { name, value } of asset.attributes) copy.setAttribute(name, value);
    document.head.append(copy);
  }
}

// A keyboard player stays on the same control, or else lands on the main one.
function focusMemory() {
  const was = document.activeElement;
  if (!was?.matches(":focus-visible")) return () => {};
  const key = (e) => [e.tagName, e.id, e.name, e.value, e.dataset.open, e.getAttribute("href")].join();
  const usable = (selector) =>
    [...page().querySelectorAll(selector)].filter((e) => !e.disabled && e.getClientRects().length);
  return () => {
    const same = usable("button, a, input, select, summary").find((e) => key(e) === key(was));
    const main = usable("[data-focus]")[0] ?? usable(".dock .primary")[0] ??
      usable(".dock [name=answer]")[0] ?? usable(".dock :is(button, input, a)")[0];
    (same ?? main)?.focus({ preventScroll: true });
  };
}

export function arrive() {
  loads.abort();
  loads = new AbortController();
  fillWithin(document);
  document.dispatchEvent(new Event("lg:page"));
}

export function openSheet(sheet) {
  if (!sheet.open) sheet.showModal();
  fillWithin(sheet);
}

function fillWithin(part) {
  for (const slot of part.querySelectorAll("[data-load]:not(dialog:not([open]) *)")) fill(slot, loads.signal);
}

async function fill(slot, signal) {
  slot.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(slot.dataset.load, { signal });
    const text = await response.text();
    if (response.ok) slot.innerHTML = text;
    else slot.textContent = parse(text).getElementById("error")?.textContent ?? "";
    slot.dispatchEvent(new Event("lg:loaded", { bubbles: true }));
  } catch {
    // The page has moved on or the server is away; the next tap says which.
  }
  slot.removeAttribute("aria-busy");
}
