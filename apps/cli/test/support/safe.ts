import { createRequire } from "node:module";
import { setBalance } from "@quorate/deploy";
import { concat, createWalletClient, custom, getAddress, parseEther, zeroAddress } from "viem";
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

  return {
    address,
    async execute({ transactions }) {
      for (const { from, to, value, data } of transactions) {
        if (from !== address) throw new Error(`The transaction is for ${from}, not for the Safe.`);
        const fields = [to, BigInt(value), data, 0, 0, 0, 0, zeroAddress, zeroAddress];
        const hash = await read("getTransactionHash", [...fields, await read("nonce")]);
        await write("execTransaction", [
          ...fields,
          concat(await Promise.all(owners.map((it) => it.sign({ hash })))),
        ]);
      }
    },
  };
}
