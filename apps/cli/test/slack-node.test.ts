import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startTestChain } from "@quorate/deploy/testing";
import { afterAll, expect, test, vi } from "vitest";
import { WebSocketServer } from "ws";
import { spawnQuorate } from "../src/testing/index.ts";
import { scratch } from "./support/binary.ts";
import { startWorkspace } from "./support/slack.ts";

const folder = scratch();
const [chain, slack] = await Promise.all([startTestChain(), startWorkspace(["bob"])]);
const sockets = new WebSocketServer({ port: 0, host: "127.0.0.1" });
await once(sockets, "listening");
sockets.on("connection", (socket) => socket.send(JSON.stringify({ type: "hello" })));

const running = [];
afterAll(async () => {
  await Promise.all(running.map((it) => it.stop("SIGKILL")));
  sockets.close();
  await Promise.all([chain.stop(), slack.close()]);
  folder.remove();
});

function start(...args) {
  const env = {
    QUORATE_PASSPHRASE: "correct horse battery",
    SLACK_API_URL: slack.access.apiUrl,
    SLACK_BOT_TOKEN: slack.access.botToken,
    SLACK_APP_TOKEN: "xapp-1-secret",
  };
  running.push(spawnQuorate(join(folder.path, "home"), args, env));
  return running.at(-1);
}
function write(name, value) {
  writeFileSync(join(folder.path, name), JSON.stringify(value));
  return join(folder.path, name);
}

const open = () => Response.json({ ok: true, url: `ws://127.0.0.1:${sockets.address().port}` });
const refuse = (error) => () => Response.json({ ok: false, error });
const outage = () => new Response("Bad gateway", { status: 502 });
const dropSocket = () => sockets.clients.values().next().value.close();

test("a node rides out Slack's outage, and outlives its app token, as its health says", async () => {
  const record = write("deployment.json", chain.connection.deployment);
  await start("init", "--deployment", record, "--rpc", chain.rpcUrl).exited;
  await start("keys", "--add", "orchestrator").exited;
  slack.faults["apps.connections.open"] = [
    open,
    outage,
    refuse("internal_error"),
    open,
    refuse("token_revoked"),
  ];
  const node = start("node", "--config", write("node.json", { version: 1, slack: {}, front: { port: 0 } }));
  const { url } = await node.result;
  async function health() {
    const response = await fetch(`${url}/health`);
    return { code: response.status, ...(await response.json()).checks.find(({ name }) => name === "slack") };
  }

  dropSocket();
  await once(sockets, "connection");
  expect(await health()).toMatchObject({ code: 200, status: "ok" });

  dropSocket();
  const detail = expect.stringMatching(/has stopped.*SLACK_APP_TOKEN \(token_revoked\)/);
  await vi.waitFor(
    async () => expect(await health()).toMatchObject({ code: 200, status: "warning", detail }),
    {
      timeout: 120_000,
      interval: 250,
    },
  );
  expect(await node.stop()).toBe(0);
  expect(node.log()).not.toContain("xapp");

  slack.faults["apps.connections.open"] = [open, refuse("invalid_auth")];
  const alone = start("team", "slack");
  await alone.result;
  dropSocket();
  expect(await alone.exited).toBeGreaterThan(0);
  expect(alone.log()).toContain("SLACK_APP_TOKEN (invalid_auth)");
});
