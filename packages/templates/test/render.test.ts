import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { checkTemplate, renderTemplate, TemplateError } from "../src/index.ts";
import { data } from "./go/data.ts";
import { generate } from "./go/generate.ts";
import { outcomeOf } from "./go/outcome.ts";

function errorOf(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
}

describe("output", { timeout: 60_000 }, () => {
  it("equals Go's on every fixture, and refuses what Go refuses", () => {
    const lines = readFileSync(new URL("go/fixtures.jsonl", import.meta.url), "utf8")
      .trim()
      .split("\n");
    const cases = lines.map((line) => JSON.parse(line));
    expect(cases.length).toBeGreaterThan(1_500);
    expect(cases.filter(([template, go]) => outcomeOf(template) !== go)).toEqual([]);
  });

  it("slices by an index that comes from the data, as Go does with a struct's field", () => {
    expect(renderTemplate("{{slice .L 0 .N}}", { L: [1, 2, 3], N: 2 })).toBe("[1 2]");
  });

  it("keeps a byte-order mark and CRLF, and replaces a lone surrogate", () => {
    expect(renderTemplate("\ufeffa\r\n\ud800{{.}}", "\udc00")).toBe("\ufeffa\r\n\ufffd\ufffd");
  });
});

describe("data", () => {
  it("is printed as it is, whatever it holds", () => {
    const text = fc.string({
      unit: fc.oneof(fc.string({ unit: "binary" }), fc.constantFrom("{{.}}", "%d", "$&")),
    });
    const isUntouched = (value) => renderTemplate('{{.}}{{printf "%s" .}}', value) === value + value;
    fc.assert(fc.property(text, isUntouched), { seed: 1 });
  });

  it("has its own entries as fields, and nothing that it inherits", () => {
    const source = "{{.__proto__}} {{.constructor}} {{.inherited}}";
    expect(renderTemplate(source, JSON.parse('{"__proto__":"own"}'))).toBe("own <no value> <no value>");
    expect(renderTemplate(source, Object.create({ inherited: 1 }))).toBe("<no value> <no value> <no value>");
  });

  it.each([[() => 1], [new Date(0)], [new Map()], [Number.NaN], [1n]])(
    "is refused if it holds %o",
    (value) => {
      expect(() => renderTemplate("", { value })).toThrow(/is not JSON/);
    },
  );

  it("is refused if it holds itself", () => {
    const loop = {};
    loop.loop = loop;
    expect(errorOf(() => renderTemplate("", loop))).toMatchObject({ code: "too_large" });
  });
});

describe("an error", () => {
  it.each([
    ["a\nb {{.S", 2, 3, /action is never closed/],
    ["a\r\n\r\n{{if .T}}b", 3, 3, /if is never ended/],
    ["😀é {{end}}", 1, 6, /end has no if/],
    ["{{if .T}}{{else}}\n{{else}}{{end}}", 2, 3, /Unexpected "else". Write end/],
    ['{{print\n  "abc}}', 2, 3, /quote is never closed/],
    ["x{{/* c */ }}", 1, 2, /comment is not closed/],
    ["{{.S}\n", 1, 5, /Unexpected "}"/],
    ["{{Name}}", 1, 3, /Begin a field with a dot/],
    ["{{if .T}}{{$x := 1}}{{end}}{{$x}}", 1, 30, /"\$x" is not declared/],
    ["{{break}}", 1, 3, /outside a range/],
    ["{{1i}}", 1, 3, /not a supported number/],
    ["{{9223372036854775808}}", 1, 3, /64 bits/],
    ["\n\n  {{print 1 (index .L 9)}}", 3, 14, /out of range/],
    ["{{.In.S.X}}", 1, 8, /no field "X" in text/],
    ["{{.N | eq .S}}", 1, 8, /compare text with an integer/],
    ["{{range .T}}{{end}}", 1, 9, /range over a boolean/],
    ['{{printf "%p" .L}}', 1, 3, /address in memory/],
  ])("in %j is at line %i, column %i", (source, line, column, cause) => {
    const error = errorOf(() => renderTemplate(source, data));
    expect(error).toMatchObject({ code: "invalid_input", line, column });
    expect(error.message).toMatch(`Line ${line}, column ${column}: `);
    expect(error.message).toMatch(cause);
  });
});

