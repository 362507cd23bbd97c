import { cpSync } from "node:fs";
import { resolveSum } from "@quorate/forms/asset";
import { readConfig, writeConfig } from "@quorate/home/config";
import { paths } from "@quorate/home/files";
import { openHome } from "@quorate/home/open";
import { expect, onTestFinished, test } from "vitest";
import { commandsOn, scratch } from "../support/binary.ts";
import { about, home, newAddress } from "../support/shared.ts";

const { USDC, EURC } = about.tokens;

function homeWith(tokens) {
  const { path, remove } = scratch();
  onTestFinished(remove);
  cpSync(paths.keys(home.folder), paths.keys(path), { recursive: true });
  writeConfig(path, { ...home.config, tokens });
  return { path, ...commandsOn(path) };
}

test("a token that is added, however untidily, is listed once and names amounts", async () => {
  const { path, json } = homeWith({});
  const usdc = { symbol: "USDC", address: USDC, decimals: 6 };
  expect(await json("token", "list")).toEqual([]);
  expect(await json("token", "add", " $USDC\u200b", `${USDC.toLowerCase()}\n`)).toEqual({
    ...usdc,
    warnings: [],
  });
  expect(await json("token", "add", "usdc", USDC)).toMatchObject(usdc);
  expect(await json("token", "list")).toEqual([usdc]);
  expect(await resolveSum(await openHome({ folder: path }), "1.5 usdc")).toEqual({
    asset: usdc,
    amount: 1_500_000n,
  });

  await json("token", "remove", "usdc");
  expect(await json("token", "list")).toEqual([]);
});

test("tokens added side by side are all kept, and one that calls itself otherwise is pointed out", async () => {
  const { path, json } = homeWith({});
  const [, other] = await Promise.all([
    json("token", "add", "USDC", USDC),
    json("token", "add", "USDC.e", EURC),
  ]);
  expect(other.warnings).toEqual([expect.stringContaining('calls itself "EURC"')]);
  expect(readConfig(path).tokens).toEqual({ USDC, "USDC.e": EURC });
});

test.each([
  ["usdc", EURC, /USDC already names/],
  ["DAI", newAddress(), /has no contract at/],
  ["DAI", about.contracts.Committees, /does not say its decimals/],
  ["DAI", USDC.slice(0, -1), /is not an address/],
  [EURC, "EURC", /reads as an address/],
  ["eth", EURC, /native coin/],
  ["USD\u0421", EURC, /cannot be a symbol/],
  ["100", EURC, /cannot be a symbol/],
  ["__proto__", EURC, /cannot be a symbol/],
])("refuses to add %s, and changes nothing", async (symbol, address, cause) => {
  const { path, run } = homeWith({ USDC });
  expect((await run("token", "add", symbol, address)).stderr).toMatch(cause);
  expect(readConfig(path).tokens).toEqual({ USDC });
});
