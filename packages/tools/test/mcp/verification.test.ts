import { Action, Definition, randomHash } from "@quorate/protocol";
import { signToolResult } from "@quorate/sdk";
import { parseEther } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { verdictOf, verifyToolCalls, whyUnserved } from "../../src/index.ts";
import { startWorld } from "../world.ts";
import { serversFor, startOwnServer } from "./support.ts";

let world: Awaited<ReturnType<typeof startWorld>>;
beforeAll(async () => {
  world = await startWorld();
});
afterAll(() => world?.stop());

const [signer, stranger] = [0, 1].map(() => privateKeyToAccount(generatePrivateKey()));
const payment = Action.parse({ target: stranger.address, value: parseEther("0.1") });
const objectOf = (name) => ({ type: "object", properties: { [name]: { type: "string" } }, required: [name] });
const giving = (structuredContent) => () => ({ content: [], structuredContent });
const signing =
  (result, by = signer) =>
  (call) =>
    signToolResult(by, call, result);

/** A run of an agent whose tool `fx__rate` is served by `answer`. */
async function start(verification, answer, { action, ...fields } = {}) {
  const server = await startOwnServer(answer);
  const host = { toolServers: serversFor({ fx: { url: server.url } }) };
  const { context, calls, call } = await world.startRun(action, { host });
  const tool = {
    server: "fx",
    tool: "rate",
    description: "A rate.",
    input: objectOf("pair"),
    output: objectOf("rate"),
  };
  const signed = verification === "signed" && { signer: signer.address };
  context.definition = Definition.parse({
    ...context.definition,
    customTools: [{ ...tool, verification, ...signed, ...fields }],
  });
  Object.assign(context.request, {
    session: randomHash(),
    deadline: 1,
    nonce: randomHash(),
    origin: { kind: "signed" },
  });
  return {
    server,
    context,
    calls,
    call,
    rate: () => call("fx__rate", { pair: "EUR/USD" }),
    check: (change = {}, other = {}) =>
      verifyToolCalls({ ...context, ...other }, calls.with(-1, { ...calls.at(-1), ...change })),
  };
}

const forged = { observation: { ok: true, output: { rate: "9" } } };
const valid = { status: "valid" };

describe("a custom tool", () => {
  test("keeps input that does not fit from its server", async () => {
    const { server, call, check } = await start("rerun", vi.fn());
    expect(await call("fx__rate", { pair: 1 })).toMatchObject({
      error: "invalid_input",
      message: expect.stringContaining("at pair"),
    });
    expect(await check()).toEqual(valid);
    expect(server.answer).not.toHaveBeenCalled();
  });

  test.each([
    ["JSON as text", { content: [{ type: "text", text: '{"rate":"1"}' }] }, { output: { rate: "1" } }],
    ["another shape", { content: [], structuredContent: { rate: 1 } }, { error: "invalid_output" }],
    ["a lone surrogate", { content: [], structuredContent: { rate: "\ud800" } }, { error: "invalid_output" }],
    ["too much", { content: [], structuredContent: { rate: "1".repeat(16_384) } }, { error: "too_large" }],
    [
      "an error",
      { isError: true, content: [{ type: "text", text: "No pair." }] },
      { error: "tool_error", message: "No pair." },
    ],
  ])("observes a result with %s", async (_, result, observation) => {
    const { rate, check } = await start("rerun", () => result);
    expect(await rate()).toMatchObject(observation);
    expect(await check()).toEqual(valid);
  });

  test("may be called 16 times for one request", async () => {
    const { rate, check } = await start("unverified", giving({ rate: "1" }));
    for (let made = 0; made < 16; made++) expect((await rate()).ok).toBe(true);
    expect(await rate()).toMatchObject({ error: "too_many" });
    expect(await check()).toEqual(valid);
    expect((await check(forged)).status).toBe("invalid");
  });

  test.each(["rerun", "signed", "unverified"])(
    "that is %s cannot pass for a source or give a directive",
    async (kind) => {
      const { rate, check } = await start(kind, signing({ output: { rate: "1" } }));
      await rate();
      expect(await check()).toEqual(valid);
      for (const change of [{ grants: [1] }, { stop: "" }, { directive: { type: "forget", seq: 1 } }]) {
        expect((await check(change)).status).toBe("invalid");
      }
    },
  );

  test("is unserved without its server or with a bad schema, but not while its server is down", async () => {
    const { context, server } = await start("rerun", giving({}));
    const { definition, host } = context;
    expect(await whyUnserved(definition, {})).toMatch(/no tool server "fx"/);
    const customTools = [{ ...definition.customTools[0], input: { type: "object", $ref: "other.json" } }];
    expect(await whyUnserved({ ...definition, customTools }, host)).toMatch(/\$ref/);
    server.stop();
    expect(await whyUnserved(definition, host)).toBeUndefined();
  });
});

