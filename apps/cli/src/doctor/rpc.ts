import type { Check } from "@quorate/host";
import { type Deployment, describeError, isQuorateError, QuorateError } from "@quorate/protocol";
import { type Connection, createChainClient, getPin } from "@quorate/sdk";
import { checkDeployment, checkPinning } from "@quorate/sdk/internal";
import { numberToHex, zeroAddress } from "viem";
import { clockCheck } from "../node/watch.ts";

const TIMEOUT_MS = 10_000;
const LOG_RANGES = [10_000, 1_000, 100, 10, 1];
const USEFUL_LOG_RANGE = 1_000;

/**
 * What one RPC must do for a node. `name` stands in for the URL, which is a secret. If it does not serve the
 * deployment's chain, that is all that is said of it.
 */
export async function rpcChecks(
  rpcUrl: string,
  { name, deployment, maxPinAgeSeconds }: { name: string; deployment: Deployment; maxPinAgeSeconds: number },
): Promise<Check[]> {
  const client = createChainClient({ rpcUrl, chainId: deployment.chainId, timeoutMs: TIMEOUT_MS });
  const connection = { client, deployment };
  try {
    await checkDeployment(connection);
  } catch (error) {
    return [{ name, run: () => Promise.reject(error) }];
  }
  const checks: Check[] = [
    { name: "pins", run: () => checkPinning(connection).then(() => "It reads at the block that is named.") },
    { name: "old state", run: () => checkOldState(connection, maxPinAgeSeconds) },
    { name: "simulation", severity: "warning", run: () => checkSimulation(connection) },
    { name: "logs", severity: "warning", run: () => checkLogs(connection) },
    { name: "fees", run: () => checkFees(connection) },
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

/** A member verifies a candidate at its pin, which may be this old. */
async function checkOldState(connection: Connection, seconds: number): Promise<string> {
  const { client, deployment } = connection;
  const latest = await getPin(connection);
  let old = latest;
  for (let depth = 1; old.number > deployment.startBlock && latest.timestamp - old.timestamp < seconds; ) {
    old = await getPin(connection, Math.max(latest.number - depth, deployment.startBlock));
    // The next guess goes by the pace of the blocks so far.
    depth = Math.max(Math.ceil((depth * seconds) / Math.max(latest.timestamp - old.timestamp, 1)), depth + 1);
  }
  const back = `${latest.number - old.number} blocks back`;
  await client
    .request({ method: "eth_call", params: [{ to: zeroAddress }, { blockHash: old.hash }] })
    .catch((error) => {
      throw lacks(
        `It has no state from ${back}`,
        error,
        `Use an RPC that keeps ${seconds} s of state, or an archive node.`,
      );
    });
  return `It has the state from ${back}.`;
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

/** From the deployment's first block, since a new node reads its way from there. */
async function checkLogs(connection: Connection): Promise<string> {
  const { client, deployment } = connection;
  const { startBlock, contracts } = deployment;
  const all = (await getPin(connection)).number - startBlock + 1;
  let refusal: unknown;
  for (const span of new Set(LOG_RANGES.map((it) => Math.min(it, all)))) {
    const range = { fromBlock: numberToHex(startBlock), toBlock: numberToHex(startBlock + span - 1) };
    try {
      await client.request({ method: "eth_getLogs", params: [{ address: contracts.Committees, ...range }] });
    } catch (error) {
      refusal = error;
      continue;
    }
    if (span >= Math.min(USEFUL_LOG_RANGE, all)) return `It gives the logs of ${span} blocks at once.`;
    const cause = `It gave the logs of only ${span} blocks at once, so catching up will be slow`;
    throw lacks(cause, refusal, `Use an RPC that allows ${USEFUL_LOG_RANGE} or more.`);
  }
  throw lacks(
    "It gives no logs from the deployment's first block",
    refusal,
    "Use an RPC that keeps old logs.",
  );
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
