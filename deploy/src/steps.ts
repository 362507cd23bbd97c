import {
  agentAccountAbi,
  agentRegistryAbi,
  agentResolverAbi,
  decisionsAbi,
  interactionLedgerAbi,
  mandatesAbi,
  purchasesAbi,
  runsAbi,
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

/** The core in the order that it is created. Constructors read the contracts before them. */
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

/** The same factory creates these next, whenever that is. */
const periphery = ["Runs", "Mandates", "Purchases"] as const;

type Name = (typeof order)[number];
type Creation = { abi: Abi; bytecode: Hex; args: readonly unknown[] };

/** One contract's creation, by the factory. */
export type Step = {
  name: Name | (typeof periphery)[number];
  index: number;
  address: Address;
  args: readonly unknown[];
  code: Hex;
};

export type Layout = {
  steps: Step[];
  contracts: Record<string, Address> & { AgentResolver: Address };
  /** Missing where ENS is on another chain. */
  ens: Ens | undefined;
};

/** Contracts hold each other's addresses as immutables, so all are worked out before any exists. */
export function layOut(plan: Plan, factory: Address): Layout {
  const isWanted = (name: Name): boolean =>
    name === "ERC6551Registry"
      ? !plan.accountRegistry
      : name !== "ensUniversalResolver" || plan.ens === "local";
  const places = order.filter(isWanted).map((name, index) => ({
    name,
    index,
    address: addressOf(factory, index),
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
  const later = peripherySteps(at, factory, steps.length);
  const added = Object.fromEntries(later.map(({ name, address }) => [name, address]));
  const ens = ensOf(plan, at);
  const names = ens && { ensRegistry: ens.registry, ensUniversalResolver: ens.universalResolver };
  return {
    steps: [...steps, ...later],
    contracts: { DeploymentFactory: factory, ...at, ...names, ...added },
    ens,
  };
}

/** The creations of what the periphery lacks, by a factory that has made `first` contracts before them. */
export function peripherySteps(
  contracts: Record<"AgentRegistry" | "Decisions", Address>,
  factory: Address,
  first: number,
): Step[] {
  const { AgentRegistry, Decisions } = contracts;
  const [runs, mandates] = [addressOf(factory, first), addressOf(factory, first + 1)];
  const creations: Record<(typeof periphery)[number], Creation> = {
    Runs: { abi: runsAbi, bytecode: bytecode.runsBytecode, args: [AgentRegistry, Decisions, mandates] },
    Mandates: { abi: mandatesAbi, bytecode: bytecode.mandatesBytecode, args: [AgentRegistry, runs] },
    Purchases: { abi: purchasesAbi, bytecode: bytecode.purchasesBytecode, args: [AgentRegistry, Decisions] },
  };
  return periphery
    .filter((name) => !(name in contracts))
    .map((name, offset) => ({
      name,
      index: first + offset,
      address: addressOf(factory, first + offset),
      args: creations[name].args,
      code: encodeDeployData(creations[name]),
    }));
}

export function isPeriphery(name: string): boolean {
  return periphery.some((it) => it === name);
}

function addressOf(factory: Address, index: number): Address {
  // A contract's nonce starts at 1.
  return getContractAddress({ from: factory, nonce: BigInt(index + 1) });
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

const { runsBytecode, mandatesBytecode, purchasesBytecode: _purchases, ...coreBytecode } = bytecode;

/** Changes whenever the code of any contract of the core does. */
export function hashBuild(): Hash {
  // In the order of their names, which Node gives a module's exports and a bundler may not.
  const sorted = Object.entries(coreBytecode).sort(([a], [b]) => (a < b ? -1 : 1));
  return keccak256(concat(sorted.map(([, code]) => code)));
}

/** Of the two that must come from one build. `Purchases` stands alone, so any build can add it. */
export function hashPeripheryBuild(): Hash {
  return keccak256(concat([runsBytecode, mandatesBytecode]));
}
