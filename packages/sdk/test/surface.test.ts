import { globSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { AgentRegistry__factory, InteractionLedger__factory } from "@quorate/contracts/typechain";
import { noAction } from "@quorate/protocol";
import { JsonRpcProvider, JsonRpcSigner } from "ethers";
import { build } from "rolldown";
import { zeroHash } from "viem";
import { expect, onTestFinished, test } from "vitest";
import * as sdk from "../src/index.ts";
import { setUp } from "./chain/fixture.ts";

const { chain, connection, deployment, mint, mintOf, commit } = await setUp();
const { agentId, label } = await mint();
await commit(agentId);

test("the SDK exports these names, which are kept for good", async () => {
  await expect(`${Object.keys(sdk).sort().join("\n")}\n`).toMatchFileSnapshot("exports.txt");
});

test("and these types", async () => {
  const indexes = globSync("{,*/}index.ts", { cwd: new URL("../src/", import.meta.url) });
  const text = indexes.map((it) => readFileSync(new URL(`../src/${it}`, import.meta.url), "utf8")).join();
  const names = text.match(/(?<=\btype )\w+|(?<=export type \{[^}]*)\w+/g);
  await expect(`${names.sort().join("\n")}\n`).toMatchFileSnapshot("types.txt");
});

test("what an untyped caller gets wrong is invalid input, and a definition hashes as it will be parsed", () => {
  const invalid = expect.objectContaining({ code: "invalid_input" });
  for (const policy of [{ payees: "anyone" }, { payees: "anyone", approver: 0 }]) {
    expect(() => sdk.setPolicyTransaction(connection, { agentId, policy })).toThrow(invalid);
  }
  const lists = { executors: [deployment.contracts.Decisions], askers: [], proposers: [], readers: [] };
  const typed = { version: 1, salt: zeroHash, ...lists };
  expect(sdk.hashDefinition(typed)).toBe(sdk.hashDefinition(sdk.Definition.parse(typed)));
  expect(() => sdk.hashDefinition(lists)).toThrow(invalid);
});

test("it bundles for a browser, and runs with a browser's globals alone", async () => {
  const { output } = await build({
    input: fileURLToPath(new URL("../src/index.ts", import.meta.url)),
    platform: "browser",
    write: false,
    output: { format: "iife", name: "sdk", codeSplitting: false },
    onLog(_level, { code, message }) {
      if (code === "UNRESOLVED_IMPORT") throw new Error(message);
    },
  });
  expect(output[0].imports).toEqual([]);

  const web = `AbortController AbortSignal DOMException Headers Request Response TextDecoder TextEncoder URL
    URLSearchParams atob btoa clearTimeout crypto fetch performance setTimeout structuredClone`.split(/\s+/);
  const bundled = runInNewContext(
    `${output[0].code}; sdk`,
    Object.fromEntries(web.map((it) => [it, globalThis[it]])),
  );
  const inPage = await bundled.connect({ rpcUrl: chain.rpcUrl, deployment });
  expect((await bundled.resolveAgent(inPage, label)).agentId).toBe(agentId);
  const items = await Array.fromAsync(bundled.followEvents(inPage, { agentId, follow: false }));
  expect(items.map(({ name }) => name)).toContain("Interaction");
});

test("connect refuses what is not a deployment's record, and another chain's RPC", async () => {
  const { rpcUrl } = chain;
  await expect(sdk.connect({ rpcUrl, deployment: {} })).rejects.toMatchObject({ code: "invalid_input" });
  await expect(sdk.connect({ rpcUrl, deployment: { ...deployment, chainId: 1 } })).rejects.toMatchObject({
    code: "wrong_chain",
  });
});

test("ethers users read, send, filter and decode errors through the TypeChain factories", async () => {
  const provider = new JsonRpcProvider(chain.rpcUrl, deployment.chainId, {
    cacheTimeout: -1,
    pollingInterval: 25,
  });
  onTestFinished(() => provider.destroy());
  const { address } = await chain.newAccount();
  await chain.testClient.impersonateAccount({ address });
  const ledger = InteractionLedger__factory.connect(
    deployment.contracts.InteractionLedger,
    new JsonRpcSigner(provider, address),
  );
  const registry = AgentRegistry__factory.connect(deployment.contracts.AgentRegistry, provider);
  expect(await registry.totalAgents()).toBe(1n);

  const ask = {
    agentId,
    session: zeroHash,
    text: "Hello",
    key: "",
    action: noAction,
    toleranceBps: 0,
    deadline: 2 ** 39,
  };
  await (await ledger.request(ask, { value: 5n })).wait();
  const [made] = await ledger.queryFilter(ledger.filters.Requested(agentId));
  expect([made.args.ask.text, made.args.tip]).toEqual(["Hello", 5n]);
  expect(await sdk.getChainRequest(connection, 1)).toMatchObject({
    asker: address,
    outcome: "pending",
    tip: 5n,
  });
  await expect(ledger.reclaim.staticCall(1)).rejects.toMatchObject({ revert: { name: "NotReclaimable" } });
});

test("a person's signature lets someone else mint that one clone", async () => {
  const [person, minter] = [await chain.newAccount(), await chain.newAccount()];
  const human = { owner: person.address, label: "person", role: "human" };
  await chain.send(person, sdk.mintTransaction(connection, human));
  const { agentId: speaksFor } = await sdk.resolveAgent(connection, "person");
  for (const label of ["first-clone", "second-clone"]) {
    const clone = { owner: minter.address, label, speaksFor };
    const consent = await sdk.signConsent(connection, person, clone);
    const send = (changes) =>
      sdk.sendTransaction(connection, minter, mintOf({ ...clone, role: "clone", consent, ...changes }));
    await expect(send({ label: "another" })).rejects.toThrow(/consent/i);
    await send();
    expect(await sdk.resolveAgent(connection, label)).toMatchObject({ speaksFor, owner: minter.address });
  }
});
