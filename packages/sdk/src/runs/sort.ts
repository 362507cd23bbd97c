// Sorts lines that are neither paid nor open into runs. The SDK and a lobe's `propose` both do it, at a pin.
import { type Action, type Agent, describeHold, ETH, groupBy, type Pin } from "@quorate/protocol";
import { type Address, erc20Abi, type Hash } from "viem";
import { mandatesOf } from "../chain/contracts.ts";
import { getMandate } from "../chain/mandates.ts";
import { getPolicy, previewAction } from "../chain/policy.ts";
import { read, readEach } from "../chain/rpc.ts";
import { checkRun, type LineStatus, type RunLine, runAction, runOf, totalOf } from "../chain/runs.ts";
import { getBalance, getToken } from "../chain/tokens.ts";
import type { Connection } from "../connection.ts";
import { simulateAction } from "../simulate/simulate.ts";
import { describeAmount, describeAsset } from "../simulate/text.ts";
import { whereLost } from "./lost.ts";

export type Payer = { connection: Connection; agent: Agent; pin: Pin; funder?: Address | undefined };

/** Why one token's lines would revert as a run, if they would. */
export type TryRun = (payer: Payer, lines: readonly RunLine[]) => Promise<string | undefined>;

export const whyRunFails: TryRun = async ({ connection, agent, pin, funder }, lines) => {
  const action = runAction(connection, { agentId: agent.agentId, funder, lines }, { confirmed: true });
  return (await simulateAction(connection, { agent, action, pin, assets: [] })).revert;
};

/** `lines` are in the order of `action`. `why` is a clause to follow "because". */
export type SortedRun = {
  action: Action;
  lines: RunLine[];
  waits?: { for: "approver" | "funder"; why: string };
};

export type Sorted = {
  /** Those that need nobody come first. */
  runs: SortedRun[];
  /** Why each line that is left out cannot be paid, as a clause. */
  unpayable: Map<Hash, string>;
  /** Why the runs cannot be paid as the chain stands, with the fix. */
  problem?: string;
};

/** One list for each token. The native coin's lines go with the first token's. */
function byToken(lines: readonly RunLine[]): RunLine[][] {
  const ascending = lines.toSorted((a, b) => Number(BigInt(a.asset) - BigInt(b.asset)));
  const first = ascending.find(({ asset }) => asset !== ETH)?.asset;
  return [...groupBy(ascending, ({ asset }) => (asset === ETH ? first : asset)).values()];
}

/** What the contracts say of each line, in any number of tokens. */
export async function statusesOf(
  { connection, agent: { agentId }, pin, funder }: Payer,
  lines: readonly RunLine[],
): Promise<Map<Hash, LineStatus>> {
  const checked = await readEach(byToken(lines), async (group) => {
    const { statuses } = await checkRun(
      connection,
      { agentId, funder, lines: group },
      { blockHash: pin.hash },
    );
    return group.map(({ key }, index) => [key, statuses[index] as LineStatus] as const);
  });
  return new Map(checked.flat());
}

/** @param flagged Why committers would hold a line for the approver, where the caller knows that they would. */
export async function sortIntoRuns(
  payer: Payer,
  given: readonly RunLine[],
  flagged: ReadonlyMap<Hash, string>,
  tryRun: TryRun = whyRunFails,
): Promise<Sorted> {
  const statuses = await statusesOf(payer, given);
  const invalid = given.filter(({ key }) => statuses.get(key) === "invalid");
  const unpayable = new Map(
    invalid.map(({ key, amount }) => [
      key,
      amount === 0n ? "its amount is zero" : "its payee is the zero address, the payer or a Quorate contract",
    ]),
  );
  const left = (): RunLine[] => given.filter(({ key }) => !unpayable.has(key));

  // A line that fails for want of funds is not at fault, so none is left out until there are enough.
  let problem = await findShortfall(payer, left());
  for (const group of byToken(left())) problem ??= await leaveOutFailures(payer, group, unpayable, tryRun);

  const needs = await findNeeds(payer, left(), statuses, flagged);
  const groups = await (payer.funder
    ? splitWithinMandate(payer, left(), needs)
    : [false, true].flatMap((isNeedy) => byToken(left().filter(({ key }) => needs.has(key) === isNeedy))));
  const runs = await readEach(groups, (lines) => runFor(payer, lines, statuses, needs));
  problem ??= await findLowAllowance(payer, runs);
  runs.sort((a, b) => Number(a.waits !== undefined) - Number(b.waits !== undefined));
  return { runs, unpayable, ...(problem && { problem }) };
}

async function findShortfall(
  { connection, agent, pin, funder }: Payer,
  lines: readonly RunLine[],
): Promise<string | undefined> {
  const at = { blockHash: pin.hash };
  for (const [asset, own] of groupBy(lines, ({ asset }) => asset)) {
    const tokens = [await getToken(connection, asset, at)];
    const mandate =
      funder && (await getMandate(connection, { agentId: agent.agentId, funder, token: asset }, at));
    if (funder && !mandate?.live)
      return `${funder} has given this agent no mandate for ${describeAsset(tokens, asset)}, or it has ended. It can grant one with \`quorate mandate grant\`.`;
    const holder = funder ?? agent.account;
    const [held, total] = [await getBalance(connection, asset, holder, at), totalOf(own)];
    if (held < total)
      return `The lines come to ${describeAmount(tokens, asset, total)}, and ${holder} holds ${describeAmount(tokens, asset, held)}. Fund it, or pay fewer lines.`;
  }
  return undefined;
}

