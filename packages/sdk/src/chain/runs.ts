import { mandatesAbi, runsAbi } from "@quorate/contracts";
import { type Action, ETH, type Hold, holds, MAX_RUN_LINES, QuorateError } from "@quorate/protocol";
import {
  type Address,
  decodeFunctionData,
  encodeFunctionData,
  getAbiItem,
  type Hash,
  type Hex,
  toFunctionSelector,
} from "viem";
import type { Connection } from "../connection.ts";
import { type Deployed, mandatesOf, nameOf, runsOf } from "./contracts.ts";
import { type At, read } from "./rpc.ts";

export { MAX_RUN_LINES };

/** One payment of a run. `key` is a decision key's hash, and pays once. */
export type RunLine = { key: Hash; payee: Address; asset: Address; amount: bigint };

/**
 * Payments that one decision makes, in any order. With a `funder` they are of one token, and without, of one token
 * and the native coin.
 */
export type Run = { agentId: number; lines: readonly RunLine[]; funder?: Address | undefined };

const lineStatuses = ["payable", "paid", "open", "invalid", "no-budget", "payee-not-listed"] as const;

/** What stands in a line's way. A person can allow the last two. */
export type LineStatus = (typeof lineStatuses)[number];

/** A run as the contracts take it: its one token, that token's lines and the coin's, each in the order of keys. */
export function layOutRun({ lines, funder }: Run): { token: Address; lines: RunLine[]; ethLines: RunLine[] } {
  const refuse = (message: string): never => {
    throw new QuorateError("invalid_input", message);
  };
  if (lines.length === 0 || lines.length > MAX_RUN_LINES) {
    refuse(`A run cannot have ${lines.length} lines. Give it from 1 to ${MAX_RUN_LINES}.`);
  }
  const sorted = lines.toSorted((a, b) => Number(BigInt(a.key) - BigInt(b.key)));
  const twice = sorted.find(({ key }, index) => key.toLowerCase() === sorted[index + 1]?.key.toLowerCase());
  if (twice) refuse(`Two lines have the key ${twice.key}. Give each its own.`);

  const tokenLines = sorted.filter(({ asset }) => asset !== ETH);
  const ethLines = sorted.filter(({ asset }) => asset === ETH);
  const token = tokenLines[0]?.asset ?? ETH;
  if (tokenLines.some(({ asset }) => asset.toLowerCase() !== token.toLowerCase())) {
    refuse("A run pays at most one token, since a decision has one allowance. Make a run for each token.");
  }
  if (funder && ethLines.length > 0)
    refuse("A mandate pays only tokens. Pay the native coin from the agent's account.");
  return { token, lines: tokenLines, ethLines };
}

export function totalOf(lines: readonly { amount: bigint }[]): bigint {
  return lines.reduce((sum, { amount }) => sum + amount, 0n);
}

/**
 * The action that pays a run. With `confirmed`, one from the agent's account may pay any payee and asset, and waits
 * for the approver.
 *
 * @example
 * import { keccak256, toHex } from "viem";
 *
 * const line = { key: keccak256(toHex("invoice-42")), payee, asset: USDC, amount: 250_000_000n };
 * const action = runAction(connection, { agentId, lines: [line] });
 */
export function runAction(connection: Deployed, run: Run, { confirmed = false } = {}): Action {
  const { token, lines, ethLines } = layOutRun(run);
  const agentId = BigInt(run.agentId);
  if (run.funder) {
    const { address, abi } = mandatesOf(connection);
    const data = encodeFunctionData({
      abi,
      functionName: "payFrom",
      args: [agentId, run.funder, token, lines],
    });
    return { target: address, value: 0n, data, allowanceToken: ETH, allowance: 0n };
  }
  const { address, abi } = runsOf(connection);
  const functionName = confirmed ? "payConfirmed" : "pay";
  const data = encodeFunctionData({ abi, functionName, args: [agentId, token, lines, ethLines] });
  return {
    target: address,
    value: totalOf(ethLines),
    data,
    allowanceToken: token,
    allowance: totalOf(lines),
  };
}

