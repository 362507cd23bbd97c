import { createRequire } from "node:module";
import { parseCoinAmount, resolveAsset, resolveSum } from "@quorate/forms/asset";
import { ask, createNodeClient } from "@quorate/sdk";
import {
  createWalletClient,
  custom,
  encodeFunctionData,
  getAddress,
  hashTypedData,
  serializeErc6492Signature,
  zeroAddress,
} from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { expect, test } from "vitest";
import { connection, given, home } from "../support/shared.ts";

const { client, deployment } = connection;
const load = (name) =>
  createRequire(import.meta.url)(`@safe-global/safe-smart-account/build/artifacts/contracts/${name}.json`);

test("a Safe that is not yet deployed asks, and nobody else can ask as it", async () => {
  const wallet = createWalletClient({
    account: home.signer(),
    chain: client.chain,
    transport: custom(client),
  });
  const create = async (contract) =>
    getAddress(
      (await client.waitForTransactionReceipt({ hash: await wallet.deployContract(contract) }))
        .contractAddress,
    );
  const [safe, factory] = [load("Safe.sol/Safe"), load("proxies/SafeProxyFactory.sol/SafeProxyFactory")];
  const handler = await create(load("handler/CompatibilityFallbackHandler.sol/CompatibilityFallbackHandler"));
  const [owner, stranger] = [0, 1].map(() => privateKeyToAccount(generatePrivateKey()));
  const args = [[owner.address], 1, zeroAddress, "0x", handler, zeroAddress, 0, zeroAddress];
  const setup = encodeFunctionData({ abi: safe.abi, functionName: "setup", args });
  const creation = {
    address: await create(factory),
    abi: factory.abi,
    functionName: "createProxyWithNonce",
    args: [await create(safe), setup, 0n],
  };
  const { result: address } = await client.simulateContract(creation);
  const { agentId } = await given(`name: early\naskers: ["${address}"]`);

  function askBy(key, claimed = address) {
    const signTypedData = async (typedData) =>
      serializeErc6492Signature({
        address: creation.address,
        data: encodeFunctionData(creation),
        signature: await key.signTypedData({
          domain: { chainId: deployment.chainId, verifyingContract: address },
          types: { SafeMessage: [{ name: "message", type: "bytes" }] },
          primaryType: "SafeMessage",
          message: { message: hashTypedData(typedData) },
        }),
      });
    const nodes = createNodeClient(deployment, { address: claimed, signTypedData });
    return ask(connection, nodes, { agentId, text: "Hello." });
  }
  expect(await askBy(owner)).toMatchObject({ seq: 1 });
  expect(await client.getCode({ address })).toBeUndefined();
  await expect(askBy(stranger)).rejects.toThrow("not signed by");
  // The identity precompile echoes the selector, which is also ERC-1271's "yes".
  for (const claimed of [zeroAddress, "0x0000000000000000000000000000000000000004"])
    await expect(askBy(owner, claimed)).rejects.toThrow("not signed by");
});

test("on Polygon an amount is in POL, and ETH names the coin only in a limit", async () => {
  const polygon = { ...home, connection: { client, deployment: { ...deployment, chainId: 137 } } };
  const asset = { address: zeroAddress, symbol: "POL", decimals: 18 };
  expect(await resolveSum(polygon, "2 pol")).toEqual({ asset, amount: 2n * 10n ** 18n });
  expect(await resolveAsset(polygon, "ETH")).toEqual(asset);
  await expect(resolveSum(polygon, "2 ETH")).rejects.toThrow("is POL, not ETH");
  expect(["1", "1POL"].map((it) => parseCoinAmount(polygon.connection, it))).toEqual([
    10n ** 18n,
    10n ** 18n,
  ]);
  expect(() => parseCoinAmount(polygon.connection, "1 eth")).toThrow("is POL, not ETH");
});
