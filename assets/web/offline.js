// The page of the offline app: it stores the app, starts Python beside Flutter, and does for Python what a
// worker may not: ask for lasting storage, offer to install, and take up a new version.
(() => {
  const app = window.wonderpad;
  const workers = navigator.serviceWorker;
  const GAME_OVER_AFTER_HOURS = 12;
  let python, installPrompt;

  // Python sees this as views.offline.browser.State.
  const state = {
    ready: false,
    unable: false,
    newer: false,
    blocked: false,
    persistent: false,
    can_install: false,
    installed: matchMedia("(display-mode: standalone)").matches || navigator.standalone === true,
    apple: navigator.vendor.startsWith("Apple") && navigator.maxTouchPoints > 1,
  };
  const tell = (change) => {
    Object.assign(state, change);
    python?.postMessage(state);
  };

  const ask = (question) => new Promise((resolve) => {
    if (!workers?.controller) return resolve({});
    const channel = new MessageChannel();
    channel.port1.onmessage = ({ data }) => resolve(data);
    workers.controller.postMessage(question, [channel.port2]);
  });

  async function refresh() {
    const { ready = false, newer = false } = await ask("status");
    tell({ ready, newer, unable: !ready });
  }

  async function update() {
    if ((await ask("switch")).switched) location.reload();
    else tell({ blocked: true });
  }

  // Reads what history/indexeddb.js writes. In doubt, a game is on.
  const gameIsOn = () => new Promise((resolve) => {
    const opening = indexedDB.open("wonderpad");
    opening.onupgradeneeded = () => {
      resolve(false);
      opening.transaction.abort();
    };
    opening.onerror = () => resolve(true);
    opening.onsuccess = () => {
      const unfinished = IDBKeyRange.bound([0], [1], false, true);
      const reading = opening.result.transaction("plays").objectStore("plays").index("recent").getAll(unfinished);
      const since = Date.now() - GAME_OVER_AFTER_HOURS * 3600e3;
      reading.onsuccess = () => resolve(reading.result.some((row) => Date.parse(row.modified_at) > since));
      reading.onerror = () => resolve(true);
      opening.result.close();
    };
  });

  // On a first visit the app is stored before it starts, so that nothing is downloaded twice.
  async function store() {
    const registering = workers.register(`${app.root}service-worker.js?engine=${app.engine}`);
    if (workers.controller) return void registering.catch(console.warn);
    const registration = await registering;
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    if (worker.state === "activated") return;
    app.showSplash("downloading", 0);
    workers.onmessage = ({ data }) => app.showSplash("downloading", data.progress);
    await new Promise((resolve) => {
      worker.onstatechange = () => ["activated", "redundant"].includes(worker.state) && resolve();
    });
    workers.onmessage = null;
  }

  const ACTIONS = {
    update,
    async install() {
      tell({ can_install: false });
      await installPrompt.prompt();
    },
  };

  async function askToPersist() {
    tell({ persistent: Boolean(await navigator.storage?.persist?.()) });
  }

  function start() {
    const steps = new Set();
    const reach = (step) => app.showSplash("starting", steps.add(step).size / 5);
    reach("page");
    app.onDrawn = askToPersist;
    let toFlutter, started;
    const running = new Promise((resolve) => { started = resolve; });
    python = new Worker(`${app.root}python-worker.js`, { type: "module" });
    python.onerror = () => steps.has("app") || app.fail("Python could not be loaded");
    python.onmessage = ({ data }) => {
      if (Array.isArray(data)) {
        for (const packet of data) {
          app.onPacket(packet);
          toFlutter(packet);
        }
      } else if (data.action) {
        ACTIONS[data.action]();
      } else if (data.step) {
        reach(data.step);
        if (data.step === "app") {
          tell({});
          started();
        }
      } else {
        app.fail(data.error);
      }
    };
    // Flet's client calls these three.
    window.jsConnect = (_id, _args, onPacket) => {
      toFlutter = onPacket;
      reach("flutter");
      return running;
    };
    window.jsSend = (_id, packet) => python.postMessage(packet, [packet.buffer]);
    window.jsDisconnect = () => {};
    app.startFlutter({ pyodide: true });
  }

  // A version that cannot start has no button to leave it by.
  const fail = app.fail;
  app.fail = (error) => {
    fail(error);
    refresh().then(() => state.newer && update());
  };

  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault();
    installPrompt = event;
    tell({ can_install: true });
  });
  addEventListener("appinstalled", () => {
    tell({ installed: true, can_install: false });
    askToPersist();
  });
  // An installed app may stay open for weeks, and browsers look for a new version only when it loads.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) workers?.getRegistration().then((found) => found?.update()).catch(() => {});
  });

  (async () => {
    app.showSplash("starting");
    // Without HTTPS, or in some private windows, there is no service worker. The app then needs the network.
    if (workers) await store().catch(console.warn);
    start();
    workers?.addEventListener("controllerchange", refresh);
    await refresh();
    if (state.newer && !(await gameIsOn()) && (await ask("switch")).switched) location.reload();
  })().catch(app.fail);
})();
