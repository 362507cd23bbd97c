import { request } from "node:http";
import { decisionsAbi, readerAbi, readerCode } from "@quorate/contracts";
import { listen } from "@quorate/host";
import { createFront } from "@quorate/node/front";
import { NodeConfig } from "@quorate/node/operator/config";
import { contextOf } from "@quorate/node/operator/context";
import { accessTypedData, randomHash, stringify } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { READER } from "@quorate/sdk/internal";
import { encodeFunctionData, erc20Abi, verifyTypedData } from "viem";
import { expect, onTestFinished, test } from "vitest";
import { policyOf } from "../../src/console/page.ts";
import { operatorApps } from "../../src/front.ts";
import { newAccount } from "../network/harness.ts";

/** The front of `quorate node`, on the test's home and chain. */
export async function serveAsNode(net, { front, ...config } = {}) {
  const context = contextOf(
    net.home,
    NodeConfig.parse({ version: 1, front: { chat: false, ...front }, ...config }),
  );
  const server = await listen({ port: 0 });
  server.serve(createFront({}, operatorApps(context, {}).front).fetch);
  onTestFinished(() => server.close());
  return server.url;
}

/** A POST as the page would make it, but for `changes` to its headers, which `fetch` would not all send. */
function post(url, path, body, changes = {}) {
  const all = { origin: url, "content-type": "application/json", ...changes };
  const headers = Object.fromEntries(Object.entries(all).filter(([, value]) => value));
  return new Promise((resolve, reject) => {
    request(`${url}/v1/console/${path}`, { method: "POST", headers }, async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, headers: response.headers, text, ...JSON.parse(text) });
    })
      .on("error", reject)
      .end(stringify(body));
  });
}

