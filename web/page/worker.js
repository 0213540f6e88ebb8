// Runs the engine, a question at a time. Its own news reaches the page as strings.

import start, { Engine } from "./engine.js";

/** @type {Promise<Engine> | undefined} */
let started;

onmessage = async (/** @type {MessageEvent<import("./questions.js").Request>} */ { data }) => {
  try {
    const engine = await (started ??= start({ module_or_path: data.program }).then(() => new Engine()));
    data.files.forEach(({ name, bytes }) => engine.add_file(name, bytes));
    postMessage({ reply: engine.ask(data.question) });
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    postMessage(error instanceof WebAssembly.RuntimeError ? { crash: message } : { error: message });
  }
};
