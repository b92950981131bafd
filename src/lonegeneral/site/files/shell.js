// The page around the app: it starts Python, and says so when it cannot.

import * as frame from "./frame.js";
import { install, keepComplete, update } from "./installing.js";
import { BASE, catchUp, startWorker, stopWorker } from "./requests.js";
import { openFiles, ownerOf, takeOver, wholeFiles } from "./stored-files.js";

const FIRST_LOAD = "Getting everything ready to work with no network. This is needed only once.";
const UNSUPPORTED = "This browser cannot run Lone General here. It needs an https address, a window that is not private, " +
  "and Safari 16.4, Firefox 121, Chrome 111 or later.";
const NO_STORAGE = "This browser refuses to store anything for this site, so no game could be saved. " +
  "Allow site data, or leave private browsing, and try again.";
const NO_ROOM = "The browser’s storage is full, so no game could be saved. Your games have not been touched. " +
  "Free some space on this device, and try again.";
const part = (id) => document.getElementById(id);
const owner = String(Math.random());
let isStopped = false;

// What the pages know of the shell. They hear "lg:shell" when `status` changes.
const status = { isReady: false, isWhole: undefined, hasUpdate: false };
window.shell = { status, hostFor: frame.hostFor, update, catchUp };

function tell(news) {
  Object.assign(status, news);
  document.body.toggleAttribute("data-ready", status.isReady);
  document.body.toggleAttribute("data-whole", status.isWhole === true);
  frame.shown()?.dispatchEvent(new Event("lg:shell"));
}

function stop(message, detail = "", again = "Try again") {
  if (isStopped) return;
  isStopped = true;
  stopWorker();
  frame.close();
  [part("message").textContent, part("detail").textContent, part("again").textContent] = [message, detail.slice(-400), again];
  [part("curtain").hidden, part("progress").hidden, part("again").hidden] = [false, true, false];
  part("again").onclick = () => location.reload();
  if (detail) offerRescue().catch(() => {});
}

// The save file needs no Python to be copied out, and any Lone General can import it.
async function offerRescue() {
  const { "saves.db": file } = await wholeFiles(await openFiles(BASE.pathname), (path) => path === "saves.db");
  part("rescue").hidden = !file;
  part("rescue").onclick = () => {
    frame.saveFile(file, "lonegeneral-saves.db");
    part("message").textContent = "Import that file on the Saves page of Lone General, on any phone or computer.";
  };
}

// A release that cannot start must not keep out the one that mends it.
function fail(detail) {
  stop(status.isReady ? "Lone General has stopped. Every tap that it answered is saved." : "Lone General could not start. Your games have not been touched.", detail);
  if (!navigator.serviceWorker?.controller) return;
  keepComplete(({ hasUpdate }) => {
    if (hasUpdate) Object.assign(part("again"), { textContent: "Update, and try again", onclick: update });
  });
}

async function stopIfDisplaced() {
  const db = await openFiles(BASE.pathname);
  if (await ownerOf(db) !== owner) stop("Lone General is now open in another tab or window.", "", "Use it here");
  db.close();
}

// The newest tab has the app. The others stop, and could store nothing even if they did not.
async function takeTheFiles() {
  await takeOver(await openFiles(BASE.pathname), owner);
  const tabs = new BroadcastChannel(`lonegeneral ${BASE.pathname}`);
  tabs.onmessage = stopIfDisplaced;
  document.addEventListener("visibilitychange", () => document.hidden || stopIfDisplaced());
  tabs.postMessage("taken");
}

async function start() {
  part("stuck").remove();
  if (!navigator.serviceWorker || !window.WebAssembly || !window.DecompressionStream) return stop(UNSUPPORTED, navigator.userAgent);
  navigator.serviceWorker.onmessage = async ({ data, ports }) => {
    if (data.progress && !isStopped) [part("progress").value, part("message").textContent] = [data.progress, FIRST_LOAD];
    if (data.isOneOfSeveral && frame.shown()) await stopIfDisplaced();
    if (data.asked && !isStopped && frame.shown()) ports[0].postMessage(await frame.answerFor(data.asked));
  };
  try {
    await takeTheFiles();
  } catch (error) {
    return stop(error.name === "QuotaExceededError" ? NO_ROOM : NO_STORAGE, String(error));
  }
  try {
    // A new release is taken up here, before there is a tap to lose, or by the home page's button.
    if (!await install(frame.startingAddress() === "/")) return location.reload();
  } catch (error) {
    return stop("Lone General could not be downloaded. Check your connection and your free space.", String(error));
  }
  if (isStopped) return;
  part("message").textContent = "Starting…";
  part("progress").removeAttribute("value");
  const ready = startWorker(owner, fail);
  const opened = frame.open();
  frame.loaded().then(() => { part("curtain").hidden = !isStopped; });
  await Promise.all([ready, opened]);
  tell({ isReady: true });
  keepComplete(tell);
}

addEventListener("beforeinstallprompt", (offer) => {
  tell({ install: () => offer.prompt().finally(() => tell({ install: null })) });
});
start().catch((error) => fail(String(error)));