describe("limits", { timeout: 60_000 }, () => {
  const large = { Text: "x".repeat(600_000), List: Array(50_000).fill(0) };

  it.each([
    ["a long source", "x".repeat(64_001), /over 64,000 characters/],
    ["long output", "{{.Text}}{{.Text}}", /over 1,000,000 bytes/],
    ["a text that doubles", '{{$x := "a"}}{{range 99}}{{$x = print $x $x}}{{end}}', /over 1,000,000 bytes/],
    ["a list of padded items", '{{$x := printf "%1000d" .List}}', /over 1,000,000 bytes/],
    ["an empty loop", "{{range 9223372036854775807}}{{end}}", /steps/],
    ["nested loops", "{{range .List}}{{range $.List}}{{end}}{{end}}", /steps/],
    ["a loop that compares long texts", "{{range 999}}{{if eq $.Text $.Text}}{{end}}{{end}}", /steps/],
    ["a loop that copies a long list", "{{range 999}}{{$x := slice $.List 1}}{{end}}", /steps/],
    ["a loop that reads much and prints nothing", '{{range 999}}{{printf "%.0s" $.Text}}{{end}}', /steps/],
    ["deep blocks", `${"{{if 1}}".repeat(4_000)}${"{{end}}".repeat(4_000)}`, /nested over 100/],
    ["a long chain of else if", `{{if 0}}${"{{else if 0}}".repeat(4_000)}{{end}}`, /nested over 100/],
    ["deep parentheses", `{{${"(".repeat(30_000)}1${")".repeat(30_000)}}}`, /nested over 100/],
    ["a width", '{{printf "%1001d" 1}}', /over 1,000/],
    ["a precision", '{{printf "%.99999999999f" 1.0}}', /over 1,000/],
    ["a width from an argument", '{{printf "%*d" -1001 1}}', /over 1,000/],
  ])("stop %s", (_, source, cause) => {
    const error = errorOf(() => renderTemplate(source, large));
    expect(error).toMatchObject({ code: "too_large", line: 1, message: expect.stringMatching(cause) });
  });

  it("are inclusive", () => {
    expect(renderTemplate('{{range 1000}}{{printf "%1000d" .}}{{end}}', null)).toHaveLength(1_000_000);
    expect(renderTemplate(`{{${"(".repeat(100)}1${")".repeat(100)}}}`, null)).toBe("1");
    expect(renderTemplate("x".repeat(64_000), null)).toHaveLength(64_000);
  });
});

describe("any source", { timeout: 60_000 }, () => {
  const pieces =
    "{{ {{ }} }} {{- -}} if else end range with break ( ) | , := = $ $x . .Self .L \" ' ` \\ /* */ 0x 1 e - index printf %";
  const piece = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...pieces.split(" "), " ", " ", "\n") },
    fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code)),
  );
  const soup = fc.array(piece, { maxLength: 20, size: "max" }).map((it) => `{{${it.join("")}}}`);
  const spliced = fc
    .tuple(fc.constantFrom(...generate(7, 500)), fc.nat(200), fc.nat(3), piece)
    .map(
      ([source, at, cut, text]) =>
        source.slice(0, at % source.length) + text + source.slice((at % source.length) + cut),
    );

  it("is accepted, or refused with one line that points into it", () => {
    const property = fc.property(fc.oneof(soup, spliced), (source) => {
      for (const error of [
        errorOf(() => renderTemplate(source, data)),
        errorOf(() => checkTemplate(source)),
      ]) {
        if (error === undefined) continue;
        if (!(error instanceof TemplateError)) throw error;
        expect(error.message).toMatch(/^Line \d+, column \d+: [^\p{Cc}\u2028\u2029]+\.$/u);
        expect(error.column).toBeLessThanOrEqual(source.split("\n")[error.line - 1].length + 1);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 5_000 });
  });
});
