// What the examples share: the network of `quorate dev`, and its test keys.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@quorate/sdk";
import { type Address, type Chain, createWalletClient, type Hash, http, type TransactionReceipt } from "viem";
import { privateKeyToAccount } from "viem/accounts";

const home = process.env.QUORATE_HOME || ".quorate";
const read = (path: string) => JSON.parse(readFileSync(join(home, path), "utf8"));
const { rpcUrl, deployment } = read("network.json");

export const connection = await connect({ rpcUrl, deployment });

export function walletOf(name: "owner" | "alice") {
  const account = privateKeyToAccount(read(`keys/${name}.json`).privateKey);
  return createWalletClient({ account, chain: connection.client.chain as Chain, transport: http(rpcUrl) });
}

export async function mined(sending: Promise<Hash>): Promise<TransactionReceipt> {
  const receipt = await connection.client.waitForTransactionReceipt({ hash: await sending });
  if (receipt.status === "reverted") throw new Error(`Transaction ${receipt.transactionHash} reverted.`);
  return receipt;
}

export async function deployed(sending: Promise<Hash>): Promise<Address> {
  const { contractAddress } = await mined(sending);
  if (!contractAddress) throw new Error("The transaction deployed nothing.");
  return contractAddress;
}
