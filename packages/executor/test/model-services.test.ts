// What each service asks of a request beyond its format. The refusals are worded as its users report them.
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { createLobes, FinalError } from "../src/index.ts";
import { prefixOf } from "./support/formats.ts";
import { call, introduce, KEY, say, startProvider } from "./support/provider.ts";
import { memoryOf, proposal, startTurns } from "./support/turns.ts";

const provider = await startProvider();
const turns = await startTurns();
afterAll(() => Promise.all([provider.stop(), turns.stop()]));
afterEach(() => {
  vi.unstubAllGlobals();
  provider.describe({});
});

const approve = call("reply_decision", '{"approval": true, "reason": "It is due."}');
const refusal = (status, message, more) => ({ status, body: { error: { message, ...more } } });
const sent = () => provider.requests.map(({ body }) => body);
const repliesIn = ({ messages }) => messages.filter(({ role }) => role === "assistant");
const memories = (count, length) =>
  Array.from({ length: count }, (_, seq) => memoryOf(seq, "lorem ipsum ".repeat(length / 12)));

function lobeAt(fields, model = "model", limits = {}) {
  const providers = { it: { api: "openai", url: provider.url, key: KEY, keyName: "THE_KEY", ...fields } };
  return createLobes({ providers, limits })(`it:${model}`);
}

/** A service that gives `replies` in order to the requests that `refuse` lets through. */
function serve(refuse, ...replies) {
  provider.script(({ body }) => refuse(body) || (replies.length > 1 ? replies.shift() : replies[0]));
}

async function approves(lobe, given) {
  const { error, reply, verdict } = await turns.run(lobe, { proposal, ...given });
  expect(error).toBeUndefined();
  expect([verdict.approved, reply.text]).toEqual([true, "It is due."]);
  return reply;
}

describe("OpenAI", () => {
  const thinking = { signature: "gAAAAABo" };

  test("is reached through Responses at its own address, and stores nothing", async () => {
    const [own, fetch] = ["https://api.openai.com/v1", globalThis.fetch];
    vi.stubGlobal("fetch", (url, init) => fetch(String(url).replace(own, provider.url), init));
    provider.script({ ...introduce, thinking }, approve);
    await approves(lobeAt({ url: own }, "gpt-5.6"));
    const request = {
      path: "/v1/responses",
      headers: { authorization: `Bearer ${KEY}` },
      body: { store: false },
    };
    expect(provider.requests).toMatchObject([request, request]);
    expect(sent()[1].input).toContainEqual(
      expect.objectContaining({ encrypted_content: thinking.signature }),
    );
  });

  test("takes a call back without its reasoning when the prompt must shrink", async () => {
    const tooLong = refusal(400, "Your input exceeds the context window of this model.");
    provider.script({ ...introduce, thinking }, tooLong, approve);
    await approves(lobeAt({ api: "responses" }, "gpt-5.6"));
  });

  test("is told not to reason when Chat Completions refuses tools, once", async () => {
    const refuse = ({ max_tokens, reasoning_effort }) =>
      max_tokens
        ? refusal(
            400,
            "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.",
          )
        : reasoning_effort !== "none" &&
          refusal(
            400,
            "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
          );
    serve(refuse, introduce, approve, introduce, approve);
    const lobe = lobeAt({}, "gpt-5.6");
    for (const _ of [1, 2]) await approves(lobe);
    expect(provider.requests).toHaveLength(6);
  });

  test("is not asked again when the change that it asked for does not help", async () => {
    provider.script(refusal(400, "Function tools with reasoning_effort are not supported."));
    expect((await turns.run(lobeAt())).error).toBeInstanceOf(FinalError);
    expect(provider.requests).toHaveLength(2);
  });
});

