import { createRequire } from "node:module";
import { setBalance } from "@quorate/deploy";
import { createWalletClient, custom, getAddress, maxUint256, parseEther, zeroAddress } from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";

const load = (path, name) => createRequire(import.meta.url)(`@uniswap/${path}/${name}.sol/${name}.json`);

export const FEE = 3_000;

/** An estimate can fall short, since a pool writes to its oracle only once the block's time has moved on. */
const GAS = 8_000_000n;

/** Someone with a key of their own, who deploys and calls contracts. */
export async function createTrader(client) {
  const account = privateKeyToAccount(generatePrivateKey());
  await setBalance(client, account.address, parseEther("100"));
  const wallet = createWalletClient({ account, chain: client.chain, transport: custom(client) });
  async function landed(sending) {
    const receipt = await client.waitForTransactionReceipt({ hash: await sending, pollingInterval: 25 });
    if (receipt.status !== "success") throw new Error("The trader's transaction reverted.");
    return receipt;
  }
  return {
    address: account.address,
    async deploy({ abi, bytecode }, ...args) {
      const address = getAddress(
        (await landed(wallet.deployContract({ abi, bytecode, args }))).contractAddress,
      );
      return {
        address,
        send: (functionName, ...args) =>
          landed(wallet.writeContract({ address, abi, functionName, args, gas: GAS })),
      };
    },
  };
}

/** A Uniswap v3 pool of two mintable tokens, one for one, and its router, from Uniswap's own bytecode. */
export async function createMarket(trader, tokens, depth) {
  const [token0, token1] = tokens.map(({ address }) => address).sort((a, b) => Number(BigInt(a) - BigInt(b)));
  const periphery = (name) => load("v3-periphery/artifacts/contracts", name);
  const factory = await trader.deploy(load("v3-core/artifacts/contracts", "UniswapV3Factory"));
  const router = await trader.deploy(periphery("SwapRouter"), factory.address, zeroAddress);
  const positions = await trader.deploy(
    periphery("NonfungiblePositionManager"),
    factory.address,
    zeroAddress,
    zeroAddress,
  );
  for (const token of tokens) {
    await token.send("mint", trader.address, 2n * depth);
    for (const { address } of [router, positions]) await token.send("approve", address, maxUint256);
  }
  await positions.send("createAndInitializePoolIfNecessary", token0, token1, FEE, 2n ** 96n);
  await positions.send("mint", [
    token0,
    token1,
    FEE,
    -887_220,
    887_220,
    depth,
    depth,
    0n,
    0n,
    trader.address,
    maxUint256,
  ]);
  return {
    router: router.address,
    swap: (from, to, amount) =>
      router.send("exactInputSingle", [
        from.address,
        to.address,
        FEE,
        trader.address,
        maxUint256,
        amount,
        0n,
        0n,
      ]),
  };
}
