import { QuorateError } from "@quorate/protocol";
import { type Address, type Client, createClient, http, numberToHex } from "viem";
import type { Tethered } from "../tether.ts";
import { startDurable } from "./durable.ts";
import { portInUse } from "./front.ts";
import { LOCAL_CHAIN_ID, spawnAnvil } from "./process.ts";
import { createRpc } from "./rpc.ts";

export type Anvil = {
  rpcUrl: string;
  chainId: number;
  pid: number;
  /** Safe to call twice. */
  stop(): Promise<void>;
  /** Resolves once the chain has ended, for any reason. */
  exited: Promise<void>;
};

export type AnvilOptions = {
  /** On loopback. 0 takes a free one. */
  port: number;
  /** A SQLite file. With it the chain resumes, however it ended, with every block that any caller saw. */
  stateFile?: string | undefined;
  /** How often an empty block is mined, so that time moves. 0 is never. */
  heartbeatMs?: number | undefined;
};

/** Starts a local chain, which mines each transaction at once and ends when this process does. */
export async function startAnvil({ port, stateFile, heartbeatMs = 5_000 }: AnvilOptions): Promise<Anvil> {
  if (!Number.isInteger(port) || port < 0 || port > 65_535) {
    throw new QuorateError("invalid_input", `${port} is not a port. Give a number from 0 to 65535.`);
  }
  const chain = await (stateFile ? startDurable(port, stateFile) : startPlain(port));
  const rpc = createRpc(chain.url);
  // A heartbeat can fail only because the chain has ended, which `exited` reports.
  const beat = (): unknown =>
    rpc.call("evm_mine").then(
      () => timer?.refresh(),
      () => {},
    );
  const timer = heartbeatMs > 0 ? setTimeout(beat, heartbeatMs).unref() : undefined;
  const exited = chain.exited.then(() => clearTimeout(timer));
  return { rpcUrl: chain.url, chainId: LOCAL_CHAIN_ID, pid: chain.pid, stop: chain.stop, exited };
}

function startPlain(port: number): Promise<Tethered> {
  return spawnAnvil(port).catch((error) => {
    throw /already in use|os error 10048/i.test(error.message) ? portInUse(port) : error;
  });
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
