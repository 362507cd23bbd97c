// What a PDF's page paints, which its text layer does not tell.
import { type getDocumentProxy, getResolvedPDFJS } from "unpdf";

export type PdfPage = Awaited<ReturnType<Awaited<ReturnType<typeof getDocumentProxy>>["getPage"]>>;

/** In points from the top left of the page as it is shown. */
export type Box = { left: number; top: number; right: number; bottom: number };

export type Paint = {
  pictures: Box[];
  /** Thin horizontal lines. */
  rules: Box[];
  hasShapes: boolean;
  hasUnseenText: boolean;
  hasLostText: boolean;
};

type Matrix = number[];

const { OPS, Util } = await getResolvedPDFJS();

const PICTURES = new Set([OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject]);
const FILLS = new Set([OPS.fill, OPS.eoFill, OPS.fillStroke, OPS.eoFillStroke]);
const INVISIBLE_MODES = [3, 7];
const WHITE = /^#(?:f[a-f]){3}$/;

export const multiply = (a: Matrix, b: Matrix): Matrix => Util.transform(a, b);

export function boxOf(
  [x0 = 0, y0 = 0, x1 = 0, y1 = 0]: Iterable<number>,
  [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: Matrix,
): Box {
  const [xs, ys] = [
    [a * x0 + c * y0 + e, a * x1 + c * y1 + e],
    [b * x0 + d * y0 + f, b * x1 + d * y1 + f],
  ];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export async function paintOf(page: PdfPage, view: Matrix): Promise<Paint> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: 0 });
  const paint: Paint = {
    pictures: [],
    rules: [],
    hasShapes: false,
    hasUnseenText: false,
    hasLostText: false,
  };
  const saved: (typeof state)[] = [];
  let state = { matrix: view, isWhite: false, isClear: false, mode: 0 };
  /** What white text could be seen against, and where the current line of text starts. */
  const grounds: Box[] = [];
  let line = { matrix: [1, 0, 0, 1, 0, 0], leading: 0 };
  const move = (x: number, y: number): void => {
    line.matrix = multiply(line.matrix, [1, 0, 0, 1, x, y]);
  };

  for (const [index, operator] of fnArray.entries()) {
    const [first, second, third] = argsArray[index] ?? [];
    if (operator === OPS.save || operator === OPS.paintFormXObjectBegin) saved.push({ ...state });
    if (operator === OPS.restore || operator === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    if (operator === OPS.paintFormXObjectBegin && first) state.matrix = multiply(state.matrix, first);
    if (operator === OPS.transform) state.matrix = multiply(state.matrix, argsArray[index]);
    if (operator === OPS.setFillRGBColor) state.isWhite = WHITE.test(first);
    if (operator === OPS.setTextRenderingMode) state.mode = first;
    if (operator === OPS.setGState)
      state.isClear = Number(Object.fromEntries(first).ca ?? !state.isClear) === 0;
    if (operator === OPS.beginText) line = { ...line, matrix: [1, 0, 0, 1, 0, 0] };
    if (operator === OPS.setTextMatrix) line.matrix = [...first];
    if (operator === OPS.setLeading) line.leading = -first;
    if (operator === OPS.setLeadingMoveText) line.leading = second;
    if (operator === OPS.moveText || operator === OPS.setLeadingMoveText) move(first, second);
    if (operator === OPS.nextLine) move(0, line.leading);
    if (operator === OPS.shadingFill) grounds.push(boxOf([0, 0, 1e5, 1e5], []));
    if (PICTURES.has(operator)) paint.pictures.push(boxOf([0, 0, 1, 1], state.matrix));

    if (operator === OPS.constructPath && third && first !== OPS.endPath) {
      const box = boxOf(third, state.matrix);
      if (box.bottom - box.top < 2) paint.rules.push(box);
      else if (FILLS.has(first) && !state.isWhite) grounds.push(box);
      paint.hasShapes ||= !state.isWhite;
    }
    if (operator === OPS.showText) {
      const glyphs: { unicode?: string }[] = first;
      const { top } = boxOf([0, 0, 0, 0], multiply(state.matrix, line.matrix));
      const isOnWhite = (): boolean =>
        ![...grounds, ...paint.pictures].some((box) => box.top <= top && top <= box.bottom);
      const isUnseen =
        INVISIBLE_MODES.includes(state.mode) || state.isClear || (state.isWhite && isOnWhite());
      paint.hasUnseenText ||= isUnseen && glyphs.some((glyph) => glyph.unicode?.trim());
    }
    // A font that could not be loaded is replaced by one that shows nothing.
    if (operator === OPS.setFont)
      paint.hasLostText ||= first === "g_font_error" || (await hasFailed(page, first));
  }
  return paint;
}

function hasFailed(page: PdfPage, font: string): Promise<boolean> {
  return new Promise((resolve) =>
    page.commonObjs.get(font, (loaded: unknown) => resolve(typeof loaded !== "object")),
  );
}
