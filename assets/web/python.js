// Starts Python's worker: from the snapshot if there is one, and again without it if that fails or hangs.
const app = window.wonderpad;
// For each step of a start from the snapshot.
const RESTORE_SECONDS = 12;
const MAKE_AFTER_SECONDS = 1.5;
const webkit = navigator.vendor.startsWith("Apple");
// In WebKit a worker's reads pass through the page's thread, which Flutter's start would keep busy. So Flutter
// waits for them there, though not for long.
const FLUTTER_AT_LATEST_MS = webkit ? 1500 : 0;
// A snapshot holds the time zone, and what Pyodide found out about this browser.
const fits = JSON.stringify([app.version, navigator.userAgent, Intl.DateTimeFormat().resolvedOptions().timeZone]);

function worker(job, onMessage) {
  const name = JSON.stringify({ job, fits, webkit, touchPoints: navigator.maxTouchPoints, ...app.python });
  const started = new Worker(`${app.root}python-worker.js`, { type: "module", name });
  // WebKit freezes a page that is left, and a worker frozen inside a transaction would block every later write.
  // A page that comes back is loaded again.
  addEventListener("pagehide", () => started.terminate());
  started.onmessage = ({ data }) => onMessage(data);
  started.onerror = (event) => onMessage({ error: event.message ?? "python-worker.js could not be fetched" });
  return started;
}

// Set while a start from the snapshot is under way. Found set, it means that the last one took the page down.
const attempt = {
  key: `wonderpad.restoring ${app.root}`,
  begin() {
    try {
      const failedBefore = localStorage.getItem(this.key);
      localStorage.setItem(this.key, "yes");
      return !failedBefore;
    } catch {
      return false;
    }
  },
  end() {
    try {
      localStorage.removeItem(this.key);
    } catch {
      // Then nothing was set.
    }
  },
};

// `app.snapshot` is "none", "restored", "making", "made" or "refused".
function makeSnapshot(signal) {
  if (app.snapshot !== "none" || signal.aborted) return;
  let maker;
  const finish = (outcome) => {
    clearTimeout(timer);
    maker?.terminate();
    if (app.snapshot === "making") app.snapshot = outcome;
  };
  const timer = setTimeout(() => {
    maker = worker("make", ({ error }) => {
      if (error) console.warn(error);
      finish(error ? "refused" : "made");
    });
  }, MAKE_AFTER_SECONDS * 1000);
  app.snapshot = "making";
  signal.onabort = () => finish("none");
}

// Returns `makeSnapshot`, which works until its AbortSignal fires.
app.startPythonAndFlutter = (onDrawn) => {
  const steps = new Set();
  const reach = (step) => {
    performance.mark(step);
    app.showSplash("starting", steps.add(step).size / 6);
  };
  let python, fromPython, watchdog, onRunning;
  const running = new Promise((resolve) => (onRunning = resolve));

  function start(job) {
    let trusted = job !== "restore";
    const watch = () => {
      clearTimeout(watchdog);
      if (!trusted) watchdog = setTimeout(() => start("start"), RESTORE_SECONDS * 1000);
    };
    python?.terminate();
    app.snapshot = "none";
    watch();
    python = worker(job, (message) => {
      if (Array.isArray(message)) return message.forEach(fromPython);
      if (message.error && steps.has("done")) return console.error(message.error);
      if (message.error) return trusted ? app.fail(message.error) : start("start");
      if (message.restoring) app.snapshot = "restored";
      trusted ||= message.restoring === false || message.step === "done";
      watch();
      reach(message.step);
      if (message.step === "read") startFlutter();
      if (message.step === "done") onRunning();
    });
  }

  app.toPython = (packet) => python.postMessage(packet, [packet.buffer]);
  start(attempt.begin() ? "restore" : "start");
  const startFlutter = () => (fromPython ??= app.startFlutterWithWorker(running, () => reach("flutter")));
  setTimeout(startFlutter, FLUTTER_AT_LATEST_MS);

  // Flutter has talked to this Python by now, so leaving it takes a reload.
  let leaving = false;
  const startAgain = () => {
    leaving = app.snapshot === "restored";
    if (leaving) location.reload();
  };
  running.then(() => (watchdog = setTimeout(() => steps.has("flutter") && startAgain(), 2 * RESTORE_SECONDS * 1000)));
  app.onDrawn = ({ crashed }) => {
    clearTimeout(watchdog);
    if (crashed) startAgain();
    if (!leaving) attempt.end();
    onDrawn();
  };
  addEventListener("pagehide", () => leaving || attempt.end());
  return makeSnapshot;
};
