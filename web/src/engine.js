// Unpacks the engine, its tables and the worker's script from the page itself.

import { byId } from "./dom.js";

/** @type {Tables} Set once, by `loadEngine`, before anything is drawn. */
export let tables;
/** @type {{ module: WebAssembly.Module, script: string }} */
export let engine;

const NEWER = "It needs Chrome 97, Firefox 113, Safari 16.4 or later.";

/** @param {string} name */
async function unpacked(name) {
  try {
    const text = atob(byId(`packed-${name}`).textContent ?? "");
    const bytes = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
    const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"));
    return await new Response(stream).arrayBuffer();
  } catch {
    throw new Error("This copy of the page is damaged. Download it again.");
  }
}

/** @param {ArrayBuffer} code */
async function compiled(code) {
  try {
    if (WebAssembly.validate(code)) return await WebAssembly.compile(code);
  } catch {
    // WebAssembly is missing or turned off, which calls for the same advice.
  }
  throw new Error(`This browser lacks WebAssembly with SIMD, which the page deals with. ${NEWER}`);
}

export async function loadEngine() {
  if (typeof DecompressionStream === "undefined") {
    throw new Error(`This browser is too old to unpack the page. ${NEWER}`);
  }
  const [code, json, worker] = await Promise.all(["engine", "tables", "worker"].map(unpacked));
  const script = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
  engine = { module: await compiled(code), script };
  tables = JSON.parse(new TextDecoder().decode(json));
}