/** A funder who approves a run adds its total to the allowance, so only the others count. */
async function findLowAllowance(
  { connection, agent, pin, funder }: Payer,
  runs: readonly SortedRun[],
): Promise<string | undefined> {
  if (!funder) return undefined;
  const at = { blockHash: pin.hash };
  const within = runs.flatMap(({ lines, waits }) => (waits?.for === "funder" ? [] : lines));
  for (const [token, lines] of groupBy(within, ({ asset }) => asset)) {
    if ((await getMandate(connection, { agentId: agent.agentId, funder, token }, at))?.role) continue;
    const args = [funder, mandatesOf(connection).address] as const;
    const left = await read(
      connection,
      { address: token, abi: erc20Abi, functionName: "allowance", args },
      at,
    );
    if (left >= totalOf(lines)) continue;
    const tokens = [await getToken(connection, token, at)];
    return `The lines come to ${describeAmount(tokens, token, totalOf(lines))}, and ${describeAmount(tokens, token, left)} is left of the allowance that the mandate rests on. ${funder} can add to it with \`quorate mandate grant\`.`;
  }
  return undefined;
}

/** How `describeRevert` words `PaymentFailed`. */
const LINE_FAILED = /the line with key (0x[\da-f]{64}) failed, as (.*)/s;

/** Simulates a run until it succeeds, without each line that fails. Gives any failure that is no line's. */
async function leaveOutFailures(
  payer: Payer,
  group: readonly RunLine[],
  unpayable: Map<Hash, string>,
  tryRun: TryRun,
): Promise<string | undefined> {
  for (let lines = group; lines.length > 0; lines = lines.filter(({ key }) => !unpayable.has(key))) {
    const revert = await tryRun(payer, lines);
    if (revert === undefined) break;
    const [, key, why = ""] = LINE_FAILED.exec(revert) ?? [];
    const failed = lines.find((line) => line.key === key);
    if (!failed) return `The run would fail, because ${revert}. Fix that, and run it again.`;
    unpayable.set(failed.key, why);
  }
  return undefined;
}

/** Why each line that needs the approver does. What a mandate does not cover is for the funder to approve. */
async function findNeeds(
  { connection, agent, pin, funder }: Payer,
  lines: readonly RunLine[],
  statuses: ReadonlyMap<Hash, LineStatus>,
  flagged: ReadonlyMap<Hash, string>,
): Promise<Map<Hash, string>> {
  const at = { blockHash: pin.hash };
  const { payees, budgets } = await getPolicy(connection, agent.agentId, at);
  const needs = await readEach(lines, async (line): Promise<[Hash, string][]> => {
    const status = statuses.get(line.key);
    const isLarge = budgets.some(
      ({ asset, perDecision }) => asset === line.asset && line.amount > perDecision,
    );
    const isUnlisted = status === "no-budget" || status === "payee-not-listed";
    const hold = funder ? undefined : isUnlisted ? status : isLarge && "over-decision-limit";
    const lost = await whereLost(connection, line, payees, at);
    const why = (hold && describeHold(hold)) || flagged.get(line.key) || (lost && `it pays ${lost}`);
    return why ? [[line.key, why]] : [];
  });
  return new Map(needs.flat());
}

/** A run above its mandate stays whole: splitting it would bypass the funder's approval. */
async function splitWithinMandate(
  { connection, agent: { agentId }, pin, funder }: Payer,
  all: readonly RunLine[],
  needs: ReadonlyMap<Hash, string>,
): Promise<RunLine[][]> {
  const groups = await readEach(byToken(all), async (lines) => {
    const { hold } = await checkRun(connection, { agentId, funder, lines }, { blockHash: pin.hash });
    return hold === "none" ? [...groupBy(lines, ({ key }) => needs.has(key)).values()] : [lines];
  });
  return groups.flat();
}

async function runFor(
  { connection, agent: { agentId }, pin, funder }: Payer,
  group: readonly RunLine[],
  statuses: ReadonlyMap<Hash, LineStatus>,
  needs: ReadonlyMap<Hash, string>,
): Promise<SortedRun> {
  const at = { blockHash: pin.hash };
  const confirmed = group.some(({ key }) => statuses.get(key) !== "payable");
  const action = runAction(connection, { agentId, funder, lines: group }, { confirmed });
  const lines = [...(runOf(connection, action)?.lines ?? [])];
  const run = { action, lines };

  const above = funder ? (await checkRun(connection, { agentId, funder, lines }, at)).hold : "none";
  if (above !== "none") return { ...run, waits: { for: "funder", why: "it is above the mandate" } };
  const need = lines.map(({ key }) => needs.get(key)).find(Boolean);
  if (need) return { ...run, waits: { for: "approver", why: need } };

  const bounds = [...groupBy(funder ? [] : lines, ({ asset }) => asset)]
    .map(([asset, own]) => ({ asset, min: -totalOf(own), max: -totalOf(own) }))
    .sort((a, b) => Number(BigInt(a.asset) - BigInt(b.asset)));
  const hold = await previewAction(connection, { agentId, action, bounds }, at);
  if (hold === "none") return run;
  const why =
    hold === "not-listed"
      ? "the policy does not list runs, as `quorate agent update` would have it"
      : describeHold(hold);
  return { ...run, waits: { for: "approver", why } };
}
