// The line to Python. A request made before it is ready waits, in order, and is not lost.

import { read, write } from "./static/stored.js";

export const BASE = new URL("..", import.meta.url);
export const PAGES = new URL("app/", BASE);
const COOKIES = `cookies ${BASE.pathname}`;
const waiting = new Map();
let worker;
let count = 0;

// The app's own address, from its root, for a URL in the frame or one that still starts at the root.
export function addressOf(url) {
  const { pathname, search, hash } = new URL(url, PAGES);
  return (pathname.startsWith(PAGES.pathname) ? pathname.slice(PAGES.pathname.length - 1) : pathname) + search + hash;
}

export const urlOf = (address) => PAGES.href + address.slice(1);

export function startWorker(owner, onFailure) {
  worker = new Worker(new URL("app-worker.js", import.meta.url), { type: "module" });
  worker.onerror = (event) => onFailure(event.message ?? "Its worker could not be loaded.");
  worker.postMessage({ owner, pages: PAGES.pathname });
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data.ready) return resolve();
      if (data.failure) return onFailure(data.failure);
      waiting.get(data.number)(data);
      waiting.delete(data.number);
    };
  });
}

export const stopWorker = () => worker?.terminate();

function send(message) {
  count += 1;
  const answered = new Promise((resolve) => waiting.set(count, resolve));
  worker.postMessage(message(count));
  return answered;
}

// Once something other than this app has changed the stored files.
export const catchUp = () => send((number) => ({ catchUp: number }));

export async function ask({ address, method = "GET", headers = {}, body = new ArrayBuffer(0) }, signal) {
  const cookies = read("localStorage", COOKIES) ?? {};
  const answer = await send((number) => {
    signal?.addEventListener("abort", () => {
      if (waiting.has(number) && signal.reason.name !== "TimeoutError") worker.postMessage({ abandoned: number });
    });
    return { request: { number, address, method, headers, cookies }, body: new Uint8Array(body) };
  });
  if (JSON.stringify(answer.cookies) !== JSON.stringify(cookies)) write("localStorage", COOKIES, answer.cookies);
  return answer;
}
