import {
  agentAccountAbi,
  agentRegistryAbi,
  agentResolverAbi,
  decisionsAbi,
  interactionLedgerAbi,
  sourceGrantsAbi,
} from "@quorate/contracts";
import * as bytecode from "@quorate/contracts/bytecode";
import { ensRegistry, localUniversalResolver } from "@quorate/contracts/testing";
import {
  type Abi,
  type Address,
  concat,
  encodeDeployData,
  getContractAddress,
  type Hash,
  type Hex,
  keccak256,
  zeroHash,
} from "viem";
import type { Ens, Plan } from "./plan.ts";

/** The contracts in the order that they are created. Constructors read the contracts before them. */
const order = [
  "ERC6551Registry",
  "Committees",
  "RegistrationFile",
  "AgentAccount",
  "AgentRegistry",
  "Decisions",
  "InteractionLedger",
  "SourceGrants",
  "AgentResolver",
  "ensUniversalResolver",
] as const;

type Name = (typeof order)[number];
type Creation = { abi: Abi; bytecode: Hex; args: readonly unknown[] };

/** One contract's creation, by the factory. */
export type Step = { name: Name; index: number; address: Address; args: readonly unknown[]; code: Hex };

export type Layout = {
  steps: Step[];
  contracts: Record<string, Address> & { AgentResolver: Address };
  /** Missing where ENS is on another chain. */
  ens: Ens | undefined;
};

/** Contracts hold each other's addresses for good, so all are worked out before any exists. */
export function layOut(plan: Plan, factory: Address): Layout {
  const isWanted = (name: Name): boolean =>
    name === "ERC6551Registry"
      ? !plan.accountRegistry
      : name !== "ensUniversalResolver" || plan.ens === "local";
  const places = order.filter(isWanted).map((name, index) => ({
    name,
    index,
    // A contract's nonce starts at 1.
    address: getContractAddress({ from: factory, nonce: BigInt(index + 1) }),
  }));
  const at = {
    ERC6551Registry: plan.accountRegistry,
    ...Object.fromEntries(places.map(({ name, address }) => [name, address])),
  } as Record<Name, Address>;

  const creations = creationsOf(plan, at);
  const steps = places.map((place) => {
    const creation = creations[place.name];
    return { ...place, args: creation.args, code: encodeDeployData(creation) };
  });
  const ens = ensOf(plan, at);
  const names = ens && { ensRegistry: ens.registry, ensUniversalResolver: ens.universalResolver };
  return { steps, contracts: { DeploymentFactory: factory, ...at, ...names }, ens };
}

function creationsOf(plan: Plan, at: Record<Name, Address>): Record<Name, Creation> {
  const of = (bytecode: Hex, abi: Abi = [], ...args: unknown[]): Creation => ({ abi, bytecode, args });
  return {
    ERC6551Registry: of(bytecode.erc6551RegistryBytecode),
    Committees: of(bytecode.committeesBytecode),
    RegistrationFile: of(bytecode.registrationFileBytecode),
    AgentAccount: of(bytecode.agentAccountBytecode, agentAccountAbi, at.Decisions),
    AgentRegistry: of(
      bytecode.agentRegistryBytecode,
      agentRegistryAbi,
      plan.parentName,
      plan.registrars,
      at.Committees,
      at.ERC6551Registry,
      at.AgentAccount,
      at.RegistrationFile,
    ),
    Decisions: of(
      bytecode.decisionsBytecode,
      decisionsAbi,
      at.AgentRegistry,
      at.InteractionLedger,
      at.SourceGrants,
    ),
    InteractionLedger: of(
      bytecode.interactionLedgerBytecode,
      interactionLedgerAbi,
      at.AgentRegistry,
      at.Decisions,
    ),
    SourceGrants: of(bytecode.sourceGrantsBytecode, sourceGrantsAbi, at.AgentRegistry),
    AgentResolver: of(
      bytecode.agentResolverBytecode,
      agentResolverAbi,
      at.AgentRegistry,
      plan.ens !== "elsewhere",
    ),
    ensUniversalResolver: { ...localUniversalResolver, args: [ensRegistry.bytecode, plan.deployer] },
  };
}

function ensOf({ ens }: Plan, { ensUniversalResolver: from }: Record<Name, Address>): Ens | undefined {
  if (ens !== "local") return ens === "elsewhere" ? undefined : ens;
  const { bytecode } = ensRegistry;
  return {
    registry: getContractAddress({ opcode: "CREATE2", from, salt: zeroHash, bytecode }),
    universalResolver: from,
  };
}

/** Changes whenever any contract's code does. */
export function hashBuild(): Hash {
  return keccak256(concat(Object.values(bytecode)));
}
