// As much of CSS as says whether text is seen, and how it is set.

/** What an element's text inherits. */
export type Look = {
  color: string;
  background: string;
  size: string;
  isInvisible: boolean;
  isStruck: boolean;
  isSmall: boolean;
  keepsLines: boolean;
  /** Differs between runs that may be set apart, even by a rule that is not understood here. */
  setting: string;
};

export type Style = Record<string, string | undefined>;

export const PLAIN: Look = {
  color: "#000",
  background: "#fff",
  size: "",
  isInvisible: false,
  isStruck: false,
  isSmall: false,
  keepsLines: false,
  setting: "",
};

const NIL = /^0*\.?0+(?:[a-z]+|%)?$/;
const TINY = /^(?:0*\.?0+[a-z%]*|(?:[012](?:\.\d+)?|\.\d+)(?:px|pt)|0?\.[01]\d*r?em|1?\d%)$/;
const CLEAR = /^(?:transparent|(?:rgb|hsl)a?\((?:[^,]+,){3}0*\.?0+\)|.*\/0*\.?0+%?\)|#(?:\w{3}0|\w{6}00))$/;

/** `declared` is an element's inline style, as cheerio parses it. */
export function styleOf(declared: Record<string, string> = {}): Style {
  return Object.fromEntries(
    Object.entries(declared).map(([name, value]) => [
      name.toLowerCase(),
      value.toLowerCase().replace(/!\s*important|\s/g, ""),
    ]),
  );
}

/** Whether an element and all that is in it are out of sight. */
export function isRemoved(style: Style): boolean {
  const { display, opacity = "1", overflow, position = "static", clip = "", transform = "" } = style;
  const isNil = (name: string): boolean => /^[01](?:px|pt)?$/.test(style[name] ?? "");
  const isFar = (name: string): boolean => /^-\d{3}/.test(style[name] ?? "");
  return (
    display === "none" ||
    Number.parseFloat(opacity) < 0.05 ||
    (overflow === "hidden" && ["width", "height", "max-width", "max-height"].some(isNil)) ||
    (position !== "static" && (["left", "top", "right"].some(isFar) || /^rect\([01]/.test(clip))) ||
    isFar("text-indent") ||
    NIL.test(/scale\((.*?)\)/.exec(transform)?.[1] ?? "")
  );
}

export function isSeen({ isInvisible, size, color, background }: Look): boolean {
  return !isInvisible && !TINY.test(size) && !CLEAR.test(color) && color !== background;
}

export function lookOf(outer: Look, tag: string, attributes: Style, style: Style): Look {
  const fill =
    style["background-image"] ??
    style["background-color"] ??
    style.background ??
    attributes.background ??
    attributes.bgcolor;
  const size = style["font-size"];
  const isSmall =
    ["sup", "small"].includes(tag) ||
    /super|top/.test(tag === "td" ? "" : (style["vertical-align"] ?? "")) ||
    /^(?:[2-8]\d%|0?\.[2-8]\d*em|smaller)$/.test(size ?? "");
  const ownSetting = [
    isSmall,
    tag === "sub",
    attributes.style,
    attributes.class,
    attributes.id,
    attributes.color,
  ].filter(Boolean);
  return {
    color: colorOf(style.color ?? attributes.color) ?? outer.color,
    background: (fill && !CLEAR.test(fill) && fill !== "none" && colorOf(fill)) || outer.background,
    size: size ?? outer.size,
    isInvisible: style.visibility ? style.visibility !== "visible" : outer.isInvisible,
    isStruck:
      outer.isStruck ||
      ["s", "del", "strike"].includes(tag) ||
      `${style["text-decoration"]}${style["text-decoration-line"]}`.includes("line-through"),
    isSmall: outer.isSmall || isSmall,
    keepsLines: outer.keepsLines || tag === "pre" || Boolean(style["white-space"]?.startsWith("pre")),
    setting: outer.setting + ownSetting.join(),
  };
}

function colorOf(written: string | undefined): string | undefined {
  const color = written?.toLowerCase();
  if (color === "inherit") return undefined;
  if (/^(?:white|#f{3}|#(?:f[a-f]){3}|rgba?\(25\d,25\d,25\d(?:,1)?\))$/.test(color ?? "")) return "#fff";
  return /^(?:black|#0{6}|rgb\(0,0,0\))$/.test(color ?? "") ? "#000" : color;
}
