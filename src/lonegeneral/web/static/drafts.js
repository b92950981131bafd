// What was typed or picked, and not yet accepted, outlives a reload, Back, a refusal and a move.
//
// A draft belongs to an address, and within it to a form as its hidden fields name it. So a form
// that has since been drawn from another thing, or another stamp of it, does not get the draft.

import { journey } from "./host.js";
import { openSheet, page, parse, swap } from "./page.js";
import { keys, read, write } from "./stored.js";
import { reload } from "./taps.js";

const PREFIX = "draft ";
const KEPT_MS = 7 * 24 * 3600 * 1000;
const NEXT_STEP = "#next-step";
const FIELDS = "select, textarea, input:not([type=hidden], [type=file], [type=submit], [type=button])";
const TYPED = "textarea, input:not([type]), input[type=text]";
const NAMES_A_REQUEST = ["once", "revision"];

const forms = () => [...page().querySelectorAll("form[method=post]")];
const fieldsOf = (form) => [...form.elements].filter((e) => e.name && e.matches(FIELDS));
const hidden = (form, name) => form.querySelector(`input[type=hidden][name=${name}]`);
const isTick = (field) => ["checkbox", "radio"].includes(field.type);
const isNextStep = () => location.hash === NEXT_STEP;
const place = (step = isNextStep()) => PREFIX + location.pathname + location.search + (step ? NEXT_STEP : "");

let served = new WeakMap(); // each form's key and count of fields, as the server drew it
let first = ""; // the forms of the page that this address gives before any redrawing
let showsNextStep = false;
let restoring = false;

function keyOf(form) {
  if (!served.has(form)) {
    const named = [...form.querySelectorAll("input[type=hidden]")].filter((e) => !NAMES_A_REQUEST.includes(e.name));
    const parts = [form.closest("dialog")?.id, form.getAttribute("id"), fieldsOf(form)[0]?.name];
    const text = JSON.stringify([...parts, ...named.map((e) => [e.name, e.value])]);
    let hash = 0;
    for (let at = 0; at < text.length; at += 1) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
    served.set(form, { key: String(hash), fields: fieldsOf(form).length });
  }
  return served.get(form).key;
}

const load = () => read("localStorage", place()) ?? { forms: {} };

function change(edit) {
  const draft = load();
  edit(draft);
  write("localStorage", place(), draft.html || Object.keys(draft.forms).length ? { ...draft, at: Date.now() } : null);
}

function snapshot(form) {
  const fields = fieldsOf(form);
  const key = keyOf(form);
  served.get(form).reshaped ||= fields.length !== served.get(form).fields;
  return {
    values: fields.map((e) => ({ name: e.name, value: e.value, checked: e.checked, typed: e.matches(TYPED) && e.value !== e.defaultValue })),
    html: served.get(form).reshaped ? form.innerHTML : undefined, // a script has added or removed rows
    revision: hidden(form, "revision")?.value,
    open: Boolean(form.closest("dialog[open]")),
    sent: load().forms[key]?.sent,
  };
}

function remember(form) {
  if (restoring || !form?.isConnected || form.getAttribute("method") !== "post" || !fieldsOf(form).length) return;
  change((draft) => { draft.forms[keyOf(form)] = snapshot(form); });
}

// Until it is answered, nobody knows whether this request arrived. Asking again is how to find out.
export function sending(form, url, data) {
  const key = keyOf(form);
  if (!load().forms[key]) return key;
  const body = String(new URLSearchParams([...data].filter(([, value]) => typeof value === "string")));
  change((draft) => { draft.forms[key] = { ...snapshot(form), sent: { url, body } }; });
  return key;
}

export function answered(key) {
  change((draft) => { delete draft.forms[key]?.sent; });
}

// A draft that was sent to a revision of the game, and never answered.
export function unanswered() {
  for (const [key, { sent }] of Object.entries(load().forms)) {
    const data = new URLSearchParams(sent?.body);
    if (data.has("revision")) return { key, url: sent.url, data };
  }
  return null;
}

export function accepted(key) {
  change((draft) => { delete draft.forms[key]; });
}

// The page's work is done. Back still finds the fields as they were sent.
export function finished() {
  const draft = load();
  const kept = Object.entries(draft.forms).map(([key, form]) => [key, { ...form, open: false, sent: undefined }]);
  if (!draft.html) journey.replaceState({ forms: Object.fromEntries(kept) }, "");
  discard();
}

export function discard() {
  for (const step of [false, true]) write("localStorage", place(step), null);
}

