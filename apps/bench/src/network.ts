import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type LocalNetwork, type LocalNetworkOptions, startLocalNetwork } from "@quorate/devnet";
import { type Agent, Definition, hashDefinition, randomHash } from "@quorate/protocol";
import {
  type Connection,
  createNodeClient,
  mintTransaction,
  publishDefinition,
  resolveAgent,
  sendTransaction,
} from "@quorate/sdk";
import type { Address, LocalAccount } from "viem";

/** Runs `measure` on the network that `quorate dev` runs, in a home that is then thrown away. */
export async function withNetwork<Result>(
  options: Pick<LocalNetworkOptions, "lobes" | "settings" | "web">,
  measure: (network: LocalNetwork, home: string) => Promise<Result>,
  start = startLocalNetwork,
): Promise<Result> {
  const home = mkdtempSync(join(tmpdir(), "quorate-bench-"));
  const network = await start({ home, port: 0, ...options });
  try {
    return await measure(network, home);
  } finally {
    await network.stop();
    rmSync(home, { recursive: true, force: true });
  }
}

/** Mints an expert with the default definition, but for `fields`. */
export async function createAgent(
  on: { connection: Connection; owner: LocalAccount; committeeId: number; executors: readonly Address[] },
  fields: object = {},
): Promise<Agent & { definition: Definition }> {
  const { connection, owner, committeeId, executors } = on;
  const only = [owner.address];
  const defaults = {
    version: 1,
    salt: randomHash(),
    executors,
    askers: only,
    proposers: only,
    readers: only,
  };
  const definition = Definition.parse({ ...defaults, ...fields });
  const label = `bench-${randomHash().slice(2, 10)}`;
  const mint = { owner: owner.address, label, committeeId, definitionHash: hashDefinition(definition) };
  await sendTransaction(connection, owner, mintTransaction(connection, { ...mint, role: "expert" }));
  const agent = await resolveAgent(connection, label);
  const nodes = createNodeClient(connection.deployment, owner);
  await publishDefinition(connection, nodes, { agentId: agent.agentId, definition });
  return { ...agent, definition };
}

export function placeOf({
  connection,
  accounts,
  committeeId,
  executors,
}: LocalNetwork): Parameters<typeof createAgent>[0] {
  return {
    connection,
    owner: accounts.owner,
    committeeId,
    executors: executors.map(({ account }) => account.address),
  };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2;
}

/** How many milliseconds `task` takes. */
export async function timed(task: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

const SUBJECTS = ["invoice", "shipment", "contract", "refund", "audit", "payroll", "licence"];

/** The `index`th thing that people say to an agent: mostly statements, with a question now and then. */
export function utterance(index: number): string {
  const subject = SUBJECTS[index % SUBJECTS.length];
  return index % 4 === 3
    ? `When is ${subject} ${index - SUBJECTS.length} due?`
    : `The ${subject} ${index} from supplier ${index % 97} is due on day ${index % 28} of next month.`;
}
