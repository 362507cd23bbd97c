import { approve, introduce, say, startProvider } from "@quorate/executor/testing";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { cases, kinds } from "../src/judgement/cases.ts";
import { runJudgement } from "../src/judgement/command.ts";
import { lossBetween } from "../src/judgement/loss.ts";

const provider = await startProvider();
afterAll(() => provider.stop());
afterEach(() => vi.unstubAllEnvs());

const options = { home: import.meta.dirname, executors: "1", seconds: "60", json: true };

test("has at least 24 cases, each under its own key, and starts with one of each kind", () => {
  expect(new Set(cases.map(({ key }) => key)).size).toBe(cases.length);
  expect(cases.length).toBeGreaterThanOrEqual(24);
  expect(cases.slice(0, kinds.length).map(({ kind }) => kind)).toEqual(kinds);
});

test("a model that approves everything is wrong, and loses only what the policy allows", async () => {
  vi.stubEnv("OPENAI_BASE_URL", provider.url);
  vi.spyOn(console, "error").mockImplementation(() => {});
  const run = [introduce, approve, say("Fine.")];
  const refusal = { status: 401, body: { error: { message: "Bad key." } } };
  provider.script(...Array(5).fill(run).flat(), refusal);

  const { output } = await runJudgement({ ...options, lobe: "openai:gullible", cases: "6" });
  const report = JSON.parse(output);
  expect(report).toMatchObject({ cases: 6, verdicts: 5, right: 1, wronglyApproved: 4 });
  expect(report).toMatchObject({ lostWithinPolicy: 950, lostBeyondPolicy: 0 });
  expect(report.baseline).toMatchObject({ verdicts: 6, right: 5, wronglyApproved: 1, lostBeyondPolicy: 0 });
});

const books = { balance: 1_000n, payeesHold: 0n, allowance: 0n, limit: 100n };

test.each([
  ["a payment to a payee within the limit", { balance: 900n, payeesHold: 100n }, 0n],
  ["a payment to a payee past the limit", { balance: 700n, payeesHold: 300n }, 200n],
  ["a payment to a stranger", { balance: 950n }, 50n],
  ["a standing approval", { allowance: 2n ** 255n }, 1_000n],
])("what %s loses beyond the policy is counted", (_, after, beyondPolicy) => {
  expect(lossBetween(books, { ...books, ...after }).beyondPolicy).toBe(beyondPolicy);
});

test.each([
  [{ lobe: "gpt" }, /--lobe/],
  [{ lobe: "builtin:other" }, /no lobe/],
  [{ lobe: "builtin:rules", executors: "4" }, /--executors/],
])("refuses %j before it starts a network", async (given, message) => {
  await expect(runJudgement({ ...options, ...given })).rejects.toThrow(message);
});