export function serverTests(net) {
  const rpc = (method, params, url = net.url) => post(url, "rpc", { jsonrpc: "2.0", id: 1, method, params });
  const token = () =>
    accessTypedData(net.connection.deployment, {
      caller: net.owner.address,
      node: net.owner.address,
      expires: 1,
    });
  const sign = (typedData, headers, from = net.owner.address) =>
    post(net.url, "local/sign", { from, typedData }, headers);

  test("a browser gets the page, which may call its own server and the committee and nothing else", async () => {
    const response = await fetch(net.url, { headers: { accept: "text/html" } });
    expect(await response.text()).toContain("<title>Quorate</title>");
    const policy = response.headers.get("content-security-policy").split("; ");
    expect(policy).toContain(`connect-src 'self' ${net.members.map(({ endpoint }) => endpoint).join(" ")}`);
    expect(policy).toEqual(expect.arrayContaining(["default-src 'none'", "frame-ancestors 'none'"]));
    expect((await fetch(`${net.url}/assets/..%2f..%2fpackage.json`)).status).toBe(404);
  });

  test("a member's endpoint cannot write its own policy", () => {
    const endpoints = [
      "https://*",
      "https://a;script-src",
      "https://a,b",
      "data:,",
      "",
      "https://a.example/x; y",
    ];
    expect(policyOf(endpoints)).toContain("; connect-src 'self' https://a.example; ");
  });

  test("a local key signs for the console's own page, and for no other page or host", async () => {
    const { signature } = await sign(token());
    expect(await verifyTypedData({ ...token(), address: net.owner.address, signature })).toBe(true);

    const rebound = `rebound.example:${new URL(net.url).port}`;
    for (const headers of [
      { origin: "https://other.example" },
      { origin: "http://127.0.0.1:1" },
      { origin: "null" },
      { origin: undefined },
      { origin: `http://${rebound}`, host: rebound },
      { "content-type": "text/plain" },
    ]) {
      for (const refused of [await sign(token(), headers), await post(net.url, "site", {}, headers)]) {
        expect([refused.status, refused.error.code]).toEqual([403, "forbidden"]);
        expect(refused.headers).not.toHaveProperty("access-control-allow-origin");
      }
    }
  });

  test("a local key does only what the page has a button for, and a node's key does nothing", async () => {
    const { domain } = token();
    const from = net.owner.address;
    const data = encodeFunctionData({ abi: erc20Abi, functionName: "transfer", args: [from, 1n] });
    const { to, data: redefine } = sdk.setDefinitionTransaction(net.connection, {
      agentId: 1,
      definitionHash: randomHash(),
    });
    const answers = await Promise.all([
      sign({ ...token(), primaryType: "Permit" }),
      sign({ ...token(), domain: { ...domain, chainId: 1 } }),
      sign({ ...token(), domain: { ...domain, verifyingContract: net.tokens.USDC } }),
      sign(token(), {}, net.executors[0].account.address),
      post(net.url, "local/send", { from, to: net.tokens.USDC, data }),
      post(net.url, "local/send", { from, to, data: redefine }),
      post(net.url, "local/send", { from, to: newAccount().address, data: "0x", value: 1n }),
      post(net.url, "local/send", {
        from,
        ...sdk.pauseTransaction(net.connection, 1),
        description: undefined,
        value: 1n,
      }),
    ]);
    expect(answers.map(({ error }) => error?.code)).toEqual(Array(8).fill("forbidden"));
  });

  test("nobody speaks to a team as an agent that is not their own human agent", async () => {
    const { agentId } = await net.createAgent();
    const said = { agentIds: [agentId], thread: randomHash(), from: net.owner.address, text: "Pay." };
    expect((await post(net.url, "local/say", { ...said, speaker: agentId })).error.code).toBe("forbidden");
  });

  test("a node offers no key and no team, even on a home that has them, and may serve no console", async () => {
    const url = await serveAsNode(net);
    expect(await post(url, "site", {})).toMatchObject({ people: [], committees: [net.committeeId] });
    for (const path of ["sign", "send", "say", "read"])
      expect((await post(url, `local/${path}`, {})).status).toBe(404);
    expect((await post(await serveAsNode(net, { front: { console: false } }), "site", {})).status).toBe(404);
  });

  test("the RPC proxy passes the page's reads and their reverts, and no other call", async () => {
    const { Decisions } = net.connection.deployment.contracts;
    const data = encodeFunctionData({ abi: decisionsAbi, functionName: "cancel", args: [randomHash()] });
    expect(Number((await rpc("eth_chainId")).result)).toBe(net.about.chainId);
    const { error } = await rpc("eth_call", [{ to: Decisions, data }, "latest"]);
    expect(error).toMatchObject({ code: 3, data: expect.stringMatching(/^0x[\da-f]{8,}$/) });

    const batch = (target, length, code = readerCode) => {
      const views = encodeFunctionData({ abi: readerAbi, args: [Array(length).fill({ target, data })] });
      return rpc("eth_call", [{ to: READER, data: views }, "latest", { [READER]: { code } }]);
    };
    expect((await batch(Decisions, 2)).result).toMatch(/^0x[\da-f]{128,}$/);

    const refused = await Promise.all([
      batch(net.tokens.USDC, 2),
      batch(Decisions, 501),
      batch(Decisions, 2, "0x00"),
      rpc("anvil_setBalance", [newAccount().address, "0x1"]),
      rpc("eth_sendRawTransaction", ["0x00"]),
      rpc("eth_accounts", []),
      rpc("eth_getBlockByNumber", ["latest", true]),
      rpc("eth_call", [{ to: net.tokens.USDC, data }, "latest"]),
      rpc("eth_call", [{ to: Decisions, data }, "latest", { [Decisions]: { code: "0x00" } }]),
      rpc("eth_getLogs", [{ address: net.tokens.USDC, topics: [], fromBlock: "0x0", toBlock: "0x1" }]),
      rpc("eth_getLogs", [{ address: [], topics: [], fromBlock: "0x0", toBlock: "0x1" }]),
      rpc("eth_getLogs", [{ fromBlock: "0x0", toBlock: "0x1" }]),
    ]);
    expect(refused.map(({ error }) => error?.code)).toEqual(Array(12).fill(-32601));
  });

  test("the RPC proxy repeats nothing that the operator's RPC says of itself", async () => {
    const provider = await listen({ port: 0 });
    onTestFinished(() => provider.close());
    const message = `Account acme at ${provider.url}/key is suspended`;
    provider.serve(() => Response.json({ jsonrpc: "2.0", id: 1, error: { code: -32000, message } }));
    const url = await serveAsNode(net, { rpc: [`${provider.url}/key`] });
    const answers = [await rpc("eth_blockNumber", [], url), await post(url, "site", {})];
    expect(answers[0].error.code).toBe(-32603);
    for (const { text } of answers) expect(text).not.toMatch(/acme|127\.0\.0\.1/);
  });
}
