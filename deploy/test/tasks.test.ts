import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import * as bytecodes from "@quorate/contracts/bytecode";
import { createPublicClient, http, parseEther } from "viem";
import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { spawnAnvil } from "../src/anvil/process.ts";
import { setBalance } from "../src/index.ts";
import { runHardhat } from "../src/testing/index.ts";

// The shipped Base Sepolia network, whose RPC here is an anvil with that chain's ID.

const anvil = await spawnAnvil(0, [], 84_532);
const folder = mkdtempSync(join(tmpdir(), "quorate-"));
afterAll(async () => {
  await anvil.stop();
  rmSync(folder, { recursive: true });
});

const client = createPublicClient({ transport: http(anvil.url), cacheTime: 0 });
const key = generatePrivateKey();
const address = privateKeyToAddress(key);
await setBalance(anvil.url, address, parseEther("1"));
const path = join(folder, "record.json");
const variables = {
  BASE_SEPOLIA_RPC_URL: anvil.url,
  DEPLOYER_PRIVATE_KEY: key,
  ETHERSCAN_API_KEY: "explorer-key",
};
const run = (...args) => runHardhat([...args, "--network", "baseSepolia", "--record", path], variables);

/** Etherscan's API, which accepts whatever it is sent but for the contract named `refuses`. */
async function startExplorer({ refuses }) {
  const submitted = new Map();
  const server = createServer(async (request, response) => {
    const query = Object.fromEntries(new URL(request.url, "http://explorer.invalid").searchParams);
    const form = Object.fromEntries(new URLSearchParams(await text(request)));
    const answer = (status, result) => response.end(JSON.stringify({ status, message: "", result }));
    if (query.apikey !== "explorer-key" || query.chainid !== "84532") return answer("0", "Invalid API Key");
    if (query.action === "getsourcecode") return answer("1", [{ SourceCode: "" }]);
    if (query.action === "checkverifystatus") return answer("1", "Pass - Verified");
    if (form.contractname.endsWith(`:${refuses}`)) return answer("0", "Max rate limit reached");
    submitted.set(form.contractaddress, form);
    return answer("1", "guid");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  return { submitted, url: `http://127.0.0.1:${server.address().port}/api` };
}

it("shows the cost, and sends nothing until it is accepted", async () => {
  const { failed, stdout, stderr } = await run("deploy", "--parent", "agents.example.eth");
  expect(stdout).toMatch(/in all: about 0\.\d+ ETH/);
  expect(stdout).toContain("wallets will not see these names");
  expect([failed, stderr]).toEqual([true, expect.stringContaining("Pass --yes")]);
  expect([await client.getTransactionCount({ address }), existsSync(path)]).toEqual([0, false]);
});

it("writes a record with no secret in it, and leaves it alone when run again", async () => {
  expect(await run("deploy", "--parent", "agents.example.eth", "--yes")).toMatchObject({ failed: false });
  const written = readFileSync(path, "utf8");
  const record = JSON.parse(written);
  expect(record).toMatchObject({ version: 1, chainId: 84_532, parentName: "agents.example.eth" });
  expect(record.progress.plan.registrars).toEqual([address]);
  expect(record.contracts).not.toHaveProperty("ensRegistry");
  for (const secret of [key.slice(2), anvil.url]) expect(written).not.toContain(secret);

  const nonce = await client.getTransactionCount({ address });
  expect(await run("deploy")).toMatchObject({
    failed: false,
    stdout: expect.stringContaining("nothing to send"),
  });
  expect([await client.getTransactionCount({ address }), readFileSync(path, "utf8")]).toEqual([
    nonce,
    written,
  ]);
});

it("takes any of viem's chains, and needs no parent name on one with no ENS", async () => {
  const polygon = await spawnAnvil(0, [], 137);
  onTestFinished(polygon.stop);
  const deployTo = (network) =>
    runHardhat(["deploy", "--network", network, "--dry-run", "--record", join(folder, "other.json")], {
      POLYGON_RPC_URL: polygon.url,
      DEPLOYER_PRIVATE_KEY: key,
    });
  expect((await deployTo("polygon")).stdout).toMatch(/\*\.quorate\.internal.*in all: about [\d.]+ POL/s);
  expect((await deployTo("polygon-amoy")).stderr).toContain("such as polygonAmoy.");
});

it("names the variable to mend, and never quotes a mistyped key", async () => {
  const refusal = async (network, changed) =>
    (await runHardhat(["deploy", "--network", network, "--dry-run"], { ...variables, ...changed })).stderr;
  expect(await refusal("polygon", { POLYGON_RPC_URL: anvil.url })).toContain(
    "POLYGON_RPC_URL is for chain 84532, but polygon is chain 137.",
  );
  const mistyped = await refusal("baseSepolia", {
    DEPLOYER_PRIVATE_KEY: key.slice(0, -2),
  });
  expect(mistyped).toContain("DEPLOYER_PRIVATE_KEY is not a private key.");
  expect(mistyped).not.toContain(key.slice(2, 30));
});

it("does without ENS on Sepolia if it is told to, and keeps to that", async () => {
  const sepolia = await spawnAnvil(0, [], 11_155_111);
  onTestFinished(sepolia.stop);
  await setBalance(sepolia.url, address, parseEther("1"));
  const record = join(folder, "sepolia.json");
  const deploy = (...flags) =>
    runHardhat(["deploy", "--network", "sepolia", "--yes", "--record", record, ...flags], {
      SEPOLIA_RPC_URL: sepolia.url,
      DEPLOYER_PRIVATE_KEY: key,
    });
  expect(await deploy("--no-ens")).toMatchObject({ failed: false });
  expect(JSON.parse(readFileSync(record, "utf8")).contracts).not.toHaveProperty("ensUniversalResolver");
  expect(await deploy()).toMatchObject({ failed: false, stdout: expect.stringContaining("nothing to send") });
});

it("gives an explorer each contract's source and arguments, and names one that it refuses", async () => {
  const { url, submitted } = await startExplorer({ refuses: "Committees" });
  const { failed, stderr } = await run("verify-sources", "--explorer", url);
  expect([failed, stderr]).toEqual([true, expect.stringContaining("Not verified: Committees.")]);

  const { contracts, startBlock } = JSON.parse(readFileSync(path, "utf8"));
  const inputs = [];
  for (let number = BigInt(startBlock); number <= (await client.getBlockNumber()); number++) {
    inputs.push((await client.getTransaction({ blockNumber: number, index: 0 })).input);
  }
  for (const [name, address] of Object.entries(contracts).filter(([name]) => name !== "Committees")) {
    const { contractname, sourceCode, constructorArguments } = submitted.get(address);
    const [file, contract] = contractname.split(":");
    expect(contract).toBe(name);
    expect(JSON.parse(sourceCode).sources[file].content).toContain(`contract ${name}`);
    const [, code] = Object.entries(bytecodes).find(
      ([key]) => key.toLowerCase() === `${name}bytecode`.toLowerCase(),
    );
    // What follows a creation's code in its transaction is at most the padding of the factory's call.
    const rests = inputs.flatMap((input) => input.split(`${code.slice(2)}${constructorArguments}`).slice(1));
    expect(rests).toEqual([expect.stringMatching(/^(00){0,31}$/)]);
  }
});
