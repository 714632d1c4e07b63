// What Python sets on the page itself: the text size, the language and the wake lock.
const app = window.wonderpad;

// Flutter scales all text by the root element's font size.
export function setTextSize({ percent }) {
  document.documentElement.style.fontSize = percent ? `${(16 * percent) / 100}px` : "";
  app.setState({ text_scale: app.textScale() });
}

// For the loading screen, which shows before Python has read the preferences.
export function setLanguage({ language }) {
  if (language) localStorage.setItem("wonderpad.language", language);
  else localStorage.removeItem("wonderpad.language");
}

let wanted = false;
let lock = null;

async function takeLock() {
  if (!wanted || lock || document.hidden) return;
  const asked = (lock = navigator.wakeLock.request("screen").catch(() => null));
  const forget = () => lock === asked && (lock = null);
  const sentinel = await asked;
  if (sentinel) sentinel.addEventListener("release", forget);
  else forget();
}

export async function keepAwake({ awake }) {
  wanted = awake;
  if (awake) return takeLock();
  const held = lock;
  lock = null;
  await (await held)?.release();
}

// A lock ends when the page is hidden, and Safari grants the next one only soon after a tap.
document.addEventListener("visibilitychange", takeLock);
addEventListener("pointerup", takeLock, true);
