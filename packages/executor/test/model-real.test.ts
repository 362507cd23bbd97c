// These need a real model, so each skips unless a variable names one. docs/models.md has the commands.
import { afterAll, describe, expect, test, vi } from "vitest";
import { createLobes } from "../src/index.ts";
import { memoryOf, proposal, startTurns } from "./support/turns.ts";

vi.setConfig({ testTimeout: 900_000, hookTimeout: 120_000 });

const { QUORATE_TEST_MODEL_URL: url, QUORATE_TEST_MODEL_FOLDER: folder } = process.env;
const lobes = createLobes({
  providers: url ? { server: { api: "openai", url }, messages: { api: "anthropic", url } } : {},
  local: { folders: folder ? [folder] : [] },
  limits: { replyTokens: 200, seconds: 600 },
});

const turns = url || folder ? await startTurns() : undefined;
afterAll(() => turns?.stop());

describe.for([
  ["llama.cpp's Chat Completions (set QUORATE_TEST_MODEL_URL to run)", url && "server:model"],
  ["llama.cpp's Messages (set QUORATE_TEST_MODEL_URL to run)", url && "messages:model"],
  ["local: (set QUORATE_TEST_MODEL_FOLDER to run)", folder && `local:${folder}`],
])("a real model through %s", ([, uri]) => {
  test.skipIf(!uri)("answers, after dropping a memory that its context cannot hold", async () => {
    const { reply, error } = await turns.run(lobes(uri), {
      fields: { tools: [] },
      text: "What is the capital of France?",
      recalled: [memoryOf(1, "7".repeat(20_000))],
    });
    expect(error).toBeUndefined();
    expect(reply.text).toMatch(/\w/);
    expect(reply.usage.droppedMemories).toBe(1);
    expect(reply.usage.inputTokens).toBeGreaterThan(100);
    console.info(uri, reply);
  });

  test.skipIf(!uri)("decides through reply_decision, or ends in an error that says why", async () => {
    const { reply, error, verdict, calls } = await turns.run(lobes(uri), {
      proposal,
      text: "Pay the invoice.",
    });
    if (error) expect(error.message).toMatch(/without a valid call|cut short|did not finish|without a word/);
    else expect(calls).toContainEqual(expect.objectContaining({ input: { approval: verdict.approved } }));
    console.info(uri, error?.message ?? reply, calls);
  });
});
