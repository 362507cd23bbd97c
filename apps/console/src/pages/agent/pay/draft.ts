// From the form to a plan, by the rules of `quorate pay`. Nothing here signs a payment or sends one.

import { resolveSum } from "@quorate/forms/asset";
import { parseKey } from "@quorate/forms/key";
import { resolvePayeeOf } from "@quorate/forms/payee";
import type { TableFault } from "@quorate/forms/payments-file";
import type { AgentScope } from "@quorate/forms/scope";
import { invalidInput } from "@quorate/protocol";
import { planRun, type RunOptions, type RunPayment, type RunPlan } from "@quorate/sdk";
import type { Asset } from "@quorate/sdk/internal";
import type { Address } from "viem";
import { tryRunRoute } from "../../../api.ts";
import { getAssets } from "../../../data/finance.ts";
import { callServer, type Network } from "../../../data/network.ts";
import { committeeOf } from "../../../data/records.ts";
import { type Typed, typedIn } from "../../../parts/fields.tsx";

export type Way = "one" | "file";

export type Draft = {
  run: RunOptions & { text: string };
  plan: RunPlan;
  notes: string[];
  assetAt(address: Address): Asset;
};

type Reading = { payments: RunPayment[]; notes: string[] } | { faults: TableFault[] };

/** The RPC proxy passes no simulation. */
const tryRun: RunOptions["tryRun"] = async ({ agent: { agentId }, pin, funder }, lines) =>
  (await callServer(tryRunRoute, { agentId, blockNumber: pin.number, funder, lines: [...lines] })).revert;

/** It is a run of one line, which is the same bill as a single payment under its reference. */
async function readOne(scope: AgentScope, typed: Typed): Promise<Reading> {
  const { asset, amount } = await resolveSum(scope.home, `${typed("amount")} ${typed("asset")}`);
  const payee = await resolvePayeeOf(scope, typed("payee"));
  return { payments: [{ payee, asset: asset.address, amount, reference: typed("key") }], notes: [] };
}

async function readFile(scope: AgentScope, typed: Typed, file: File): Promise<Reading> {
  const { readPaymentsIn } = await import("@quorate/forms/payments-file");
  const bytes = await file.arrayBuffer().catch(() => {
    throw invalidInput("The file has changed or moved since you chose it. Choose it again.");
  });
  const reading = await readPaymentsIn(
    scope,
    { name: file.name, bytes: new Uint8Array(bytes) },
    typed("asset") || undefined,
  );
  if ("faults" in reading) return reading;
  const payments = reading.payments.map(({ row, asset, ...payment }) => ({
    ...payment,
    asset: asset.address,
  }));
  return { ...reading, payments };
}

export async function draftOf(
  network: Network,
  scope: AgentScope,
  way: Way,
  form: HTMLFormElement,
): Promise<Draft | { faults: TableFault[] }> {
  const { connection, agent, nodes } = scope;
  const [typed, file] = [typedIn(form), new FormData(form).get("file") as File];
  const key = parseKey(typed("key"));
  await committeeOf(network, agent);
  const reading = await (way === "one" ? readOne(scope, typed) : readFile(scope, typed, file));
  if ("faults" in reading) return reading;

  const { payments, notes } = reading;
  const from = (typed("from") as Address) || undefined;
  const run = { agentId: agent.agentId, key, payments, from, text: typed("text"), tryRun };
  const [plan, assetAt] = await Promise.all([
    planRun(connection, nodes, run),
    getAssets(
      network,
      payments.map(({ asset }) => asset),
    ),
  ]);
  return { run, plan, notes, assetAt };
}
