import { valid } from "@quorate/protocol";
import { expect, test } from "vitest";
import { simulateSeeds } from "../src/simulate/command.ts";
import { simulate } from "../src/simulate/run.ts";

const SEEDS = 200;
const slow = { timeout: 180_000 };

test(
  "no seed loses a request, pays twice, leaves a member out of step or misleads an asker",
  slow,
  async () => {
    const report = await simulateSeeds(1, SEEDS);
    expect(report).toMatchObject({
      failedSeeds: [],
      lost: 0,
      doublePaid: 0,
      diverged: 0,
      misinformed: 0,
      forged: 0,
    });
    expect(report.committed).toBeGreaterThan(2 * SEEDS);
    expect(report.paid).toBeGreaterThan(SEEDS / 2);
    const faults = [
      "drop",
      "delay",
      "crashed",
      "deep reorg",
      "RPC error",
      "sends a bad share",
      "forges a candidate",
    ];
    expect(Object.keys(report.happened)).toEqual(
      expect.arrayContaining([...faults, "told happened", "told did-not"]),
    );
  },
);

test("a seed gives the same run each time, whatever runs beside it", slow, async () => {
  const alone = await simulate(7);
  const [again, other] = await Promise.all([simulate(7), simulate(8)]);
  expect(again).toEqual(alone);
  expect(other.trace).not.toBe(alone.trace);
});

const withStore = (store) => ({ store });
const trusting = (check) => ({
  ports: ({ checks }) => ({ checks: { ...checks, [check]: async () => valid } }),
});
const credulous = {
  outcomeOf: (_, words) => (words.some(({ status }) => status === "refused") ? "did-not" : "may-still"),
};

test.each([
  [
    "lost",
    "acknowledges a request that it has not stored",
    withStore(({ save }) => ({ save: async (event) => event.type === "admitted" || save(event) })),
  ],
  [
    "diverged",
    "signs without storing the records",
    { ports: ({ replica }) => ({ replica: { ...replica, stage: async () => {} } }) },
  ],
  ["diverged", "does not take back what a reorg undid", withStore(() => ({ settled: async () => [] }))],
  ["misinformed", "forgets what it has signed", withStore(() => ({ signingOf: async () => undefined }))],
  ["doublePaid", "is believed on its own refusal", credulous],
  ["forged", "does not verify candidates", trusting("candidate")],
  ["forged", "signs for stale jobs", trusting("job")],
])("%s rises if a member %s", slow, async (name, _, planted) => {
  let found = 0;
  for (let seed = 1; seed <= SEEDS && found === 0; seed++) found = (await simulate(seed, { planted }))[name];
  expect(found).toBeGreaterThan(0);
});
