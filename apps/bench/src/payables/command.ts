import { loadavg } from "node:os";
import type { LocalNetwork } from "@quorate/devnet";
import { createLobes } from "@quorate/executor";
import { parse, schema } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { withOneStore } from "../history/seed.ts";
import { median, timed, withNetwork } from "../network.ts";
import { createInbox, type Inbox, receive, SUPPLIERS, seedRun } from "./inbox.ts";
import { type Model, startModel } from "./model.ts";

type Cost = { calls: number; tokens: number; ms: number };

const TARGETS = { modelCalls: 30, inputTokens: 120_000, tokenRatio: 1.5, timeRatio: 1.5 };
const WARM_UP = 2;
const SAMPLES = 9;

/** From the order to the executed run, which must pay just the new invoices. */
async function payNew(
  { connection, accounts }: LocalNetwork,
  { used }: Model,
  inbox: Inbox,
  count: number,
): Promise<Cost> {
  const nodes = sdk.createNodeClient(connection.deployment, accounts.owner);
  for (let index = 0; index < count; index++) receive(inbox);
  const before = { ...used };
  const ms = await timed(async () => {
    const text = `Pay what is due in ${inbox.id}.`;
    const answer = await sdk.ask(connection, nodes, { agentId: inbox.agent.agentId, text });
    const [request] = await sdk.getFollowUps(connection, answer);
    const run =
      request && (await sdk.awaitDecision(connection, await sdk.sendRequest(connection, nodes, request)));
    if (run?.status !== "executed" || request?.proposal?.lines?.length !== count)
      throw new Error(
        `The new invoices in ${inbox.id} were not paid in one run. The agent said: ${answer.response}`,
      );
  });
  return { calls: used.calls - before.calls, tokens: used.tokens - before.tokens, ms };
}

async function measure(network: LocalNetwork, home: string, model: Model, paid: number) {
  const ten = await payNew(network, model, await createInbox(network, home, "ten"), 10);
  const [small, large] = [
    await createInbox(network, home, "small"),
    await createInbox(network, home, "large"),
  ];
  await withOneStore(network, async (replica) => {
    await seedRun(network, replica, small);
    while (large.count < paid) await seedRun(network, replica, large);
  });
  const { connection, accounts } = network;
  const nodes = sdk.createNodeClient(connection.deployment, accounts.owner);
  for (const { agent } of [small, large]) await sdk.publishDefinition(connection, nodes, agent);

  // By turns, so that the machine's load falls on both alike.
  const [ofSmall, ofLarge]: [Cost[], Cost[]] = [[], []];
  const paidMessages = large.count;
  for (let index = 0; index < WARM_UP + SAMPLES; index++) {
    ofSmall.push(await payNew(network, model, small, 1));
    ofLarge.push(await payNew(network, model, large, 1));
  }
  const typical = (costs: readonly Cost[], field: keyof Cost): number =>
    Math.round(median(costs.slice(WARM_UP).map((it) => it[field])));
  const ratioOf = (field: keyof Cost): number =>
    Number((typical(ofLarge, field) / typical(ofSmall, field)).toFixed(2));
  const describe = (costs: readonly Cost[]) => ({
    tokens: typical(costs, "tokens"),
    ms: typical(costs, "ms"),
    firstMs: Math.round(costs[0]?.ms ?? 0),
  });
  return {
    modelCalls: ten.calls,
    inputTokens: ten.tokens,
    tokenRatio: ratioOf("tokens"),
    timeRatio: ratioOf("ms"),
    small: { paidMessages: SUPPLIERS, ...describe(ofSmall) },
    large: { paidMessages, ...describe(ofLarge) },
    load: loadavg()[0],
  };
}

export async function runPayables(options: {
  paid: string;
  json?: boolean;
}): Promise<{ output: string; passed: boolean }> {
  const paid = parse(schema.positive, Number(options.paid), "--paid");
  const model = await startModel();
  const lobes = () => createLobes({ providers: { scripted: { api: "openai", url: model.url } } });
  // With a long grace every executor is heard, so every one is counted.
  const report = await withNetwork({ lobes, settings: { graceMs: 60_000 } }, (network, home) =>
    measure(network, home, model, paid),
  ).finally(model.close);

  const rows = Object.entries(TARGETS).map(([field, target]) => ({
    field,
    target,
    value: report[field as keyof typeof TARGETS],
  }));
  const table = rows.map(
    ({ field, value, target }) => `${field.padEnd(12)}${String(value).padStart(8)}   at most ${target}`,
  );
  return {
    output: options.json ? JSON.stringify(report, null, 2) : table.join("\n"),
    passed: rows.every(({ value, target }) => value <= target),
  };
}