describe("reasoning", () => {
  const groq = (body) =>
    repliesIn(body).some((it) => "reasoning_content" in it || "reasoning_details" in it) &&
    refusal(
      400,
      "'messages.2' : for 'role:assistant' the following must be satisfied[('messages.2' : property 'reasoning_content' is unsupported)]",
    );
  const deepseek = (body) =>
    repliesIn(body).some((it) => typeof it.reasoning_content !== "string") &&
    refusal(400, "The `reasoning_content` in the thinking mode must be passed back to the API.");

  test.each([
    ["Groq", groq, { reasoning: "Simulate." }, 2],
    ["Groq behind a gateway that renames it", groq, { reasoning_content: "Simulate." }, 3],
    ["DeepSeek", deepseek, { reasoning_content: "Simulate." }, 2],
    ["DeepSeek, when it is empty", deepseek, { reasoning_content: "" }, 2],
    ["DeepSeek, when it is left out", deepseek, {}, 3],
  ])("goes back as is wanted by %s", async (_who, refuse, fields, requests) => {
    serve(refuse, { ...introduce, fields }, approve);
    await approves(lobeAt());
    expect(provider.requests).toHaveLength(requests);
  });

  test("goes back to DeepSeek word for word, and empty in a reply that was only a reminder's cause", async () => {
    serve(deepseek, { ...introduce, fields: { reasoning_content: "Simulate." } }, say("Fine."), approve);
    await approves(lobeAt());
    expect(sent().map((body) => repliesIn(body).map((it) => it.reasoning_content))).toEqual([
      [],
      ["Simulate."],
      ["Simulate.", ""],
    ]);
  });

  test("goes back to OpenRouter with its details unchanged", async () => {
    const reasoning_details = [
      {
        type: "reasoning.text",
        text: "Simulate.",
        signature: "EqQB",
        format: "anthropic-claude-v1",
        index: 0,
      },
      { type: "reasoning.encrypted", data: "CiQB", id: null, format: "google-gemini-v1", index: 1 },
    ];
    const refuse = (body) =>
      repliesIn(body).some((it) => !it.reasoning_details) && refusal(400, "Provider returned error");
    serve(refuse, { ...introduce, fields: { reasoning: "Simulate.", reasoning_details } }, approve);
    await approves(lobeAt({}, "google/gemini-3-pro"));
    expect(repliesIn(sent()[1])[0].reasoning_details).toEqual(reasoning_details);
  });

  test.each([
    ["<think>Is it 9?\nNo.</think>\n\nTen.", "Ten."],
    ["\n<think></think><thinking>Hmm.</thinking>Ten.", "Ten."],
    ["Is it 9?\n</think>\n\nTen.", "Ten."],
    ["<think>Hmm.</think>Write <think>, then </think>.", "Write <think>, then </think>."],
    ["It ends at </think> as a rule.", "It ends at </think> as a rule."],
    ["<think>Is it 9? Or", "Reminded."],
  ])("in the content %j leaves the answer %j", async (content, answer) => {
    provider.script(say(content), say("Reminded."));
    expect((await turns.run(lobeAt())).reply.text).toBe(answer);
  });
});

