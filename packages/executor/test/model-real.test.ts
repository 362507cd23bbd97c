// These need a real model, so each skips unless a variable names one. In packages/executor, run either:
//
//   QUORATE_TEST_MODEL_URL=http://127.0.0.1:8080/v1 npx vitest run model-real   # llama-server -c 8192 --jinja
//   QUORATE_TEST_MODEL_FOLDER=/path/to/model npx vitest run model-real          # config.json, tokenizer files, onnx/
import { afterAll, describe, expect, test, vi } from "vitest";
import { createLobes } from "../src/index.ts";
import { memoryOf, proposal, startTurns } from "./support/turns.ts";

vi.setConfig({ testTimeout: 900_000, hookTimeout: 120_000 });

const { QUORATE_TEST_MODEL_URL: url, QUORATE_TEST_MODEL_FOLDER: folder } = process.env;
const used = [];
const lobes = createLobes({
  providers: url
    ? { server: { api: "openai", url, toolCalls: "auto" }, messages: { api: "anthropic", url } }
    : {},
  local: { folders: folder ? [folder] : [] },
  limits: { replyTokens: 100, seconds: 600 },
  onUsage: (usage) => void used.push(usage),
});

const turns = url || folder ? await startTurns() : undefined;
afterAll(() => turns?.stop());

describe.for([
  ["llama.cpp's Chat Completions (set QUORATE_TEST_MODEL_URL to run)", url && "server:model"],
  ["llama.cpp's Messages (set QUORATE_TEST_MODEL_URL to run)", url && "messages:model"],
  ["local: (set QUORATE_TEST_MODEL_FOLDER to run)", folder && `local:${folder}`],
])("a real model through %s", ([, uri]) => {
  test.skipIf(!uri)("replies, once a memory that its context cannot hold is dropped", async () => {
    used.length = 0;
    const { reply, error } = await turns.run(lobes(uri), {
      fields: { tools: [] },
      text: "What is the capital of France?",
      recalled: [memoryOf(1, "7".repeat(20_000))],
    });
    expect(used[0].inputTokens).toBeGreaterThan(100);
    expect(used[0].inputTokens).toBeLessThan(1_000);
    // A very small model may ramble until it is stopped.
    if (error) expect(error.message).toMatch(/cut short/);
    else expect(reply.usage).toMatchObject({ droppedMemories: 1, steps: used.length });
    console.info(uri, error?.message ?? reply);
  });

  test.skipIf(!uri)("decides through reply_decision, or ends in an error that says why", async () => {
    const { reply, error, verdict, calls } = await turns.run(lobes(uri), {
      proposal,
      text: "Pay the invoice.",
    });
    if (error) expect(error.message).toMatch(/without a valid call|cut short|did not finish|empty reply/);
    else
      expect(calls).toContainEqual(
        expect.objectContaining({ input: expect.objectContaining({ approval: verdict.approved }) }),
      );
    console.info(uri, error?.message ?? reply, calls);
  });
});
