import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { runMemory } from "../src/memory/command.ts";

const folder = mkdtempSync(join(tmpdir(), "quorate-locomo-"));
afterAll(() => rmSync(folder, { recursive: true }));

function fileOf(value) {
  const path = join(folder, "locomo.json");
  writeFileSync(path, JSON.stringify(value));
  return path;
}

const run = async (options) => JSON.parse(await runMemory({ model: false, json: true, ...options }));

const conversation = {
  session_1_date_time: "1:56 pm on 8 May, 2023",
  session_1: [{ speaker: "Ann", dia_id: "D1:1", text: "Look!", blip_caption: "a red kayak" }],
  session_2: [{ speaker: "Ben", dia_id: "D2:1", text: "Lunch was late." }],
  session_3_date_time: "9:00 am on 9 May, 2023",
};

test("scores the fraction of evidence found, over the questions that have any", async () => {
  const qa = [
    { question: "Which kayak?", category: 1, evidence: ["D:1:01; D2:1", "D1:1", "D7:7"] },
    { question: "Was lunch late?", category: 4, evidence: ["D2:1"] },
    { question: "Which kayak?", category: 2, evidence: ["D9:9"] },
    { question: "Which kayak?", category: 5, evidence: ["D2:1"] },
  ];
  expect(await run({ locomo: fileOf([{ conversation, qa }]), model: folder })).toMatchObject({
    questions: 2,
    recallAt10: { lexical: 0.75, bm25: 0.75, hybrid: null, cosine: null },
    skipped: expect.stringContaining("could not be loaded"),
  });
});

test.each([
  [() => ({}), "nothing to measure"],
  [() => ({ scale: "lots" }), "number of interactions"],
  [() => ({ locomo: join(folder, "absent.json") }), "cannot be read as LoCoMo"],
  [() => ({ locomo: fileOf([{ conversation }]) }), "0.qa"],
  [() => ({ locomo: fileOf([{ conversation, qa: [] }]) }), "No question"],
])("refuses bad input (%#)", async (options, message) => {
  await expect(run(options())).rejects.toThrow(message);
});

test("times a history of the size that was asked for", async () => {
  const { scale } = await run({ scale: "5" });
  expect(scale.interactions).toBe(5);
  expect(scale.withVectors.p95Ms).toBeGreaterThanOrEqual(scale.withVectors.p50Ms);
});

test("recalls at least 78% of LoCoMo's evidence with no model", async ({ skip }) => {
  const locomo = join(process.env.QUORATE_DATA ?? "", "locomo", "tuning.json");
  if (!existsSync(locomo)) skip("QUORATE_DATA has no locomo/tuning.json");
  const { questions, recallAt10 } = await run({ locomo });
  expect(questions).toBe(760);
  expect(recallAt10.bm25).toBeCloseTo(0.544, 2);
  expect(recallAt10.lexical).toBeGreaterThanOrEqual(0.78);
});
