import { inspect } from "node:util";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { builtinLobes, createLobes, FinalError } from "../src/index.ts";
import { call, KEY, say, startProvider } from "./support/provider.ts";
import { memoryOf, proposal, startTurns } from "./support/turns.ts";

const provider = await startProvider();
const turns = await startTurns();
afterAll(() => Promise.all([provider.stop(), turns.stop()]));
afterEach(() => vi.unstubAllEnvs());

function lobeAt(name, fields, model = "model") {
  const api = name === "anthropic" ? name : "openai";
  const providers = { [name]: { api, url: provider.url, key: KEY, keyName: "THE_KEY", ...fields } };
  return createLobes({ providers })(`${name}:${model}`);
}

function run(name, replies, given) {
  provider.script(...replies);
  return turns.run(lobeAt(name), given);
}

const openai = (status, code, message, type = "invalid_request_error") => ({
  status,
  body: { error: { message, type, param: null, code } },
});
const anthropic = (status, type, message, more) => ({
  status,
  body: { type: "error", error: { type, message, ...more }, request_id: "req_011" },
});
const after = (reply, headers) => ({ ...reply, headers });
const rateLimit = openai(
  429,
  "rate_limit_exceeded",
  "Rate limit reached. See platform.openai.com/account/billing.",
);

describe("a provider", () => {
  test("gets the model's name and the key where its format has them", async () => {
    provider.script(say("Hi."));
    await turns.run(lobeAt("ollama", {}, "hf.co/org/qwen3:8b"));
    await turns.run(lobeAt("anthropic"));
    expect(provider.requests).toMatchObject([
      {
        path: "/v1/chat/completions",
        headers: { authorization: `Bearer ${KEY}` },
        body: { model: "hf.co/org/qwen3:8b" },
      },
      { path: "/v1/messages", headers: { "x-api-key": KEY }, body: { model: "model" } },
    ]);
  });

  test.each(["openai", "anthropic"])(
    "named %s gets no key that the operator did not give it",
    async (name) => {
      for (const variable of ["OPENAI_API_KEY", "ANTHROPIC_API_KEY"]) vi.stubEnv(variable, KEY);
      provider.script(say("Hi."));
      expect((await turns.run(lobeAt(name, { key: undefined }))).reply.text).toBe("Hi.");
      expect(inspect(provider.requests[0].headers)).not.toContain(KEY);
    },
  );

  test("that takes only max_completion_tokens is given it from then on", async () => {
    const message =
      "Unsupported parameter: 'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead.";
    provider.script(({ body }) =>
      body.max_tokens ? openai(400, "unsupported_parameter", message) : say("Hi."),
    );
    const lobe = lobeAt("openai");
    for (const _ of [1, 2]) expect((await turns.run(lobe)).reply.text).toBe("Hi.");
    expect(provider.requests.map(({ body }) => body.max_completion_tokens)).toEqual([
      undefined,
      8_192,
      8_192,
    ]);
  });
});