test("a rerun that differs, or that cannot be made, gets no signature and accuses nobody", async () => {
  const { server, rate, check } = await start("rerun", giving({ rate: "1" }));
  await rate();
  expect(await check(forged)).toEqual({
    status: "unverifiable",
    reason: expect.stringContaining("different result"),
  });
  expect((await check({}, { host: {} })).status).toBe("unverifiable");
  server.stop();
  expect((await check()).status).toBe("unverifiable");
  await expect(rate()).rejects.toMatchObject({ code: "unavailable" });
});

describe("a signed tool", () => {
  test.each([{ output: { rate: "1" } }, { error: "No pair. ".repeat(200) }])(
    "has answer %# checked with no server",
    async (result) => {
      const { rate, check } = await start("signed", signing(result));
      expect((await rate()).ok).toBe("output" in result);
      expect(await check({}, { host: {} })).toEqual(valid);
    },
  );

  test("binds its answer to the request, the pin, the tool and the input", async () => {
    const { context, rate, check } = await start("signed", signing({ output: { rate: "1" } }));
    await rate();
    const { request, pin, definition } = context;
    const customTools = [{ ...definition.customTools[0], tool: "other" }];
    const checks = await Promise.all([
      check(forged),
      check({ observation: { ok: false, error: "tool_error", message: "No pair." } }),
      check({ evidence: undefined }),
      check({ input: { pair: "GBP/USD" } }),
      check({ name: "fx__other" }, { definition: { ...definition, customTools } }),
      check({}, { request: { ...request, nonce: randomHash() } }),
      check({}, { pin: { ...pin, timestamp: 1 } }),
    ]);
    for (const { status, reason } of checks)
      expect(`${status}: ${reason}`).toMatch(/^invalid: .*did not give that answer/);
  });

  test.each([
    ["no signature", giving({ rate: "1" }), /not signed by/],
    ["another key's", signing({ output: { rate: "1" } }, stranger), /not signed by/],
    ["another shape", signing({ output: { rate: 1 } }), /does not fit/],
  ])("shows the lobe nothing of a result with %s", async (_, answer, message) => {
    await expect((await start("signed", answer)).rate()).rejects.toThrow(message);
  });
});

describe("an unverified tool", () => {
  test("is believed, within its contract", async () => {
    const { rate, check } = await start("unverified", giving({ rate: "1" }));
    await rate();
    expect(await check(forged, { host: {} })).toEqual(valid);
    expect((await check({ observation: { ok: true, output: { rate: 9 } } })).status).toBe("invalid");
  });

  test.each([
    ["unverified", ["rate", "introduce", "approve"], true],
    ["unverified", ["introduce", "rate", "approve"], true],
    ["unverified", ["introduce", "approve"], false],
    ["rerun", ["rate", "introduce", "approve"], false],
  ])("%s, in %j, makes the approval wait: %s", async (verification, steps, needsHuman) => {
    const { context, call, rate, check } = await start(verification, giving({ rate: "1" }), {
      action: payment,
    });
    const run = {
      rate,
      introduce: () => call("introduce_decision", {}),
      approve: () => call("reply_decision", { approval: true }),
    };
    for (const step of steps) await run[step]();
    expect(verdictOf(context)).toMatchObject({ approved: true, needsHuman });
    expect(await check()).toEqual(valid);
  });

  test("is named by introduce_decision as the reason for waiting", async () => {
    const { call, rate } = await start("unverified", giving({ rate: "1" }), { action: payment });
    await rate();
    const { output } = await call("introduce_decision", {});
    expect(output).toMatchObject({
      hold: "none",
      waitsForHuman: true,
      risks: [expect.stringContaining("unverified result of fx__rate")],
    });
  });

  test("flags the proposal that follows it, and the flag cannot be dropped", async () => {
    const { calls, call, rate, check } = await start("unverified", giving({ rate: "1" }));
    await rate();
    await call("propose", { to: stranger.address, amount: "0.1", asset: "ETH" });
    const { directive } = calls.at(-1);
    const { unverified, ...proposal } = directive.proposal;
    expect([unverified, await check()]).toEqual([true, valid]);
    expect((await check({ directive: { ...directive, proposal } })).status).toBe("invalid");
  });
});
