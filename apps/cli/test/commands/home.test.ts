import { chmodSync, cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readConfig, writeConfig } from "@quorate/home/config";
import { paths } from "@quorate/home/files";
import { listKeys } from "@quorate/home/keys";
import { randomHash } from "@quorate/protocol";
import { expect, onTestFinished, test } from "vitest";
import { commandsOn, inChild, scratch } from "../support/binary.ts";
import { about, apart, connection, given, home, json, write } from "../support/shared.ts";

/** Another home for the same network, to spoil. */
function copyOfHome() {
  const { path, remove } = scratch();
  onTestFinished(remove);
  cpSync(paths.keys(home.folder), paths.keys(path), { recursive: true });
  writeConfig(path, home.config);
  return { path, ...commandsOn(path, inChild) };
}

test("dev's ready line says where everything is", async () => {
  expect(about).toMatchObject({
    ready: true,
    chainId: await connection.client.getChainId(),
    parentName: "quorate.eth",
    owner: home.signer().address,
  });
  expect(Object.keys(about.contracts)).toEqual(
    expect.arrayContaining(["AgentRegistry", "AgentAccount", "Committees", "InteractionLedger", "Decisions"]),
  );
  expect(await (await fetch(about.url)).json()).toEqual(about);
});

test("only its owner can reach a home's keys, shares and stores, and no key is in the log", async () => {
  await given("name: logged");
  await json("ask", "logged", "Hello.");
  // The chain holds nothing secret.
  const files = readdirSync(home.folder, { recursive: true }).filter((it) => !it.startsWith("data/chain."));
  expect(files).toEqual(
    expect.arrayContaining(["keys/owner.json", "shares/committer-5.json", "data/relayer.sqlite"]),
  );
  expect(["", ...files].filter((file) => statSync(join(home.folder, file)).mode & 0o077)).toEqual([]);

  const keys = listKeys(home.folder).map(
    (name) => JSON.parse(readFileSync(paths.key(home.folder, name))).privateKey,
  );
  expect(new Set(keys).size).toBe(keys.length);
  const log = readFileSync(paths.log(home.folder), "utf8");
  expect(keys.filter((key) => log.includes(key.slice(2)))).toEqual([]);
});

test("a key that others can read, or that was made for another deployment, signs nothing", async () => {
  const copy = copyOfHome();
  const create = ["agent", "create", write("name: never-minted")];
  const path = paths.key(copy.path, "owner");
  chmodSync(path, 0o644);
  expect((await copy.failure(...create)).message).toContain("chmod 600");

  chmodSync(path, 0o600);
  const key = JSON.parse(readFileSync(path));
  writeFileSync(
    path,
    JSON.stringify({ ...key, deployment: { ...key.deployment, startBlockHash: randomHash() } }),
  );
  expect((await copy.failure(...create)).code).toBe("wrong_chain");
});

test("a home refuses an RPC that serves another chain under the same chain ID", async () => {
  const copy = copyOfHome();
  const deployment = { ...home.config.deployment, startBlockHash: randomHash() };
  writeConfig(copy.path, { ...home.config, deployment, local: undefined });
  expect((await copy.failure("agent", "list")).code).toBe("wrong_chain");
});

test("the same file from another home changes nothing", async () => {
  const { epoch } = await given("name: shared-file");
  const copy = copyOfHome();
  writeConfig(copy.path, { ...readConfig(copy.path), saltSeed: randomHash() });
  expect(await copy.json("agent", "update", write("name: shared-file"))).toMatchObject({
    epoch,
    txHashes: [],
  });
});

test("the tour runs twice on a dev that is already up, with a new agent each time", async () => {
  const tours = await Promise.all([apart.json("demo"), apart.json("demo")]);
  expect(tours.map(({ name }) => name).sort()).toEqual(["treasury-1.quorate.eth", "treasury-2.quorate.eth"]);
  for (const { steps } of tours) {
    expect(steps.slice(2, 6).map(({ status }) => status)).toEqual([
      "executed",
      "rejected",
      "executed",
      "executed",
    ]);
    expect(steps.map(({ txHashes }) => txHashes.length)).toEqual([4, 2, 1, 1, 2, 0, 1, 4, 0]);
  }
});
