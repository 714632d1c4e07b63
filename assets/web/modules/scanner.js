// Reads QR codes with the camera, for views/sync/receive.py. The decoder in qr/ is the npm package "qr" 0.7.2.
import decodeQR from "./qr/decode.js";

// A long link comes as numbered pieces: see codes_for in history/sync/links.py.
const PIECE = /^wonderpad:piece\/(\w+)\/(\d+)\/(\d+)\/(.*)$/s;
const OURS = /#\/receive\/|\/group#/;
const LONGEST_SIDE = 1280;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export async function allowed() {
  const permission = await navigator.permissions?.query({ name: "camera" }).catch(() => null);
  return permission?.state === "granted";
}

function textIn(video, context) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (!width) return null;
  Object.assign(context.canvas, { width, height });
  context.drawImage(video, 0, 0, width, height);
  try {
    return decodeQR(context.getImageData(0, 0, width, height), { effort: Infinity, timeLimit: 80 });
  } catch {
    return null;
  }
}

// Resolves to the text of a Wonderpad code, or to null if the person gives up.
export async function scan({ words }) {
  if (!navigator.mediaDevices) throw new DOMException("No camera without HTTPS", "SecurityError");
  const wish = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
  const camera = await navigator.mediaDevices.getUserMedia({ video: wish });
  const video = element("video", { srcObject: camera, muted: true, playsInline: true, autoplay: true });
  video.style = "display: block; width: 100%; height: min(320px, 45vh); margin-top: 12px; object-fit: cover; border-radius: 14px; background: #000";
  const status = element("p", { role: "status", textContent: words.hint });
  const cancel = element("button", { className: "quiet", textContent: words.cancel, onclick: () => dialog.close() });
  const dialog = element("dialog", { className: "card", ariaLabel: words.title });
  dialog.append(element("h2", { textContent: words.title }), video, status, cancel);
  document.body.appendChild(dialog).showModal();
  const context = element("canvas").getContext("2d", { willReadFrequently: true });
  const close = () => dialog.close();
  const links = new Map();
  addEventListener("popstate", close);
  camera.getTracks()[0].onended = close;
  try {
    video.play().catch(close);
    while (dialog.open) {
      await new Promise((resolve) => setTimeout(resolve, 60));
      const text = textIn(video, context);
      const [, link, at, count, piece] = text?.match(PIECE) ?? [];
      if (link) {
        const pieces = links.get(link) ?? links.set(link, new Map()).get(link);
        pieces.set(Number(at), piece);
        if (pieces.size === Number(count)) return [...pieces].sort(([a], [b]) => a - b).map(([, part]) => part).join("");
        status.textContent = words.pieces.replace("{got}", pieces.size).replace("{all}", count);
      } else if (text) {
        if (OURS.test(text)) return text;
        status.textContent = words.foreign;
      }
    }
    return null;
  } finally {
    removeEventListener("popstate", close);
    camera.getTracks().forEach((track) => track.stop());
    dialog.close();
    dialog.remove();
  }
}
