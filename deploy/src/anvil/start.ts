import { QuorateError } from "@quorate/protocol";
import { type Address, type Client, createClient, http, numberToHex } from "viem";
import { LOCAL_CHAIN_ID, spawnAnvil } from "./process.ts";

export type Anvil = { rpcUrl: string; chainId: number; stop(): Promise<void>; exited: Promise<void> };

export async function startAnvil(options: {
  port: number;
  stateFile?: string | undefined;
  heartbeatMs?: number | undefined;
}): Promise<Anvil> {
  const { port, stateFile, heartbeatMs = 5_000 } = options;
  const anvil = await spawnAnvil(
    port,
    stateFile ? ["--state", stateFile, "--state-interval", "1"] : [],
  ).catch((error) => {
    if (!/in use/.test(error.message)) throw error;
    throw new QuorateError(
      "port_in_use",
      `Port ${port} is in use. Stop what is using it, or choose another with --port.`,
    );
  });
  const client = createClient({ transport: http(anvil.url) });
  const beat = (): unknown => client.request({ method: "evm_mine" } as never).catch(() => {});
  const timer = heartbeatMs > 0 ? setInterval(beat, heartbeatMs) : undefined;
  const exited = anvil.exited.then(() => clearInterval(timer));
  return { rpcUrl: anvil.url, chainId: LOCAL_CHAIN_ID, stop: anvil.stop, exited };
}

/** Sets a balance on a local chain. */
export async function setBalance(
  chain: string | Pick<Client, "request">,
  address: Address,
  wei: bigint,
): Promise<void> {
  const client = typeof chain === "string" ? createClient({ transport: http(chain) }) : chain;
  // anvil answers to Hardhat's name as well as its own.
  await client.request({ method: "hardhat_setBalance", params: [address, numberToHex(wei)] } as never);
}
