import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readConfig } from "@quorate/home/config";
import { connectHome, readDeploymentFile } from "@quorate/home/connect";
import { paths } from "@quorate/home/files";
import { addKey, readPrivateKey } from "@quorate/home/keys";
import { randomHash } from "@quorate/protocol";
import { expect, onTestFinished, test } from "vitest";
import { commandsOn, scratch } from "../support/binary.ts";
import { about, home, newAddress, write } from "../support/shared.ts";

const { deployment } = home.config;

function newFolder() {
  const { path, remove } = scratch();
  onTestFinished(remove);
  return join(path, "home");
}

function connect(folder, file, options) {
  const shared = readDeploymentFile(write(JSON.stringify(file)));
  return connectHome(folder, { shared, rpcUrl: about.rpcUrl, ...options });
}

test("a second home joins a running network with a key and a secret of its own", async () => {
  const folder = newFolder();
  const { json } = commandsOn(folder);
  const joined = await json("init", "--deployment", paths.network(home.folder), "--rpc", about.rpcUrl);
  expect(joined).toMatchObject({ committeeId: 1, executors: home.config.executors, warnings: [] });
  expect(joined.owner).not.toBe(about.owner);
  expect(readConfig(folder).saltSeed).not.toBe(home.config.saltSeed);

  const created = await json("agent", "create", write("name: guest\ngenesis: [The door code is 4711.]"));
  expect(created.owner).toBe(joined.owner);
  expect((await json("ask", "guest", "What is the door code?")).response).toContain("4711");
  expect((await json("keys", "--add", "ops")).map(({ name }) => name)).toEqual(["ops", "owner"]);
});

test("a rerun changes what it is given, and keeps the key and the rest", async () => {
  const folder = newFolder();
  const first = await connect(folder, deployment, { committeeId: 1 });
  expect(first).toMatchObject({ committeeId: 1, executors: [] });
  const key = readFileSync(paths.key(folder, "owner"), "utf8");
  const executors = [newAddress()];
  expect(await connect(folder, deployment, { executors })).toEqual({ ...first, executors });
  await expect(connect(folder, deployment, { privateKey: randomHash() })).rejects.toMatchObject({
    code: "conflict",
  });
  expect(await connect(folder, deployment)).toEqual({ ...first, executors });
  expect(readFileSync(paths.key(folder, "owner"), "utf8")).toBe(key);
  await expect(connect(home.folder, deployment)).rejects.toThrow("runs a local network");
});

test("a home takes the periphery that its record has gained, and never loses or swaps it", async () => {
  const folder = newFolder();
  const { Runs: _, Mandates: __, ...core } = deployment.contracts;
  const released = { ...deployment, contracts: core };
  expect((await connect(folder, released)).deployment).toEqual(released);
  for (const file of [deployment, released])
    expect((await connect(folder, file)).deployment).toEqual(deployment);
  const other = { ...deployment, contracts: { ...deployment.contracts, Runs: newAddress() } };
  await expect(connect(folder, other)).rejects.toThrow("belongs to another deployment");
});

test.each([
  ["another chain", { ...deployment, chainId: 1 }, "wrong_chain"],
  ["a chain that was reset", { ...deployment, startBlockHash: randomHash() }, "wrong_chain"],
  ["another parent name", { ...deployment, parentName: "other.eth" }, "wrong_chain"],
  ["a later version", { ...deployment, version: 2 }, "unsupported_version"],
  ["an unfinished deployment", { version: 1, progress: {} }, "invalid_input"],
  ["a committee that does not exist", { deployment, committeeId: 99 }, "not_found"],
  ["nothing", null, "invalid_input"],
])("a file that describes %s leaves no config and no key", async (_name, file, code) => {
  const folder = newFolder();
  await expect(async () => connect(folder, file)).rejects.toMatchObject({ code });
  expect([paths.network(folder), paths.keys(folder)].filter(existsSync)).toEqual([]);
});

test("a private key given in the wrong place is never repeated", () => {
  const key = randomHash();
  expect(readPrivateKey(write(` ${key.slice(2)}\r\n`))).toBe(key);
  const mistakes = [
    () => readPrivateKey(key),
    () => readPrivateKey(write(`${key}0`)),
    () => readDeploymentFile(write(key.slice(2))),
    () => addKey(newFolder(), key, undefined, deployment),
  ];
  for (const mistake of mistakes) expect(mistake).toThrow(new RegExp(`^(?!.*${key.slice(2, 10)})`));
});