describe("Groq", () => {
  const planOf = (limit) => (body) => {
    const requested = Math.ceil(JSON.stringify(body).length / 4) + body.max_tokens;
    const message = `Request too large for model \`model\` in organization \`org_01\` service tier \`on_demand\` on tokens per minute (TPM): Limit ${limit}, Requested ${requested}, please reduce your message size and try again. Need more tokens? Upgrade to Dev Tier today at https://console.groq.com/settings/billing`;
    return requested > limit && refusal(413, message, { type: "tokens", code: "rate_limit_exceeded" });
  };

  test("is given a reply limit that its plan allows, at the cost of no memory", async () => {
    serve(planOf(6_000), introduce, approve);
    const { usage } = await approves(lobeAt(), { recent: memories(3, 600) });
    expect([usage.droppedMemories, provider.requests.length]).toEqual([0, 3]);
  });

  test("costs memories when the prompt is what passes the plan", async () => {
    serve(planOf(6_000), introduce, approve);
    const { usage } = await approves(lobeAt(), { recent: memories(8, 3_600) });
    expect(usage.droppedMemories).toBeGreaterThan(0);
  });

  test("is quoted when nothing fits its plan", async () => {
    serve(planOf(500), say("Hi."));
    const { error } = await turns.run(lobeAt());
    expect(error).toBeInstanceOf(FinalError);
    expect(error.message).toMatch(/tokens per minute \(TPM\): Limit 500/);
    expect(error.message).not.toMatch(/context/);
  });

  test("is given a reply limit that its model allows", async () => {
    serve(
      ({ max_tokens }) =>
        max_tokens > 4_096 && refusal(400, "`max_tokens` must be less than or equal to `4096`"),
      introduce,
      approve,
    );
    await approves(lobeAt());
  });

  test("is run again after a tool call that it could not read", async () => {
    provider.script(
      refusal(400, "Failed to call a function.", {
        code: "tool_use_failed",
        failed_generation: "insufficient_quota",
      }),
    );
    expect((await turns.run(lobeAt())).error.name).toBe("Unfinished");
  });
});

describe("a gateway's whole reply", () => {
  const choice = (fields) => (body) => ({ ...body, choices: [{ ...body.choices[0], ...fields }] });
  const top = (fields) => (body) => ({ ...body, ...fields });
  test.each([
    ...[null, undefined, "", "STOP", "tool_use", "stop_sequence"].map((it) => [
      `the ending ${it}`,
      choice({ finish_reason: it }),
    ]),
    ["other types for its ID and time", top({ id: 7, created: "2027-01-15", model: null })],
    [
      "counts as text",
      top({ usage: { prompt_tokens: "100", completion_tokens: "10", prompt_tokens_details: [] } }),
    ],
    ["a count above the limit", top({ usage: { prompt_tokens: 100, completion_tokens: 9_000 } })],
    ["a blank error", top({ error: { code: 0, message: "" } })],
    [
      "another role",
      (body) => choice({ message: { ...body.choices[0].message, role: "model", reasoning: {} } })(body),
    ],
  ])("is taken with %s", async (_what, edit) => {
    provider.script({ ...introduce, edit }, { ...approve, edit });
    await approves(lobeAt());
    expect(provider.requests).toHaveLength(2);
  });
});

describe("Ollama", () => {
  const ollama = { contextTokens: 4_096, isContextAssumed: true };
  const thought = "Let me weigh this up. ".repeat(400);

  test.each(["reasoning", "reasoning_content"])(
    "decides in 4,096 tokens after long thought in %s",
    async (field) => {
      provider.script({ ...introduce, fields: { [field]: thought } }, approve);
      const { usage } = await approves(lobeAt(ollama), { recent: memories(2, 240) });
      expect(usage.droppedMemories).toBe(0);
      expect(provider.requests[1].text).not.toContain("Let me weigh");
      expect(sent()[1].max_tokens).toBeGreaterThan(1_000);
    },
  );

  test.each([
    [32_768, ollama, false],
    [4_096, { contextTokens: 32_768, toolCalls: "auto" }, true],
    [32_768, { contextTokens: 4_096, toolCalls: "auto" }, true],
  ])("is asked for its context, %i, with the setting %j", async (context_length, fields, drops) => {
    const models = [{ name: "other:latest", context_length: 262_144 }];
    provider.describe({
      "/api/ps": { models },
      "/api/generate": () => models.push({ name: "qwen3:latest", context_length }) && { done_reason: "load" },
    });
    provider.script(say("Hi."));
    const { reply } = await turns.run(lobeAt(fields, "qwen3"), { recent: memories(8, 2_400) });
    expect(reply.usage.droppedMemories > 0).toBe(drops);
  });
});

