import {
  agentRegistryAbi,
  committeesAbi,
  decisionsAbi,
  interactionLedgerAbi,
  mandatesAbi,
  purchasesAbi,
  runsAbi,
  sourceGrantsAbi,
} from "@quorate/contracts";
import { decisionStatuses, holds, requestOutcomes, roles } from "@quorate/protocol";
import {
  type Abi,
  type AbiEvent,
  type ContractEventName,
  type DecodeEventLogReturnType,
  decodeEventLog,
  type Hash,
  toEventSelector,
} from "viem";
import { nameOf } from "../chain/contracts.ts";
import { agentTopic, type LogFilter, type MinedLog } from "../chain/logs.ts";
import type { Connection } from "../connection.ts";

const abis = {
  AgentRegistry: agentRegistryAbi,
  Committees: committeesAbi,
  InteractionLedger: interactionLedgerAbi,
  Decisions: decisionsAbi,
  SourceGrants: sourceGrantsAbi,
  Runs: runsAbi,
  Mandates: mandatesAbi,
  Purchases: purchasesAbi,
};
type Abis = typeof abis;
const contractNames = Object.keys(abis) as (keyof Abis)[];

/** The names of each enum's values, by the argument that carries it. No event carries the `None` of two of them. */
const enums = { role: roles, hold: holds, status: decisionStatuses, outcome: requestOutcomes };
type Enums = typeof enums;
const firstValue: Record<keyof Enums, number> = { role: 0, hold: 0, status: 1, outcome: 1 };

type Named<Args> = { [Key in keyof Args]: Key extends keyof Enums ? Enums[Key][number] : Args[Key] };

type EventOf<Contract extends keyof Abis> = {
  [Name in Exclude<ContractEventName<Abis[Contract]>, "EIP712DomainChanged">]: {
    contract: Contract;
    name: Name;
    args: Named<DecodeEventLogReturnType<Abis[Contract], Name>["args"]>;
  };
}[Exclude<ContractEventName<Abis[Contract]>, "EIP712DomainChanged">];

/**
 * An event of `AgentRegistry`, `Committees`, `InteractionLedger`, `Decisions`, `SourceGrants`, `Runs`, `Mandates` or
 * `Purchases`. `name` narrows `args`, which are as viem decodes them, with enums by name.
 */
export type QuorateEvent = { [Contract in keyof Abis]: EventOf<Contract> }[keyof Abis] & {
  blockNumber: number;
  blockHash: Hash;
  txHash: Hash;
  logIndex: number;
};

/** The selectors of the events whose first topic is an agent's ID. */
const agentEvents = Object.values<Abi>(abis)
  .flat()
  .filter(
    (item): item is AbiEvent =>
      item.type === "event" && item.inputs.find((input) => input.indexed)?.name === "agentId",
  )
  .map(toEventSelector);

export type EventFilter = Pick<LogFilter, "address" | "topics">;

/** Matches one agent's events, or with no agent all of the deployment's. */
export function filterOf({ deployment }: Connection, agentId: number | undefined): EventFilter {
  const address = contractNames.flatMap((name) => deployment.contracts[name] ?? []);
  return { address, topics: agentId === undefined ? [] : [agentEvents, agentTopic(agentId)] };
}

export function decodeEvents({ deployment }: Connection, logs: readonly MinedLog[]): QuorateEvent[] {
  return logs.flatMap(({ address, topics, data, blockNumber, blockHash, transactionHash, logIndex }) => {
    const contract = contractNames.find(
      (name) => deployment.contracts[name]?.toLowerCase() === address.toLowerCase(),
    );
    if (!contract) return [];
    const { eventName: name, args } = decodeEventLog({ abi: abis[contract] as Abi, topics, data });
    const where = { blockNumber: Number(blockNumber), blockHash, txHash: transactionHash, logIndex };
    return [{ contract, name, args: withNames(args ?? {}), ...where } as unknown as QuorateEvent];
  });
}

function withNames(args: object): object {
  const isEnum = (key: string): key is keyof Enums => Object.hasOwn(enums, key);
  return Object.fromEntries(
    Object.entries(args).map(([key, value]) => [
      key,
      isEnum(key) ? nameOf<string>(enums[key], value - firstValue[key]) : value,
    ]),
  );
}
