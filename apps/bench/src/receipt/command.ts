import { loadavg } from "node:os";
import { startFreePlan } from "@quorate/deploy/testing";
import { parse, schema } from "@quorate/protocol";
import { ask, createNodeClient, createReceipt, publishDefinition, verifyReceipt } from "@quorate/sdk";
import { type Seeded, seed } from "../history/seed.ts";
import { createAgent, median, placeOf, timed, utterance, withNetwork } from "../network.ts";

const SHORT = 1_000;
const RUNS = 9;

async function medianMs(task: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < RUNS) times.push(await timed(task));
  return Math.round(median(times));
}

/** Makes and checks the receipt of an answer that follows a short history, and of one that follows a long one. */
export async function runReceipt(options: { interactions: string; json?: boolean }): Promise<string> {
  const lengths = [SHORT, parse(schema.positive, Number(options.interactions), "--interactions")];
  const rows = await withNetwork({}, async (network) => {
    const { connection, accounts, rpcUrl } = network;
    const nodes = createNodeClient(connection.deployment, accounts.owner);
    const histories: Seeded[] = [];
    for (const length of lengths) histories.push({ agent: await createAgent(placeOf(network)), length });
    await seed(network, histories, (step) => console.error(`${step}…`));

    async function measure({ agent, length }: Seeded) {
      const { agentId, name } = agent;
      await publishDefinition(connection, nodes, agent);
      const { seq, record } = await ask(connection, nodes, { agentId, text: utterance(11) });
      const make = () => createReceipt(connection, nodes, { agentId, seq });
      const receipt = await make();
      const plan = await startFreePlan(rpcUrl, { lagEvery: 0 });
      try {
        const ens = connection.deployment.contracts.ensUniversalResolver;
        const verifyMs = await medianMs(() => verifyReceipt(receipt, { rpcUrl: plan.url, name, ens }));
        return {
          interactions: length,
          bytes: Buffer.byteLength(JSON.stringify(receipt)),
          remembered: Object.values(record.header.memory).flat().length,
          verifyCalls: plan.calls.length / RUNS,
          verifyMs,
          createMs: await medianMs(make),
        };
      } finally {
        await plan.stop();
      }
    }
    const measured = [];
    for (const history of histories) measured.push(await measure(history));
    return measured;
  });
  if (options.json) return JSON.stringify({ rows, load: loadavg()[0] }, null, 2);
  return rows
    .map(
      (it) =>
        `After ${it.interactions} interactions a receipt is ${it.bytes} bytes. It is made in ${it.createMs} ms, and checked in ${it.verifyMs} ms and ${it.verifyCalls} RPC calls.`,
    )
    .join("\n");
}
