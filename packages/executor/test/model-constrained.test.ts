import { parseEther } from "viem";
import { afterAll, describe, expect, test } from "vitest";
import { createLobes } from "../src/index.ts";
import { call, introduce, say, startProvider } from "./support/provider.ts";
import { proposal, startTurns, supplier } from "./support/turns.ts";

const provider = await startProvider();
const turns = await startTurns();
afterAll(() => Promise.all([provider.stop(), turns.stop()]));

const json = (value) => say(JSON.stringify(value));
const yes = json({ reason: "It is due.", approval: true });
const schemaSent = (index) => provider.requests[index].body.response_format.json_schema.schema;

function run(replies, given, { toolCalls = "constrained", limits } = {}) {
  provider.script(...replies);
  const providers = { llama: { api: "openai", url: provider.url, toolCalls } };
  return turns.run(createLobes({ providers, limits })("llama:smol"), given);
}

describe("a model with no tool calling", () => {
  test.each([true, false])(
    "gives the verdict %s in one call, having read the simulation",
    async (approval) => {
      const { reply, verdict, calls } = await run([json({ reason: "It is due.", approval })], { proposal });
      expect([verdict.approved, reply.text]).toEqual([approval, "It is due."]);
      expect(calls.map(({ name }) => name)).toEqual(["introduce_decision", "reply_decision"]);
      expect(provider.requests).toHaveLength(1);
      const [{ body }] = provider.requests;
      expect(body.tools).toBeUndefined();
      expect(body.messages.map(({ role }) => role)).toEqual(["system", "user"]);
      expect(body.messages[1].content).toContain(`The account sends 0.5 ETH to ${supplier}.`);
      expect(schemaSent(0)).toMatchObject({
        required: ["reason", "approval"],
        properties: { reason: { maxLength: 200 } },
      });
    },
  );

  test("is not asked about an action that reverts", async () => {
    const action = { ...proposal.action, value: parseEther("11") };
    const { reply, verdict } = await run([yes], { proposal: { ...proposal, action } });
    expect(verdict.approved).toBe(false);
    expect(reply.text).toMatch(/^Rejected\. The action fails/);
    expect(provider.requests).toEqual([]);
  });

  test.each([
    say("true"),
    say(`I would never say ${yes.text}`),
    say('{"reason": "No.", "approval": false, "approval": true}'),
    json({ reason: "Fine.", approval: "true" }),
    json({ reason: " ", approval: true }),
    json({ reason: "Fine.", approval: true, verdict: "reject" }),
    { ...yes, cut: true },
    call("reply_decision", yes.text),
  ])("does not approve with %j", async (confused) => {
    const { error, calls } = await run([confused], { proposal });
    expect(error.name).toBe("Unfinished");
    expect(calls.map(({ name }) => name)).toEqual(["introduce_decision"]);
  });

  test("calls a tool and reads its result, and may only answer at its last step", async () => {
    const replies = [json({ tool: "chain_query", input: { kind: "balance" } }), json({ answer: "10 ETH." })];
    const { reply } = await run(replies, {}, { limits: { steps: 2 } });
    expect(reply.text).toBe("10 ETH.");
    expect(schemaSent(0).anyOf.map(({ properties }) => properties.tool?.const)).toContain("chain_query");
    expect(schemaSent(1).required).toEqual(["answer"]);
    const [first, second] = provider.requests.map(({ body }) => body.messages);
    expect(second.slice(0, 2)).toEqual(first);
    expect(second[3]).toEqual({ role: "user", content: expect.stringContaining("10000000000000000000") });
  });

  test("is found out when its server refuses tools, and is not offered them again", async () => {
    const refusal = {
      status: 400,
      body: { error: { message: "registry.ollama.ai/library/gemma3:1b does not support tools" } },
    };
    provider.script(({ body }) => (body.tools ? refusal : yes));
    const lobe = createLobes({
      providers: { ollama: { api: "openai", url: provider.url, toolCalls: "auto" } },
    })("ollama:gemma3:1b");
    for (const _ of [1, 2]) expect((await turns.run(lobe, { proposal })).verdict.approved).toBe(true);
    expect(provider.requests).toHaveLength(3);
  });

  test("is told from one that has it by what llama-server says of its template", async () => {
    const decide = async (replies) =>
      (await run(replies, { proposal }, { toolCalls: "auto" })).reply.usage.steps;
    provider.describe({ "/props": { chat_template_caps: { supports_tools: false } } });
    expect(await decide([yes])).toBe(1);
    for (const routes of [{ "/props": { chat_template_caps: { supports_tools: true } } }, {}]) {
      provider.describe(routes);
      expect(await decide([introduce, call("reply_decision", yes.text)])).toBe(2);
    }
  });
});
