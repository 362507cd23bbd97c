import {
  type Action,
  type Agent,
  billOfLine,
  decisionIdOf,
  hashDecisionKey,
  invalidInput,
  isQuorateError,
  isRetryable,
  type Payment,
  sameJson,
} from "@quorate/protocol";
import type { Address, Hash } from "viem";
import { getPin } from "../blocks.ts";
import { getAgent } from "../chain/agents.ts";
import { runsOf } from "../chain/contracts.ts";
import { type Decision, listDecisions } from "../chain/decisions.ts";
import { readEach } from "../chain/rpc.ts";
import { type LineStatus, type RunLine, runOf } from "../chain/runs.ts";
import { getToken } from "../chain/tokens.ts";
import type { Connection } from "../connection.ts";
import type { NodeClient } from "../nodes/client.ts";
import { getDefinition } from "../nodes/definitions.ts";
import { withHints } from "../nodes/hints.ts";
import { describeAmount, quote } from "../simulate/text.ts";
import { findPaid, foreseeRepeats, type Holder, holdersIn } from "./earlier.ts";
import { findEdited, MAY_BE_EDITED, standingLinesOf } from "./edits.ts";
import { type PlannedLine, parseRun, type RunPayment, type SkippedLine } from "./lines.ts";
import { partKeyOf, partsOf, wholeKeyOf } from "./parts.ts";
import { type Payer, type SortedRun, sortIntoRuns, statusesOf, type TryRun } from "./sort.ts";

/** The options of {@link planRun}. */
export type RunOptions = {
  agentId: number;
  /** Names the run, such as `2027-01`, and each of its lines that has no reference. */
  key: string;
  /** From 1 to 200, in any order and any assets. */
  payments: readonly RunPayment[];
  /** The funder whose mandate pays. Without it, the agent's account does. */
  from?: Address | undefined;
  /** Starts new attempts under the keys of the run's decisions that were rejected, cancelled or expired. */
  retry?: boolean | undefined;
  /** Says that anyone may propose to the agent. It is needed only by a caller who may not read its definition. */
  ownKeys?: boolean | undefined;
  /** Simulates in the SDK's place, for a caller whose RPC cannot. Committers simulate again, whatever it says. */
  tryRun?: TryRun | undefined;
};

/** One decision. Its `key` is the caller's, or that and `#2`, `#3` and so on. Its `lines` are in the action's order. */
export type PlannedRun = {
  key: string;
  action: Action;
  lines: PlannedLine[];
  waits?: SortedRun["waits"];
  /** The keys of the lines that may be earlier ones, edited. */
  edited?: string[];
};

/** What {@link proposeRun} would propose, and what it would leave out. */
export type RunPlan = {
  /** What would be proposed, in the order given. */
  lines: PlannedLine[];
  skipped: SkippedLine[];
  /** The same lines, as decisions. Those that need nobody come first. */
  runs: PlannedRun[];
  /** Why nothing can be proposed yet, with the fix: too little money, or no mandate. */
  problem?: string;
};

/**
 * What {@link proposeRun} would do. It signs and sends nothing.
 *
 * @example
 * const payments = [{ payee, asset: USDC, amount: 250_000_000n, reference: "INV-42" }];
 * const { lines, skipped } = await planRun(connection, nodes, { agentId, key: "2027-01", payments });
 */