/** The run that an action pays, if the action is exactly what {@link runAction} gives for it. */
export function runOf(connection: Deployed, action: Action): (Run & { confirmed: boolean }) | undefined {
  const { Runs, Mandates } = connection.deployment.contracts;
  if (action.target !== Runs && action.target !== Mandates) return undefined;
  try {
    const run = decodeRun(action.data);
    const again = run && runAction(connection, run, run);
    const isSame = (field: keyof Action): boolean =>
      String(again?.[field]).toLowerCase() === String(action[field]).toLowerCase();
    return (Object.keys(action) as (keyof Action)[]).every(isSame) ? run : undefined;
  } catch {
    return undefined;
  }
}

function decodeRun(data: Hex): (Run & { confirmed: boolean }) | undefined {
  const { functionName, args } = decodeFunctionData({ abi: [...runsAbi, ...mandatesAbi], data });
  const inAsset = (asset: Address, lines: readonly Omit<RunLine, "asset">[]): RunLine[] =>
    lines.map((line) => ({ ...line, asset }));
  if (functionName === "payFrom") {
    return { agentId: Number(args[0]), funder: args[1], lines: inAsset(args[2], args[3]), confirmed: false };
  }
  if (functionName !== "pay" && functionName !== "payConfirmed") return undefined;
  const lines = [...inAsset(args[1], args[2]), ...inAsset(ETH, args[3])];
  return { agentId: Number(args[0]), lines, confirmed: functionName === "payConfirmed" };
}

/** The calls that a policy lists so that its agent can make runs. There are none if the deployment has no periphery. */
export function runCalls({ deployment: { contracts } }: Deployed): { target: Address; selector: Hex }[] {
  if (!contracts.Runs || !contracts.Mandates) return [];
  return [
    { target: contracts.Runs, selector: toFunctionSelector(getAbiItem({ abi: runsAbi, name: "pay" })) },
    {
      target: contracts.Mandates,
      selector: toFunctionSelector(getAbiItem({ abi: mandatesAbi, name: "payFrom" })),
    },
  ];
}

/** The calls that the owner chose to list. Those of runs need no watching, since their contracts check each line. */
export function withoutRunCalls<Call extends { target: Address; selector: Hex }>(
  connection: Deployed,
  calls: readonly Call[],
): Call[] {
  const own = runCalls(connection);
  return calls.filter(
    ({ target, selector }) => !own.some((it) => it.target === target && it.selector === selector),
  );
}

/**
 * What stands in the way of each line, in the order given, from one call to the chain. `hold` is why the funder would
 * have to approve these lines together, and is `none` with no funder: {@link previewAction} judges the budgets.
 */
export async function checkRun(
  connection: Connection,
  run: Run,
  at?: At,
): Promise<{ statuses: LineStatus[]; hold: Hold }> {
  const { token, lines, ethLines } = layOutRun(run);
  const agentId = BigInt(run.agentId);
  const [hold, statuses] = run.funder
    ? await read(
        connection,
        { ...mandatesOf(connection), functionName: "check", args: [agentId, run.funder, token, lines] },
        at,
      )
    : [
        0,
        await read(
          connection,
          { ...runsOf(connection), functionName: "check", args: [agentId, token, lines, ethLines] },
          at,
        ),
      ];
  const asked = [...lines, ...ethLines];
  return {
    statuses: run.lines.map((line) => nameOf(lineStatuses, statuses[asked.indexOf(line)] as number)),
    hold: nameOf(holds, hold),
  };
}

/** The number of the block in which a run paid a key, if one has. */
export async function getPaidAt(
  connection: Connection,
  { agentId, key }: { agentId: number; key: Hash },
  at?: At,
): Promise<number | undefined> {
  if (!connection.deployment.contracts.Runs) return undefined;
  const call = { ...runsOf(connection), functionName: "paidAt", args: [BigInt(agentId), key] } as const;
  return Number(await read(connection, call, at)) || undefined;
}
