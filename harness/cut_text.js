// Notes every number and word that Flutter paints only in part, or breaks over two lines.
// Only the JavaScript build of Flutter draws through objects that can be watched, so this asks for that one.
WebAssembly.validate = () => false;
window.cutText = new Map();
window.paintedTexts = 0;

{
  const SCROLLS_FROM = 130; // A higher clip is that of a list, which cuts off whatever is scrolled half away.
  const PIECES = /[−-]?\d+(?:[.,]\d+)?|\p{L}{2,}/gu;

  function onCanvas(canvas, [left, top, right, bottom], x = 0, y = 0) {
    const [scaleX, , shiftX, , scaleY, shiftY] = canvas.getTotalMatrix();
    const [across, down] = [(at) => (at + x) * scaleX + shiftX, (at) => (at + y) * scaleY + shiftY];
    return { left: across(left), top: down(top), right: across(right), bottom: down(bottom) };
  }

  function isCut(canvas, paragraph, x, y, piece, kit) {
    const end = piece.index + piece[0].length;
    const boxes = (start) => paragraph
      .getRectsForRange(start, end, kit.RectHeightStyle.Tight, kit.RectWidthStyle.Tight)
      .map(({ rect }) => onCanvas(canvas, rect, x, y))
      .filter((box) => box.right - box.left > 0.5);
    const all = boxes(piece.index);
    if (!boxes(end - 1).length || all.some((box) => 2 * box.top > all[0].top + all[0].bottom)) return true;
    return all.some((box) => (canvas.clips ?? []).some((clip) => {
      const blank = (box.bottom - box.top) * 0.27; // Above and below the digits, in their line
      const sideways = box.left < clip.left - 1 || box.right > clip.right + 1;
      const upright = box.top + blank < clip.top - 1 || box.bottom - blank > clip.bottom + 1;
      return sideways || (upright && clip.bottom - clip.top < SCROLLS_FROM);
    }));
  }

  function before(kit, method, listener) {
    const original = kit.Canvas.prototype[method];
    kit.Canvas.prototype[method] = function (...values) {
      listener(this, ...values);
      return original.apply(this, values);
    };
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
    for (const method of ["clipRect", "clipRRect"]) {
      before(kit, method, (canvas, rect) => {
        canvas.clips = [...(canvas.clips ?? []), { ...onCanvas(canvas, rect), depth: canvas.getSaveCount() }];
      });
    }
    before(kit, "restore", (canvas) => {
      canvas.clips = canvas.clips?.filter((clip) => clip.depth < canvas.getSaveCount());
    });
    before(kit, "drawParagraph", (canvas, paragraph, x, y) => {
      window.paintedTexts++;
      const cut = [...paragraph.text.matchAll(PIECES)].filter((piece) => isCut(canvas, paragraph, x, y, piece, kit));
      if (cut.length) window.cutText.set(paragraph.text, cut.map((piece) => piece[0]));
    });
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
