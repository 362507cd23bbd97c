import { createRequire } from "node:module";
import {
  type Abi,
  type Address,
  type Client,
  concat,
  encodeFunctionData,
  encodePacked,
  type Hash,
  type Hex,
  hashTypedData,
  type PrivateKeyAccount,
  size,
  type TransactionReceipt,
  zeroAddress,
} from "viem";
import { getChainId, readContract } from "viem/actions";

type Artifact = { abi: Abi; bytecode: Hex };
type Call = { to: Address; data: Hex };

/** A chain, and someone who pays for its gas. */
export type SafeHost = {
  client: Client;
  send(call: Call): Promise<TransactionReceipt>;
  deployContract(contract: Artifact & { args?: readonly unknown[] }): Promise<Address>;
};

export type TestSafe = {
  address: Address;
  /** One transaction of the Safe. A list goes through `MultiSendCallOnly`, as the Transaction Builder's does. */
  execute(calls: Call | readonly Call[]): Promise<TransactionReceipt>;
  /** The Safe's ERC-1271 signature of a digest. */
  sign(digest: Hash): Promise<Hex>;
};

const load = createRequire(import.meta.url);
const artifact = (folder: string, name: string): Artifact =>
  load(`@safe-global/safe-smart-account/build/artifacts/contracts/${folder}${name}.sol/${name}.json`);

export function safeVersion(): string {
  return load("@safe-global/safe-smart-account/package.json").version;
}

/** Safe's own bytecode: the plain singleton behind a proxy, with no guard, module or refund. */
export async function deploySafe(
  host: SafeHost,
  owners: PrivateKeyAccount[],
  threshold: number,
): Promise<TestSafe> {
  const { client, send, deployContract } = host;
  const [safe, multiSend] = [artifact("", "Safe"), artifact("libraries/", "MultiSendCallOnly")];
  const { abi } = safe;
  const address = await deployContract({
    ...artifact("proxies/", "SafeProxy"),
    args: [await deployContract(safe)],
  });
  const handler = await deployContract(artifact("handler/", "CompatibilityFallbackHandler"));
  const batcher = await deployContract(multiSend);
  const call = (functionName: string, args: unknown[]): Promise<TransactionReceipt> =>
    send({ to: address, data: encodeFunctionData({ abi, functionName, args }) });
  const read = (functionName: string, args: unknown[] = []): Promise<unknown> =>
    readContract(client, { address, abi, functionName, args });

  // Safe takes signatures in ascending order of their signers.
  const sorted = owners.toSorted((a, b) => Number(BigInt(a.address) - BigInt(b.address)));
  const addresses = sorted.map((owner) => owner.address);
  await call("setup", [addresses, threshold, zeroAddress, "0x", handler, zeroAddress, 0, zeroAddress]);
  const signHash = async (hash: Hash): Promise<Hex> =>
    concat(await Promise.all(sorted.slice(0, threshold).map((owner) => owner.sign({ hash }))));

  function batch(calls: readonly Call[]): Hex {
    const packed = calls.map(({ to, data }) =>
      encodePacked(
        ["uint8", "address", "uint256", "uint256", "bytes"],
        [0, to, 0n, BigInt(size(data)), data],
      ),
    );
    return encodeFunctionData({ abi: multiSend.abi, functionName: "multiSend", args: [concat(packed)] });
  }

  return {
    address,
    async execute(calls) {
      const what = "to" in calls ? [calls.to, 0, calls.data, 0] : [batcher, 0, batch(calls), 1];
      const fields = [...what, 0, 0, 0, zeroAddress, zeroAddress];
      const hash = (await read("getTransactionHash", [...fields, await read("nonce")])) as Hash;
      return call("execTransaction", [...fields, await signHash(hash)]);
    },
    sign: async (message) =>
      signHash(
        hashTypedData({
          domain: { chainId: await getChainId(client), verifyingContract: address },
          types: { SafeMessage: [{ name: "message", type: "bytes" }] },
          primaryType: "SafeMessage",
          message: { message },
        }),
      ),
  };
}
