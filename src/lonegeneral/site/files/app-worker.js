// The worker that answers every request. `site/browser.py` is the other side of `outside`.

import { HOME } from "./disk.js";
import { buffersOf, putScratchFiles, scratchFiles, startPython } from "./python.js";

const WARM_UP_MS = 2500;
const abandoned = new Set();
let started;
let owner;
let questions;
let spare;
let spareTimer;

class SlowWorker {
  #worker = new Worker(new URL("slow-worker.js", import.meta.url), { type: "module" });
  #answered = () => {};
  isDead = false;
  onProgress = () => {};

  // With `module`, it imports that at once and goes without NumPy.
  constructor(module) {
    this.#worker.postMessage({ owner, module });
    this.#worker.onmessage = ({ data }) => {
      if ("progress" in data) return this.onProgress(data.progress);
      if (data.died) this.stop();
      else this.#answered(data);
    };
    this.#worker.onerror = () => this.stop();
  }

  ask(message, transfer = []) {
    return new Promise((resolve) => {
      this.#answered = (answer) => resolve({ fault: "", pickled: null, ...answer });
      if (this.isDead) this.#answered({});
      else this.#worker.postMessage(message, transfer);
    });
  }

  stop() {
    this.isDead = true;
    this.#worker.terminate();
    this.#answered({});
  }
}

const forQuestions = () => (questions = questions && !questions.isDead ? questions : new SlowWorker());

function takeSpare() {
  const taken = spare;
  clearTimeout(spareTimer);
  spare = undefined;
  return taken?.isDead ? undefined : taken;
}

function keepSpare(worker, seconds) {
  takeSpare()?.stop();
  spare = worker;
  spareTimer = setTimeout(() => takeSpare()?.stop(), 1000 * seconds);
}

function outsideFor({ FS }, disk) {
  return {
    mark: () => disk.mark,
    isUnstored: (mark) => disk.isUnstored(mark),
    store: (mark) => disk.store(mark),
    isAbandoned: (number) => abandoned.has(number),

    async call(pickled) {
      const [work, scratch] = [pickled.toJs(), scratchFiles(FS)];
      await disk.store(disk.mark); // the other worker reads what is stored
      const answer = await forQuestions().ask({ work, scratch }, buffersOf(scratch));
      if (answer.scratch) putScratchFiles(FS, answer.scratch);
      await disk.catchUp();
      return answer;
    },

    keepSpare: (module, seconds) => keepSpare(takeSpare() ?? new SlowWorker(module), seconds),

    // `next` gives the progress whenever there is some, and 1 at the end.
    // With `spareSeconds`, the spare worker does the job and, if it gets to the end, is kept again.
    start(pickled, spareSeconds) {
      const worker = (spareSeconds && takeSpare()) || new SlowWorker();
      const answer = worker.ask({ work: pickled.toJs(), isJob: true });
      let isDone = false;
      answer.then(({ pickled: outcome, fault }) => { isDone = Boolean(outcome) && !fault; });
      const stop = () => (spareSeconds && isDone ? keepSpare(worker, spareSeconds) : worker.stop());
      const step = () => new Promise((resolve) => { worker.onProgress = (done) => resolve(Math.min(done, 0.999)); });
      return { answer, next: () => Promise.race([answer.then(() => 1), step()]), stop };
    },
  };
}

async function start(pages) {
  const { pyodide, disk } = await startPython(owner);
  const files = new URL(".", import.meta.url).pathname;
  const bridge = pyodide.pyimport("lonegeneral.site.browser").start(outsideFor(pyodide, disk), HOME, pages, files);
  setTimeout(forQuestions, WARM_UP_MS);
  return { bridge, disk };
}

async function answer({ request, body }) {
  const { bridge, disk } = await started;
  const coroutine = bridge.answer(JSON.stringify(request), body);
  const pair = await coroutine;
  const [told, content] = pair.toJs();
  pair.destroy();
  abandoned.delete(request.number);
  postMessage({ ...JSON.parse(told), content }, [content.buffer]);
  if (disk.isBroken) throw new Error("The browser’s storage has stopped answering.");
}

const fail = (error) => postMessage({ failure: String(error?.message ?? error) });

onmessage = ({ data }) => {
  if (data.owner) {
    owner = data.owner;
    started = start(data.pages);
    started.then(() => postMessage({ ready: true }), fail);
  } else if (data.abandoned) abandoned.add(data.abandoned);
  else if (data.catchUp) started.then(({ disk }) => disk.catchUp()).then(() => postMessage({ number: data.catchUp }), fail);
  else answer(data).catch(fail);
};
