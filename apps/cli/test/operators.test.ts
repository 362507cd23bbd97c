import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startRpcProxy, startTestChain } from "@quorate/deploy/testing";
import { keyAddress, loadKey } from "@quorate/home/keys";
import { listen } from "@quorate/host";
import { ask, createNodeClient, getAgent, getCommittee } from "@quorate/sdk";
import { setEndpointTransaction } from "@quorate/sdk/internal";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { formOperators, spawnQuorate } from "../src/testing/index.ts";
import { scratch } from "./support/binary.ts";

// One story, in order: a developer runs an agent alone, and then moves it to three operators.

// No provider of this machine's is ever called.
for (const name of Object.keys(process.env)) {
  if (/^(OPENAI|ANTHROPIC|OLLAMA|QUORATE_PASS)/.test(name)) vi.stubEnv(name, "");
}

const folder = scratch();
const chain = await startTestChain({ heartbeatMs: 1_000 });
const { connection, rpcUrl } = chain;
const { deployment } = connection;
const running = [];
afterAll(async () => {
  await Promise.all(running.map((it) => it.stop("SIGKILL")));
  await chain.stop();
  folder.remove();
});

const PASSPHRASE = "correct horse battery";
const unlocked = { QUORATE_PASSPHRASE: PASSPHRASE };
const solo = join(folder.path, "solo");

function write(name, text) {
  writeFileSync(join(folder.path, name), text);
  return join(folder.path, name);
}
function start(home, args, env = unlocked) {
  running.push(spawnQuorate(home, args, env));
  return running.at(-1);
}
async function run(...args) {
  const { result, exited } = start(...args);
  return result.finally(() => exited);
}
const healthOf = async ({ url }) => (await fetch(`${url}/health`)).json();
const check = ({ checks }, name) => checks.find((it) => it.name === name);
const until = (condition) => vi.waitFor(condition, { timeout: 120_000, interval: 250 });

function ownerOfSolo() {
  vi.stubEnv("QUORATE_PASSPHRASE", PASSPHRASE);
  const owner = loadKey(solo, "owner", deployment);
  vi.stubEnv("QUORATE_PASSPHRASE", "");
  return owner;
}

const NIMBUS = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const bookAt = async (home) => (await run(home, ["agent", "show", "treasury"])).addressBook;

let soloNode = null;

describe("one developer", () => {
  test("runs an agent with init --solo and node, and every secret is encrypted", async () => {
    const record = write("deployment.json", JSON.stringify(deployment));
    const made = await run(solo, ["init", "--deployment", record, "--rpc", rpcUrl, "--solo"]);
    expect(made).toMatchObject({ committeeId: 1, executors: [keyAddress(solo, "executor")] });
    soloNode = start(solo, ["node", "--port", "0"], {
      QUORATE_PASSPHRASE_FILE: write("phrase", `${PASSPHRASE}\n`),
    });
    const about = await soloNode.result;
    await run(solo, [
      "agent",
      "create",
      write("agent.yaml", `name: treasury\naddressBook: { nimbus: ${NIMBUS} }`),
    ]);

    const token = readFileSync(join(solo, "chat-token"), "utf8").trim();
    const response = await fetch(`${about.url}/v1/chat/completions`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: JSON.stringify({
        model: "treasury",
        messages: [{ role: "user", content: "The rent is due in May." }],
      }),
    });
    expect(response.status).toBe(200);
    expect((await healthOf(about)).status).toBe("ok");
    await until(async () =>
      expect(await (await fetch(`${about.url}/metrics`)).text()).toMatch(/^quorate_eth_today 0\.0*[1-9]/m),
    );
    const metrics = await (await fetch(`${about.url}/metrics`)).text();
    expect(metrics).toMatch(/^quorate_requests_total\{status="committed"\} 1$/m);
    expect(metrics).toMatch(/^quorate_requests_pending 0$/m);

    for (const kind of ["keys", "shares"]) {
      const files = readdirSync(join(solo, kind)).map((name) => readFileSync(join(solo, kind, name), "utf8"));
      expect(files.join()).toContain("keystore");
      expect(files.join()).not.toMatch(/privateKey|secretShare/);
    }
  });

  test("cannot start the node without its passphrase, or twice", async () => {
    const failures = [{}, { QUORATE_PASSPHRASE: "another one" }, unlocked].map((env) =>
      run(solo, ["node", "--port", "0"], env).catch(({ code }) => code),
    );
    expect(await Promise.all(failures)).toEqual(["unauthenticated", "unauthenticated", "conflict"]);
  });

  test("backs up while the node runs, and restores only a whole backup, into an empty home", async () => {
    const [file, home] = [join(folder.path, "solo.backup"), join(folder.path, "restored")];
    await run(solo, ["backup", file]);
    const short = write("short.backup", readFileSync(file).subarray(0, -10));
    const failures = [
      run(solo, ["backup", file]),
      run(solo, ["restore", file]),
      run(home, ["restore", file], { QUORATE_PASSPHRASE: "another one" }),
      run(home, ["restore", short]),
    ].map((it) => it.catch(({ code }) => code));
    expect(await Promise.all(failures)).toEqual(["invalid_input", "conflict", "unauthenticated", "corrupt"]);

    expect(await soloNode.stop()).toBe(0);
    await run(home, ["restore", file]);
    soloNode = start(home, ["node", "--port", "0"]);
    const { endpoint } = await soloNode.result;
    expect((await getCommittee(connection, 1)).members[0].endpoint).toBe(endpoint);
    expect(await run(home, ["ask", "treasury", "When is the rent due?"])).toMatchObject({
      seq: 2,
      response: expect.stringContaining("May"),
    });
    expect(await bookAt(home)).toEqual([{ name: "nimbus", address: NIMBUS }]);
  });
});

