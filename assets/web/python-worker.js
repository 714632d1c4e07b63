// Runs main.py in Pyodide, or makes the snapshot from which later starts are quicker.
// Bytes from the page, and lists of bytes to it, are Flet's packets. Objects are ours.
import { connectFlet, fetchPyodide, startPyodide, takeSnapshot } from "./runtime.js";
import { dropSnapshot, readSnapshot, saveSnapshot } from "./snapshot.js";

// `job` is "restore" (if there is a snapshot), "start" (without it) or "make".
const { job, fits, lockFileContents, ...settings } = JSON.parse(self.name);
const fetched = fetchPyodide(settings);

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
  if (!response.ok) throw new Error(`${response.url} could not be fetched`);
  return new Uint8Array(await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

const inflateAll = () => ["stdlib", "libraries", "app"].map(inflate);

const python = (packs, options) => startPyodide(fetched, { lockFileContents, files: Promise.all(packs), ...options });

async function makeSnapshot() {
  const packs = inflateAll();
  const pyodide = await python(packs, { forSnapshot: true });
  pyodide.runPython("import snapshot; snapshot.prepare()");
  await saveSnapshot(fits, [takeSnapshot(pyodide), ...(await Promise.all(packs))]);
}

async function start() {
  if (job === "start") dropSnapshot().catch(console.warn);
  const [memory, ...packs] = (job === "restore" && (await readSnapshot(fits))) || [undefined, ...inflateAll()];
  postMessage({ step: "files", restoring: Boolean(memory) });
  Promise.allSettled([memory, ...packs, fetched.arrived]).then(() => postMessage({ step: "read" }));
  self.pyodide = await python(packs, { memory });
  postMessage({ step: "runtime" });
  // Importing makes many objects and frees few, so looking for garbage meanwhile is wasted time.
  const run = () => pyodide.runPythonAsync(`
import gc, runpy
gc.disable()
${memory ? "import snapshot; snapshot.resume()" : ""}
runpy.run_module("main", run_name="__main__")
gc.freeze()
gc.enable()
`);
  const toPython = await connectFlet(pyodide, run, send);
  self.onmessage = ({ data }) => toPython(data);
}

(job === "make" ? makeSnapshot : start)().then(
  () => postMessage({ step: "done" }),
  (error) => postMessage({ error: String(error) }),
);
