import { createLogger, openDatabase, readUsage } from "@quorate/host";
import { Definition, randomHash } from "@quorate/protocol";
import { getAddress } from "viem";
import { afterAll, expect, test } from "vitest";
import { createLobes, FinalError } from "../src/index.ts";
import { meterLobes } from "../src/metering.ts";
import { hang, say, startProvider } from "./support/provider.ts";

const provider = await startProvider();
afterAll(provider.stop);

const newAddress = () => getAddress(randomHash().slice(0, 42));
const [owner, listed] = [newAddress(), newAddress()];
const deployment = { chainId: 1, contracts: { InteractionLedger: newAddress() } };
const definition = Definition.parse({
  version: 1,
  salt: randomHash(),
  tools: [],
  executors: [owner],
  askers: "anyone",
  proposers: [listed],
  readers: "anyone",
});

/** An executor's lobe under `caps`. Each of its model's replies costs 10,000 tokens. */
async function setUp(caps, limits) {
  const database = openDatabase(":memory:");
  const clock = { time: Date.parse("2030-01-31T12:00:00Z") };
  const providers = { mock: { api: "openai", url: provider.url } };
  const options = { deployment, database, caps, log: createLogger("silent"), now: () => clock.time };
  const lobe = (await meterLobes(createLobes({ providers, limits }), options))("mock:model");
  const usage = { prompt_tokens: 9_000, completion_tokens: 1_000 };
  provider.script({ ...say("Hi."), edit: (body) => ({ ...body, usage }) });

  function ask(agentId, asker, origin = { kind: "signed", signature: "0x" }) {
    const [session, nonce] = [randomHash(), randomHash()];
    return lobe({
      agent: { agentId, owner, name: "shop", label: "shop", role: "expert", description: "", account: owner },
      definition,
      request: { version: 1, agentId, asker, session, text: "Hello.", deadline: 1, nonce, origin },
      memory: { recent: [], recalled: [] },
      tools: [],
      signal: new AbortController().signal,
    });
  }
  /** How many are answered before one is refused, and why that is. */
  async function exhaust(next) {
    for (let count = 0; count < 50; count++) {
      const error = await next().then(
        () => undefined,
        (it) => it,
      );
      if (error) return { count, error };
    }
  }
  return { database, clock, ask, exhaust };
}

test("a cap for the node alone is shared out, so that neither strangers nor an agent stop anyone else", async () => {
  const { database, clock, ask, exhaust } = await setUp({ node: 320_000 });
  const stranger = newAddress();

  const alone = await exhaust(() => ask(1, stranger));
  expect([alone.count, alone.error instanceof FinalError]).toEqual([2, true]);
  expect(alone.error.message).toMatch(/daily cap on tokens. It resets at 2030-02-01 00:00 UTC/);
  expect((await exhaust(() => ask(1, newAddress()))).count).toBe(6);
  expect((await exhaust(() => ask(1, owner))).count).toBe(8);
  expect((await exhaust(() => ask(2, listed))).count).toBe(8);
  await ask(2, owner);
  expect(await readUsage([database])).toMatchObject([{ tokens: 160_000 }, { tokens: 90_000 }]);

  clock.time += 86_400_000;
  await ask(1, stranger);
});

test("a follow-up counts against whoever set it off", async () => {
  const { ask, exhaust } = await setUp({ strangers: 40_000 });
  const stranger = newAddress();
  await ask(1, stranger);
  const cause = { header: { asker: stranger, job: { agentId: 1 } } };
  expect((await exhaust(() => ask(1, owner, { kind: "directive", cause }))).count).toBe(0);
});

test("strangers who all call at once are put off, and cannot pass their share together", async () => {
  const { database, ask } = await setUp({ strangers: 40_000 });
  const ended = await Promise.allSettled(Array.from({ length: 30 }, () => ask(1, newAddress())));
  const errors = ended.flatMap(({ reason }) => reason ?? []);
  expect(errors.some((error) => error instanceof FinalError)).toBe(false);
  expect(provider.requests.length).toBeLessThanOrEqual(5);
  expect((await readUsage([database]))[0].tokens).toBe(10_000 * (30 - errors.length));
});

test("a call that runs out of time still counts, since it is paid for and will be made again", async () => {
  const { database, ask } = await setUp({}, { seconds: 1 });
  await ask(1, owner).catch(() => {});
  const [before] = await readUsage([database]);
  provider.script(hang);
  await expect(ask(1, owner)).rejects.toMatchObject({ code: "timeout" });
  expect((await readUsage([database]))[0].tokens).toBeGreaterThan(before.tokens);
});