describe("three operators", () => {
  let formed = null;
  const nodes = [];
  const serveSolo = () => ({ serve: { owners: [keyAddress(solo, "owner")] } });

  test("form a committee from separate homes, and see one fingerprint", async () => {
    formed = await formOperators({ folder: folder.path, rpcUrl, deployment, size: 3 });
    running.push(formed);
    const [first, second] = formed.operators;
    expect(new Set(formed.operators.map((it) => it.fingerprint)).size).toBe(1);

    const elsewhere = setEndpointTransaction(connection, { committeeId: 2, endpoint: second.endpoint });
    await chain.send(loadKey(first.home, "committer", deployment), elsewhere);
    nodes.push(
      ...(await Promise.all([first.start({ config: serveSolo() }), second.start({ config: { serve: {} } })])),
    );

    const status = await run(solo, ["committee", "status", "2"]);
    expect(status).toMatchObject({ fingerprint: first.fingerprint, threshold: 2, canSign: true });
    expect(status.members.map(({ up }) => up)).toEqual([true, true, false]);
    expect(check(await healthOf(nodes[1].about), "serve").detail).toMatch(/serves nobody/);
  });

  test("get no agent while too few of them serve it, and it is left as it was", async () => {
    const error = await run(solo, ["agent", "move", "treasury", "--to", "2"]).catch((error) => error);
    expect(error.message).toMatch(/only 1 member, and needs it at 2/);
    expect(await getAgent(connection, 1)).toMatchObject({ committeeId: 1, paused: false });
  });

  test("take over an agent with all of its history, even what lands during the move", async () => {
    const [first, , third] = formed.operators;
    nodes.push(await third.start({ config: serveSolo() }));
    const owner = ownerOfSolo();

    // The old committee commits once more between the first copy and the pause.
    const proxy = await startRpcProxy(rpcUrl);
    onTestFinished(proxy.stop);
    let late = null;
    proxy.inject(async ({ method }) => {
      if (method !== "eth_estimateGas") return;
      late ??= ask(connection, createNodeClient(deployment, owner), {
        agentId: 1,
        text: "The audit is in June.",
      });
      await late;
    });
    const network = readFileSync(join(solo, "network.json"), "utf8");
    writeFileSync(join(solo, "network.json"), network.replace(rpcUrl, proxy.url));
    const executors = [first, third].map(({ keys }) => keys.executor);
    const moved = await run(solo, [
      "agent",
      "move",
      "treasury",
      "--to",
      "2",
      "--executors",
      executors.join(),
    ]);
    writeFileSync(join(solo, "network.json"), network);
    expect(moved).toMatchObject({
      committeeId: 2,
      paused: false,
      holders: [first.keys.committer, third.keys.committer],
    });

    const again = (...list) =>
      run(solo, ["agent", "move", "treasury", "--to", "2", "--executors", list.join()]);
    expect(await again(...executors)).toMatchObject({ txHashes: [] });
    await expect(again(executors[0])).rejects.toThrow("quorate agent update");

    await soloNode.stop();
    expect(await run(solo, ["ask", "treasury", "When is the audit?"])).toMatchObject({
      seq: 4,
      response: expect.stringContaining("June"),
    });
    expect(await bookAt(solo)).toEqual([{ name: "nimbus", address: NIMBUS }]);
  });

  test("are told by doctor what is wrong and how to mend it, and never a URL's key", async () => {
    const [{ home, config, keys }] = formed.operators;
    const [poor, other] = [await startRpcProxy(rpcUrl), await startRpcProxy(rpcUrl)];
    const provider = await listen({ port: 0 });
    onTestFinished(() => Promise.all([poor.stop(), other.stop(), provider.close()]).then(() => {}));
    const refusal = (message) => ({ error: { code: -32000, message: `${message} for secret-api-key` } });
    poor.inject(({ method, params: [first, second] }) => {
      if (/simulate|trace/.test(method)) return refusal("method not allowed");
      if (method === "eth_getLogs" && first.toBlock - first.fromBlock >= 10) return refusal("range too wide");
      return second?.blockHash ? refusal("missing trie node") : undefined;
    });
    other.inject(({ method }) => (method === "eth_chainId" ? { result: "0x1" } : undefined));
    provider.serve(() => Response.json({ error: "bad key secret-api-key" }, { status: 401 }));
    await chain.testClient.setBalance({ address: keys.relayer, value: 1n });

    const rpc = [rpcUrl, ...[poor, other].map(({ url }) => `${url}/v3/secret-api-key`)];
    const models = { providers: { acme: { url: provider.url, keyVariable: "ACME_KEY" } } };
    const file = write("doctor.json", JSON.stringify({ ...config, rpc, models }));
    const doctor = start(home, ["doctor", "--config", file], { ACME_KEY: "secret-api-key" });
    const report = await doctor.result;
    expect(await doctor.exited).toBe(1);

    const trouble = report.checks.filter(({ status }) => status !== "ok");
    expect(Object.fromEntries(trouble.map(({ name, detail }) => [name, detail]))).toEqual({
      "rpc 2 old state": expect.stringContaining("archive node"),
      "rpc 2 simulation": expect.stringContaining("eth_simulateV1"),
      "rpc 2 slow models": expect.stringContaining("chain_query"),
      "rpc 3": expect.stringContaining("serves chain 1"),
      keys: expect.stringContaining("quorate keys --encrypt"),
      gas: expect.stringContaining(`Send ETH to ${keys.relayer}`),
      caps: expect.stringContaining("caps.tokensPerDay"),
      "models acme": expect.stringContaining("Check ACME_KEY"),
    });
    expect(JSON.stringify(report)).not.toMatch(/secret-api-key/);
    // A running node reads the balance only every ten minutes.
    expect(await nodes[0].stop()).toBe(0);
    nodes[0] = await formed.operators[0].start({ config: serveSolo() });
    await until(async () => expect(check(await healthOf(nodes[0].about), "gas").status).toBe("warning"));
    expect(nodes[0].log()).toContain(`Send ETH to ${keys.relayer}`);
  });

  test("can encrypt their keys afterwards, and run on with them", async () => {
    const [first] = formed.operators;
    expect(await nodes[0].stop()).toBe(0);
    expect((await run(first.home, ["keys", "--encrypt"])).every(({ encrypted }) => encrypted)).toBe(true);
    const { about } = await first.start({ roles: ["committer"], env: unlocked });
    expect(about.keys).toEqual({ committer: first.keys.committer });
  });
});
