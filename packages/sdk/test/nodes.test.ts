import { once } from "node:events";
import { createServer } from "node:http";
import { committerRoutes, QuorateError } from "@quorate/protocol";
import { generatePrivateKey, privateKeyToAccount } from "viem/accounts";
import { expect, onTestFinished, test } from "vitest";
import { createNodeClient } from "../src/index.ts";
import { mostTelling } from "../src/nodes/committee.ts";

const account = privateKeyToAccount(generatePrivateKey());
const nodes = createNodeClient({ chainId: 1, contracts: { Committees: account.address } }, account);

async function callNode(answer) {
  const server = createServer((_, response) => answer(response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const node = { account: account.address, endpoint: `http://127.0.0.1:${server.address().port}` };
  return nodes.call(node, committerRoutes.pullJobs, { known: [], waitMs: 0 });
}

test("a node's own error keeps its code and message", async () => {
  const error = { code: "forbidden", message: "Not you." };
  await expect(
    callNode((response) => response.writeHead(403).end(JSON.stringify({ error }))),
  ).rejects.toMatchObject(error);
});

test.each([
  ["HTML", (response) => response.writeHead(502).end("<html>")],
  ["another shape", (response) => response.end('{"assignments":7}')],
  ["over 64 MiB", (response) => response.end(`{"assignments":[]${" ".repeat(65 * 2 ** 20)}}`)],
])("a node that answers with %s is unavailable", { timeout: 60_000 }, async (_, answer) => {
  await expect(callNode(answer)).rejects.toMatchObject({ code: "unavailable" });
});

test.each([
  [["refused", "already_decided", "already_decided"], "already_decided"],
  [["unavailable", "unavailable", "forbidden", "conflict"], "forbidden"],
  [["unavailable"], "network_down"],
])("members that say %j are reported as %s", (codes, expected) => {
  expect(mostTelling(codes.map((code) => new QuorateError(code, "No."))).code).toBe(expected);
});
