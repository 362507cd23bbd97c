// A user's script, which is type-checked and run where the package is installed, against `quorate dev`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
// @boundaries-ignore it runs in a project that has installed the package
import { agentRegistryAbi } from "quorate/contracts";
// @boundaries-ignore it runs in a project that has installed the package
import { ask, audit, connect, createNodeClient, propose, resolveAgent } from "quorate/sdk";
// @boundaries-ignore it runs in a project that has installed the package
import { privateKeyToAccount } from "viem/accounts";

const read = (path: string) => JSON.parse(readFileSync(`.quorate/${path}`, "utf8"));
const { rpcUrl, deployment, local } = read("network.json");
const account = privateKeyToAccount(read("keys/owner.json").privateKey);

const connection = await connect({ rpcUrl, deployment });
const nodes = createNodeClient(connection.deployment, account);
const { agentId } = await resolveAgent(connection, "shop");

const answer = await ask(connection, nodes, { agentId, text: "When does the shop open?" });
assert.match(answer.response, /at nine/);
const action = { target: account.address, value: 1n };
assert.equal((await propose(connection, nodes, { agentId, key: "refund", action })).status, "executed");
assert.deepEqual((await audit(connection, nodes, { agentId })).problems, []);

const owner = await connection.client.readContract({
  address: connection.deployment.contracts.AgentRegistry,
  abi: agentRegistryAbi,
  functionName: "ownerOf",
  args: [BigInt(agentId)],
});
assert.equal(owner, account.address);

// The console's build came along.
const page = await (await fetch(local.url, { headers: { accept: "text/html" } })).text();
const [, script] = page.match(/<script[^>]* src="([^"]+)"/) ?? assert.fail(page);
assert.equal((await fetch(new URL(script, local.url))).status, 200);

// Had a declaration not resolved, these would be `any`, and the compiler would find no error to expect.
// @ts-expect-error
answer.response satisfies number;
// @ts-expect-error
connection.deployment.chainId satisfies string;
// @ts-expect-error
owner satisfies bigint;
