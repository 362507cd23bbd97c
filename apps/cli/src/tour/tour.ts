import { existsSync } from "node:fs";
import type { Home } from "@quorate/home/open";
import { audit, getHistoryHead } from "@quorate/sdk";
import { describeAudit } from "../output/audit.ts";
import type { Output } from "../output/terminal.ts";
import { createNarrator, type Narrator, type StepSummary } from "./narrator.ts";
import { askTwice, mintAndFund, type Treasury } from "./opening.ts";
import { pay, payAboveLimit, payRun, repeatKey, tryDrain } from "./payments.ts";
import { payFromFolder } from "./sources.ts";

export type TourSummary = {
  agentId: number;
  name: string;
  account: string;
  lobe: string;
  steps: StepSummary[];
};

async function auditHistory(
  { connection, nodes, agent: { agentId } }: Treasury,
  tour: Narrator,
): Promise<void> {
  tour.begin("Audit the history against the chain");
  const result = await audit(connection, nodes, { agentId });
  const { head, length } = await getHistoryHead(connection, agentId);
  tour.say(...describeAudit(result));
  tour.detail(`The head of the history on chain is ${head}.`);
  tour.expect("the number of problems", result.problems.length, 0);
  tour.expect("the number of copies left unchecked", result.unreachable.length, 0);
  tour.expect("the number of interactions audited", result.interactions, length);
}

/** Takes a new agent through the main job, and throws if any step ends otherwise than it says. */
export async function runTour(
  home: Home,
  output: Output,
  { lobe, isVerbose }: { lobe: string; isVerbose: boolean },
): Promise<TourSummary> {
  const tour = createNarrator(output, isVerbose);
  output.say(
    `A tour of Quorate on a local chain.${isVerbose ? "" : " --verbose adds simulations, reasons and transactions."}`,
  );
  const treasury = await mintAndFund(home, tour, lobe);
  await askTwice(treasury, tour);
  const first = await pay(treasury, tour);
  await tryDrain(treasury, tour);
  await payAboveLimit(treasury, tour);
  await repeatKey(treasury, tour, first);
  await payRun(treasury, tour);
  await payFromFolder(treasury, tour);
  await auditHistory(treasury, tour);

  const { agentId, name, label, account } = treasury.agent;
  const quorate = existsSync("bin/quorate.mjs") ? "bin/quorate.mjs" : "quorate";
  output.say(
    "",
    `While the network is up (${quorate} dev), try these in another terminal:`,
    `  ${quorate} ask ${label} "What is your balance?"`,
    `  ${quorate} propose ${label} --key invoice-45 --send "0.3 ETH" --to ${treasury.supplier}`,
    `  ${quorate} payments ${label}`,
  );
  return { agentId, name, account, lobe, steps: tour.steps };
}
