import {
  agentAccountAbi,
  agentRegistryAbi,
  decisionsAbi,
  interactionLedgerAbi,
  sourceGrantsAbi,
} from "@quorate/contracts";
import {
  agentAccountBytecode,
  agentRegistryBytecode,
  committeesBytecode,
  decisionsBytecode,
  erc6551RegistryBytecode,
  interactionLedgerBytecode,
  registrationFileBytecode,
  sourceGrantsBytecode,
} from "@quorate/contracts/bytecode";
import { type Address, encodeDeployData, getContractAddress, type Hex } from "viem";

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
] as const;

export type ContractName = (typeof order)[number];

/** Everything that decides the steps. The same plan always gives the same transactions and addresses. */
export type Plan = {
  deployer: Address;
  firstNonce: number;
  parentName: string;
  /** Who may mint. With none, anyone may. */
  registrars: readonly Address[];
  /** Contracts that the chain has already. */
  existing: Partial<Record<ContractName, Address>>;
};

/** One contract's creation. It is done once `address` has code. */
export type Step = { name: ContractName; nonce: number; address: Address; data: Hex };

/** Contracts hold each other's addresses for good, so all are worked out from nonces before any exists. */
export function stepsOf(plan: Plan): { steps: Step[]; contracts: Record<ContractName, Address> } {
  const places = order
    .filter((name) => !plan.existing[name])
    .map((name, index) => {
      const nonce = plan.firstNonce + index;
      return { name, nonce, address: getContractAddress({ from: plan.deployer, nonce: BigInt(nonce) }) };
    });
  const at = {
    ...plan.existing,
    ...Object.fromEntries(places.map(({ name, address }) => [name, address])),
  } as Record<ContractName, Address>;

  const code: Record<ContractName, Hex> = {
    ERC6551Registry: erc6551RegistryBytecode,
    Committees: committeesBytecode,
    RegistrationFile: registrationFileBytecode,
    AgentAccount: encodeDeployData({
      abi: agentAccountAbi,
      bytecode: agentAccountBytecode,
      args: [at.Decisions],
    }),
    AgentRegistry: encodeDeployData({
      abi: agentRegistryAbi,
      bytecode: agentRegistryBytecode,
      args: [
        plan.parentName,
        plan.registrars,
        at.Committees,
        at.ERC6551Registry,
        at.AgentAccount,
        at.RegistrationFile,
      ],
    }),
    Decisions: encodeDeployData({
      abi: decisionsAbi,
      bytecode: decisionsBytecode,
      args: [at.AgentRegistry, at.InteractionLedger, at.SourceGrants],
    }),
    InteractionLedger: encodeDeployData({
      abi: interactionLedgerAbi,
      bytecode: interactionLedgerBytecode,
      args: [at.AgentRegistry, at.Decisions],
    }),
    SourceGrants: encodeDeployData({
      abi: sourceGrantsAbi,
      bytecode: sourceGrantsBytecode,
      args: [at.AgentRegistry],
    }),
  };
  return { steps: places.map((place) => ({ ...place, data: code[place.name] })), contracts: at };
}
