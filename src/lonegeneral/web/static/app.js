// Makes real forms and links quicker and safer. The server draws every page; nothing here knows a rule.
//
//   form[data-swap], a[data-swap]   stay on this page, and swap the next one in
//   form.slow                       a move that takes long to work out: wait, however long
//   form[data-photograph]           shrink and send each picture as it is picked
//   a[download]                     fetch a file, with a busy sign, and save it
//   [data-open="ID"], [data-close]  open and close a <dialog>
//   [data-load="URL"]               fill with a fragment, after the page or when its <dialog> opens
//   [data-print]                    print the page
//   [data-focus]                    where the keyboard lands after a swap
//   #page[data-watch]               catch up when that address no longer answers as data-seen
//   #page[data-refresh]             keep each [data-live] up to date, until the attribute is gone
//
// "lg:page" fires on the document after every swap, and "lg:loaded" bubbles from a filled fragment.

import "./host.js";
import "./awake.js";
import "./photographs.js";
import * as drafts from "./drafts.js";
import { arrive, openSheet, page, say, toast } from "./page.js";
import { download, follow, submit } from "./sending.js";
import { guard, isBusy, rest, waitForPage } from "./taps.js";
import { catchUp } from "./watching.js";

const POLL_MS = 1500;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  const form = event.target;
  if (form.getAttribute("method") !== "post" && !form.hasAttribute("data-swap")) return waitForPage();
  event.preventDefault();
  submit(form, event.submitter);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (toast.textContent && !isBusy()) say("");
  if (target.closest("[data-print]")) print();
  const opener = target.closest("[data-open]");
  const closing = target.closest("[data-close]") || target.matches("dialog");
  if (opener || closing) target.closest("dialog")?.close();
  if (opener) openSheet(document.getElementById(opener.dataset.open));
  if (opener || closing) guard();
  const link = target.closest("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (link.hasAttribute("data-swap")) follow(link.href);
  else if (link.hasAttribute("download")) download(link.href);
  else return link.getAttribute("href").startsWith("#") || link.target ? undefined : waitForPage();
  event.preventDefault();
});

document.addEventListener("visibilitychange", catchUp);
addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  rest();
  catchUp();
});
setInterval(catchUp, POLL_MS);

drafts.restorePage();
arrive();
// By now the page's own scripts are listening, and can follow the fields as they are filled.
document.addEventListener("DOMContentLoaded", () => {
  drafts.restoreFields(!page().querySelector(".play"));
  if (drafts.unanswered()) catchUp();
});
