// With no computer, the games are in this browser alone. This says how safe they are, and exports them.

import { shell } from "./host.js";
import { say } from "./page.js";
import { download, saveFile } from "./sending.js";
import { read, write } from "./stored.js";

const OVERDUE_MS = 14 * 24 * 3600 * 1000;
const LAST_EXPORT = `last export ${parent.location.pathname}`;
const isApple = /iPhone|iPad|iPod/.test(navigator.userAgent) || (navigator.platform === "MacIntel" && navigator.maxTouchPoints > 1);
const isInstalled = parent.navigator.standalone === true || parent.matchMedia("(display-mode: standalone)").matches;
let waiting; // a file that the share sheet would not take without a fresh tap

async function show() {
  const last = read("localStorage", LAST_EXPORT);
  const { isWhole, hasUpdate } = shell.status;
  const facts = {
    "install-first": isApple && !isInstalled,
    "install": Boolean(shell.status.install),
    "update": hasUpdate,
    "offline": isWhole,
    "getting-ready": isWhole === undefined,
    "not-offline": isWhole === false,
    "exported": Boolean(last),
    "never-exported": !last,
    "share": Boolean(waiting),
  };
  const apply = () => {
    for (const part of document.querySelectorAll("[data-if]")) part.hidden = !facts[part.dataset.if];
  };
  for (const date of document.querySelectorAll("[data-last-export]")) {
    date.textContent = new Date(last).toLocaleDateString("en-GB", { day: "numeric", month: "short", year: "numeric" });
    date.classList.toggle("bad", Date.now() - last > OVERDUE_MS);
  }
  apply();
  facts.kept = Boolean(await navigator.storage?.persisted?.());
  facts["not-kept"] = !facts.kept;
  apply();
}

// Chrome's share sheet takes no .json, so there the same file goes as text. Either imports.
function shareable(blob, name) {
  const file = isApple ? new File([blob], name, { type: blob.type }) : new File([blob], `${name}.txt`, { type: "text/plain" });
  return matchMedia("(pointer: coarse)").matches && navigator.canShare?.({ files: [file] }) ? file : null;
}

async function handOver({ blob, name, isEverything }, isFreshTap = false) {
  const file = shareable(blob, name);
  const outcome = file ? await navigator.share({ files: [file] }).then(() => "shared", (error) => error.name) : "";
  waiting = outcome === "NotAllowedError" && !isFreshTap ? { blob, name, isEverything } : undefined;
  if (waiting) say("The export is ready. Tap “Share the export”.");
  else if (outcome !== "AbortError") {
    if (outcome !== "shared") saveFile(blob, name);
    if (isEverything) write("localStorage", LAST_EXPORT, Date.now());
  }
  show();
}

// Before app.js sees it, which would save the file and not share it.
document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[data-export]");
  if (link) {
    event.preventDefault();
    download(link.href, (blob, name) => handOver({ blob, name, isEverything: link.dataset.export === "everything" }));
  }
  if (target.closest("[data-if=share]")) handOver(waiting, true);
  if (target.closest("[data-update]")) shell.update();
  if (target.closest("[data-if=install]")) shell.status.install();
}, true);

for (const name of ["lg:page", "lg:shell"]) document.addEventListener(name, show);
show();
