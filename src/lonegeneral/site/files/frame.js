// The frame that shows the app's pages. History is the shell's alone, as `#/games/…`, so that
// reload, Back and bookmarks work on a host that knows no routes.

import { RELEASE } from "./release.js";
import { BASE, addressOf, ask, urlOf } from "./requests.js";
import { read, write } from "./static/stored.js";

const LAST_SCREEN = `screen ${BASE.pathname}`;
const frame = Object.assign(document.createElement("iframe"), { title: "Lone General", allow: "screen-wake-lock" });
const adopted = new WeakSet();
const left = new WeakSet(); // pages on their way out, whose late answers must not move history
const withoutHash = (address) => address.split("#")[0];
const here = () => (location.hash.startsWith("#/") ? location.hash.slice(1) : "/");
// An answer that the frame is about to ask for. It is fetched first, because WebKit gives up on a
// service worker that is kept waiting, and turns to the host.
let handed;
let scrollTo;
let changes = 0;
let visits = 0;
let answered = 0; // the last visit that Python has answered
let hasAskedToKeep;

// A page that finishes loading may already be on its way out.
const isWanted = () => answered === visits && !left.has(shown());
const lastScreen = () => read("localStorage", LAST_SCREEN);
export const startingAddress = () => (location.hash.startsWith("#/") ? here() : lastScreen()?.address ?? "/");

// While another page is on its way, the one on show can be scrolled, but not tapped.
function setBusy(isBusy) {
  if (isBusy) frame.setAttribute("aria-busy", "true");
  else frame.removeAttribute("aria-busy");
  shown()?.body?.style.setProperty("pointer-events", isBusy ? "none" : "");
}

function noteScreen({ status, method, address, headers, content }) {
  if (status !== 200 || method !== "GET" || !headers["content-type"]?.includes("html") || headers["content-disposition"]) return;
  const bytes = content.slice();
  const before = changes;
  setTimeout(() => {
    if (before !== changes || withoutHash(address) !== withoutHash(here())) return;
    write("localStorage", LAST_SCREEN, { version: RELEASE.version, address: withoutHash(address), headers, html: new TextDecoder().decode(bytes) });
  }, 100);
}

// Something is about to change, and this page would not catch up by itself after a restart.
function forgetScreen() {
  changes += 1;
  write("localStorage", LAST_SCREEN, { address: withoutHash(here()) });
}

// Show the first page: the last screen at once, if that is the one wanted.
export async function open() {
  const [address, last] = [startingAddress(), lastScreen()];
  history.replaceState(history.state, "", `${BASE}#${address}`);
  const isKept = last?.version === RELEASE.version && last.address === withoutHash(address);
  handed = isKept ? { ...last, address, status: 200, content: new TextEncoder().encode(last.html) } : await ask({ address });
  history.replaceState(history.state, "", `${BASE}#${handed.address}`);
  frame.src = urlOf(handed.address);
  setBusy(true);
  frame.addEventListener("load", () => {
    if (isWanted()) setBusy(false);
    adopt(frame.contentWindow);
  });
  document.body.append(frame);
}

export const close = () => frame.remove();
export const shown = () => frame.contentDocument;
export const loaded = () => new Promise((resolve) => frame.addEventListener("load", resolve, { once: true }));

// What the service worker asks for, on the frame's behalf.
export async function answerFor(asked) {
  const ready = asked.method === "GET" && handed && withoutHash(handed.address) === withoutHash(asked.address) ? handed : null;
  handed = ready ? null : handed;
  const answer = ready ?? await ask(asked);
  noteScreen(answer);
  return answer;
}

function load(address) {
  const inside = frame.contentWindow;
  left.add(inside.document);
  setBusy(true);
  if (withoutHash(addressOf(inside.location.href)) !== withoutHash(address)) return inside.location.replace(urlOf(address));
  inside.history.replaceState(null, "", urlOf(address));
  inside.history.scrollRestoration = "manual"; // this is another entry of history, with its own place
  inside.location.reload();
}

async function visit(url) {
  const [address, mine] = [addressOf(url), visits += 1];
  const isAnchor = address.includes("#") && withoutHash(address) === withoutHash(here());
  setBusy(true);
  const answer = isAnchor ? { address, headers: {} } : await ask({ address });
  if (mine !== visits) return;
  answered = mine;
  setBusy(false);
  if (answer.headers["content-disposition"]) return save(answer);
  history.replaceState({ ...history.state, scrolled: frame.contentWindow.scrollY }, "");
  history[answer.address === here() ? "replaceState" : "pushState"](null, "", `${BASE}#${answer.address}`);
  if (isAnchor) return frame.contentWindow.location.replace(urlOf(address));
  handed = answer;
  load(answer.address);
}

