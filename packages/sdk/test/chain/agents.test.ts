import { falseToken, silentToken, testToken } from "@quorate/contracts/testing";
import { ETH, randomHash } from "@quorate/protocol";
import { concat, encodeFunctionData, pad, parseEther, stringToHex } from "viem";
import { describe, expect, it } from "vitest";
import * as sdk from "../../src/chain/index.ts";
import { isSignedBy } from "../../src/internal.ts";
import { randomAddress, setUp } from "./fixture.ts";

const { chain, proxy, connection, committee, owner, mint, mintTreasury } = await setUp();
const treasury = await mint({ label: "treasury" });

/** A contract that answers every call with one word. */
async function answering(word) {
  const address = randomAddress();
  await chain.testClient.setCode({
    address,
    bytecode: concat(["0x7f", pad(word, { dir: "right" }), "0x5f5260205ff3"]),
  });
  return address;
}

describe("agents", () => {
  it.each(["treasury", " Treasury ", "TREASURY.Quorate.eth", "1"])("finds one by %j", async (name) => {
    expect(await sdk.resolveAgent(connection, name)).toMatchObject({
      agentId: 1,
      name: "treasury.quorate.eth",
      role: "expert",
      owner: owner.address,
    });
  });

  it.each(["tresury", "", "0", "treasury.other.eth", "9".repeat(90)])("finds none by %j", async (name) => {
    await expect(sdk.resolveAgent(connection, name)).rejects.toMatchObject({ code: "not_found" });
  });

  it("says that an agent or a committee does not exist", async () => {
    await expect(sdk.getAgent(connection, 999)).rejects.toMatchObject({ code: "not_found" });
    await expect(sdk.getCommittee(connection, 999)).rejects.toMatchObject({ code: "not_found" });
  });

  it("lets no label of digits take over an ID", async () => {
    const [one, year] = [await mint({ label: "1" }), await mint({ label: "2030" })];
    expect(await sdk.resolveAgent(connection, "1")).toEqual(treasury);
    expect(await sdk.resolveAgent(connection, "2030")).toEqual(year);
    expect((await sdk.listAgents(connection)).slice(0, 3)).toEqual([treasury, one, year]);
  });

  it("shows each change that the owner makes", async () => {
    const { agentId } = await mint();
    const changes = {
      agentId,
      definitionHash: randomHash(),
      description: "Pays.",
      committeeId: committee.committeeId,
    };
    await chain.send(owner, [
      sdk.setDefinitionTransaction(connection, changes),
      sdk.setDescriptionTransaction(connection, changes),
      sdk.setCommitteeTransaction(connection, changes),
      sdk.pauseTransaction(connection, agentId),
    ]);
    expect(await sdk.getAgent(connection, agentId)).toMatchObject({ ...changes, epoch: 3, paused: true });
    await chain.send(owner, sdk.resumeTransaction(connection, agentId));
    expect((await sdk.getAgent(connection, agentId)).paused).toBe(false);
  });
});

describe("tokens", () => {
  it("reads what a token says of itself, and guesses nothing", async () => {
    const asset = await chain.deployContract({ ...testToken, args: ["Dollar", "USD", 6] });
    expect(await sdk.getToken(connection, asset)).toEqual({ asset, symbol: "USD", decimals: 6 });
    const early = await answering(stringToHex("MKR"));
    expect(await sdk.getToken(connection, early)).toEqual({ asset: early, symbol: "MKR" });
    expect(await sdk.getToken(connection, owner.address)).toEqual({ asset: owner.address });
  });

  it("never takes RPC trouble or a silent contract for an answer", async () => {
    const { Committees } = connection.deployment.contracts;
    expect(await sdk.getBalance(connection, randomAddress(), owner.address)).toBe(0n);
    await expect(sdk.getBalance(connection, Committees, owner.address)).rejects.toMatchObject({
      code: "reverted",
    });
    proxy.inject(() => ({ error: { code: -32000, message: "missing trie node" } }));
    await expect(sdk.getToken(connection, Committees)).rejects.toMatchObject({ code: "unavailable" });
  });
});

describe("withdrawing", () => {
  async function fund(token, account) {
    const asset = await chain.deployContract(token);
    await chain.send(owner, {
      to: asset,
      data: encodeFunctionData({ ...token, functionName: "mint", args: [account, 50n] }),
    });
    return asset;
  }

  it("deploys the account the first time, and takes an amount or everything", async () => {
    const { agentId, account } = await mintTreasury();
    const to = randomAddress();
    const first = await sdk.withdrawTransactions(connection, { agentId, asset: ETH, to, amount: 7n });
    await chain.send(owner, first);
    const asset = await fund(silentToken, account);
    const second = await sdk.withdrawTransactions(connection, { agentId, asset, to });
    await chain.send(owner, second);
    expect([first.length, second.length]).toEqual([2, 1]);
    expect([await sdk.getBalance(connection, ETH, to), await sdk.getBalance(connection, asset, to)]).toEqual([
      7n,
      50n,
    ]);
  });

  it("refuses too much, the zero address, and a token that would move nothing", async () => {
    const { agentId, account } = await mintTreasury();
    const codeOf = (fields) =>
      sdk
        .withdrawTransactions(connection, { agentId, asset: ETH, to: owner.address, ...fields })
        .catch(({ code }) => code);
    expect(await codeOf({ amount: parseEther("11") })).toBe("insufficient_funds");
    expect(await codeOf({ to: ETH })).toBe("invalid_input");
    expect(await codeOf({ asset: await fund(falseToken, account) })).toBe("reverted");
  });
});

describe("signatures", async () => {
  const typedData = {
    domain: { name: "Test" },
    types: { Note: [{ name: "text", type: "string" }] },
    primaryType: "Note",
    message: { text: "hello" },
  };
  const signature = await owner.signTypedData(typedData);

  it("checks a key's with no RPC, and throws when it needs an RPC that is down", async () => {
    proxy.inject(() => "drop");
    expect(await isSignedBy(connection, owner.address, typedData, signature)).toBe(true);
    await expect(isSignedBy(connection, randomAddress(), typedData, signature)).rejects.toMatchObject({
      code: "network_down",
    });
  });

  it("asks a contract, at the pin", async () => {
    const before = { blockNumber: Number(await connection.client.getBlockNumber()) };
    await chain.testClient.mine({ blocks: 1 });
    const wallet = await answering("0x1626ba7e");
    expect(await isSignedBy(connection, wallet, typedData, "0x01")).toBe(true);
    expect(await isSignedBy(connection, wallet, typedData, "0x01", before)).toBe(false);
  });

  it("says no for another key, a contract that reverts, and one that echoes its input", async () => {
    for (const signer of [
      randomAddress(),
      connection.deployment.contracts.Committees,
      pad("0x04", { size: 20 }),
    ]) {
      expect(await isSignedBy(connection, signer, typedData, signature)).toBe(false);
    }
  });
});