// A POST has drawn this page again, or its next step, such as a preview. Neither has an address.
export function redrawn(html, url) {
  const next = parse(html);
  if (next.title !== document.title && !isNextStep()) {
    journey.pushState(null, "", NEXT_STEP);
    scrollTo(0, 0);
  }
  change((draft) => Object.assign(draft, { html, url, first, forms: {} }));
  show(next, url);
}

export function show(next, url) {
  for (const form of next.querySelectorAll("form[method=post]:not([action])")) form.setAttribute("action", url);
  const chosen = [...page().querySelectorAll("input[type=file]")];
  showsNextStep = isNextStep();
  swap(next);
  for (const field of page().querySelectorAll("input[type=file]")) {
    const files = chosen.find((old) => old.name === field.name)?.files;
    if (files?.length) field.files = files;
  }
}

// This address has been drawn afresh by the server.
export function noteFirstPage() {
  first = String(forms().filter((form) => fieldsOf(form).length).map(keyOf));
}

export function restorePage() {
  for (const key of keys("localStorage").filter((each) => each.startsWith(PREFIX))) {
    if (!(read("localStorage", key)?.at > Date.now() - KEPT_MS)) write("localStorage", key, null);
  }
  noteFirstPage();
  const draft = load();
  if (draft.html && draft.first === first) return show(parse(draft.html), draft.url);
  if (draft.html) write("localStorage", place(), null);
  if (isNextStep()) journey.replaceState(null, "", location.pathname + location.search);
}

export function restoreFields(offerAfresh = false) {
  const draft = load();
  const sentBefore = journey.state?.forms ?? {};
  let isUnsent = Boolean(draft.html) && !isNextStep();
  restoring = true;
  for (const form of forms()) {
    const kept = draft.forms[keyOf(form)] ?? sentBefore[keyOf(form)];
    if (!kept || !fill(form, kept)) continue;
    isUnsent ||= kept === draft.forms[keyOf(form)];
    if (kept.open && form.closest("dialog")) openSheet(form.closest("dialog"));
  }
  restoring = false;
  if (offerAfresh && isUnsent) page().querySelector("main h1")?.after(document.getElementById("draft-notice").content.cloneNode(true));
}

// Whether anything had to change. Once a game has moved on, only what was typed still makes sense.
function fill(form, kept) {
  const hasMoved = kept.revision !== hidden(form, "revision")?.value;
  if (kept.html && !hasMoved) {
    form.innerHTML = kept.html;
    served.get(form).reshaped = true;
  }
  const once = new URLSearchParams(kept.sent?.body).get("once");
  if (once && hidden(form, "once")) hidden(form, "once").value = once;
  const set = () => {
    const left = [...kept.values];
    return fieldsOf(form).filter((field) => {
      const at = left.findIndex((was) => was.name === field.name && (!isTick(field) || was.value === field.value));
      const [was] = at < 0 ? [] : left.splice(at, 1);
      if (!was || (hasMoved && !was.typed)) return false;
      if (field.options && ![...field.options].some((option) => option.value === was.value)) return false;
      const property = isTick(field) ? "checked" : "value";
      const differs = field[property] !== was[property];
      field[property] = was[property];
      return differs;
    });
  };
  const changed = set();
  for (const field of changed) {
    for (let folded = field.closest("details"); folded; folded = folded.parentElement.closest("details")) folded.open = true;
    if (field.type === "radio" && !field.checked) continue;
    for (const name of ["input", "change"]) field.dispatchEvent(new Event(name, { bubbles: true }));
  }
  set(); // a script may have followed one field with another, as it did when the player changed it
  return changed.length > 0 || Boolean(kept.html);
}

// On the window, so that the page's own scripts have had their turn.
for (const name of ["input", "change"]) addEventListener(name, ({ target }) => remember(target.form));
addEventListener("click", (event) => {
  if (event.target.closest?.("[data-afresh]")) {
    discard();
    journey.replaceState(null, "");
    reload();
  }
  const form = event.composedPath().find((part) => part.localName === "form");
  if (form && event.target.closest?.("button[type=button]:not([data-open], [data-close])")) remember(form);
});
addEventListener("close", ({ target }) => {
  for (const form of target.querySelectorAll?.("form") ?? []) if (load().forms[keyOf(form)]) remember(form);
}, true);
document.addEventListener("lg:page", () => forms().forEach(keyOf));
addEventListener("popstate", () => {
  if (showsNextStep !== isNextStep()) reload();
});
