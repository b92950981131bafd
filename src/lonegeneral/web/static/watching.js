// Keeping a page true while things happen elsewhere: on another screen, or in a long job.

import * as drafts from "./drafts.js";
import { journey } from "./host.js";
import { page, say, toast } from "./page.js";
import { AWAY, fetchPage, renew } from "./sending.js";
import { isBusy, isInUse } from "./taps.js";

const REFRESH_MS = 400;
const BACK = "Lone General is back, and the game has moved on. See whether your tap is in before you repeat it.";
const SAVED = "Lone General is back, and that was saved.";
let refreshing;

function isTyping() {
  const field = document.activeElement;
  return field?.matches("textarea, input:not([type]), input[type=text], input[type=search]") &&
    (field.value !== field.defaultValue || field.closest("dialog"));
}

export async function catchUp() {
  const shown = page();
  const { watch, seen = shown.dataset.revision } = shown.dataset;
  if (!watch || isBusy() || document.hidden) return;
  try {
    const { text } = await fetchPage(watch);
    const wasSaved = await settleUnanswered(text);
    if (!wasSaved && (text === seen || isTyping())) return;
    const { next } = await fetchPage(location.href);
    if (isInUse() || shown !== page()) return;
    const wasUnsure = toast.textContent === AWAY;
    renew(next);
    if (wasSaved || wasUnsure) say(wasSaved ? SAVED : BACK);
  } catch {
    // Silence until the player taps: a sleeping laptop is no error.
  }
}

// Once the game has left the revision that a request continued, sending it again can change
// nothing. It only fetches the first answer, or else a refusal.
async function settleUnanswered(now) {
  const sent = drafts.unanswered();
  if (!sent || isBusy() || !(parseInt(now, 10) > Number(sent.data.get("revision")))) return false;
  const { response } = await fetchPage(sent.url, { method: "POST", body: sent.data });
  if (response.ok) drafts.accepted(sent.key);
  else drafts.answered(sent.key);
  return response.ok;
}

// Only the live parts are replaced, so that a button beside them stays under the pointer.
async function refresh() {
  const shown = page();
  try {
    const { response, next } = await fetchPage(location.href);
    if (shown !== page()) return;
    if (!next.querySelector("#page[data-refresh]") && !isInUse()) {
      if (response.redirected) journey.replaceState(null, "", response.url); // a job's result may have its own address
      return renew(next);
    }
    for (const part of shown.querySelectorAll("[data-live]")) {
      const fresh = next.getElementById(part.id);
      if (fresh) part.replaceChildren(...fresh.childNodes);
    }
  } catch {
    // As above.
  }
  keepRefreshing();
}

function keepRefreshing() {
  clearTimeout(refreshing);
  if (page().hasAttribute("data-refresh")) refreshing = setTimeout(refresh, REFRESH_MS);
}

document.addEventListener("lg:page", keepRefreshing);
