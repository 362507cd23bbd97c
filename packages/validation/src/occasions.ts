// Whether what a trigger's request names has really happened.
import {
  type Agent,
  arrivalTypedData,
  createCache,
  type Deployment,
  eventOf,
  type Json,
  keepOnErasure,
  type LogPlace,
  type Occasion,
  type Request,
  requestFromTrigger,
  stringify,
  toJson,
  type Watching,
} from "@quorate/protocol";
import { type Connection, getAgent, getPin } from "@quorate/sdk";
import { getGrant, isSignedBy, requestRpc } from "@quorate/sdk/internal";
import {
  type AbiEvent,
  decodeEventLog,
  type Hash,
  type Hex,
  isAddressEqual,
  numberToHex,
  pad,
  type RpcLog,
  type RpcTransactionReceipt,
  toEventSelector,
} from "viem";

/** A longer event is refused and never cut, since a lobe would act on the part that it saw. */
const MAX_EVENT_LENGTH = 50_000;

const EXECUTED = toEventSelector("Executed(uint256,bytes32,address)");

type Log = Pick<RpcLog, "address" | "topics" | "data">;

/** A log that fires gives its arguments. One that the agent itself caused is `own`. */
export type LogReading = { args: Json } | { fault: string } | "own";

type Watcher = Pick<Agent, "agentId" | "account">;

export function topicsOf({ signature, topics }: Watching<"event">, { account }: Watcher): (Hex | null)[] {
  const self = pad(account.toLowerCase() as Hex);
  return [
    toEventSelector(eventOf(signature) as AbiEvent),
    ...topics.map((it) => (it === "self" ? self : it)),
  ];
}

/** Reads the `index`th of a transaction's logs that a trigger matches, if there is one. */
export function readLog(
  logs: readonly Log[],
  { on, index, agent }: { on: Watching<"event">; index: number; agent: Watcher },
  { Decisions, InteractionLedger }: Pick<Deployment["contracts"], "Decisions" | "InteractionLedger">,
): LogReading | undefined {
  const matching = (address: Hex, topics: (Hex | null)[]): Log[] =>
    logs.filter(
      (log) =>
        isAddressEqual(log.address, address) &&
        topics.every((topic, place) => topic === null || topic === log.topics[place]),
    );
  const log = matching(on.contract, topicsOf(on, agent))[index];
  if (!log) return undefined;
  const self = numberToHex(agent.agentId, { size: 32 });
  // The ledger logs each answer, so a trigger on it would answer its own answers.
  const isAnswer = [Decisions, InteractionLedger].includes(on.contract) && log.topics[1] === self;
  if (isAnswer || matching(Decisions, [EXECUTED, self]).length > 0) return "own";

  const tooLong = {
    fault: `Its event is over ${MAX_EVENT_LENGTH} characters, so it was not shown to the lobe.`,
  };
  if (log.data.length > 8 * MAX_EVENT_LENGTH) return tooLong;
  try {
    const { args = {} } = decodeEventLog({ abi: [eventOf(on.signature) as AbiEvent], ...log });
    return stringify(args).length > MAX_EVENT_LENGTH ? tooLong : { args: toJson(args) as Json };
  } catch {
    return { fault: "Its event does not fit the trigger's signature. Check which arguments are `indexed`." };
  }
}

/** An open job is checked again at each block. A receipt holds for as long as its block is on the chain. */
const receipts = keepOnErasure(createCache<RpcTransactionReceipt>(256));

/** A log as the chain now has it, or `undefined` if it has none. */
export async function getLogOccasion(
  connection: Connection,
  agent: Watcher,
  on: Watching<"event">,
  { txHash, index }: LogPlace,
): Promise<Occasion | Exclude<LogReading, { args: Json }> | undefined> {
  const receipt = receipts.get(txHash) ?? (await getReceipt(connection, txHash));
  if (!receipt) return undefined;
  const block = await getPin(connection, Number(receipt.blockNumber));
  if (block.hash !== receipt.blockHash) {
    const wasCached = receipts.get(txHash) === receipt;
    receipts.delete(txHash);
    return wasCached ? getLogOccasion(connection, agent, on, { kind: "log", txHash, index }) : undefined;
  }
  receipts.set(txHash, receipt);
  const reading = readLog(receipt.logs, { on, index, agent }, connection.deployment.contracts);
  if (reading === undefined || reading === "own" || "fault" in reading) return reading;
  return { kind: "log", txHash, index, blockNumber: block.number, time: block.timestamp, ...reading };
}

function getReceipt(connection: Connection, txHash: Hash): Promise<RpcTransactionReceipt | null> {
  return requestRpc(connection, "eth_getTransactionReceipt", [txHash]);
}

/** The request that a trigger's origin makes, if its occasion is real. That the definition has the trigger is checked apart. */
export async function proveTrigger(
  connection: Connection,
  agentId: number,
  { trigger, occasion }: Extract<Request["origin"], { kind: "trigger" }>,
): Promise<Request | undefined> {
  const agent = await getAgent(connection, agentId);
  const { on } = trigger;
  if (occasion.kind === "log" && on.kind === "event") {
    const real = await getLogOccasion(connection, agent, on, occasion);
    return typeof real === "object" && "kind" in real ? requestFromTrigger(agent, trigger, real) : undefined;
  }
  if (occasion.kind === "message" && on.kind === "source") {
    const grant = await getGrant(connection, occasion.grantId);
    const typedData = arrivalTypedData(connection.deployment, occasion, on.afterMs);
    const isSigned =
      grant.agentId === agentId &&
      grant.sourceId === on.sourceId &&
      occasion.messageId.startsWith(`${on.sourceId}/`) &&
      (await isSignedBy(connection, grant.server, typedData, occasion.signature));
    if (!isSigned) return undefined;
  }
  return requestFromTrigger(agent, trigger, occasion);
}
