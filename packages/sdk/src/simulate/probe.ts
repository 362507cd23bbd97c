import { funderProbeCode, probeAbi, probeCode } from "@quorate/contracts";
import { type Action, type Agent, type Pin, QuorateError } from "@quorate/protocol";
import {
  type Address,
  type ContractFunctionReturnType,
  decodeFunctionResult,
  encodeEventTopics,
  encodeFunctionData,
  type Hex,
  isAddressEqual,
  numberToHex,
  zeroAddress,
  zeroHash,
} from "viem";
import type { Connection } from "../connection.ts";
import type { Log } from "./trail.ts";

/** Where Probe.sol looks for the code of `Decisions`. */
const DISPLACED: Address = "0x0000000000000000000000000051756f72617465";
/** Where FunderProbe.sol looks for the code of the funder. */
const DISPLACED_FUNDER: Address = "0x0000000000000000000000000046756e64657273";
const SENDER: Address = "0x0000000000000000000000000051756f72617466";

/** Enough for the probe, and under the cap of 2^24 that EIP-7825 puts on a transaction. */
export const GAS: Hex = numberToHex(16_000_000);

const [STARTED] = encodeEventTopics({ abi: probeAbi, eventName: "Started" });

/** One run of Probe.sol: an action, and the assets whose balances it reads. */
export type Probe = {
  connection: Connection;
  agent: Pick<Agent, "agentId" | "account" | "epoch" | "transfers">;
  action: Action;
  pin: Pin;
  assets: readonly Address[];
  decisionsCode: Hex;
  /** Whose approval of the action is assumed, and the code that it has. */
  funder?: { address: Address; code: Hex } | undefined;
};

export type Report = ContractFunctionReturnType<typeof probeAbi, "nonpayable", "probe">;

/** The parts of an RPC request that runs the probe. */
export function encodeProbe({ connection, agent, action, pin, assets, decisionsCode, funder }: Probe) {
  const { AgentRegistry, Decisions } = connection.deployment.contracts;
  const args = [AgentRegistry, BigInt(agent.agentId), action, assets] as const;
  const data = funder
    ? encodeFunctionData({ abi: probeAbi, functionName: "probeApproved", args: [...args, funder.address] })
    : encodeFunctionData({ abi: probeAbi, functionName: "probe", args });
  const standIn = funder && {
    [funder.address]: { code: funderProbeCode },
    [DISPLACED_FUNDER]: { code: funder.code },
  };
  return {
    call: { from: SENDER, to: Decisions, gas: GAS, data },
    block: { blockHash: pin.hash },
    stateOverrides: { [Decisions]: { code: probeCode }, [DISPLACED]: { code: decisionsCode }, ...standIn },
    // Each client has its own idea of the block after the pin, so every field is spelled out.
    blockOverrides: {
      number: numberToHex(pin.number + 1),
      time: numberToHex(pin.timestamp + 1),
      gasLimit: numberToHex(30_000_000),
      feeRecipient: zeroAddress,
      prevRandao: zeroHash,
      baseFeePerGas: "0x0",
    },
  };
}

/** Reads what the probe returned. It fails only through the RPC, which gave it too little gas or no overrides. */
export function decodeReport(output: Hex | undefined): Report {
  try {
    return decodeFunctionResult({ abi: probeAbi, functionName: "probe", data: output ?? "0x" });
  } catch (cause) {
    throw cannotSimulate(cause);
  }
}

export function cannotSimulate(cause?: unknown): QuorateError {
  const message = "This RPC cannot run a simulation. Use one that takes state overrides and 16,000,000 gas.";
  return new QuorateError("unavailable", message, { cause });
}

/** Whether this is the log with which the probe marks the start of the action. */
export function isStart({ connection }: Probe, log: Log): boolean {
  return isAddressEqual(log.address, connection.deployment.contracts.Decisions) && log.topics[0] === STARTED;
}
