import fc from "fast-check";
import { expect, test } from "vitest";
import { escapeText, fromSlack, sectionsOf, toSlack } from "../src/slack/text.ts";

const paired = new Map([["alice.team.eth", "U1"]]);

test.each([
  ["<http://alice.team.eth|alice.team.eth>?", "alice.team.eth?"],
  ["<http://alice.team.eth|Alice.Team.eth>", "Alice.Team.eth"],
  ["<https://a.example|the bill>", "the bill (https://a.example)"],
  ["<https://a.example/?a=1&amp;b=2>", "https://a.example/?a=1&b=2"],
  ["<@U1> and <@U2|bob> in <#C1|finance> <!here>", "alice.team.eth and @U2 in #finance @here"],
  ["&lt;@U1&gt; &amp;lt;", "<@U1> &lt;"],
])("%j is read as %j", (markup, text) => {
  expect(fromSlack(markup, new Map([["U1", "alice.team.eth"]]))).toBe(text);
});

test.each([
  [
    "<!channel> <@U2> <https://a.example|sign> &",
    "&lt;!channel&gt; &lt;@U2&gt; &lt;https://a.example|sign&gt; &amp;",
  ],
  ["Alice.team.eth, alice.team.eth", "Alice.team.eth (<@U1>), alice.team.eth"],
  ["malice.team.eth", "malice.team.eth"],
])("%j is posted as %j", (text, markup) => {
  expect(toSlack(text, paired)).toBe(markup);
});

test("sections fit Slack's limit, split no markup or character, and say when text is left out", () => {
  const piece = fc.tuple(fc.constantFrom("a", "&", "<", "😀", "word ", "\n"), fc.nat(2_000));
  const property = fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
    const text = escapeText(pieces.map(([it, times]) => it.repeat(times)).join(""));
    const sections = sectionsOf(text);
    for (const section of sections) {
      expect(section.length).toBeLessThanOrEqual(3_000);
      expect(section.isWellFormed() && !/&(?!amp;|lt;)/.test(section)).toBe(true);
    }
    const isWhole = sections.join("").replace(/\s/g, "") === text.replace(/\s/g, "");
    expect(isWhole).toBe(!sections.at(-1)?.includes("Cut here"));
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
}, 60_000);
