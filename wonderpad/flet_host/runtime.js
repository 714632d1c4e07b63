// Starts the Pyodide that Flet bundles, afresh or from a snapshot of its memory, and connects Flet's Python to it.
// Pyodide's snapshots are private, and do not cover compiled extensions by themselves.

const HOME = "/home/pyodide";

function unpack(FS, pack) {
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

// `files` promises the inflated { stdlib, packs }. `extensions` has each compiled module's address by its path.
// `memory` promises a snapshot to restore, or nothing. With `forSnapshot`, one can be made later.
export async function startPyodide({ files, extensions, lockFileContents, memory, forSnapshot, touchPoints }) {
  // Pyodide knows an iPad by this, as soon as it is imported, and a worker does not have it.
  Object.defineProperty(navigator, "maxTouchPoints", { value: touchPoints });
  const compiling = Promise.all(Object.entries(extensions).map(async ([path, url]) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} could not be fetched`);
    return [`${HOME}/${path}`, await WebAssembly.compile(await response.arrayBuffer())];
  }));
  const [{ loadPyodide }, { default: createModule }] = await Promise.all([
    import("./python/pyodide.mjs"),
    import("./python/pyodide.asm.mjs"),
  ]);

  // Pyodide only warns when its runtime cannot be instantiated, and would wait for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  const broken = new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...args) => instantiate(...args).catch((error) => reject(error));
  });

  async function createPyodideModule(settings) {
    let libraries;
    settings.preRun.push(async (module) => {
      module.addRunDependency("files");
      const { stdlib, packs } = await files;
      module.FS.writeFile(`/lib/python${module.API.pyVersionTuple.slice(0, 2).join("")}.zip`, stdlib, { canOwn: true });
      for (const pack of packs) unpack(module.FS, pack);
      libraries = await compiling;
      module.removeRunDependency("files");
    });
    // Loaded in the same order before anything else runs, they lie at the same addresses in every start.
    settings.onRuntimeInitialized = function () {
      for (const [path, module] of libraries) {
        this.preloadedWasm[path] = this.loadWebAssemblyModule(module, { global: false, nodelete: true }, path, {});
      }
    };
    const module = await createModule(settings);
    // Pyodide does not grow its memory to fit a snapshot.
    if (settings.noInitialRun) module._emscripten_resize_heap((await memory).length);
    return module;
  }

  const starting = loadPyodide({
    createPyodideModule,
    lockFileContents,
    indexURL: new URL("python/", location.href).href,
    stdLibURL: "data:,",
    env: { HOME, PYDANTIC_DISABLE_PLUGINS: "__all__" },
    _loadSnapshot: memory,
    _makeSnapshot: forSnapshot,
  });
  return (await Promise.all([Promise.race([starting, broken]), files, compiling]))[0];
}

export const takeSnapshot = (pyodide) => pyodide.makeMemorySnapshot();

// `start` must call `ft.run`. Returns the function that gives Python a packet.
export async function connectFlet(pyodide, start, onPacket) {
  const flet = { documentUrl: new URL(".", location.href).href };
  pyodide.registerJsModule("flet_js", flet);
  await start();
  await flet.start_connection((packet) => onPacket(packet.toJs()));
  return (packet) => flet.send(packet);
}
