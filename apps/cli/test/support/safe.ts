import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setBalance } from "@quorate/deploy";
import {
  concat,
  createWalletClient,
  custom,
  encodeFunctionData,
  encodePacked,
  getAddress,
  parseEther,
  size,
  zeroAddress,
} from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";

const load = (name) =>
  createRequire(import.meta.url)(`@safe-global/safe-smart-account/build/artifacts/contracts/${name}.json`);

/** A two-of-two Safe, from Safe's own bytecode, that executes what `--unsigned` prints. */
export async function createSafe(client) {
  const { abi, bytecode } = load("Safe.sol/Safe");
  // Safe takes signatures in ascending order of their signers.
  const owners = [0, 1]
    .map(() => privateKeyToAccount(generatePrivateKey()))
    .sort((a, b) => Number(BigInt(a.address) - BigInt(b.address)));
  await setBalance(client, owners[0].address, parseEther("10"));
  const wallet = createWalletClient({ account: owners[0], chain: client.chain, transport: custom(client) });
  const landed = async (sending) =>
    client.waitForTransactionReceipt({ hash: await sending, pollingInterval: 25 });
  const create = async (contract) =>
    getAddress((await landed(wallet.deployContract(contract))).contractAddress);

  const proxy = load("proxies/SafeProxy.sol/SafeProxy");
  const args = [await create({ abi, bytecode })];
  const address = await create({ abi: proxy.abi, bytecode: proxy.bytecode, args });
  const read = (functionName, args) => client.readContract({ address, abi, functionName, args });
  const write = (functionName, args) => landed(wallet.writeContract({ address, abi, functionName, args }));
  await write("setup", [
    owners.map((it) => it.address),
    2,
    zeroAddress,
    "0x",
    zeroAddress,
    zeroAddress,
    0,
    zeroAddress,
  ]);

  async function sign(to, value, data, operation) {
    const fields = [to, BigInt(value), data, operation, 0, 0, 0, zeroAddress, zeroAddress];
    const hash = await read("getTransactionHash", [...fields, await read("nonce")]);
    await write("execTransaction", [
      ...fields,
      concat(await Promise.all(owners.map((it) => it.sign({ hash })))),
    ]);
  }

  return {
    address,
    /** Runs what `--safe-file` wrote as Safe's own app would: all in one, through `MultiSendCallOnly`. */
    async import(file) {
      const { chainId, transactions } = JSON.parse(readFileSync(file, "utf8"));
      if (chainId !== String(await client.getChainId())) throw new Error(`The file is for chain ${chainId}.`);
      const multiSend = load("libraries/MultiSendCallOnly.sol/MultiSendCallOnly");
      const types = ["uint8", "address", "uint256", "uint256", "bytes"];
      const packed = transactions.map(({ to, value, data }) =>
        encodePacked(types, [0, to, BigInt(value), size(data), data]),
      );
      const data = encodeFunctionData({ abi: multiSend.abi, args: [concat(packed)] });
      await sign(await create({ abi: multiSend.abi, bytecode: multiSend.bytecode }), 0, data, 1);
    },
    async execute({ transactions }) {
      for (const { from, to, value, data } of transactions) {
        if (from !== address) throw new Error(`The transaction is for ${from}, not for the Safe.`);
        await sign(to, value, data, 0);
      }
    },
  };
}
