// Lone General's service worker. It keeps the site's files, and hands the frame's pages to the shell.
//
// Each release has a cache, which counts only once it is whole. A new worker goes on serving the
// release in use until the shell asks for the new one, which it does not do during a game. So the
// messages here must stay as every earlier shell knows them.

const RELEASE = __RELEASE__;
const BASE = new URL(".", location.href);
const PAGES = new URL("app/", BASE).href;
const PREFIX = `lonegeneral ${BASE.pathname} `;
const SETTINGS = `${PREFIX}settings`;
const IN_USE = new URL("in-use", BASE);
const TYPES = {
  css: "text/css", js: "text/javascript", mjs: "text/javascript", json: "application/json", png: "image/png",
  svg: "image/svg+xml", txt: "text/plain; charset=utf-8", wasm: "application/wasm", webmanifest: "application/manifest+json",
};

const isIndex = (url) => [BASE.pathname, `${BASE.pathname}index.html`].includes(new URL(url).pathname);
// The host may have other sites, and even another Lone General.
const shells = async () => (await clients.matchAll({ type: "window", includeUncontrolled: true })).filter(({ url }) => isIndex(url));
const tellShells = async (message) => (await shells()).forEach((shell) => shell.postMessage(message));
const kept = (version, url) => caches.match(url, { cacheName: PREFIX + version, ignoreSearch: true });
const use = async (version) => (await caches.open(SETTINGS)).put(IN_USE, new Response(version));

// The version in use, or null where there is none or its files have been cleared.
async function inUse() {
  const version = await (await caches.match(IN_USE, { cacheName: SETTINGS }))?.text();
  return version && await kept(version, BASE) ? version : null;
}

async function digest(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// One file, checked against its hash: a host in mid-upload may give part of it, or another.
async function keep(cache, { path, hash, size }, onBytes) {
  const url = new URL(path, BASE);
  if (await cache.match(url)) return onBytes(size);
  const old = await (await caches.match(url))?.arrayBuffer();
  let bytes = old && await digest(old) === hash ? old : null;
  if (bytes) onBytes(size);
  else {
    const response = await fetch(url, { cache: "no-store" }); // or a damaged copy would come back for ever
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    const parts = [];
    for (let reader = response.body.getReader(), part; !(part = await reader.read()).done;) {
      parts.push(part.value);
      onBytes(part.value.length);
    }
    bytes = await new Blob(parts).arrayBuffer();
    if (await digest(bytes) !== hash) throw new Error(`${path} is not as it should be`);
  }
  const type = TYPES[path.split(".").pop()] ?? "application/octet-stream";
  await cache.put(url, new Response(bytes, { headers: { "Content-Type": type } }));
}

async function keepAll(files, onProgress = () => {}) {
  const cache = await caches.open(PREFIX + RELEASE.version);
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let [done, told] = [0, 0];
  const onBytes = (count) => {
    done += count;
    if (done - told > total / 100) onProgress((told = done) / total);
  };
  await Promise.all(files.map((file) => keep(cache, file, onBytes)));
  return cache;
}

// The page itself goes in last, and so marks a release that can be used.
async function keepRelease(files, onProgress) {
  const cache = await keepAll(files, onProgress);
  if (!await cache.match(BASE)) await cache.put(BASE, new Response(RELEASE.index, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  if (!await inUse()) await use(RELEASE.version);
}

// The first install leaves NumPy for later. An update must be whole.
async function install() {
  if (await inUse()) await keepRelease(RELEASE.files);
  else await keepRelease(RELEASE.files.filter((file) => !file.later), (progress) => tellShells({ progress }));
}

// While another worker installs, one of these caches is the next release arriving.
async function dropOthers() {
  if (registration.installing || registration.waiting) return;
  const wanted = [SETTINGS, PREFIX + RELEASE.version, PREFIX + await inUse()];
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && !wanted.includes(name)) await caches.delete(name);
}

const ORDERS = {
  // Serve the page that asks. Says which release is in use.
  async claim() {
    if (!await inUse()) await install();
    await clients.claim();
    return inUse();
  },
  // Fetch what is still missing. Says whether all is here, and which release is the newest.
  async complete() {
    const isWhole = await keepRelease(RELEASE.files).then(() => true, () => false);
    return { isWhole, newest: isWhole ? RELEASE.version : await inUse() };
  },
  // Use the newest release, if it is here. Says whether that is a change, and needs no network.
  async update() {
    if (await inUse() === RELEASE.version || !await kept(RELEASE.version, BASE)) return false;
    await use(RELEASE.version);
    await dropOthers();
    return true;
  },
};

addEventListener("install", (event) => event.waitUntil(install().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(clients.claim().then(dropOthers)));
addEventListener("message", (event) => {
  const answer = (value) => event.ports[0].postMessage(value);
  event.waitUntil(ORDERS[event.data.order]().then(answer, (error) => answer({ failure: error.message })));
});

// Only the tab that has the app answers.
async function fromShell(request) {
  const address = `/${request.url.slice(PAGES.length)}`;
  const toShell = () => Response.redirect(`${BASE}#${address}`);
  const found = await shells();
  if (request.destination === "document" || !found.length) return toShell();
  const body = request.method === "GET" ? undefined : await request.arrayBuffer();
  const asked = { address, method: request.method, headers: Object.fromEntries(request.headers), body };
  const { status, headers, content } = await new Promise((resolve) => {
    for (const shell of found) {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      shell.postMessage({ asked, isOneOfSeveral: found.length > 1 }, [port2]);
    }
  });
  return new Response(status === 204 ? null : content, { status, headers });
}

async function fromCache(request) {
  const url = new URL(request.url);
  const found = await kept(await inUse(), isIndex(url) ? BASE : url) ?? (isIndex(url) ? null : await caches.match(url));
  const file = !found && RELEASE.files.find(({ path }) => BASE.pathname + path === url.pathname);
  return found ?? (file ? (await keepAll([file])).match(url.pathname) : fetch(request));
}

addEventListener("fetch", (event) => {
  const { url } = event.request;
  if (url.startsWith(PAGES)) event.respondWith(fromShell(event.request));
  else if (url.startsWith(BASE.href)) event.respondWith(fromCache(event.request));
});
