// A report for a blog: copying its HTML, and handing over its pictures as files.

import { say } from "./page.js";
import { download, saveFile } from "./sending.js";
import { alone } from "./taps.js";

const items = [...document.querySelectorAll("#pictures [data-name]")];
const files = new Map();

// A visual editor takes the HTML, and an HTML view takes the same thing as plain text.
const flavours = (html) => ({ "text/html": html, "text/plain": html });

// The old way goes first: it is the only one at a plain-HTTP address, and it needs no permission.
function copyByCommand(html) {
  const selected = Object.assign(document.createElement("textarea"), { className: "copying", readOnly: true, value: "…" });
  let isCopied = false;
  selected.addEventListener("copy", (event) => {
    for (const [type, text] of Object.entries(flavours(html))) event.clipboardData.setData(type, text);
    event.preventDefault();
    isCopied = true;
  });
  document.body.append(selected);
  selected.focus({ preventScroll: true });
  selected.setSelectionRange(0, 1);
  document.execCommand("copy");
  selected.remove();
  return isCopied;
}

async function copyByClipboard(html) {
  const blobs = Object.entries(flavours(html)).map(([type, text]) => [type, new Blob([text], { type })]);
  await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  return true;
}

async function copy(button) {
  const source = document.getElementById("post");
  const isCopied = copyByCommand(source.value) || await copyByClipboard(source.value).catch(() => false);
  document.getElementById("copied").textContent = isCopied ? "Copied. Now paste it into your post." : "";
  if (isCopied) return button.focus();
  source.closest("details").open = true;
  source.focus();
  source.select();
  say("This browser would not copy. The HTML is selected: copy it yourself, and paste it into the HTML view.");
}

async function draw(item) {
  const drawing = new Image();
  drawing.src = URL.createObjectURL(new Blob([item.dataset.svg], { type: "image/svg+xml" }));
  await drawing.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: drawing.width, height: drawing.height });
  canvas.getContext("2d").drawImage(drawing, 0, 0);
  URL.revokeObjectURL(drawing.src);
  const png = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  canvas.width = 0; // Safari counts a canvas against its memory until it is collected
  item.querySelector("img").src = URL.createObjectURL(png);
  return png;
}

async function fetchStored(item) {
  const response = await fetch(item.dataset.stored);
  if (!response.ok) throw new Error(`${item.dataset.name}: ${response.status}`);
  return response.blob();
}

function fileOf(item) {
  if (!files.has(item)) {
    const made = (item.dataset.svg ? draw : fetchStored)(item);
    files.set(item, made.then((blob) => new File([blob], item.dataset.name, { type: blob.type })));
    files.get(item).catch(() => files.delete(item));
  }
  return files.get(item);
}

// One at a time, since a long game has more than a phone can draw at once.
async function filesOf(wanted) {
  const made = [];
  for (const item of wanted) made.push(await fileOf(item));
  return made;
}

// The files, under the busy sign. There are none if another tap is being answered, or on a fault.
async function ready(wanted) {
  let made;
  await alone(async () => {
    made = await filesOf(wanted).catch(() => say("A picture could not be fetched or drawn. Reload the page, and try again."));
  });
  return made;
}

const base64 = (file) => new Promise((resolve) => {
  const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split(",")[1]) });
  reader.readAsDataURL(file);
});

const drawings = () => items.filter((item) => item.dataset.svg);

async function saveAll() {
  const made = await ready(drawings());
  if (!made) return;
  const { zip, stamp } = document.getElementById("pictures").dataset;
  const body = new FormData();
  body.append("stamp", stamp);
  for (const file of made) body.append(file.name, await base64(file));
  download(zip, saveFile, { method: "POST", body });
}

async function share() {
  const made = await ready(items);
  if (!made) return;
  const fault = await navigator.share({ files: made }).catch((error) => error.name);
  if (fault && fault !== "AbortError") say("The share sheet did not open. Tap “Share all” again, or save the zip.");
}

async function saveOne(item) {
  for (const file of await ready([item]) ?? []) saveFile(file, file.name);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) copy(target.closest("button"));
  if (target.closest("[data-save]")) saveOne(target.closest("[data-name]"));
  if (target.closest("[data-save-all]")) saveAll();
  if (target.closest("[data-share]")) share();
});

if (items.length) {
  const samples = items.map(({ dataset }) => new File([""], dataset.name, { type: dataset.name.endsWith(".png") ? "image/png" : "image/jpeg" }));
  document.querySelector("[data-share]").hidden = !navigator.canShare?.({ files: samples });
  filesOf(drawings());
}
