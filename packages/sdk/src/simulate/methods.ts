import { agentAccountAbi, decisionsAbi } from "@quorate/contracts";
import { boundsOf, schema, type Verdict } from "@quorate/protocol";
import { type Address, encodeFunctionData, type Hex, numberToHex, zeroHash } from "viem";
import { z } from "zod";
import { revertDataOf } from "../chain/failures.ts";
import { request } from "../chain/rpc.ts";
import { balancesIn } from "./balances.ts";
import { cannotSimulate, decodeReport, encodeProbe, GAS, isStart, type Probe, type Report } from "./probe.ts";
import { callsBetween, Frame, Log, type Trail, trailOfFrames, trailOfLogs } from "./trail.ts";
import { isUnsupported } from "./unsupported.ts";

/**
 * The ways to run a simulation, best first. `plain-trace` is for a tracer that takes no state overrides,
 * as on Hardhat's node. `call` shows the outcome and the balances alone.
 */
export const simulationMethods = ["simulate", "trace", "plain-trace", "call"] as const;
export type SimulationMethod = (typeof simulationMethods)[number];

/** What one run showed. It has no trail if the RPC could not show one. */
export type Sighting = { report: Report; trail?: Trail };

const TRACER = { tracer: "callTracer", tracerConfig: { withLog: true } };

const SimulatedBlocks = z.tuple([
  z.object({ calls: z.tuple([z.object({ returnData: schema.hex, logs: z.array(Log).nullish() })]) }),
]);

/** Each method gives `undefined` if the RPC lacks it, and throws on any other trouble. */
export const methods: Record<SimulationMethod, (probe: Probe) => Promise<Sighting | undefined>> = {
  async simulate(probe) {
    const { call, block, stateOverrides, blockOverrides } = encodeProbe(probe);
    const blockStateCalls = [{ blockOverrides, stateOverrides, calls: [call] }];
    const params = [{ blockStateCalls, traceTransfers: true }, block];
    const blocks = await attempt(probe, "eth_simulateV1", params, SimulatedBlocks);
    if (!blocks) return undefined;

    const [{ returnData, logs }] = blocks[0].calls;
    const report = decodeReport(returnData);
    const start = logs?.findIndex((log) => isStart(probe, log)) ?? -1;
    return logs && start >= 0 ? { report, trail: trailOfLogs(logs.slice(start + 1)) } : undefined;
  },

  async trace(probe) {
    const { call, block, stateOverrides, blockOverrides } = encodeProbe(probe);
    const options = { ...TRACER, stateOverrides, blockOverrides };
    const root = await attempt(probe, "debug_traceCall", [call, block, options], Frame);
    // A tracer may ignore the overrides or `withLog` silently.
    if (!root?.logs?.some((log) => isStart(probe, log))) return undefined;
    return {
      report: decodeReport(root.output ?? undefined),
      trail: trailOfFrames(accountCalls(probe, root)),
    };
  },

  async "plain-trace"(probe) {
    // With no overrides, nothing can stand in for a funder.
    if (probe.funder) return undefined;
    const report = await callProbe(probe);
    const decided = await tracePlainly(probe, decideCall(probe, report));
    if (!decided) return undefined;
    if (!report.success) return { report };
    // `decide` always logs, so this tracer does not report logs.
    if (!decided.logs?.length) return undefined;

    const executed = accountCalls(probe, decided);
    if (executed.length > 0) return { report, trail: trailOfFrames(executed) };
    // The policy held the action. One call can still make it, unless an allowance must come first.
    if (probe.action.allowance > 0n) return { report };
    const direct = await tracePlainly(probe, directCall(probe, report));
    return direct && !direct.error ? { report, trail: trailOfFrames([direct]) } : { report };
  },

  call: async (probe) => ({ report: await callProbe(probe) }),
};

type Call = { from: Address; to: Address; data: Hex; value?: Hex };

async function callProbe(probe: Probe): Promise<Report> {
  const { call, block, stateOverrides } = encodeProbe(probe);
  return decodeReport(await attempt(probe, "eth_call", [call, block, stateOverrides], schema.hex));
}

function tracePlainly(probe: Probe, call: Call): Promise<Frame | undefined> {
  const params = [{ ...call, gas: GAS }, { blockHash: probe.pin.hash }, TRACER];
  return attempt(probe, "debug_traceCall", params, Frame);
}

function accountCalls({ connection, agent }: Probe, root: Frame): Frame[] {
  return callsBetween(root, connection.deployment.contracts.Decisions, agent.account);
}

/** The ledger's own call, which runs the action for real if the policy lets it run unattended. */
function decideCall({ connection, agent, action, assets }: Probe, report: Report): Call {
  const { InteractionLedger, Decisions } = connection.deployment.contracts;
  const falling = balancesIn({ assets }, report).filter(({ before, after }) => after < before);
  const verdict: Verdict = {
    key: zeroHash,
    attempt: 1,
    approved: true,
    needsHuman: false,
    deadline: 2 ** 40 - 1,
    action,
    bounds: boundsOf({ balances: falling }, 0),
  };
  const args = [BigInt(agent.agentId), agent.epoch, agent.transfers, verdict, true] as const;
  const data = encodeFunctionData({ abi: decisionsAbi, functionName: "decide", args });
  return { from: InteractionLedger, to: Decisions, data };
}

function directCall({ connection, agent, action }: Probe, { wasDeployed }: Report): Call {
  const { target, value, data } = action;
  if (!wasDeployed) return { from: agent.account, to: target, value: numberToHex(value), data };
  return {
    from: connection.deployment.contracts.Decisions,
    to: agent.account,
    data: encodeFunctionData({
      abi: agentAccountAbi,
      functionName: "execute",
      args: [target, value, data, 0],
    }),
  };
}

/** Gives `undefined` if the RPC lacks the method, or answers in a shape that is not the standard one. */
async function attempt<Schema extends z.ZodType>(
  { connection }: Probe,
  method: string,
  params: unknown[],
  result: Schema,
): Promise<z.output<Schema> | undefined> {
  try {
    return result.safeParse(await request(connection, method as never, params)).data;
  } catch (error) {
    if (isUnsupported(error)) return undefined;
    throw revertDataOf(error) === undefined ? error : cannotSimulate(error);
  }
}
