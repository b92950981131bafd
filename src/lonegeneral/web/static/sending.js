// Sending a form or following a link, and showing the answer. No POST is ever a page in history.

import * as drafts from "./drafts.js";
import { journey } from "./host.js";
import { hasOtherAssets, messageIn, page, parse, say, swap } from "./page.js";
import { alone, goTo, reload } from "./taps.js";

const PATIENCE_MS = 8000;
export const AWAY = "Lone General is not answering, so that tap may not have been saved. " +
  "It is safe to tap again: nothing is applied twice.";

export async function fetchPage(url, options = {}, patience = PATIENCE_MS) {
  const response = await fetch(url, { ...options, signal: patience ? AbortSignal.timeout(patience) : undefined });
  const text = await response.text();
  return { response, text, next: parse(text) };
}

// The same page, as it now stands.
export function renew(next) {
  if (hasOtherAssets(next) || !next.getElementById("page")) return reload();
  swap(next);
  drafts.noteFirstPage();
  drafts.restoreFields();
}

// Only `ask` can fail for want of an answer. A fault in `show` is ours, and is reported as one.
function request(ask, show) {
  return alone(async () => {
    const answer = await ask().catch(() => say(AWAY));
    return answer && show(answer);
  });
}

export function follow(url) {
  return request(() => fetchPage(url), (answer) => (answer.response.ok ? moveTo(answer) : say(messageIn(answer.next))));
}

export function submit(form, button) {
  const data = new FormData(form);
  if (button?.name) data.append(button.name, button.value);
  const url = new URL(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", location.href);
  url.hash = "";
  if (form.getAttribute("method") !== "post") {
    url.search = new URLSearchParams(data);
    return follow(url);
  }
  const stays = form.hasAttribute("data-swap");
  const body = form.querySelector("[type=file]") ? data : new URLSearchParams(data);
  const headers = stays ? {} : { "Prefer": "return=minimal" };
  let key;
  const ask = () => {
    key = drafts.sending(form, url.href, data);
    return fetchPage(url, { method: "POST", body, headers }, data.has("revision") && !form.matches(".slow") ? PATIENCE_MS : 0);
  };
  return request(ask, (answer) => {
    const { response, text } = answer;
    drafts.answered(key);
    if (!response.ok) return refused(answer, stays);
    if (response.status === 204) return leave(response.headers.get("Location"));
    if (!response.redirected) return drafts.redrawn(text, url.href);
    if (page().dataset.watch) drafts.accepted(key); // a game's other drafts outlive a move
    else drafts.discard();
    return moveTo(answer);
  });
}

function moveTo({ response, next }) {
  if (hasOtherAssets(next)) return goTo(response.url);
  const moved = new URL(response.url).pathname !== location.pathname;
  journey.replaceState(null, "", response.url);
  renew(next);
  if (moved) scrollTo(0, 0);
}

function leave(address) {
  const url = new URL(address, location.href);
  if (url.pathname + url.search !== location.pathname + location.search) {
    drafts.finished();
    return goTo(url);
  }
  drafts.discard();
  journey.replaceState(null, "", url);
  history.scrollRestoration = "manual"; // what happened is told at the top
  reload();
}

async function refused({ response, next }, stays) {
  const message = messageIn(next);
  const isThisPage = !hasOtherAssets(next) && next.title === document.title && next.querySelector("form");
  if (response.status === 409 && (stays || !isThisPage)) {
    // Catch up. A tap in a game is answered by its play screen, which may not be this page.
    next.getElementById("error")?.remove();
    if (!page().dataset.watch) drafts.discard();
    renew(isThisPage ? next : (await fetchPage(location.href)).next);
  } else if (!stays && isThisPage) {
    if (response.status === 409) drafts.discard();
    drafts.show(next, response.url);
    drafts.restoreFields();
    document.getElementById("error")?.scrollIntoView({ block: "center" });
    return;
  }
  say(message);
}

export function saveFile(blob, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function download(url, take = saveFile, options = {}) {
  const ask = async () => {
    const response = await fetch(url, options);
    return { response, file: await response.blob() };
  };
  return request(ask, async ({ response, file }) => {
    if (!response.ok) return say(messageIn(parse(await file.text())));
    const [, name] = response.headers.get("Content-Disposition").match(/filename\*=UTF-8''(.*)/);
    say(decodeURIComponent(response.headers.get("Lone-General-Warning") ?? ""));
    take(file, decodeURIComponent(name));
  });
}