export async function planRun(given: Connection, nodes: NodeClient, options: RunOptions): Promise<RunPlan> {
  const connection = withHints(given, nodes);
  const { key, funder, lines } = parseRun(options);
  runsOf(connection);
  const agent = await getAgent(connection, options.agentId);
  const proposer = nodes.signer.address;
  const scope = (options.ownKeys ?? (await isOpenToAll(connection, nodes, agent))) ? proposer : undefined;
  const hashOf = (plain: string): Hash => hashDecisionKey(plain, scope);
  const idOf = (plain: string): Hash => decisionIdOf(agent.agentId, hashOf(plain));
  const onChain = ({ key, payee, asset, amount }: PlannedLine): RunLine => ({
    key: hashOf(key),
    payee,
    asset,
    amount,
  });

  const decisions = await listDecisions(connection, agent.agentId);
  const whole = wholeKeyOf(key);
  if (whole && partsOf(whole, idOf, decisions).some(({ action }) => runOf(connection, action))) {
    throw invalidInput(
      `The key ${quote(key)} names a part of the run ${quote(whole)}, and under it the same lines would be paid again. Use ${quote(whole)}, or for other payments a key with no "#".`,
    );
  }
  const payer = { connection, agent, funder, pin: await getPin(connection) };
  const holders = holdersIn(payer, decisions);
  const statuses = await statusesOf(payer, lines.map(onChain));
  const taken = await readEach(lines, async (line) => {
    const status = statuses.get(hashOf(line.key));
    // Alone, the same bill has its reference for a key.
    const alone = holders.get(idOf(line.reference ?? key));
    const holder = holders.get(idOf(line.key)) ?? (alone?.payment?.payee === line.payee ? alone : undefined);
    if (holder) return skip(connection, line, holder, status);
    if (status !== "paid" && status !== "open") return undefined;
    return skip(connection, line, { payment: await findPaid(payer, hashOf(line.key)) }, status);
  });

  const free = lines.filter((_, index) => !taken[index]);
  const billed = free.map((line) => {
    const { key: keyHash, ...transfer } = onChain(line);
    return { transfer, keyHash, bill: billOfLine(line, line.payee), proposer, time: payer.pin.timestamp };
  });
  const repeats = await foreseeRepeats(payer, nodes, decisions, billed);
  const edited = findEdited(lines, standingLinesOf(connection, partsOf(key, idOf, decisions)), hashOf);
  const flagged = new Map([
    ...repeats.map((hash) => [hash, "it may repeat an earlier payment"] as const),
    ...edited.map((line) => [hashOf(line.key), `a line ${MAY_BE_EDITED}`] as const),
  ]);
  const { runs, unpayable, problem } = await sortIntoRuns(payer, free.map(onChain), flagged, options.tryRun);

  const byHash = new Map(free.map((line) => [hashOf(line.key), line]));
  const nameRun = createNamer({ key, retry: options.retry }, idOf, decisions, holders);
  return {
    lines: free.filter((line) => !unpayable.has(hashOf(line.key))),
    skipped: lines.flatMap((line, index): SkippedLine | [] => {
      const why = unpayable.get(hashOf(line.key));
      return why
        ? { ...line, reason: "unpayable", message: `It cannot be paid, because ${why}.` }
        : (taken[index] ?? []);
    }),
    runs: runs.map((run) => {
      const own = run.lines.flatMap((line) => byHash.get(line.key) ?? []);
      const suspects = own.filter((line) => edited.includes(line)).map((line) => line.key);
      return {
        key: nameRun(run.action),
        ...run,
        lines: own,
        ...(suspects.length > 0 && { edited: suspects }),
      };
    }),
    ...(problem && { problem }),
  };
}

function isOpenToAll(connection: Connection, nodes: NodeClient, agent: Agent): Promise<boolean> {
  return getDefinition(connection, nodes, agent).then(
    ({ proposers }) => proposers === "anyone",
    (error) => (isQuorateError(error, "forbidden") ? false : Promise.reject(error)),
  );
}

async function skip(
  connection: Payer["connection"],
  line: PlannedLine,
  { decision, payment: earlier }: Holder,
  status: LineStatus | undefined,
): Promise<SkippedLine> {
  const isPaid = status === "paid" || decision?.status === "executed";
  const skipped = {
    ...line,
    ...(decision && { decisionId: decision.decisionId }),
    ...(earlier && { earlier }),
  };
  const { payee, asset, amount } = line;
  if (earlier ? sameJson(earlier, { payee, asset, amount }) : !decision) {
    return isPaid
      ? { ...skipped, reason: "paid", message: "It is already paid." }
      : { ...skipped, reason: "open", message: "It is in a decision that is still open." };
  }
  const describe = async (it: Payment): Promise<string> =>
    `${describeAmount([await getToken(connection, it.asset)], it.asset, it.amount)} to ${it.payee}`;
  const other = earlier ? await describe(earlier) : "another action";
  const fix = isPaid
    ? "Pay any difference under another reference"
    : "Cancel that decision, and run this again";
  const message = `It is NOT paid as written: it asks for ${await describe(line)}, and its key ${isPaid ? "was paid as" : "is open for"} ${other}. ${fix}.`;
  return { ...skipped, reason: "conflict", message };
}

/** Gives each run the first unused key. One that was rejected or cancelled keeps its key, so that only `retry` revives it. */
function createNamer(
  { key, retry }: Pick<RunOptions, "key" | "retry">,
  idOf: (key: string) => Hash,
  decisions: readonly Decision[],
  holders: ReadonlyMap<Hash, Holder>,
): (action: Action) => string {
  const byId = new Map(decisions.map((decision) => [decision.decisionId, decision]));
  const given = new Set<string>();
  return (action) => {
    for (let number = 1; ; number++) {
      const name = partKeyOf(key, number);
      const last = byId.get(idOf(name));
      const isUsable = last ? isRetryable(last.status) && (retry || sameJson(last.action, action)) : true;
      if (!isUsable || given.has(name) || holders.has(idOf(name))) continue;
      given.add(name);
      return name;
    }
  };
}
