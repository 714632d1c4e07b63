// The page of a running `wonderpad`: it keeps its socket alive, and starts afresh when its session is gone.
(() => {
  const app = window.wonderpad;
  const RELOAD = 4000;
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  let connected = false;
  let searching = false;

  // Flet's own retries grow ever further apart, so a server that is back could wait minutes for them.
  async function search() {
    if (searching) return;
    searching = true;
    for (let answers = 0; !connected; ) {
      await pause(1000);
      const response = await fetch(location.pathname, { method: "HEAD", signal: AbortSignal.timeout?.(4000) })
        .catch(() => null);
      answers = response && response.status < 500 ? answers + 1 : 0;
      if (!connected && (answers > 2 || response?.status === 404)) return location.reload();
    }
    searching = false;
  }

  let drawn = false;
  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      let messages = 0;
      this.addEventListener("message", () => {
        connected = true;
        // The first message answers the registration. A new session draws with the next.
        drawn ||= ++messages > 1;
        if (drawn) app.hideSplash();
      });
      this.addEventListener("close", (event) => {
        connected = false;
        app.showSplash("reconnecting");
        if (event.code === RELOAD) location.reload();
        else search();
      });
    }
  };

  // A page that loads takes everything from the store and its route, never from an old session.
  try {
    sessionStorage.removeItem("_flet_session_id");
  } catch (error) {
    console.warn(error);
  }
  app.showSplash("starting");
  app.startFlutter({ pyodide: false, webSocketEndpoint: `${location.pathname}ws` });
})();
