// The page of a running `wonderpad`. When its socket closes, it loads again as soon as the server answers.
(() => {
  const app = window.wonderpad;
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const answers = () => fetch(location.pathname, { method: "HEAD", signal: AbortSignal.timeout?.(4000) })
    .then((response) => response.status < 500, () => false);
  const BUNDLE = 0xff;
  let leaving;
  let lost = false;

  // Some browsers close the socket as the user leaves, and a reload then would hold them back.
  addEventListener("beforeunload", () => {
    leaving = pause(3000);
  });

  async function comeBack() {
    if (lost) return;
    lost = true;
    await leaving;
    app.showSplash("reconnecting");
    // A server that sends the page but refuses the socket, as a full one does, is not asked without pause.
    if (!app.drawn) await pause(5000);
    while (!(await answers())) await pause(1000);
    location.reload();
  }

  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", (event) => this.#hear(event));
      this.addEventListener("close", comeBack);
    }

    // Flet's client hears the packets of a bundle one by one: see wonderpad/serving/outbox.py.
    #hear(event) {
      const view = new DataView(event.data);
      if (view.getUint8(0) !== BUNDLE) return app.onPacket(new Uint8Array(event.data));
      event.stopImmediatePropagation();
      for (let at = 1, end; at < view.byteLength; at = end) {
        end = at + 4 + view.getUint32(at);
        this.dispatchEvent(new MessageEvent("message", { data: event.data.slice(at + 4, end) }));
      }
    }
  };

  // The server resumes no session: wonderpad/serving/sessions.py says why.
  try {
    sessionStorage.removeItem("_flet_session_id");
  } catch (error) {
    console.warn(error);
  }
  app.showSplash("starting");
  app.startFlutter({ pyodide: false, webSocketEndpoint: `${location.pathname}ws` });
})();
