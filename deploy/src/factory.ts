import { deploymentFactoryAbi as abi } from "@quorate/contracts";
import { deploymentFactoryBytecode } from "@quorate/contracts/bytecode";
import { QuorateError } from "@quorate/protocol";
import {
  type Address,
  encodeDeployData,
  encodeFunctionData,
  getContractAddress,
  type Hex,
  type PublicClient,
} from "viem";
import type { Progress } from "./plan.ts";
import type { Sender, Task } from "./sender.ts";
import type { Step } from "./steps.ts";

// The factory's is the one address that depends on the deployer's nonce, and so the one thing to journal.

export function factoryCode({ salt }: Pick<Progress, "salt">): Hex {
  return encodeDeployData({ abi, bytecode: deploymentFactoryBytecode, args: [salt] });
}

/** This deployment's factory, if it has landed. A nonce that was noted may have gone to anything else. */
export async function findFactory(client: PublicClient, progress: Progress): Promise<Address | undefined> {
  const { plan, nonces, factory, salt } = progress;
  const places = factory
    ? [factory]
    : nonces.map((nonce) => getContractAddress({ from: plan.deployer, nonce: BigInt(nonce) }));
  for (const address of places) {
    // The salt is an immutable, so it is part of the code.
    if ((await client.getCode({ address }))?.includes(salt.slice(2))) return address;
  }
  if (!factory) return undefined;
  throw new QuorateError(
    "wrong_chain",
    `Chain ${plan.chainId} lacks this deployment's contracts. If it was reset, delete the record; if the RPC lags, deploy again.`,
  );
}

/** Creates the factory, and saves each nonce before anything is sent with it. */
export async function createFactory(
  { client, sender }: { client: PublicClient; sender: Sender },
  begun: Progress,
  save: (progress: Progress) => void | Promise<void>,
): Promise<Address> {
  let progress = begun;
  let found: Address | undefined;
  let lastNonce = 0;
  await sender.run({
    description: "create DeploymentFactory",
    data: factoryCode(progress),
    async look() {
      found = await findFactory(client, progress);
      return found ? "done" : "due";
    },
    beforeSend(nonce) {
      lastNonce = nonce;
      progress = { ...progress, nonces: [...new Set([...progress.nonces, nonce])] };
      return save(progress);
    },
  });
  return found ?? getContractAddress({ from: progress.plan.deployer, nonce: BigInt(lastNonce) });
}

/** How many contracts the factory has created, or -1 if the RPC has not seen the factory itself. */
export async function countCreated(client: PublicClient, factory: Address): Promise<number> {
  const { data } = await client.call({
    to: factory,
    data: encodeFunctionData({ abi, functionName: "created" }),
  });
  return data ? Number(data) : -1;
}

export function creationOf(client: PublicClient, factory: Address, { name, index, code }: Step): Task {
  return {
    description: `create ${name}`,
    to: factory,
    data: encodeFunctionData({ abi, functionName: "create", args: [BigInt(index), code] }),
    async look() {
      const created = await countCreated(client, factory);
      return created > index ? "done" : created === index ? "due" : "behind";
    },
  };
}
