import { describeError, QuorateError } from "@quorate/protocol";
import { type Address, bytesToHex, type Hex } from "viem";
import { packetToBytes } from "viem/ens";
import type { Ens } from "../plan.ts";

/** A transaction that ENS accepts only `from` a name's manager. */
export type EnsChange = {
  description: string;
  from: Address;
  to: Address;
  data: Hex;
  /** What it stores, in storage slots, if that is more than a subname takes. */
  slots?: number;
  /** For a change that would come out differently if it were planned again. */
  isDone?(): Promise<boolean>;
};

export type ParentOptions = {
  chainId: number;
  ens: Ens;
  parentName: string;
  deployer: Address;
  /** Whether a resolver that the parent has may be replaced, which hides all of its records. */
  replaceResolver: boolean;
};

export function toDns(name: string): Hex {
  return bytesToHex(packetToBytes(name));
}

/** What a view answers, or `undefined` if the contract reverts or is not there. The RPC's trouble throws. */
export function ifAnswered<Value>(reading: Promise<Value>): Promise<Value | undefined> {
  return reading.catch((error) =>
    /revert|returned no data/i.test(describeError(error)) ? undefined : Promise.reject(error),
  );
}

export function hasResolver(name: string, resolver: Address): QuorateError {
  return new QuorateError(
    "conflict",
    `${name} has the resolver ${resolver}, and replacing it would hide its records. Use a new subname as the parent, or pass --replace-resolver.`,
  );
}

export function notRegistered(parentName: string): QuorateError {
  const name = parentName.split(".").slice(-2).join(".");
  return new QuorateError(
    "not_found",
    `${name} is not in this chain's ENS. Register it and deploy again, or pass --no-ens.`,
  );
}
