import { type Deployment, randomHash, schema } from "@quorate/protocol";
import type { PublicClient } from "viem";
import { checkPeriphery } from "./check.ts";
import { creationOf, factoryCode } from "./factory.ts";
import { withMonotonicReads } from "./monotonic.ts";
import { waitForSuccess } from "./receipt.ts";
import { createSender, type Wallet } from "./sender.ts";
import { peripherySteps } from "./steps.ts";

/**
 * Gives `deployment` with what it lacks of the periphery, from a factory of its own, so that any key can pay for it. It is for a
 * local chain whose deployer's key is gone: it does not resume, and two peripheries do not share their paid keys.
 */
export async function addPeriphery(options: {
  client: PublicClient;
  wallet: Wallet;
  deployment: Deployment;
}): Promise<Deployment> {
  const { wallet, deployment } = options;
  const client = withMonotonicReads(options.client);
  const hash = await wallet.sendTransaction({ chain: null, data: factoryCode({ salt: randomHash() }) });
  const factory = schema.address.parse((await waitForSuccess(client, hash)).contractAddress);

  const sender = createSender({ client, wallet, coin: "ETH", onWait() {}, onSent() {} });
  const steps = peripherySteps(deployment.contracts, factory, 0);
  for (const step of steps) await sender.run(creationOf(client, factory, step));
  const added = Object.fromEntries(steps.map(({ name, address }) => [name, address]));
  const extended = { ...deployment, contracts: { ...deployment.contracts, ...added } };
  await checkPeriphery(client, extended);
  return extended;
}
