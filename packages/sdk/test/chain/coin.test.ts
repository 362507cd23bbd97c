import * as chains from "viem/chains";
import { expect, test } from "vitest";
import { formatCoin } from "../../src/internal.ts";

test("the table of coins is viem's", async () => {
  // Some testnets have taken a mainnet's ID.
  const known = Object.values(chains).toSorted(
    (a, b) => a.id - b.id || Number(!!a.testnet) - Number(!!b.testnet),
  );
  const distinct = known.filter(({ id }, index) => id !== known[index - 1]?.id);
  const table = (name, type, field, usual) => [
    "",
    `export const ${name}: Record<number, ${type}> = {`,
    ...distinct
      .filter(({ nativeCurrency }) => String(nativeCurrency[field]).toUpperCase() !== usual)
      .map(({ id, nativeCurrency }) => `  ${id}: ${JSON.stringify(nativeCurrency[field])},`),
    "};",
  ];
  const lines = [
    "// Written by `vitest run test/chain/coin.test.ts -u` from viem's chains, which are slow to load and large to",
    "// bundle. Ether and 18 decimals are left out. Nodes must agree on it, since it words their tools' results.",
    ...table("coinSymbols", "string", "symbol", "ETH"),
    ...table("coinDecimals", "number", "decimals", "18"),
  ];
  await expect(`${lines.join("\n")}\n`).toMatchFileSnapshot("../../src/chain/coin-table.ts");
});

test.each([
  [1, "1.5 ETH"],
  [137, "1.5 POL"],
  [999, "1.5 HYPE"],
  [1337, "1.5 ETH"],
  [31337, "1.5 ETH"],
  [987_654_321_123, "1.5 ETH"],
])("chain %i counts in %s", (chainId, text) => {
  expect(formatCoin({ deployment: { chainId } }, 15n * 10n ** 17n)).toBe(text);
});
