import { type OpenAgent, openAgent } from "@quorate/home/open";
import { sameJson } from "@quorate/protocol";
import {
  getMandate,
  getPin,
  getPolicy,
  grantMandateTransaction,
  listDecisions,
  type Mandate,
  type MandateId,
  runCalls,
  runOf,
} from "@quorate/sdk";
import {
  addAllowanceTransactions,
  canUseRole,
  describePeriod,
  getMandateAllowance,
  totalOf,
} from "@quorate/sdk/internal";
import { submit } from "../../agents/owner.ts";
import { formatSum } from "../../input/asset.ts";
import { type MandateOptions, resolveMandate } from "../../input/mandate.ts";
import { findAddressBook } from "../../input/payee.ts";
import { allowanceToAdd } from "../../mandates/allowance.ts";
import { asReader, resolveFunder } from "../../mandates/funder.ts";
import { describeOutcome, outcomeJson } from "../../output/agent.ts";
import { describeMandate } from "../../output/mandate.ts";
import { count } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name], options }: Input<[string], MandateOptions & { from?: string }>,
): Promise<void> {
  const opened = await openAgent(context, name);
  const { home, connection, agent } = opened;
  const reader = asReader(opened);
  const funder = await resolveFunder(home, context, options.from);
  const { timestamp: now } = await getPin(connection);
  const { asset, mandate, allowance } = await resolveMandate(reader, options, now);
  const id = { agentId: agent.agentId, funder, token: asset.address };
  const format = (amount: bigint): string => formatSum(amount, asset);

  const [replaced, held] = await Promise.all([
    getMandate(connection, id),
    getMandateAllowance(connection, id),
  ]);
  const added = mandate.role ? 0n : (allowance ?? allowanceToAdd(mandate, { replaced, held, now }));
  const limits = `${format(mandate.perPeriod)} ${describePeriod(mandate.period)}`;
  const description = `let ${agent.name} pay ${count(mandate.payees.length, "payee")} up to ${limits}`;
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
  const book = await findAddressBook(reader.home, agent.agentId);

  const { unsigned, note } = context;
  const outcome = await submit(home, { from: funder, transactions, unsigned, note });
  context.output.result({ ...id, ...mandate, allowanceAdded: added, warnings, ...outcomeJson(outcome) }, [
    unsigned ? `Nothing was sent. This would give ${agent.name} a mandate:` : `${agent.name} has a mandate:`,
    ...describeMandate({ ...mandate, funder }, asset, book),
    ...warnings.map((warning) => `Caution: ${warning}`),
    ...describeOutcome(outcome),
  ]);
}

/** A run that an earlier mandate did not cover is still open, and is paid as soon as one does. */
async function findWaiting(
  { connection }: OpenAgent,
  { agentId, funder, token }: MandateId,
  format: (amount: bigint) => string,
): Promise<string[]> {
  return (await listDecisions(connection, agentId)).flatMap(({ decisionId, status, action }) => {
    const run = status === "approved" || status === "awaiting-human" ? runOf(connection, action) : undefined;
    if (run?.funder !== funder || run.lines[0]?.asset !== token) return [];
    return `Decision ${decisionId} is still open, and may pay ${format(totalOf(run.lines))} under this mandate. To stop it, have it cancelled first.`;
  });
}

/** What would keep the agent from using the mandate by itself. */
async function findObstacles(
  { connection, agent }: OpenAgent,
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
      `The role cannot pay now. Make ${Mandates} its member, let it call the token's transfer, and check the balance.`,
    );
  }
  return obstacles;
}