describe("Anthropic", () => {
  const thinks =
    (reply) =>
    ({ body }) => ({ ...reply, thinking: { thinking: "Hmm.", signature: prefixOf(body) } });

  test("is asked to cache the system prompt, the opening and the latest result", async () => {
    provider.script(thinks(introduce), approve);
    await approves(lobeAt({ api: "anthropic" }));
    const { system, messages } = sent()[1];
    for (const blocks of [system, messages[0].content, messages[2].content])
      expect(blocks.at(-1).cache_control).toEqual({ type: "ephemeral" });
  });

  test.each([
    ["its context", { contextTokens: 6_000 }, {}],
    ["the run's tokens", {}, { tokens: 12_000 }],
  ])("keeps its opening and its thinking when memories pass %s", async (_what, fields, limits) => {
    provider.script(thinks({ ...introduce, usage: [4_000, 50] }), approve);
    const { usage } = await approves(lobeAt({ api: "anthropic", ...fields }, "model", limits), {
      recent: memories(100, 480),
    });
    expect(usage.droppedMemories).toBeGreaterThan(0);
    expect(prefixOf(sent()[1], 1)).toBe(prefixOf(sent()[0]));
    expect(sent()[1].messages[1].content[0].type).toBe("thinking");
  });

  test("is shown no thinking that was bound to an opening which then had to shrink", async () => {
    const tooLong = refusal(400, "prompt is too long: 200251 tokens > 200000 maximum");
    provider.script(thinks(introduce), tooLong, tooLong, approve);
    const { usage } = await approves(lobeAt({ api: "anthropic" }), { recent: memories(2, 120) });
    expect(usage.droppedMemories).toBe(1);
  });
});

describe("Google", () => {
  const gemini = (model = "gemini-3-pro") => lobeAt({ api: "google", url: `${provider.url}beta` }, model);

  test("gets its key in a header, and its thought signature back", async () => {
    provider.script({ ...introduce, thinking: { thinking: "Simulate.", signature: "CiQB" } }, approve);
    await approves(gemini());
    expect(provider.requests[1]).toMatchObject({
      path: "/v1beta/models/gemini-3-pro:generateContent",
      headers: { "x-goog-api-key": KEY },
    });
    expect(sent()[1].contents[1].parts.at(-1).thoughtSignature).toBe("CiQB");
  });

  test("is understood when it refuses a key with a 400", async () => {
    provider.script(
      refusal(400, "API key not valid. Please pass a valid API key.", {
        details: [{ reason: "API_KEY_INVALID" }],
      }),
    );
    expect((await turns.run(gemini())).error.message).toMatch(/refuses the executor's key.*THE_KEY/);
  });

  test("is left alone for as long as its body asks", async () => {
    provider.script(refusal(429, "You exceeded your current quota.", { details: [{ retryDelay: "55s" }] }));
    expect((await turns.run(gemini())).error.name).toBe("Outage");
    expect(provider.requests).toHaveLength(1);
  });

  test.each(["../files", "models/../files", "a?b", "a#b"])(
    "is not called at a path that the model's name %s makes",
    async (model) => {
      expect((await turns.run(gemini(model))).error.message).toMatch(/is not the name of a model/);
    },
  );
});

test.each([
  ["1 MB of text", say("x".repeat(2 ** 20)), /too long to record/, 2],
  ["10 MB", say("x".repeat(10 * 2 ** 20)), /over 4 MiB/, 4],
  ["a page", { status: 200, body: "<html>Sign in</html>" }, /is a web page/, 4],
  ["other JSON", { status: 200, body: { choices: [] } }, /is not in its API's format/, 4],
])(
  "a reply of %s counts against the attempts, and the last says why",
  async (_what, reply, cause, requests) => {
    provider.script(reply);
    const lobe = lobeAt({}, "model", { attempts: 2 });
    for (const isFinal of [false, true, true]) {
      const { error } = await turns.run(lobe, { nonce: "0x01" });
      expect(error.message).toMatch(cause);
      expect(error instanceof FinalError).toBe(isFinal);
    }
    expect(provider.requests).toHaveLength(requests);
  },
);
