// A picture is sent as soon as it is picked, since a camera may have kept no copy of it. Drawing it
// again makes it small and upright, and leaves its location behind. `play/shrinking.py` is its twin.

import { messageIn, say } from "./page.js";
import { fetchPage, renew } from "./sending.js";
import { alone, goTo, isBusy, reload } from "./taps.js";

const QUALITIES = [0.85, 0.75, 0.6];
const [JPEG_SCAN, JPEG_END, PNG_END] = [0xDA, [0xFF, 0xD9], [0x49, 0x45, 0x4E, 0x44, 0xAE, 0x42, 0x60, 0x82]];
const UNSENT = "Lone General is not answering, so that may not have been saved. Stay on this page, and send it again.";
const waiting = []; // what has been picked and not yet answered
class Refusal extends Error {}

// Firefox and Safari would draw what there is of a JPEG or a PNG, and leave the rest blank.
function isCutShort(bytes) {
  const lacks = (mark, from) => !bytes.some((first, at) => first === mark[0] && at >= from && mark.every((byte, n) => bytes[at + n] === byte));
  if (bytes[0] === 0x89 && bytes[1] === 0x50) return lacks(PNG_END, 0);
  if (bytes[0] !== 0xFF || bytes[1] !== 0xD8) return false;
  let at = 2; // past the headers, where a thumbnail has an end of its own
  while (bytes[at] === 0xFF && bytes[at + 1] < 0xFF && bytes[at + 1] !== JPEG_SCAN) at += 2 + bytes[at + 2] * 256 + bytes[at + 3];
  return lacks(JPEG_END, at);
}

async function decoded(file, limit) {
  const name = `“${file.name}”`;
  if (file.size > limit) throw new Refusal(`${name} is over the limit of ${limit / 1e6} MB for a picture.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (isCutShort(bytes)) throw new Refusal(`${name} is cut short, so it is no picture.`);
  const start = new TextDecoder().decode(bytes.subarray(0, 64));
  const picture = !/^\s*</.test(start) && await createImageBitmap(file).catch(() => null);
  if (picture) return picture;
  if (/ftyp(hei|hev|mif)/.test(start)) throw new Refusal(`${name} is a HEIC picture, which this browser cannot read. Save it as a JPEG first.`);
  throw new Refusal(`${name} is no photograph that this browser can read. A JPEG or a PNG will do.`);
}

// By halves, or some browsers would skip pixels.
function drawn(picture, side) {
  const longest = Math.max(picture.width, picture.height);
  const from = longest > side * 2 ? drawn(picture, side * 2) : picture;
  const [width, height] = [picture.width, picture.height].map((length) => Math.max(1, Math.round(length * Math.min(1, side / longest))));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(from, 0, 0, width, height);
  return canvas;
}

async function shrunk(file, { side, bytes, limit }) {
  const picture = await decoded(file, Number(limit));
  let canvas = drawn(picture, Number(side));
  picture.close();
  for (;;) {
    for (const quality of QUALITIES) {
      const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
      if (jpeg.size <= Number(bytes)) return jpeg;
    }
    canvas = drawn(canvas, Math.max(canvas.width, canvas.height) * 0.8);
  }
}

// The address that follows this one picture, or null where there was no answer.
async function sent(each) {
  const { form, file, token } = each;
  const body = new FormData();
  for (const { name, value } of form.querySelectorAll("[type=hidden]")) body.set(name, value);
  body.set("once", token);
  body.set("picture", each.jpeg ??= await shrunk(file, form.dataset), file.name);
  const options = { method: "POST", body, headers: { "Prefer": "return=minimal" } };
  const answer = await fetchPage(form.getAttribute("action"), options, 30_000).catch(() => null);
  if (answer && !answer.response.ok) throw new Refusal(messageIn(answer.next));
  return answer?.response.headers.get("Location") ?? null;
}

async function sendAll() {
  const [addresses, refusals] = [[], []];
  const { form } = waiting[0];
  while (waiting.length) {
    const address = await sent(waiting[0]).catch((error) => {
      refusals.push(error instanceof Refusal ? error.message : `“${waiting[0].file.name}” could not be read.`);
    });
    if (address === null) break;
    if (address) addresses.push(address);
    waiting.shift();
  }
  offerAgain();
  if (waiting.length) return say([...refusals, UNSENT].join("\n"));
  const others = addresses.length === 1 ? "The other one was saved." : `The other ${addresses.length} were saved.`;
  if (refusals.length && addresses.length) await fetchPage(location.href).then(({ next }) => renew(next), () => {});
  if (refusals.length) return say([...refusals, addresses.length ? others : "Nothing was changed."].join("\n"));
  const url = new URL(addresses.length > 1 ? form.getAttribute("action") : addresses[0], location.href);
  if (location.pathname.endsWith(url.pathname)) reload();
  else goTo(url);
}

function send() {
  if (isBusy()) setTimeout(send, 100);
  else if (waiting.length) alone(sendAll);
}

function offerAgain() {
  for (const button of document.querySelectorAll("[data-send-again]")) button.hidden = !waiting.length;
}

function picked({ target }) {
  waiting.push(...[...target.files].map((file) => ({ form: target.form, file, token: String(Math.random()) })));
  target.value = "";
  send();
}

// On each field itself, which may have left the page by the time that the camera closes.
document.addEventListener("lg:page", () => {
  for (const field of document.querySelectorAll("form[data-photograph] [type=file]")) field.onchange = picked;
  offerAgain();
});
document.addEventListener("click", ({ target }) => target.closest("[data-send-again]") && send());
