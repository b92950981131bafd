// Makes real forms and links quicker. The server draws every page; nothing here knows a rule.
//
//   form[data-swap], a[data-swap]   fetch the next page and swap it in
//   [data-open="ID"], [data-close]  open and close a <dialog>
//   [data-load="URL"]               fill with a fragment, after the page or when its <dialog> opens
//   [data-focus]                    where the keyboard lands after a swap
//   [data-back]                     a link that goes back, to a form as it was left
//   #page[data-watch]               catch up when the game moves on elsewhere
//   #page[data-refresh]             load again until the attribute is gone
//
// "lg:page" fires on the document after every swap, and "lg:loaded" bubbles from a filled fragment.

const DOUBLE_TAP_MS = 220;
const PATIENCE_MS = 8000;
const RESUBMIT_MS = 3000;
const TEXT_FIELDS = "textarea, input:not([type]), input[type=text]";
const BACK = "Lone General is back, and the game has moved on. See whether your tap is in before you repeat it.";
const AWAY = "Lone General is not answering, so that tap may not have been saved. " +
  "It is safe to tap again: nothing is applied twice.";

const page = () => document.getElementById("page");
const toast = document.getElementById("toast");
let busy = false;
let swaps = 0;
let sent = {};
let loads = new AbortController();

function say(message) {
  (document.querySelector("dialog[open]") ?? document.body).append(toast);
  toast.textContent = message;
}

async function fetchPage(url, options) {
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
  const text = await response.text();
  return { response, text, next: new DOMParser().parseFromString(text, "text/html") };
}

const assets = (doc) => [...doc.head.querySelectorAll("link, script")].map((e) => e.outerHTML).join();

function swap(next) {
  const focus = focusMemory();
  const scrolled = scrollY;
  say("");
  document.body.append(toast);
  page().replaceWith(document.adoptNode(next.getElementById("page")));
  document.title = next.title;
  swaps += 1;
  scrollTo(0, scrolled);
  focus();
  document.getElementById("announcer").textContent = document.getElementById("announce")?.textContent ?? "";
  arrive();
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

// What was typed outlives a catch-up with play elsewhere.
function typingMemory() {
  const fields = () => [...page().querySelectorAll(TEXT_FIELDS)];
  const key = (e) => `${e.closest("dialog")?.id}/${e.name}`;
  const typed = new Map(fields().filter((e) => e.value !== e.defaultValue).map((e) => [key(e), e.value]));
  const sheet = page().querySelector("dialog[open]")?.id;
  return () => {
    for (const field of fields()) field.value = typed.get(key(field)) ?? field.value;
    if (typed.size) document.getElementById(sheet)?.showModal();
  };
}

async function go(url, options) {
  if (busy) return;
  busy = true;
  document.body.classList.add("tapped");
  const settled = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP_MS));
  try {
    const answer = await fetchPage(url, options);
    // A page with other styles or scripts cannot be swapped in.
    if (answer.response.ok && assets(answer.next) !== assets(document)) return location.assign(answer.response.url);
    await show(answer);
  } catch {
    say(AWAY);
  }
  busy = false;
  await settled;
  if (!busy) document.body.classList.remove("tapped");
}

async function show({ response, text, next }) {
  if (response.ok) {
    const moved = new URL(response.url).pathname !== location.pathname;
    history.replaceState(null, "", response.url);
    swap(next);
    if (moved) scrollTo(0, 0);
    return;
  }
  const error = next.getElementById("error");
  const message = (error ?? next.querySelector("main"))?.textContent.trim() ?? text;
  if (response.status === 409) {
    // The answer is the play screen. Any other page of the game must catch up as itself.
    error.remove();
    const here = new URL(response.url).pathname === location.pathname;
    renew(here ? next : (await fetchPage(location.href)).next);
  }
  say(message);
}

// The same page, as the game now stands.
function renew(next) {
  if (assets(next) !== assets(document)) return location.reload();
  const retype = typingMemory();
  swap(next);
  retype();
}

function arrive() {
  loads.abort();
  loads = new AbortController();
  fillWithin(document);
  document.dispatchEvent(new Event("lg:page"));
  if (page().hasAttribute("data-refresh")) setTimeout(refresh, 400);
}

function fillWithin(part) {
  for (const slot of part.querySelectorAll("[data-load]:not(dialog:not([open]) *)")) fill(slot, loads.signal);
}

function openSheet(sheet) {
  sheet.showModal();
  fillWithin(sheet);
}

async function fill(slot, signal) {
  slot.ariaBusy = "true";
  try {
    const response = await fetch(slot.dataset.load, { signal });
    const text = await response.text();
    if (response.ok) slot.innerHTML = text;
    else slot.textContent = new DOMParser().parseFromString(text, "text/html").getElementById("error")?.textContent ?? "";
    slot.dispatchEvent(new Event("lg:loaded", { bubbles: true }));
  } catch {
    // The page has moved on or the server is away; the next tap says which.
  }
  slot.ariaBusy = null;
}

async function refresh() {
  const seen = swaps;
  try {
    const { next } = await fetchPage(location.href);
    if (busy || seen !== swaps) return;
    const unsure = toast.textContent === AWAY;
    renew(next);
    if (unsure) say(BACK);
  } catch {
    if (page().hasAttribute("data-refresh")) setTimeout(refresh, 2000);
  }
}

async function catchUp() {
  const { watch, revision } = page().dataset;
  if (!watch || busy || document.hidden) return;
  try {
    const response = await fetch(watch, { signal: AbortSignal.timeout(PATIENCE_MS) });
    const current = await response.text();
    const field = document.activeElement;
    const typing = field?.matches(TEXT_FIELDS) && (field.value !== field.defaultValue || field.closest("dialog"));
    if (current !== revision && revision === page().dataset.revision && !typing) await refresh();
  } catch {
    // Silence until the player taps: a sleeping laptop is no error.
  }
}

// A double tap must not start two games, or spend a pairing code twice.
function sendOnce(event) {
  if (event.target.getAttribute("method") !== "post") return;
  const button = event.submitter ?? event.target;
  if (sent.button === button && event.timeStamp < sent.at + RESUBMIT_MS) event.preventDefault();
  else sent = { button, at: event.timeStamp };
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented) return;
  if (!form.hasAttribute("data-swap")) return sendOnce(event);
  event.preventDefault();
  const data = new FormData(form, event.submitter);
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname;
  if (form.getAttribute("method") !== "post") go(`${action}?${new URLSearchParams(data)}`);
  else go(action, { method: "POST", body: form.querySelector("[type=file]") ? data : new URLSearchParams(data) });
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (toast.textContent) toast.textContent = "";
  const opener = target.closest("[data-open]");
  const link = target.closest("a[data-swap], a[data-back]");
  if (opener || target.closest("[data-close]") || target.matches("dialog")) target.closest("dialog")?.close();
  if (opener) openSheet(document.getElementById(opener.dataset.open));
  if (!link || event.ctrlKey || event.metaKey) return;
  if (link.hasAttribute("data-swap")) go(link.getAttribute("href"));
  else if (document.referrer === link.href && history.length > 1) history.back();
  else return;
  event.preventDefault();
});

document.addEventListener("visibilitychange", catchUp);
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  sent = {};
  busy = false;
  document.body.classList.remove("tapped");
  catchUp();
});
setInterval(catchUp, 1500);
arrive();
