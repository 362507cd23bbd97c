import { loadavg } from "node:os";
import { parse, schema } from "@quorate/protocol";
import { ask, createNodeClient, publishDefinition } from "@quorate/sdk";
import { createAgent, median, placeOf, timed, utterance, withNetwork } from "../network.ts";
import { type Seeded, seed } from "./seed.ts";

const SHORT = 1_000;
const WARM_UP = 10;
const ASKS = 40;

/** Times `ask` on a long history and a short one by turns, so that the machine's load falls on both alike. */
export async function runHistory(options: { interactions: string; json?: boolean }): Promise<string> {
  const interactions = parse(schema.positive, Number(options.interactions), "--interactions");
  const report = await withNetwork({}, async (network) => {
    const { connection, accounts } = network;
    const nodes = createNodeClient(connection.deployment, accounts.owner);
    const short: Seeded = { agent: await createAgent(placeOf(network)), length: SHORT };
    const long: Seeded = { agent: await createAgent(placeOf(network)), length: interactions };
    await seed(network, [short, long], (step) => console.error(`${step}…`));
    for (const { agent } of [short, long]) await publishDefinition(connection, nodes, agent);

    const asking = ({ agent: { agentId } }: Seeded, index: number): Promise<number> =>
      timed(() => ask(connection, nodes, { agentId, text: utterance(index) }));
    const [shortMs, longMs]: [number[], number[]] = [[], []];
    for (let index = 0; index < WARM_UP + ASKS; index++) {
      shortMs.push(await asking(short, index));
      longMs.push(await asking(long, index));
    }
    const question = {
      agentId: long.agent.agentId,
      text: "What is the combination of the safe?",
      session: "new",
    };
    const { memory } = await ask(connection, nodes, question);

    const [atShort, atLong] = [median(shortMs.slice(WARM_UP)), median(longMs.slice(WARM_UP))];
    return {
      askRatio: Number((atLong / atShort).toFixed(2)),
      shortMs: Math.round(atShort),
      longMs: Math.round(atLong),
      interactions,
      recallsFirst: memory.recalled.includes(1),
      load: loadavg()[0],
    };
  });
  if (options.json) return JSON.stringify(report, null, 2);
  return [
    `An ask takes ${report.longMs} ms at ${interactions} interactions, and ${report.shortMs} ms at ${SHORT}: ${report.askRatio} times as long.`,
    `The first interaction was ${report.recallsFirst ? "" : "not "}recalled in a new session.`,
  ].join("\n");
}
