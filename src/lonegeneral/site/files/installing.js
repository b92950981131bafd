// The site's own files: getting them for use offline, and taking up a new release.

import { RELEASE } from "./release.js";
import { BASE } from "./requests.js";

const { serviceWorker } = navigator;

async function order(name) {
  const { active } = await serviceWorker.ready;
  const { port1, port2 } = new MessageChannel();
  active.postMessage({ order: name }, [port2]);
  const answer = await new Promise((resolve) => { port1.onmessage = ({ data }) => resolve(data); });
  if (answer?.failure) throw new Error(answer.failure);
  return answer;
}

// Resolves once everything that a game needs is kept, and this page is served from there. Says
// whether this page is of the release to use: a forced reload gets the host's, whatever is in use.
export async function install(mayUpdate) {
  if (serviceWorker.controller) return !(mayUpdate && await order("update"));
  const registration = await serviceWorker.register(new URL("sw.js", BASE), { updateViaCache: "none" });
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  await new Promise((resolve, reject) => {
    const look = () => {
      if (worker?.state === "activated") resolve();
      if (!worker || worker.state === "redundant") reject(new Error("The download did not finish."));
    };
    worker?.addEventListener("statechange", look);
    look();
  });
  return await order("claim") === RELEASE.version;
}

// Fetch the rest, and look for a new release. `onStatus` hears of each change.
export function keepComplete(onStatus) {
  const look = async () => {
    const { isWhole, newest } = await order("complete");
    onStatus({ isWhole, hasUpdate: Boolean(newest) && newest !== RELEASE.version });
  };
  const lookAfresh = () => {
    look();
    serviceWorker.ready.then((registration) => registration.update()).catch(() => {}); // offline is no fault
  };
  serviceWorker.addEventListener("controllerchange", look);
  addEventListener("online", lookAfresh);
  document.addEventListener("visibilitychange", () => document.hidden || lookAfresh());
  lookAfresh();
}

export async function update() {
  await order("update");
  location.reload();
}
