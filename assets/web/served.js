// The page of a running `wonderpad`. When its socket closes, it loads again as soon as the server answers.
const app = window.wonderpad;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const answers = () => fetch(location.pathname, { method: "HEAD", signal: AbortSignal.timeout?.(4000) })
  .then((response) => response.status < 500, () => false);
let leaving;
let lost = false;

// Some browsers close the socket as the user leaves, and a reload then would hold them back.
addEventListener("beforeunload", () => {
  leaving = pause(3000);
});

async function reconnect() {
  if (lost) return;
  lost = true;
  await leaving;
  app.showSplash(app.tapIsWaiting ? "reconnectingAfterTap" : "reconnecting");
  // A server that sends the page but refuses the socket, as a full one does, is not asked without pause.
  if (!app.drawn) await pause(5000);
  while (!(await answers())) await pause(1000);
  location.reload();
}

app.showSplash("starting");
app.startFlutterWithSocket({ onClose: reconnect, onStall: (stalled) => app.showBanner(stalled && "stalled") });
