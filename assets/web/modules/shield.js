// Covers the spot of the last tap while a new screen appears under it: see views/page/taps.py.
const RADIUS = 28;
const MILLISECONDS = 350;
const RECENT_MILLISECONDS = 5000;

const shield = document.createElement("div");
shield.id = "shield";
shield.setAttribute("aria-hidden", "true");
shield.style.cssText = `position: fixed; z-index: 5; width: ${2 * RADIUS}px; height: ${2 * RADIUS}px;
  border-radius: 50%; transform: translate(-50%, -50%); touch-action: none; user-select: none`;
// A text field keeps the keyboard.
shield.addEventListener("mousedown", (event) => event.preventDefault());

let lastTap;
let turn = 0;
addEventListener("pointerdown", (event) => event.target === shield || (lastTap = event), true);

export function coverLastTap() {
  if (!(performance.now() - lastTap?.timeStamp < RECENT_MILLISECONDS)) return;
  shield.style.left = `${lastTap.clientX}px`;
  shield.style.top = `${lastTap.clientY}px`;
  document.body.append(shield);
  // The time counts from the frame that shows the new screen, however long that takes to draw.
  const mine = ++turn;
  const uncover = () => mine === turn && shield.remove();
  requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(uncover, MILLISECONDS)));
}
