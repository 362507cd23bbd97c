import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setBalance, startAnvil } from "@quorate/deploy";
import { runHardhat, spawnHardhatNode } from "@quorate/deploy/testing";
import { generateCommitteeKey } from "@quorate/devnet/ceremony";
import { localCommitter, localExecutor, localRelayer } from "@quorate/devnet/specs";
import { builtinLobes } from "@quorate/executor";
import { paths, writePrivateJson } from "@quorate/home/files";
import { addKey, loadKey } from "@quorate/home/keys";
import { openHome } from "@quorate/home/open";
import { createLogger, listen } from "@quorate/host";
import { EVERYONE } from "@quorate/node";
import { sendTransaction } from "@quorate/sdk";
import { createBlockWatcher, registerCommitteeTransaction } from "@quorate/sdk/internal";
import { parseEther } from "viem";
import { generatePrivateKey, privateKeyToAddress } from "viem/accounts";
import { expect, onTestFinished, test } from "vitest";
import { commandsOn, scratch } from "./support/binary.ts";

const chains = {
  anvil: () => startAnvil({ port: 0, heartbeatMs: 0 }).then(({ rpcUrl, stop }) => ({ url: rpcUrl, stop })),
  "Hardhat's node": spawnHardhatNode,
};

/** A committee of one, an executor and a relayer, on the home's deployment. Gives the executor's address. */
async function startNodes({ folder, config, connection }, cleanUp) {
  for (const name of ["committer", "executor", "relayer"]) {
    await setBalance(connection.client, addKey(folder, name, undefined, config.deployment), parseEther("1"));
  }
  const log = createLogger("error");
  const account = loadKey(folder, "committer", config.deployment);
  const server = cleanUp.adopt(await listen({ port: 0 }), (it) => it.close());
  const keep = (share) => writePrivateJson(paths.share(folder, "committer"), share);
  const participants = [{ account, server, keep }];
  const registration = await generateCommitteeKey(connection, { participants, threshold: 1, log });
  await sendTransaction(connection, account, registerCommitteeTransaction(connection, registration));

  const { settings } = config;
  const blocks = createBlockWatcher(connection, { ...settings, idleMs: 1_000 });
  const onCrash = (name, error) => expect.soft(error, name).toBeUndefined();
  const common = { connection, settings, blocks, log, serve: EVERYONE };
  const surroundings = { home: folder, committeeId: 1, common, onCrash };
  const executor = localExecutor(surroundings, "executor", { lobes: builtinLobes });
  const committer = await localCommitter(surroundings, { name: "committer", base: 0, offset: 0, cleanUp });
  for (const node of [committer, executor, localRelayer(surroundings, "relayer")]) {
    await cleanUp.adopt(node, (it) => it.stop()).start();
  }
  return executor.account.address;
}

test.each(Object.keys(chains))("on %s, the deploy task and init lead to an agent that pays", async (kind) => {
  const cleanUp = new AsyncDisposableStack();
  onTestFinished(() => cleanUp.disposeAsync());
  const { path } = cleanUp.adopt(scratch(), (it) => it.remove());
  const { url } = cleanUp.adopt(await chains[kind](), (it) => it.stop());
  const [record, keyFile, agentFile, folder] = ["record.json", "key", "agent.yaml", "home"].map((it) =>
    join(path, it),
  );
  const key = generatePrivateKey();
  const deployer = privateKeyToAddress(key);
  await setBalance(url, deployer, parseEther("10"));

  const flags = ["--record", record, "--parent", "agents.example.eth", "--registrars", deployer];
  const variables = { LOCALHOST_RPC_URL: url, DEPLOYER_PRIVATE_KEY: key };
  const deployed = await runHardhat(["deploy", "--network", "localhost", ...flags], variables);
  expect(deployed).toMatchObject({ failed: false, stderr: "" });

  const { json, failure } = commandsOn(folder);
  const init = ["init", "--deployment", record, "--rpc", url];
  writeFileSync(keyFile, `${key}\n`);
  expect(await json(...init, "--key-file", keyFile)).toMatchObject({ owner: deployer, committeeId: null });
  const lines = [
    "name: treasury",
    "genesis: [The supplier is paid on the first of the month.]",
    "rules: { payees: anyone, limits: { ETH: 1 } }",
    "policy: { budgets: [{ asset: ETH, perDay: 1 }] }",
  ];
  writeFileSync(agentFile, lines.join("\n"));
  expect((await failure("agent", "create", agentFile)).message).toContain("--executors");

  const home = await openHome({ folder });
  const executor = await startNodes(home, cleanUp);
  expect(await json(...init, "--executors", executor)).toMatchObject({
    committeeId: 1,
    warnings: [expect.stringContaining("was chosen as the only one")],
  });
  const { name, account } = await json("agent", "create", agentFile);
  const { client, deployment } = home.connection;
  const universalResolverAddress = deployment.contracts.ensUniversalResolver;
  expect(await client.getEnsAddress({ name, universalResolverAddress })).toBe(account);
  expect((await json("ask", name, "When is the supplier paid?")).response).toContain("first of the month");

  await setBalance(client, account, parseEther("1"));
  const payee = privateKeyToAddress(generatePrivateKey());
  const paid = await json("propose", name, "--key", "invoice-1", "--send", "0.25 ETH", "--to", payee);
  expect(paid.status).toBe("executed");
  expect(await client.getBalance({ address: payee })).toBe(parseEther("0.25"));
});