describe("a failure that may pass", () => {
  test.each([
    ["openai", after(rateLimit, { "retry-after-ms": "150", "retry-after": "3600" }), 150],
    ["anthropic", after(anthropic(429, "rate_limit_error", "Slow down."), { "retry-after": "1" }), 1_000],
    ["anthropic", anthropic(529, "overloaded_error", "Overloaded"), 250],
    [
      "openai",
      after({ status: 503, body: "<html>Down</html>" }, { "retry-after": new Date(0).toUTCString() }),
      0,
    ],
    [
      "openai",
      after({ status: 200, body: { error: { code: 502, message: "Upstream." } } }, { "retry-after": "0" }),
      0,
    ],
    ["openai", { status: 200, body: "<html>Sign in</html>" }, 250],
  ])("at %s is tried again, no sooner than it asks (%#)", async (name, failure, waitMs) => {
    expect((await run(name, [failure, say("Hi.")])).reply.text).toBe("Hi.");
    const [first, second] = provider.requests;
    expect(second.at - first.at).toBeGreaterThanOrEqual(waitMs - 2);
  });

  test("ends a run with no vote after three retries", async () => {
    const { error, calls } = await run("openai", [after(rateLimit, { "retry-after": "0" })], { proposal });
    expect(error).not.toBeInstanceOf(FinalError);
    expect(error.message).toMatch(/limiting the executor's rate/);
    expect([calls.length, provider.requests.length]).toEqual([0, 4]);
  });

  test("with a long wait keeps later jobs from calling", async () => {
    provider.script(after(rateLimit, { "retry-after": new Date(Date.now() + 3_600_000).toUTCString() }));
    const lobe = lobeAt("openai");
    for (const _ of [1, 2]) expect((await turns.run(lobe)).error.name).toBe("Outage");
    expect(provider.requests).toHaveLength(1);
  });

  test("is a reply too large to be a model's", async () => {
    const { reply } = await run("openai", [say("x".repeat(5 * 2 ** 20)), say("Hi.")]);
    expect(reply.text).toBe("Hi.");
  });
});

describe("a failure that will not pass", () => {
  const spendLimit = { details: { error_code: "enforced_spend_limit_reached" } };
  test.each([
    [
      "openai",
      openai(429, "insufficient_quota", "You exceeded your current quota."),
      /quota .* used up.*add credit/,
    ],
    ["openai", openai(429, "credit_balance_exhausted", "No credits remain."), /used up/],
    ["anthropic", anthropic(429, "rate_limit_error", "Paused.", spendLimit), /used up/],
    ["anthropic", anthropic(400, "invalid_request_error", "Your credit balance is too low."), /used up/],
    [
      "anthropic",
      anthropic(400, "invalid_request_error", "You have reached your specified API usage limits."),
      /used up/,
    ],
    ["anthropic", anthropic(402, "billing_error", "Payment failed."), /used up/],
    [
      "openai",
      openai(401, "invalid_api_key", "Incorrect API key provided."),
      /refuses the executor's key.*THE_KEY/,
    ],
    ["anthropic", anthropic(401, "authentication_error", "invalid x-api-key"), /THE_KEY/],
    ["anthropic", anthropic(403, "permission_error", "Not for this key."), /"Not for this key\."/],
    ["openai", openai(404, "model_not_found", "It does not exist."), /has no model "model"/],
    ["anthropic", anthropic(404, "not_found_error", "model: model"), /has no model "model"/],
    ["ollama", openai(404, null, "model 'model' not found", "api_error"), /ollama pull model/],
    [
      "ollama",
      openai(400, null, "model does not support tools", "api_error"),
      /a chat model that calls tools/,
    ],
    ["anthropic", { status: 307, body: "", headers: { location: `${provider.url}/messages` } }, /redirect/],
  ])("at %s stops at once with the reason (%#)", async (name, failure, reason) => {
    const { error, calls } = await run(name, [failure], { proposal });
    expect(error).toBeInstanceOf(FinalError);
    expect(error.message).toMatch(reason);
    expect([calls.length, provider.requests.length]).toEqual([0, 1]);
  });
});

test.each([
  ["openai", openai(400, "context_length_exceeded", "This model's maximum context length is 8192 tokens.")],
  ["openai", openai(429, "rate_limit_exceeded", "Request too large for model on tokens per min (TPM).")],
  [
    "llama",
    openai(400, 400, "request (9000 tokens) exceeds the available context size", "exceed_context_size_error"),
  ],
  [
    "anthropic",
    anthropic(400, "invalid_request_error", "prompt is too long: 200251 tokens > 200000 maximum"),
  ],
  ["anthropic", anthropic(413, "request_too_large", "Request exceeds the maximum allowed number of bytes.")],
])("%s's way of saying that a prompt is too long costs a memory (%#)", async (name, failure) => {
  const { reply } = await run(name, [failure, say("Hi.")], { recent: [memoryOf(1, "Hello.")] });
  expect(reply.usage.droppedMemories).toBe(1);
});

describe.each(["openai", "anthropic"])("the key for %s", (name) => {
  const masked = `${KEY.slice(0, 10)}************${KEY.slice(-4)}`;
  const quoting = `Bad key ${KEY}, or ${masked}, or ${KEY.slice(0, 20)}.`;
  const trace = new RegExp([KEY.slice(0, 10), KEY.slice(12, 20), KEY.slice(-4)].join("|"));

  test.each([400, 401, 402, 404, 429, 500, 200])("is in no error when a %i quotes it", async (status) => {
    for (const body of [{ error: { message: quoting } }, quoting]) {
      const isRetried = status === 200 && body === quoting;
      const { error } = await run(name, [
        after({ status, body }, { "retry-after": "0" }),
        ...(isRetried ? [{ status: 400, body }] : []),
      ]);
      expect(error).toBeInstanceOf(Error);
      expect(inspect(error, { depth: null })).not.toMatch(trace);
    }
  });

  test("is in no reply, call or later prompt when the model quotes it", async () => {
    const outcome = await run(name, [
      call("chain_query", JSON.stringify({ kind: KEY })),
      say(`It is ${KEY}.`),
    ]);
    expect(outcome.reply.text).toBe("It is [key].");
    expect(JSON.stringify([outcome, provider.requests.map(({ text }) => text)])).not.toMatch(trace);
  });

  test("is not quoted when it cannot be a header", async () => {
    const { error } = await turns.run(lobeAt(name, { key: `${KEY}\nmore` }));
    expect(error).toBeInstanceOf(FinalError);
    expect(error.message).toContain("THE_KEY");
    expect(inspect(error)).not.toMatch(trace);
  });
});

describe("a definition", () => {
  const providers = {
    mock: { api: "openai", url: provider.url, models: ["small"] },
    keyless: { problem: "Set THE_KEY." },
  };
  test.each([
    [`${provider.url}/chat/completions`, /no provider "http".*mock, keyless, local/],
    ["constructor:model", /no provider "constructor"/],
    ["mock:large", /does not run "mock:large".*small/],
    ["keyless:model", /^Set THE_KEY\.$/],
  ])("cannot make an executor call %s", async (uri, reason) => {
    provider.script(say("Hi."));
    const { error } = await turns.run(createLobes({ providers })(uri));
    expect(error).toBeInstanceOf(FinalError);
    expect(error.message).toMatch(reason);
    expect(provider.requests).toEqual([]);
  });

  test("still gets the built-in lobes", () => {
    expect(createLobes()("builtin:rules")).toBe(builtinLobes("builtin:rules"));
    expect(createLobes()("builtin:other")).toBeUndefined();
  });
});