function save({ headers, content }) {
  const [, name] = headers["content-disposition"].match(/filename\*=UTF-8''(.*)/);
  saveFile(new Blob([content], { type: headers["content-type"] }), decodeURIComponent(name));
}

export function saveFile(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Links and forms that the page has not taken for itself. A report has no script, and needs this too.
function adopt(inside) {
  const page = inside.document;
  if (inside.location.protocol === "about:") return;
  if (page.readyState === "complete") {
    if (scrollTo !== undefined) inside.scrollTo(0, scrollTo);
    scrollTo = undefined;
    frame.focus();
  }
  document.title = page.title;
  if (adopted.has(page)) return;
  adopted.add(page);
  page.addEventListener("lg:page", () => { document.title = page.title; });
  inside.addEventListener("click", (event) => {
    const link = event.target.closest?.("a[href]");
    const url = link && new URL(link.getAttribute("href"), inside.location.href);
    if (!url?.href.startsWith(urlOf("/")) || event.defaultPrevented || event.ctrlKey || event.metaKey || link.getAttribute("target")) return;
    event.preventDefault();
    visit(url);
  });
  inside.addEventListener("submit", (event) => {
    if (event.defaultPrevented || event.target.getAttribute("method") === "dialog") return;
    event.preventDefault();
    const url = new URL(event.target.getAttribute("action") ?? "", inside.location.href);
    url.search = new URLSearchParams(new FormData(event.target));
    visit(url);
  });
}

// Firefox asks the player, so it waits until there is something to keep.
function askToKeep() {
  hasAskedToKeep ||= navigator.storage?.persist?.().catch(() => {});
}

// WebKit cannot read back a request whose form holds a file, so the form is written out here.
async function multipart(form) {
  const boundary = crypto.randomUUID();
  const quoted = (text) => `"${text.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = [...form].flatMap(([name, value]) => {
    const file = typeof value === "string" ? "" : `; filename=${quoted(value.name)}`;
    return [`--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}${file}\r\n\r\n`, value, "\r\n"];
  });
  const body = await new Blob([...parts, `--${boundary}--\r\n`]).arrayBuffer();
  return { body, headers: { "Content-Type": `multipart/form-data; boundary=${boundary}` } };
}

// What `static/host.js` uses in place of the network, `location.assign` and `history`.
export function hostFor(inside) {
  const page = inside.document;
  adopt(inside);
  const change = (method) => (state, _, url = inside.location.href) => {
    if (left.has(page)) return;
    const address = addressOf(new URL(url, inside.location.href));
    inside.history.replaceState(null, "", urlOf(address));
    history[method](state, "", `${BASE}#${address}`);
  };
  return {
    visit: (url) => left.has(page) || visit(new URL(url, inside.location.href)),
    history: { get state() { return history.state; }, pushState: change("pushState"), replaceState: change("replaceState") },
    async fetch(url, { method = "GET", headers = {}, body, signal } = {}) {
      if (method !== "GET") askToKeep();
      if (method !== "GET" && !page.querySelector("#page[data-watch]")) forgetScreen();
      const sent = body instanceof inside.FormData ? await multipart(body) : { body };
      const request = new inside.Request(inside.location.href, { method, headers: { ...headers, ...sent.headers }, body: sent.body });
      const address = addressOf(new URL(url, inside.location.href));
      const asked = { address, method, headers: Object.fromEntries(request.headers), body: await request.arrayBuffer() };
      // Python always answers in the end, so only a page that has moved on gives up. Time does not.
      const answer = await ask(asked, method === "GET" ? signal : undefined);
      if (signal?.aborted && signal.reason.name !== "TimeoutError") throw signal.reason;
      if (method === "GET" && left.has(page)) return new Promise(() => {}); // or it might reload over the next page
      noteScreen(answer);
      const response = new inside.Response(answer.status === 204 ? null : answer.content, answer);
      return Object.defineProperties(response, { url: { value: urlOf(withoutHash(answer.address)) }, redirected: { value: answer.redirected } });
    },
  };
}

addEventListener("popstate", async () => {
  if (!frame.isConnected) return;
  const mine = visits += 1;
  left.add(shown());
  setBusy(true);
  const answer = await ask({ address: here() });
  if (mine !== visits) return;
  answered = mine;
  history.replaceState(history.state, "", `${BASE}#${answer.address}`);
  [handed, scrollTo] = [answer, history.state?.scrolled];
  load(answer.address);
});
