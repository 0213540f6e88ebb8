// Asking the library. Each kind of work has its own worker, so none waits for another.

/** @import { About, News, Questions, Upload } from "./questions.js" */
/** @typedef {{options: Record<string, string>, files: Upload[]}} Source What the lists are read from. */
/** @typedef {{resolve: (reply: any) => void, reject: (error: Error) => void, onNews?: (news: News) => void}} Asker */

export class Cancelled extends Error {}

const program = WebAssembly.compileStreaming(fetch("engine_bg.wasm"));
/** @type {Set<Engine>} */
const running = new Set();
/** @type {Source} */
let source;

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Asker[]} Replies come in this order. */
  #askers = [];
  /** @type {Promise<unknown> | undefined} The last question, until it is answered. */
  #open;

  /**
   * Starts afresh on these lists.
   * @param {Source} from
   * @returns {Promise<About>}
   */
  load(from = source) {
    this.stop();
    running.add(this);
    const worker = (this.#worker = new Worker("worker.js", { type: "module" }));
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(typeof data === "string" ? JSON.parse(data) : data);
    worker.onerror = () => this.stop(new Error("the engine did not start; reload the page"));
    return this.#send({ load: from.options }, from.files);
  }

  /** Starts it before it is needed. Any failure shows in the reply to the first question. */
  warmUp() {
    if (!this.#worker) this.load().catch(() => {});
  }

  /**
   * @template {keyof Questions} Name
   * @param {Name} name
   * @param {Questions[Name][0]} body
   * @param {Asker["onNews"]} [onNews]
   * @param {Upload[]} files
   * @returns {Promise<Questions[Name][1]>}
   */
  ask(name, body, onNews, files = []) {
    this.warmUp();
    const reply = (this.#open = this.#send({ [name]: body }, files, onNews));
    return reply.finally(() => this.#open === reply && (this.#open = undefined));
  }

  /** Ends any question that is open. A search hears no message while it runs, so its worker has to go. */
  cancel() {
    if (this.#open) this.stop();
  }

  stop(why = new Cancelled()) {
    running.delete(this);
    this.#worker?.terminate();
    this.#worker = this.#open = undefined;
    this.#askers.splice(0).forEach(({ reject }) => reject(why));
  }

  /** @type {(question: object, files: Upload[], onNews?: Asker["onNews"]) => Promise<any>} */
  #send = (question, files, onNews) => {
    const [worker, request] = [this.#worker, { question: JSON.stringify(question), files }];
    program.then((program) => worker?.postMessage({ program, ...request }), (error) => this.stop(error));
    return new Promise((resolve, reject) => this.#askers.push({ resolve, reject, onNews }));
  };

  /** @param {News & {reply?: string, error?: string, crash?: string}} message */
  #hear({ reply, error, crash, ...news }) {
    if (news.panic) this.stop(new Error(`the engine failed: ${news.panic}`));
    else if (crash) this.stop(new Error(`the engine failed, probably for want of memory (${crash})`));
    else if (error) this.#askers.shift()?.reject(new Error(error));
    else if (reply) this.#askers.shift()?.resolve(JSON.parse(reply));
    else this.#askers[0]?.onNews?.(news);
  }
}

/** For questions that take no search. */
export let quick = new Engine();

/**
 * Puts other lists in use.
 * @param {Source} loaded
 * @param {Engine} reader It has loaded them, so it carries on as the quick one.
 */
export function useLists(loaded, reader) {
  [source, quick] = [loaded, reader];
  [...running].filter((engine) => engine !== reader).forEach((engine) => engine.stop());
}
