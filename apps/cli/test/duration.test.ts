import { parsePeriod } from "@quorate/forms/budget";
import { formatDuration, parseDuration } from "@quorate/home/parse/duration";
import { expect, test } from "vitest";

test.each([
  ["30d", "30 days"],
  [" 2 Weeks ", "14 days"],
  ["60 min", "1 hour"],
  ["90s", "90 seconds"],
])("%j lasts %s", (typed, shown) => {
  expect(formatDuration(parseDuration(typed))).toBe(shown);
});

test.each(["30", "d", "0d", "-1d", "1.5h", "1 month", "5ms", "99999w"])(
  "%j is not a length of time",
  (typed) => {
    expect(() => parseDuration(typed)).toThrow(/such as 30d/);
  },
);

test("a mandate's period is a length of time, or a word that an agent's budget takes", () => {
  const days = ["day", " Week", "month", "14d"].map((typed) => parsePeriod(typed) / 86_400);
  expect(days).toEqual([1, 7, 30, 14]);
  expect(() => parsePeriod("year")).toThrow(/such as 30d/);
});
