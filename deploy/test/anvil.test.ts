import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { counter } from "@quorate/contracts/testing";
import {
  createPublicClient,
  createTestClient,
  createWalletClient,
  encodeFunctionData,
  http,
  parseEther,
} from "viem";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { foundry } from "viem/chains";
import { describe, expect, it, onTestFinished } from "vitest";
import { ENTRIES_PER_SNAPSHOT } from "../src/anvil/recorder.ts";
import { EMPTY_BLOCKS_KEPT } from "../src/anvil/snapshot.ts";
import { setBalance, startAnvil } from "../src/index.ts";
import { waitForSuccess } from "../src/receipt.ts";

const account = privateKeyToAccount(generatePrivateKey());

function newStateFile() {
  const folder = mkdtempSync(join(tmpdir(), "quorate-chain-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "chain.db");
}

function clientsOf(rpcUrl) {
  const config = {
    chain: foundry,
    transport: http(rpcUrl, { retryCount: 0, timeout: 60_000 }),
    cacheTime: 0,
  };
  const client = createPublicClient(config);
  const wallet = createWalletClient({ ...config, account });
  const send = async (transaction) => waitForSuccess(client, await wallet.sendTransaction(transaction));
  return {
    client,
    wallet,
    cheats: createTestClient({ ...config, mode: "anvil" }),
    async deployCounter() {
      await setBalance(rpcUrl, account.address, parseEther("10"));
      return (await send({ data: counter.bytecode })).contractAddress;
    },
    increment: (to) =>
      send({ to, data: encodeFunctionData({ abi: counter.abi, functionName: "increment" }) }),
    async countAt(to, blockHash) {
      const data = encodeFunctionData({ abi: counter.abi, functionName: "count" });
      return Number(await client.request({ method: "eth_call", params: [{ to, data }, { blockHash }] }));
    },
  };
}

async function start(options = {}) {
  const anvil = await startAnvil({ port: 0, heartbeatMs: 0, ...options });
  onTestFinished(anvil.stop);
  return { ...anvil, ...clientsOf(anvil.rpcUrl) };
}

async function startInChild(...args) {
  const host = spawn(process.execPath, [join(import.meta.dirname, "host.ts"), ...args]);
  onTestFinished(() => void host.kill("SIGKILL"));
  const ended = once(host, "exit");
  const { rpcUrl, pid } = JSON.parse((await once(host.stdout, "data")).toString());
  return { host, ended, pid, ...clientsOf(rpcUrl) };
}

const answers = (client) =>
  client.getChainId().then(
    () => true,
    () => false,
  );

describe.each([
  ["in memory", () => undefined],
  ["with a state file", newStateFile],
])("a local chain %s", (_kind, stateFile) => {
  it("has no unlocked or well-known funded accounts", async () => {
    const { client, wallet } = await start({ stateFile: stateFile() });
    expect(await wallet.request({ method: "eth_accounts" })).toEqual([]);
    expect(await client.getBalance({ address: "0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266" })).toBe(0n);
  });

  it("mines a heartbeat, and reads state at a pin that it has left behind", async () => {
    const chain = await start({ stateFile: stateFile(), heartbeatMs: 10 });
    const address = await chain.deployCounter();
    const pin = await chain.increment(address);
    const { blockNumber } = await chain.increment(address);
    await expect.poll(() => chain.client.getBlockNumber()).toBeGreaterThan(blockNumber + 3n);
    expect(await chain.countAt(address, pin.blockHash)).toBe(1);
  });

  it("says that a port is in use", async () => {
    const port = Number(new URL((await start()).rpcUrl).port);
    await expect(start({ port, stateFile: stateFile() })).rejects.toMatchObject({
      code: "port_in_use",
      message: `Port ${port} is in use. Stop what is using it, or choose another with --port.`,
    });
  });

  it("does not act on a form that a web page posts", async () => {
    const { rpcUrl, client } = await start({ stateFile: stateFile() });
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "evm_mine", params: [] });
    await fetch(rpcUrl, { method: "POST", headers: { "content-type": "text/plain" }, body });
    expect(await client.getBlockNumber()).toBe(0n);
  });

  it("reports that anvil has died, and can be stopped all the same", async () => {
    const { pid, exited, stop, client } = await start({ stateFile: stateFile() });
    process.kill(pid, "SIGKILL");
    await exited;
    await stop();
    expect(await answers(client)).toBe(false);
  });
});

it("ends anvil when the process that started it is killed", async () => {
  const { host, client } = await startInChild();
  expect(await answers(client)).toBe(true);
  host.kill("SIGKILL");
  await expect.poll(() => answers(client)).toBe(false);
});

