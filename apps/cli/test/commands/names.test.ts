import { resolvePayee } from "@quorate/home/parse/address";
import { resolveSigner } from "@quorate/home/parse/signer";
import { encodeFunctionData, parseAbi } from "viem";
import { expect, test } from "vitest";
import { resolveCall } from "../../src/input/call.ts";
import { about, connection, given, home, json } from "../support/shared.ts";

test("an ENS name stands for a payee, a signer or a call's address, and stays text in a string", async () => {
  const { name, account } = await given("name: 0xnamed");
  expect([await resolvePayee(home, name.toUpperCase()), await resolveSigner(home, name)]).toEqual([
    account,
    account,
  ]);
  const signature = "f(address[] payees, string note)";
  expect(await resolveCall(connection, signature, [`[${name}, ${about.owner}]`, name])).toBe(
    encodeFunctionData({ abi: parseAbi([`function ${signature}`]), args: [[account, about.owner], name] }),
  );
  await expect(resolvePayee(home, "nobody.eth")).rejects.toMatchObject({ code: "not_found" });
});

test("a stock client reads the text records that an agent is minted with, and those that its owner sets", async () => {
  const { name } = await given("name: listed");
  const universalResolverAddress = about.contracts.ensUniversalResolver;
  const text = (key) => connection.client.getEnsText({ name, key, universalResolverAddress });
  expect(await text("url")).toMatch(/^http:\/\/127\.0\.0\.1:\d+/);
  const [key, value] = ["agent-endpoint[mcp]", "https://mcp.example/listed"];
  expect(await json("agent", "text", "listed", key, value)).toMatchObject({ key, value });
  expect(await text(key)).toBe(value);
});
