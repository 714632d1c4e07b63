// What the served and the offline page share: the loading screen, and starting Flet's client.
(() => {
  const app = window.wonderpad;
  app.root = new URL(app.root, location.href).pathname;

  // These show before Python runs, so they cannot come from its catalogues.
  const WORDS = {
    en: {
      starting: "Starting…",
      downloading: "Downloading the app. This happens only once.",
      reconnecting: "Looking for the computer that runs Wonderpad. Your scores are kept there.",
      failed: "Wonderpad could not start. Check the connection. Your games are untouched.",
      retry: "Try again",
    },
    fr: {
      starting: "Démarrage…",
      downloading: "Téléchargement de l’application. Une seule fois suffit.",
      reconnecting: "Recherche de l’ordinateur qui fait tourner Wonderpad. Vos scores y sont conservés.",
      failed: "Wonderpad n’a pas pu démarrer. Vérifiez la connexion. Vos parties sont intactes.",
      retry: "Réessayer",
    },
    de: {
      starting: "Startet…",
      downloading: "Die App wird geladen. Das ist nur einmal nötig.",
      reconnecting: "Der Computer mit Wonderpad wird gesucht. Deine Punkte sind dort gespeichert.",
      failed: "Wonderpad konnte nicht starten. Prüfe die Verbindung. Deine Partien sind unverändert.",
      retry: "Erneut versuchen",
    },
  };
  const words = WORDS[navigator.language.slice(0, 2)] ?? WORDS.en;
  const [splash, bar, status] = ["splash", "bar", "status"].map((id) => document.getElementById(id));
  const retry = splash.querySelector("button");
  retry.textContent = words.retry;
  retry.onclick = () => location.reload();

  // Not through CSS: Chromium sends the page's address, key and all, as the referrer of a stylesheet's font.
  fetch(`${app.root}fonts/display.ttf`)
    .then(async (response) => document.fonts.add(new FontFace("Display", await response.arrayBuffer())))
    .catch(console.warn);

  // Without a fraction, the bar only shows that something is going on.
  app.showSplash = (state, fraction) => {
    splash.hidden = false;
    if (status.textContent !== words[state]) status.textContent = words[state];
    bar.hidden = state === "failed";
    retry.hidden = state !== "failed";
    if (fraction === undefined) bar.removeAttribute("aria-valuenow");
    else bar.setAttribute("aria-valuenow", Math.round(fraction * 100));
    bar.firstChild.style.transform = fraction === undefined ? "" : `translateX(${(fraction - 1) * 100}%)`;
  };
  // The loading screen stays until Python sends something to show: a patch with controls, or its crash.
  const [PATCH, CRASH] = [2, 6];
  app.onPacket = (packet) => {
    if (app.drawn) return;
    app.drawn = packet[2] === CRASH || (packet[2] === PATCH && new TextDecoder().decode(packet).includes("controls"));
    if (!app.drawn) return;
    splash.hidden = true;
    app.onDrawn?.();
  };
  app.fail = (error) => {
    console.error(error);
    app.showSplash("failed");
  };

  // Flutter's own conditions for its WebAssembly build, which is the smaller download.
  const garbageCollected = WebAssembly.validate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 95, 1, 120, 0]));
  const blink = navigator.vendor === "Google Inc.";
  // Over plain HTTP there is no ImageDecoder, and the engine has to bring its own.
  const skwasm = window.ImageDecoder && Intl.v8BreakIterator && Intl.Segmenter ? "skwasm" : "skwasm_heavy";
  const webgl = () => document.createElement("canvas").getContext("webgl2");
  app.engine = blink && garbageCollected && webgl() ? skwasm : "canvaskit";

  // The client asks a CDN for Rive, an animation library that we do not use, and does without an answer.
  const foreign = (node) => node instanceof HTMLScriptElement && node.src.includes("rive_native");
  document.body.append = (...nodes) => Element.prototype.append.apply(document.body, nodes.filter((n) => !foreign(n)));

  // The client would load a whole file before Python could refuse it. One past the limit arrives empty instead,
  // under a name that says so: see views/importing/flow.py.
  const MOST_BYTES = 50 * 1024 * 1024;
  const click = HTMLElement.prototype.click;
  HTMLInputElement.prototype.click = function () {
    this.addEventListener("change", () => {
      if (!(this.files?.[0]?.size > MOST_BYTES)) return;
      const standIn = new DataTransfer();
      standIn.items.add(new File([], `${this.files[0].name}|too large`));
      this.files = standIn.files;
    }, { capture: true, once: true });
    click.call(this);
  };

  // With a screen reader, a tapped button takes the browser's focus from a text field without Flutter's knowing, and
  // the field then ignores the keyboard. Kept there, the focus leaves when Flutter moves it.
  addEventListener("mousedown", (event) => {
    const typing = document.activeElement.matches("flt-semantics > :is(input, textarea)");
    if (typing && event.target.matches("flt-semantics")) event.preventDefault();
  }, true);

  // WebKit restores a Flutter page from its back/forward cache frozen.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  app.startFlutter = (fletSettings) => {
    window.flet = { multiView: false, noCdn: true, routeUrlStrategy: "hash", assetBase: app.root, ...fletSettings };
    const config = {
      renderer: app.engine.split("_")[0],
      canvasKitVariant: "full",
      assetBase: app.root,
      entrypointBaseUrl: app.root,
      canvasKitBaseUrl: `${app.root}canvaskit/`,
      fontFallbackBaseUrl: `${app.root}assets/fonts/`,
    };
    _flutter.buildConfig = app.build;
    const onEntrypointLoaded = (loader) => loader.initializeEngine(config).then((e) => e.runApp()).catch(app.fail);
    _flutter.loader.load({ config, onEntrypointLoaded }).catch(app.fail);
  };
})();
