import { expect, test } from "vitest";
import { code, codeBlock, escapeText, table } from "../src/markdown.ts";

test("code keeps its backticks", () => {
  expect(code("`a`")).toBe("`` `a` ``");
  expect(codeBlock("md", "```")).toBe("````md\n```\n````");
});

test("text is escaped, but not within code", () => {
  expect(escapeText("<name> or `<name>`, *.md, _a and a_b")).toBe(
    "\\<name> or `<name>`, \\*.md, \\_a and a_b",
  );
});

test("a cell cannot break its table, and an empty column is left out", () => {
  expect(table(["A", "B"], [["x | y\n  z", ""]])).toBe("| A |\n| --- |\n| x \\| y z |");
});
