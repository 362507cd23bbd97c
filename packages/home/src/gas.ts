import { LOCAL_CHAIN_ID, setBalance } from "@quorate/deploy";
import type { Connection } from "@quorate/sdk";
import { type Address, parseEther } from "viem";

/** Gives a key that has nothing some test ETH, if the chain is a local one that allows it. */
export async function fundIfLocal({ client, deployment }: Connection, address: Address): Promise<void> {
  if (deployment.chainId !== LOCAL_CHAIN_ID || (await client.getBalance({ address })) > 0n) return;
  // A private chain may share the ID and refuse. The key is then reported as empty, as on any other.
  await setBalance(client, address, parseEther("1000")).catch(() => {});
}
