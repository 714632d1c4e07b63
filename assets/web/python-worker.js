// Runs main.py in Pyodide. Bytes from the page, and lists of bytes to it, are Flet's packets; objects are ours.
import { loadPyodide } from "./python/pyodide.mjs";

const HOME = "/home/pyodide";
const flet = { documentUrl: new URL(".", location.href).href };

// views/offline/browser.py is the other end of this.
self.wonderpad = { state: "{}", onchange: null, ask: (action) => postMessage({ action }) };

self.onmessage = ({ data }) => {
  if (data instanceof Uint8Array) return flet.send(data);
  self.wonderpad.state = JSON.stringify(data);
  self.wonderpad.onchange?.();
};

// What Python makes in one go leaves together, so that the page paints it in one frame.
const waiting = [];
function send(packet) {
  if (waiting.push(packet) > 1) return;
  queueMicrotask(() => {
    const packets = waiting.splice(0);
    postMessage(packets, packets.map(({ buffer }) => buffer));
  });
}

async function inflate(name) {
  const response = await fetch(`python/${name}.pack`);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

function unpack(FS, pack) {
  let at = pack.indexOf(10) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    const path = `${HOME}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(path, pack.subarray(at, (at += size)), { canOwn: true });
  }
}

async function start() {
  const packs = Promise.all(["libraries", "app"].map(inflate));
  const stdLibURL = URL.createObjectURL(new Blob([await inflate("stdlib")]));
  self.pyodide = await loadPyodide({ stdLibURL, env: { HOME, PYDANTIC_DISABLE_PLUGINS: "__all__" } });
  URL.revokeObjectURL(stdLibURL);
  postMessage({ step: "runtime" });
  for (const pack of await packs) unpack(pyodide.FS, pack);
  pyodide.registerJsModule("flet_js", flet);
  // Importing makes many objects and frees few, so looking for garbage meanwhile is wasted time.
  await pyodide.runPythonAsync(`
import gc, runpy
gc.disable()
runpy.run_module("main", run_name="__main__")
gc.freeze()
gc.enable()
`);
  await flet.start_connection((packet) => send(packet.toJs()));
  postMessage({ step: "app" });
}

start().catch((error) => postMessage({ error: String(error) }));
