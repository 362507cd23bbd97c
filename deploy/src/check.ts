import { type Deployment, QuorateError } from "@quorate/protocol";
import { type AbiFunction, type Address, type PublicClient, parseAbiItem } from "viem";
import { whoResolves } from "./ens/parent.ts";
import type { Plan } from "./plan.ts";

type Expectation = [contract: string, view: string, expected: unknown, args?: unknown[]];

/** Says that a contract's view gives the address of another. */
function linker({ contracts }: Deployment): (contract: string, view: string, target: string) => Expectation {
  return (contract, view, target) => [contract, `${view}() view returns (address)`, contracts[target]];
}

function expectationsOf(plan: Plan, deployment: Deployment): Expectation[] {
  const link = linker(deployment);
  return [
    link("AgentAccount", "decisions", "Decisions"),
    link("AgentRegistry", "committees", "Committees"),
    link("AgentRegistry", "accountRegistry", "ERC6551Registry"),
    link("AgentRegistry", "accountImplementation", "AgentAccount"),
    link("AgentRegistry", "registrationFile", "RegistrationFile"),
    link("Decisions", "registry", "AgentRegistry"),
    link("Decisions", "ledger", "InteractionLedger"),
    link("InteractionLedger", "registry", "AgentRegistry"),
    link("InteractionLedger", "committees", "Committees"),
    link("InteractionLedger", "decisions", "Decisions"),
    link("SourceGrants", "registry", "AgentRegistry"),
    link("AgentResolver", "registry", "AgentRegistry"),
    ["AgentResolver", "sharesChainWithEns() view returns (bool)", plan.ens !== "elsewhere"],
    ["AgentRegistry", "parentName() view returns (string)", plan.parentName],
    ["AgentRegistry", "isOpen() view returns (bool)", plan.registrars.length === 0],
    ...plan.registrars.map(
      (it): Expectation => ["AgentRegistry", "isRegistrar(address) view returns (bool)", true, [it]],
    ),
  ];
}

function failed(problem: string): QuorateError {
  return new QuorateError(
    "corrupt",
    `The deployment failed its check: ${problem}. Deploy again with another RPC, and use nothing until it passes.`,
  );
}

/** Reads back that every contract exists, holds the others' addresses, and has the planned settings. */
export async function checkContracts(
  client: PublicClient,
  plan: Plan,
  deployment: Deployment,
): Promise<void> {
  // ENS's are checked by resolving a name.
  for (const [name, address] of Object.entries(deployment.contracts).filter(
    ([it]) => !it.startsWith("ens"),
  )) {
    if (!(await client.getCode({ address }))) throw failed(`${name} has no code at ${address}`);
  }
  await checkViews(client, deployment, expectationsOf(plan, deployment));
  await checkPeriphery(client, deployment);
}

export function checkPeriphery(client: PublicClient, deployment: Deployment): Promise<void> {
  const link = linker(deployment);
  return checkViews(client, deployment, [
    link("Runs", "registry", "AgentRegistry"),
    link("Runs", "decisions", "Decisions"),
    link("Runs", "mandates", "Mandates"),
    link("Mandates", "registry", "AgentRegistry"),
    link("Mandates", "runs", "Runs"),
    link("Purchases", "registry", "AgentRegistry"),
    link("Purchases", "decisions", "Decisions"),
  ]);
}

async function checkViews(
  client: PublicClient,
  deployment: Deployment,
  expectations: Expectation[],
): Promise<void> {
  for (const [name, view, expected, args = []] of expectations) {
    const item = parseAbiItem(`function ${view}` as string) as AbiFunction;
    const address = deployment.contracts[name] as Address;
    const actual = await client.readContract({ address, abi: [item], functionName: item.name, args });
    if (actual !== expected)
      throw failed(`${name}.${item.name} is ${JSON.stringify(actual)}, not ${expected}`);
  }
}

/** Asks as a wallet would, for a name that only a wildcard can answer: no agent's label has an underscore. */
export async function checkNames(client: PublicClient, { parentName, contracts }: Deployment): Promise<void> {
  const resolver = await whoResolves(
    client,
    contracts.ensUniversalResolver as Address,
    `_check.${parentName}`,
  );
  if (resolver === contracts.AgentResolver) return;
  throw new QuorateError(
    "conflict",
    `The contracts passed their check, but ENS sends names under ${parentName} to ${resolver ?? "no resolver that answers"}. Set its resolver to ${contracts.AgentResolver} in the ENS app and deploy again, or pass --no-ens.`,
  );
}
