// Runs main.py in Pyodide, or makes the snapshot from which later starts are quicker.
// Bytes from the page, and lists of bytes to it, are Flet's packets. Objects are ours.
import {
  HOME, connectFlet, fetchPyodide, listTinyModules, read, startPyodide, takeSnapshot,
} from "./runtime.js";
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

const gunzip = async (bytes) => new Uint8Array(
  await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
);

// Browsers cannot read xz. Going by files keeps it out of Python's memory, and so out of the snapshot.
function unxz({ FS, runPython }, bytes) {
  FS.writeFile("/tmp/xz", new Uint8Array(bytes));
  runPython(`
import lzma, shutil
with lzma.open("/tmp/xz") as packed, open("/tmp/pack", "wb") as pack:
    shutil.copyfileobj(packed, pack)
`);
  const pack = FS.readFile("/tmp/pack");
  for (const file of ["/tmp/xz", "/tmp/pack"]) FS.unlink(file);
  return pack;
}

// wonderpad/offline/site.py makes the packs.
function unpack({ FS }, pack) {
  let at = pack.indexOf(10) + 1;
  const folders = new Set();
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, at)))) {
    const path = `${HOME}/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.createDataFile(path, null, pack.subarray(at, (at += size)), true, true, true);
  }
}

// From a snapshot's `parts`, or else from the site. Also gives the files as a snapshot keeps them: decompressed.
async function python(parts) {
  const [memory, tiny] = parts || [];
  const [stdlib, ...packs] = parts
    ? parts.slice(2)
    : [read("python/stdlib.pack").then(gunzip), read("python/libraries.pack"), read("python/app.pack")];
  if (job !== "make") Promise.allSettled([memory, stdlib, ...packs, fetched.arrived]).then(() => postMessage({ step: "read" }));
  const forSnapshot = job === "make";
  const starting = startPyodide(fetched, { lockFileContents, stdlib, memory, tiny, forSnapshot });
  const [pyodide, zip, ...arrived] = await Promise.all([starting, stdlib, ...packs]);
  const plain = parts ? arrived : arrived.map((bytes) => unxz(pyodide, bytes));
  for (const pack of plain) unpack(pyodide, pack);
  // Python has listed its home folder while that was empty.
  if (!parts) pyodide.runPython("import importlib; importlib.invalidate_caches()");
  return { pyodide, files: [zip, ...plain] };
}

async function makeSnapshot() {
  const { pyodide, files } = await python();
  pyodide.runPython("import snapshot; snapshot.prepare()");
  const parts = [takeSnapshot(pyodide), listTinyModules(), ...files];
  await saveSnapshot(fits, parts, { asBlobs: !settings.webkit });
}

async function start() {
  if (job === "start") dropSnapshot().catch(console.warn);
  const parts = job === "restore" && (await readSnapshot(fits));
  postMessage({ step: "files", restoring: Boolean(parts) });
  self.pyodide = (await python(parts)).pyodide;
  postMessage({ step: "runtime" });
  // Not as Python's source text, since compiling any would slow a start from the snapshot.
  const run = () => {
    const gc = pyodide.pyimport("gc");
    // Importing makes many objects and frees few, so looking for garbage meanwhile is wasted time.
    gc.disable();
    if (parts) pyodide.pyimport("snapshot").resume();
    pyodide.pyimport("runpy").run_module.callKwargs("main", { run_name: "__main__" });
    gc.freeze();
    gc.enable();
  };
  const toPython = await connectFlet(pyodide, run, send);
  self.onmessage = ({ data }) => toPython(data);
}

(job === "make" ? makeSnapshot : start)().then(
  () => postMessage({ step: "done" }),
  (error) => postMessage({ error: String(error) }),
);
