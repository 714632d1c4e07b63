// Notes every number and word that Flutter paints only in part, or breaks over two lines.
// Only the JavaScript build of Flutter draws through objects that can be watched, so this asks for that one.
WebAssembly.validate = () => false;
window.cutText = new Map();
window.paintedTexts = 0;

{
  const SCROLLS_FROM = 130; // A higher clip is that of a list, which cuts off whatever is scrolled half away.
  const PIECES = /[−-]?\d+(?:[.,]\d+)?|\p{L}{2,}/gu;

  function isCut(canvas, paragraph, x, y, piece, kit) {
    const found = paragraph.getRectsForRange(
      piece.index, piece.index + piece[0].length, kit.RectHeightStyle.Tight, kit.RectWidthStyle.Tight);
    const last = paragraph.getRectsForRange(
      piece.index + piece[0].length - 1, piece.index + piece[0].length, kit.RectHeightStyle.Tight, kit.RectWidthStyle.Tight);
    if (!last.length || found.some(({ rect }) => rect[1] > found[0].rect[3] - 8)) return true;
    const [scaleX, , shiftX, , scaleY, shiftY] = canvas.getTotalMatrix();
    const [left, top, right, bottom] = canvas.getDeviceClipBounds();
    return found.some(({ rect }) => {
      const [from, to] = [rect[0], rect[2]].map((at) => (at + x) * scaleX + shiftX);
      const blank = (rect[3] - rect[1]) * 0.25;
      const [above, below] = [rect[1] + blank, rect[3] - blank].map((at) => (at + y) * scaleY + shiftY);
      const scrolls = bottom - top > SCROLLS_FROM * scaleY;
      return from < left - 1 || to > right + 1 || (!scrolls && (above < top - 1 || below > bottom + 1));
    });
  }

  function watch(kit) {
    const { addText, build } = kit.ParagraphBuilder.prototype;
    kit.ParagraphBuilder.prototype.addText = function (text) {
      this.text = (this.text ?? "") + text;
      return addText.call(this, text);
    };
    kit.ParagraphBuilder.prototype.build = function () {
      return Object.assign(build.call(this), { text: this.text ?? "" });
    };
    const { drawParagraph } = kit.Canvas.prototype;
    kit.Canvas.prototype.drawParagraph = function (paragraph, x, y) {
      window.paintedTexts++;
      const cut = [...paragraph.text.matchAll(PIECES)].filter((piece) => isCut(this, paragraph, x, y, piece, kit));
      if (cut.length) window.cutText.set(paragraph.text, cut.map((piece) => piece[0]));
      return drawParagraph.call(this, paragraph, x, y);
    };
  }

  let kept;
  Object.defineProperty(window, "flutterCanvasKit", {
    get: () => kept,
    set(kit) {
      if (kit !== kept) watch(kit);
      kept = kit;
    },
  });
}
