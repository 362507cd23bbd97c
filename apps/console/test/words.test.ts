import { expect, test } from "vitest";
import { hrefs, parseRoute } from "../src/routes.ts";
import { describeChoice } from "../src/words/selection.ts";
import { reveal } from "../src/words/text.ts";

test.each([
  [[{ divergence: 0.1 }, { divergence: 0.2 }], /were closest/],
  [[{ divergence: 0.1 }, { divergence: 0.1 }], /tied/],
  [[{ divergence: 0.2 }, { divergence: 0.1 }], /another was closer/],
  [[{ divergence: 0 }, { divergence: 0, approved: false }, { divergence: 0, round: 2 }, {}], /no other/],
  [[{}, { divergence: 0 }], /did not compare/],
  [[], /never saw/],
])("the first of %j is said to have won no more surely than the votes show", (fields, words) => {
  const votes = fields.map((vote) => ({ round: 1, ...vote }));
  expect(describeChoice(votes[0], votes)).toMatch(words);
});

test("controls and reordering marks are spelled out, and other text is left alone", () => {
  expect(reveal("a\u202eb\u0007\n\tשלום 👩‍💻")).toBe("a\\u202eb\\u0007\n\tשלום 👩‍💻");
});

test("a link leads to its page, and a damaged one to none", () => {
  const decisionId = `0x${"ab".repeat(32)}`;
  const link = `#/agents/7/decisions/${decisionId}`;
  expect(hrefs.decision(7, decisionId)).toBe(link);
  expect(parseRoute(link)).toEqual({ page: "decision", agentId: 7, decisionId });
  for (const bad of [link.slice(0, -1), `${link}/x`, "#/agents/0", "#/agents/7/interactions", "#/agents/1e3"])
    expect(parseRoute(bad)).toEqual({ page: "missing" });
});
