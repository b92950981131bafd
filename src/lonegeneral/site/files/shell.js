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
const part = (id) => document.getElementById(id);
const owner = String(Math.random());
let isStopped = false;

// What the pages know of the shell. They hear "lg:shell" when `status` changes.
const status = { isReady: false, isWhole: false, hasUpdate: false };
window.shell = { status, hostFor: frame.hostFor, update, catchUp };

function tell(news) {
  Object.assign(status, news);
  document.body.toggleAttribute("data-ready", status.isReady);
  document.body.toggleAttribute("data-whole", status.isWhole);
  frame.shown()?.dispatchEvent(new Event("lg:shell"));
}

async function stop(message, detail = "", again = "Try again") {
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
  part("rescue").onclick = () => frame.saveFile(file, "lonegeneral-saves.db");
}

// A release that cannot start must not keep out the one that mends it.
function fail(detail) {
  stop(status.isReady ? "Lone General has stopped. Every tap that it answered is saved." : "Lone General could not start. Your games have not been touched.", detail);
  if (!navigator.serviceWorker?.controller) return;
  keepComplete(({ hasUpdate }) => {
    if (hasUpdate) Object.assign(part("again"), { textContent: "Update, and try again", onclick: update });
  });
}

// The newest tab has the app. The others stop, and could store nothing even if they did not.
async function takeTheFiles() {
  const db = await openFiles(BASE.pathname);
  await takeOver(db, owner);
  const tabs = new BroadcastChannel(`lonegeneral ${BASE.pathname}`);
  const look = async () => {
    if (await ownerOf(await openFiles(BASE.pathname)) !== owner) stop("Lone General is now open in another tab or window.", "", "Use it here");
  };
  tabs.onmessage = look;
  document.addEventListener("visibilitychange", () => document.hidden || look());
  tabs.postMessage("taken");
}

async function start() {
  if (!navigator.serviceWorker || !window.WebAssembly || !window.DecompressionStream) return stop(UNSUPPORTED, "unsupported");
  navigator.serviceWorker.onmessage = async ({ data, ports }) => {
    if (data.progress) [part("progress").value, part("message").textContent] = [data.progress, FIRST_LOAD];
    if (data.asked && !isStopped && frame.shown()) ports[0].postMessage(await frame.answerFor(data.asked));
  };
  try {
    await takeTheFiles();
  } catch (error) {
    return stop(NO_STORAGE, String(error));
  }
  try {
    await install();
  } catch (error) {
    return stop("Lone General could not be downloaded. Check your connection and your free space.", String(error));
  }
  if (isStopped) return;
  part("message").textContent = "Starting…";
  part("progress").removeAttribute("value");
  const ready = startWorker(owner, fail);
  const isAtHome = frame.startingAddress() === "/";
  frame.open();
  frame.loaded().then(() => { part("curtain").hidden = !isStopped; });
  await ready;
  tell({ isReady: true });
  // A release that has arrived is taken up at a start on the home page, or from its button there.
  let mayUpdate = isAtHome;
  keepComplete((news) => {
    if (news.hasUpdate && mayUpdate && frame.startingAddress() === "/") update();
    else tell(news);
    mayUpdate = false;
  });
}

addEventListener("beforeinstallprompt", (offer) => {
  tell({ install: () => offer.prompt().finally(() => tell({ install: null })) });
});
start().catch((error) => fail(String(error)));
