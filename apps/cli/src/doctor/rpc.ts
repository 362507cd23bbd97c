import type { HealthCheck } from "@quorate/host";
import { clockCheck } from "@quorate/node/health/watch";
import {
  type Deployment,
  describeError,
  isQuorateError,
  type Pin,
  QuorateError,
  type Settings,
} from "@quorate/protocol";
import { type Connection, createChainClient, getPin } from "@quorate/sdk";
import { checkDeployment, checkPinning, logSpanOf, requestRpc } from "@quorate/sdk/internal";
import { zeroAddress } from "viem";
import { callsCheck, probeLogSpan } from "./calls.ts";

const TIMEOUT_MS = 10_000;
const WIDE_LOG_RANGE = 10_000;

/** A job's first reads are made within moments of its pin's landing, and kept. */
const LEAST_STATE_SECONDS = 10;

/**
 * What one RPC must do for a node. `name` stands in for the URL, which is a secret. If it does not serve the
 * deployment's chain, that is all that is said of it.
 */
export async function rpcChecks(
  rpcUrl: string,
  {
    name,
    deployment,
    settings,
    ...use
  }: {
    eventTriggers: number;
    name: string;
    deployment: Deployment;
    settings: Settings;
    callsPerDay: number | undefined;
  },
): Promise<HealthCheck[]> {
  const client = createChainClient({ rpcUrl, chainId: deployment.chainId, timeoutMs: TIMEOUT_MS });
  const connection = { client, deployment };
  try {
    await checkDeployment(connection);
  } catch (error) {
    return [{ name, run: () => Promise.reject(error) }];
  }
  const checks: HealthCheck[] = [
    {
      name: "pins",
      run: () => checkPinning(connection).then(() => "It serves reads at a given block hash."),
    },
    ...stateChecks(connection, settings),
    { name: "simulation", severity: "warning", run: () => checkSimulation(connection) },
    { name: "logs", run: () => checkLogs(connection) },
    { name: "fees", run: () => checkFees(connection) },
    callsCheck(connection, settings, use),
    clockCheck(async () => (await getPin(connection)).timestamp),
  ];
  return [
    { name, run: async () => `It serves the deployment, on chain ${deployment.chainId}.` },
    ...checks.map((check) => ({ ...check, name: `${name} ${check.name}` })),
  ];
}

function lacks(cause: string, error: unknown, fix: string): QuorateError {
  if (isQuorateError(error)) return error;
  return new QuorateError("unavailable", `${cause} (${describeError(error).slice(0, 200)}). ${fix}`);
}

/** The oldest block whose state the RPC has, looking back as far as a pin may be old. */
async function measureState(
  connection: Connection,
  { confirmations, maxPinAgeSeconds }: Settings,
): Promise<{ landed: Pin; oldest: Pin; isEnough: boolean }> {
  const { startBlock } = connection.deployment;
  const landed = await getPin(connection, Math.max((await getPin(connection)).number - confirmations + 1, 0));
  const hasState = ({ hash: blockHash }: Pin): Promise<boolean> =>
    requestRpc(connection, "eth_call", [{ to: zeroAddress }, { blockHash }]).then(
      () => true,
      (error) => (isQuorateError(error, "unavailable") ? false : Promise.reject(error)),
    );
  let oldest = landed;
  for (let depth = 0; ; depth = Math.ceil(depth * 1.9) + 1) {
    const block = await getPin(connection, Math.max(landed.number - depth, 0));
    if (!(await hasState(block))) return { landed, oldest, isEnough: false };
    oldest = block;
    if (block.number <= startBlock || landed.timestamp - block.timestamp >= maxPinAgeSeconds)
      return { landed, oldest, isEnough: true };
  }
}

/** Nodes read at a job's pin. With only a little state they work, and with enough a slow model's tools do too. */
function stateChecks(connection: Connection, settings: Settings): HealthCheck[] {
  let measured: ReturnType<typeof measureState> | undefined;
  const check = (least: number, effect: string) => async (): Promise<string> => {
    measured ??= measureState(connection, settings);
    const { landed, oldest, isEnough } = await measured;
    const seconds = landed.timestamp - oldest.timestamp;
    const kept = `${seconds} s of state, from ${landed.number - oldest.number} blocks back`;
    if (isEnough || seconds >= least) return `It has at least ${kept}.`;
    throw new QuorateError(
      "unavailable",
      `It has only about ${kept}, so ${effect}. Use an RPC that keeps ${least} s of state, or an archive node.`,
    );
  };
  return [
    { name: "old state", run: check(LEAST_STATE_SECONDS, "jobs cannot be checked") },
    {
      name: "slow models",
      severity: "warning",
      run: check(settings.maxPinAgeSeconds, "a chain_query later than that in a job fails"),
    },
  ];
}

async function checkSimulation({ client }: Connection): Promise<string> {
  const call = { from: zeroAddress, to: zeroAddress };
  const attempt = (method: string, ...params: unknown[]): Promise<unknown> =>
    client.request({ method, params } as never);
  try {
    await attempt("eth_simulateV1", { blockStateCalls: [{ calls: [call] }], traceTransfers: true }, "latest");
    return "It has eth_simulateV1.";
  } catch (error) {
    await attempt("debug_traceCall", call, "latest", { tracer: "callTracer" }).catch(() => {
      const cause = "It cannot show an action's side effects, so approvals may wait for a person";
      throw lacks(cause, error, "Use an RPC with eth_simulateV1 or debug_traceCall.");
    });
    return "It has debug_traceCall, and no eth_simulateV1.";
  }
}

/** Nodes and commands work within any range. The event feed reads every block, so a narrow one slows it. */
async function checkLogs(connection: Connection): Promise<string> {
  const span = await probeLogSpan(connection, (await getPin(connection)).number, WIDE_LOG_RANGE);
  const isNarrow = Number.isFinite(logSpanOf(connection));
  return `It gives the logs of ${span} blocks at once${isNarrow ? ", so members will say where an agent's events are" : ""}.`;
}

async function checkFees({ client }: Connection): Promise<string> {
  const { baseFeePerGas } = await client.getBlock();
  const fix = "The relayer needs an RPC and a chain with EIP-1559 fees.";
  await client.request({ method: "eth_maxPriorityFeePerGas" }).catch((error) => {
    throw lacks("It quotes no priority fee", error, fix);
  });
  if (typeof baseFeePerGas !== "bigint")
    throw new QuorateError("unavailable", `Its blocks have no base fee. ${fix}`);
  return "It quotes EIP-1559 fees.";
}
