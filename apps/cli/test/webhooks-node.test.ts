import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startFreePlan, startTestChain } from "@quorate/deploy/testing";
import { listen } from "@quorate/host";
import { Webhook } from "standardwebhooks";
import { afterAll, expect, test, vi } from "vitest";
import { spawnQuorate } from "../src/testing/index.ts";
import { scratch } from "./support/binary.ts";

const folder = scratch();
const chain = await startTestChain({ heartbeatMs: 1_000 });
const [plan, receiver] = await Promise.all([startFreePlan(chain.rpcUrl), listen({ port: 0 })]);
const running = [];
afterAll(async () => {
  await Promise.all(running.map((it) => it.stop("SIGKILL")));
  await Promise.all([plan.stop(), receiver.close()]);
  await chain.stop();
  folder.remove();
});

function start(...args) {
  running.push(
    spawnQuorate(join(folder.path, "home"), args, { QUORATE_PASSPHRASE: "correct horse battery" }),
  );
  return running.at(-1);
}
function write(name, value) {
  writeFileSync(join(folder.path, name), JSON.stringify(value));
  return join(folder.path, name);
}

test("on a free plan, a node that was killed sends what it owed and what it missed", async () => {
  const record = write("deployment.json", chain.connection.deployment);
  await start("init", "--deployment", record, "--rpc", plan.url, "--solo").result;
  const { secret } = await start("webhook", "add", receiver.url).result;
  const [refused, taken] = [[], []];
  let messages = refused;
  receiver.serve(async (request) => {
    const headers = Object.fromEntries(request.headers);
    messages.push({
      id: headers["webhook-id"],
      ...new Webhook(secret).verify(await request.text(), headers),
    });
    return new Response(null, { status: messages === taken ? 204 : 500 });
  });
  const until = (check) => vi.waitFor(check, { timeout: 120_000, interval: 100 });

  const node = start("node", "--port", "0");
  const { url } = await node.result;
  await start("agent", "create", write("agent.json", { name: "treasury", rules: { limits: { ETH: 1 } } }))
    .result;
  await start("agent", "fund", "treasury", "0.01 ETH").result;
  const payment = ["--send", "0.001 ETH", "--to", "0x70997970C51812dc3A010C7d01b50e0d17dc79C8"];
  await start("propose", "treasury", "--key", "rent", ...payment).result;
  const data = { key: "rent", url: expect.stringContaining(url) };
  await until(() => expect(refused[0]).toMatchObject({ type: "decision.held", data }));

  await node.stop("SIGKILL");
  await start("decision", "cancel", "treasury", "--key", "rent").result;
  await chain.connection.client.request({ method: "anvil_mine", params: ["0x64", "0x0"] });
  messages = taken;
  const again = start("node", "--port", "0");
  await until(() =>
    expect(taken).toMatchObject([refused[0], { type: "decision.cancelled", data: { key: "rent" } }]),
  );
  expect(node.log() + again.log()).not.toContain(secret.slice(6));
});
