// What a funder sends to grant a mandate or to end one.
import { sameJson } from "@quorate/protocol";
import {
  type Connection,
  getMandate,
  getPolicy,
  grantMandateTransaction,
  listDecisions,
  type Mandate,
  type MandateId,
  type MandateState,
  revokeMandateTransaction,
  runCalls,
  runOf,
  type Transaction,
} from "@quorate/sdk";
import {
  addAllowanceTransactions,
  canUseRole,
  clearAllowanceTransactions,
  describePeriod,
  getMandateAllowance,
  totalOf,
} from "@quorate/sdk/internal";
import type { Address } from "viem";
import { allowanceToAdd } from "./allowance.ts";
import { type Asset, formatSum } from "./asset.ts";
import { findMandates } from "./find-mandates.ts";
import type { AgentScope } from "./scope.ts";

type Subject = Pick<AgentScope, "connection" | "agent">;

/** `added` is what it adds to the allowance. The funder should read `warnings` before signing. */
export type GrantPlan = { id: MandateId; added: bigint; transactions: Transaction[]; warnings: string[] };

export async function planGrant(
  opened: Subject,
  grant: { funder: Address; asset: Asset; mandate: Mandate; allowance: bigint | undefined; now: number },
): Promise<GrantPlan> {
  const { connection, agent } = opened;
  const { funder, asset, mandate, allowance, now } = grant;
  const id = { agentId: agent.agentId, funder, token: asset.address };
  const format = (amount: bigint): string => formatSum(amount, asset);

  const [replaced, held] = await Promise.all([
    getMandate(connection, id),
    getMandateAllowance(connection, id),
  ]);
  const added = mandate.role ? 0n : (allowance ?? allowanceToAdd(mandate, { replaced, held, now }));
  const limits = `${format(mandate.perPeriod)} ${describePeriod(mandate.period)}`;
  const payees = `${mandate.payees.length} payee${mandate.payees.length === 1 ? "" : "s"}`;
  const description = `let ${agent.name} pay ${payees} up to ${limits}`;
  // The grant goes first, so that one which fails leaves no allowance behind.
  const transactions = [
    { ...grantMandateTransaction(connection, { ...id, ...mandate }), description },
    ...(await addAllowanceTransactions(connection, id, added, format)),
  ];
  const warnings = [
    ...(replaced?.live
      ? ["It replaces the funder's mandate in this token, with its payees and any approved run."]
      : []),
    ...(await findWaiting(opened, id, format)),
    ...(await findObstacles(opened, { ...id, ...mandate })),
  ];
  return { id, added, transactions, warnings };
}

/** A run that an earlier mandate did not cover is still open, and is paid as soon as one does. */
async function findWaiting(
  { connection }: Subject,
  { agentId, funder, token }: MandateId,
  format: (amount: bigint) => string,
): Promise<string[]> {
  return (await listDecisions(connection, agentId)).flatMap(({ decisionId, status, action }) => {
    const run = status === "approved" || status === "awaiting-human" ? runOf(connection, action) : undefined;
    if (run?.funder !== funder || run.lines[0]?.asset !== token) return [];
    return `Decision ${decisionId} is still open, and may pay ${format(totalOf(run.lines))} under this mandate. To stop it, have the owner or the approver run quorate decision cancel first.`;
  });
}

/** What would keep the agent from using the mandate by itself. */
async function findObstacles(
  { connection, agent }: Subject,
  { role, token, payees: [payee] }: MandateId & Mandate,
): Promise<string[]> {
  const { Mandates } = connection.deployment.contracts;
  const { calls } = await getPolicy(connection, agent.agentId);
  const obstacles: string[] = [];
  if (!runCalls(connection).every((call) => calls.some((it) => sameJson(it, call))))
    obstacles.push(
      `Each run will wait for the approver until the owner of ${agent.name} runs quorate agent update.`,
    );
  if (role && payee && !(await canUseRole(connection, role, { token, payee }))) {
    obstacles.push(
      `The role cannot pay now. Add the Mandates contract, ${Mandates}, as its member, let it call the token's transfer, and check the funder's balance.`,
    );
  }
  return obstacles;
}

/** Ends those of one funder's `mandates` that are live. */
export async function revokeTransactions(
  connection: Connection,
  mandates: readonly MandateState[],
): Promise<Transaction[]> {
  const transactions = mandates
    .filter(({ live }) => live)
    .map((it) => revokeMandateTransaction(connection, it));
  for (const mandate of mandates) transactions.push(...(await clearUnused(connection, mandate)));
  return transactions;
}

/** Clears the allowance with the last mandate that uses it. Nothing can spend it without a mandate, so a failed read leaves it. */
async function clearUnused(
  connection: Connection,
  { agentId, funder, token }: MandateState,
): Promise<Transaction[]> {
  try {
    const all = await findMandates(connection, { funder, token });
    if (all.some((it) => it.agentId !== agentId && it.live && !it.role)) return [];
    return await clearAllowanceTransactions(connection, { funder, token });
  } catch {
    return [];
  }
}