describe("resuming", () => {
  it.each(["its host", "its host and anvil"])(
    "loses no block that a caller saw when %s is killed",
    async (victims) => {
      const stateFile = newStateFile();
      const first = await startInChild(stateFile);
      const address = await first.deployCounter();
      const receipts = [];
      let head = await first.client.getBlock();
      const untilKilled = async (step) => {
        while (
          await step().then(
            () => true,
            () => false,
          )
        );
      };
      await Promise.all([
        untilKilled(async () => receipts.push(await first.increment(address))),
        untilKilled(async () => {
          head = await first.client.getBlock();
          if (receipts.length < 8) return;
          if (victims.includes("anvil")) process.kill(-first.pid, "SIGKILL");
          first.host.kill("SIGKILL");
          throw new Error("killed");
        }),
        first.ended,
      ]);

      const { client, countAt, increment } = await start({ stateFile });
      expect((await client.getBlock({ blockNumber: head.number })).hash).toBe(head.hash);
      for (const [index, receipt] of receipts.entries()) {
        expect(await client.getTransactionReceipt({ hash: receipt.transactionHash })).toEqual(receipt);
        expect(await countAt(address, receipt.blockHash)).toBe(index + 1);
      }
      expect((await increment(address)).status).toBe("success");
    },
  );

  it("keeps old receipts and logs and recent pins across snapshots, and does not grow with empty blocks", async () => {
    const stateFile = newStateFile();
    const idle = async ({ cheats }, snapshots) => {
      for (let round = 0; round < snapshots; round++)
        await cheats.mine({ blocks: ENTRIES_PER_SNAPSHOT, interval: 0 });
    };
    const first = await start({ stateFile });
    const address = await first.deployCounter();
    const old = await first.increment(address);
    await idle(first, EMPTY_BLOCKS_KEPT / ENTRIES_PER_SNAPSHOT + 2);
    const recent = await first.increment(address);
    await idle(first, 1);
    await first.stop();
    const size = storedBytes(stateFile);

    const second = await start({ stateFile });
    expect(await second.client.getTransactionReceipt({ hash: old.transactionHash })).toEqual(old);
    expect(await second.client.getLogs({ fromBlock: 0n })).toEqual([...old.logs, ...recent.logs]);
    expect(await second.countAt(address, recent.blockHash)).toBe(2);
    await expect(second.countAt(address, old.blockHash)).rejects.toThrow();
    for (const method of ["debug_traceTransaction", "trace_transaction", "ots_traceTransaction"]) {
      await second.client.request({ method, params: [old.transactionHash] }).catch(() => {});
    }
    await idle(second, 4);
    await second.stop();
    expect(storedBytes(stateFile)).toBeLessThan(size * 1.02);
  });

  it("mines again a block of several transactions", async () => {
    const stateFile = newStateFile();
    const first = await start({ stateFile });
    await first.deployCounter();
    for (const nonce of [3, 2, 1])
      await first.wallet.sendTransaction({ to: account.address, nonce, gas: 21_000n });
    const head = await first.client.getBlock();
    expect(head.transactions).toHaveLength(3);
    await first.stop();
    expect(await (await start({ stateFile })).client.getBlock()).toEqual(head);
  });

  it("keeps what cheats did, and never turns time back", async () => {
    const stateFile = newStateFile();
    const first = await start({ stateFile });
    const address = await first.deployCounter();
    await first.cheats.increaseTime({ seconds: 86_400 });
    await first.cheats.setNextBlockBaseFeePerGas({ baseFeePerGas: 12_345n });
    const receipt = await first.increment(address);
    const head = await first.client.getBlock();
    await first.stop();

    const second = await start({ stateFile });
    expect((await second.client.getBlock()).hash).toBe(receipt.blockHash);
    const next = await second.increment(address);
    expect((await second.client.getBlock()).timestamp).toBeGreaterThanOrEqual(head.timestamp);
    await second.stop();
    expect((await (await start({ stateFile })).client.getBlock()).hash).toBe(next.blockHash);
  });

  it.each([
    ["its genesis", 1],
    ["a snapshot", 2],
  ])("resumes from %s after a long stop, and catches up with the clock", async (_base, rounds) => {
    const stateFile = newStateFile();
    const longAgo = 1_700_000_000;
    await (await start({ stateFile })).stop();
    edit(stateFile, `update journal set body = json_set(body, '$.timestamp', ${longAgo})`);
    const first = await start({ stateFile });
    await first.cheats.request({ method: "evm_setTime", params: [longAgo + 60] });
    for (let round = 0; round < rounds; round++) {
      await first.cheats.mine({ blocks: ENTRIES_PER_SNAPSHOT, interval: 1 });
    }
    const head = await first.client.getBlock();
    await first.stop();

    const now = Math.floor(Date.now() / 1_000);
    const { cheats, client } = await start({ stateFile });
    expect(await client.getBlock()).toEqual(head);
    expect(head.timestamp).toBeLessThan(now - 86_400);
    await cheats.request({ method: "evm_mine", params: [] });
    expect((await client.getBlock()).timestamp).toBeGreaterThanOrEqual(now - 1);
  });

  it("refuses a state file that another chain has open", async () => {
    const stateFile = newStateFile();
    await startInChild(stateFile);
    await expect(start({ stateFile })).rejects.toMatchObject({ code: "conflict" });
  });

  it("refuses a file that is not a journal, and leaves it as it was", async () => {
    const stateFile = newStateFile();
    writeFileSync(stateFile, "my notes");
    await expect(start({ stateFile })).rejects.toMatchObject({ code: "corrupt" });
    expect(readFileSync(stateFile, "utf8")).toBe("my notes");
  });

  it.each([
    ["corrupt", "update journal set body = json_set(body, '$.timestamp', 4000000000) where kind = 'block'"],
    ["unsupported_version", "pragma user_version = 2"],
  ])("says %s rather than serve another chain", async (code, damage) => {
    const stateFile = newStateFile();
    const first = await start({ stateFile });
    await first.deployCounter();
    await first.stop();
    edit(stateFile, damage);
    await expect(start({ stateFile })).rejects.toMatchObject({ code });
  });
});

function edit(stateFile, sql) {
  const database = new DatabaseSync(stateFile);
  database.exec(sql);
  database.close();
}

function storedBytes(stateFile) {
  const database = new DatabaseSync(stateFile);
  const { bytes } = database.prepare("select sum(length(body)) as bytes from journal").get();
  database.close();
  return bytes;
}
