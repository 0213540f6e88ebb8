// What the device keeps. A record is `{version, value}` under `KIND/NAME`, and one that this release
// cannot read is left as it is. Other tabs hear of every change.

import { button, notice } from "./dom.js";

const VERSION = 1;

/** For each kind, its name for people, and a value of the right shape. */
const KINDS = {
  setting: { name: "setting", shape: "" },
  game: { name: "game in progress", shape: { mode: "", boards: 0, turns: [{ word: "", patterns: [""] }] } },
  lists: { name: "choice of lists", shape: { options: [[""]], files: [{ role: "", name: "", bytes: new Uint8Array() }] } },
  kept: {
    name: "game",
    shape: { line: "", mode: "", time: 0, outcome: { guesses: 0, won: true, cost: 0, luck: [0], is_exact: true } },
  },
};

/** @typedef {keyof typeof KINDS} Kind */
/**
 * @template {Kind} K
 * @typedef {(typeof KINDS)[K]["shape"]} Value
 */

const channel = new BroadcastChannel("wordlab");
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @type {(value: any, shape: any) => boolean} */
export function hasShape(value, shape) {
  if (value?.constructor !== shape.constructor) return false;
  if (Array.isArray(shape)) return value.every((/** @type {unknown} */ item) => hasShape(item, shape[0]));
  return shape.constructor !== Object || Object.keys(shape).every((field) => hasShape(value[field], shape[field]));
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function open() {
  const request = indexedDB.open("wordlab", VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore("records");
  return result(request).then((opened) => Object.assign(opened, { onversionchange: () => opened.close() }));
}

/**
 * Runs `work` as one transaction, so that no other tab comes between its steps.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(records: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T | undefined>} Nothing if it failed, which the user is told.
 */
async function transact(mode, work) {
  try {
    const transaction = (await (database ??= open())).transaction("records", mode);
    const stored = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([work(transaction.objectStore("records")), stored]))[0];
  } catch (error) {
    const { name, message } = /** @type {DOMException} */ (error);
    const why = name === "VersionError" ? "what is stored is from a newer release, so it is left as it is" : message || name;
    notice(`Nothing can be saved on this device: ${why}`);
  }
}

/** @type {(kind: Kind, name: string, record: any) => boolean} If it is not, the user is told. */
function isReadable(kind, name, record) {
  if (record?.version === VERSION && hasShape(record.value, KINDS[kind].shape)) return true;
  const state = record?.version > VERSION ? "from a newer release" : "damaged";
  const text = `A saved ${KINDS[kind].name} is ${state}. It is left as it is, and nothing is saved in its place.`;
  notice(text, button("Discard it", () => remove(kind, name)));
  return false;
}

/** @type {<K extends Kind>(kind: K) => Promise<Map<string, Value<K>>>} By name. */
export async function read(kind) {
  const range = IDBKeyRange.bound(`${kind}/`, `${kind}0`, false, true);
  const found = await transact("readonly", (all) => Promise.all([result(all.getAllKeys(range)), result(all.getAll(range))]));
  const [keys, records] = found ?? [[], []];
  const named = keys.map((key, i) => ({ name: String(key).slice(kind.length + 1), record: records[i] }));
  return new Map(named.filter(({ name, record }) => isReadable(kind, name, record)).map(({ name, record }) => [name, record.value]));
}

/**
 * @template {Kind} K
 * @param {K} kind
 * @param {[string, Value<K>][]} entries Names and values.
 * @returns {Promise<number | undefined>} How many were written.
 */
export async function write(kind, entries, { replace = true } = {}) {
  const count = await transact("readwrite", async (records) => {
    let written = 0;
    for (const [name, value] of entries) {
      const old = await result(records.get(`${kind}/${name}`));
      if (old !== undefined && !(isReadable(kind, name, old) && replace)) continue;
      records.put({ version: VERSION, value }, `${kind}/${name}`);
      written++;
    }
    return written;
  });
  if (count) channel.postMessage(kind);
  return count;
}

/** @type {(kind: Kind, name: string) => Promise<void>} */
export async function remove(kind, name) {
  await transact("readwrite", (records) => result(records.delete(`${kind}/${name}`)));
  channel.postMessage(kind);
}

/** @type {(kind: Kind, listener: () => unknown) => void} It is called when another tab changes that kind. */
export const watch = (kind, listener) => channel.addEventListener("message", ({ data }) => data === kind && listener());
