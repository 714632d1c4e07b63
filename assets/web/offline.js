// The page of the offline app: it stores the app, starts Python beside Flutter, and does for Python what a
// worker may not: ask for lasting storage, offer to install, and take up a new version.
const app = window.wonderpad;
const workers = navigator.serviceWorker;
let installPrompt, makeSnapshot;
let untouched = true;

const ask = (question) => new Promise((resolve) => {
  if (!workers?.controller) return resolve({});
  const channel = new MessageChannel();
  channel.port1.onmessage = ({ data }) => resolve(data);
  workers.controller.postMessage(question, [channel.port2]);
});

async function refresh() {
  const { ready = false, newer = false } = await ask("status");
  app.setState({ stored: ready, newer });
  return newer;
}

async function switchVersion() {
  const { switched } = await ask("switch");
  if (switched) location.reload();
  return switched;
}

const register = () => workers.register(`${app.root}service-worker.js?engine=${app.engine()}`);

// On a first visit the app is stored before it starts, so that nothing is downloaded twice.
async function store() {
  const registration = await register();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  if (worker.state === "activated") return;
  app.showSplash("downloading", 0);
  workers.onmessage = ({ data }) => app.showSplash("downloading", data.progress);
  await new Promise((resolve) => {
    worker.onstatechange = () => ["activated", "redundant"].includes(worker.state) && resolve();
  });
  workers.onmessage = null;
}

async function askToPersist() {
  app.setState({ persistent: Boolean(await navigator.storage?.persist?.()) });
}

// Resolves to whether a newer version was waiting at the start.
const started = (async () => {
  app.showSplash("starting", 0);
  // Without HTTPS, or in some private windows, there is no service worker. The app then needs the network.
  if (workers && !workers.controller) await store().catch(console.warn);
  else if (workers) setTimeout(() => register().catch(console.warn), 1000);
  makeSnapshot = app.startPythonAndFlutter(askToPersist);
  workers?.addEventListener("controllerchange", refresh);
  return refresh();
})().catch(app.fail);

// Python calls these: see views/offline/.
app.modules.offline = {
  async update() {
    if (!(await switchVersion())) app.setState({ update_blocked: true });
  },
  async install() {
    app.setState({ can_install: false });
    await installPrompt.prompt();
  },
  // No game is on.
  async beginUpkeep() {
    const controller = (this.upkeep = new AbortController());
    if ((await started) && untouched && (await switchVersion())) return;
    if (app.state.stored) makeSnapshot(controller.signal);
  },
  endUpkeep() {
    this.upkeep?.abort();
  },
};

// A version that cannot start has no button to leave it by.
app.onFailed = () => refresh().then((newer) => newer && switchVersion());

for (const type of ["pointerdown", "keydown", "click"]) {
  addEventListener(type, (event) => event.isTrusted && (untouched = false), true);
}
addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  installPrompt = event;
  app.setState({ can_install: true });
});
addEventListener("appinstalled", () => {
  app.setState({ installed: true, can_install: false });
  askToPersist();
});
// An installed app may stay open for weeks, and browsers look for a new version only when it loads.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) workers?.getRegistration().then((found) => found?.update()).catch(() => {});
});

// Flutter fetches the font for another script when a text first needs it, and says nothing if that fails.
const fetchAnything = window.fetch;
window.fetch = (request, ...rest) => {
  const fetching = fetchAnything(request, ...rest);
  const asksForFont = typeof request === "string" && request.includes("/fonts/noto");
  if (asksForFont) fetching.catch(() => app.showBanner("fontMissing", 12));
  return fetching;
};
