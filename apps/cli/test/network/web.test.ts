import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openHome } from "@quorate/home/open";
import { createAuthority, serveHttps } from "@quorate/proofs/testing";
import { createWebAccess } from "@quorate/proofs/web";
import {
  claimTypedData,
  committerRoutes,
  jobIdOf,
  notariesFor,
  notaryRoutes,
  randomHash,
  toolCallsOf,
} from "@quorate/protocol";
import { getDefinition } from "@quorate/sdk";
import { runTool, verifyToolCalls } from "@quorate/tools";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { createAgent } from "../../src/agents/apply.ts";
import { readAgentFile } from "../../src/agents/file.ts";
import { root } from "../support/binary.ts";
import { eventually, newAccount, useNetwork } from "./harness.ts";

const TOKEN = `token-${randomHash().slice(2, 26)}`;
const COOKIE = `cookie-${randomHash().slice(2, 26)}`;
const SESSION_MS = 500_000;

const authority = await createAuthority();
const visits = [];
const api = await serveHttps(await authority.issue("localhost"), ({ url, headers }, response) => {
  visits.push({ url, authorization: headers.authorization });
  const isAllowed = url.endsWith("/public") || headers.authorization === `Bearer ${TOKEN}`;
  response.statusCode = isAllowed ? 200 : 401;
  response.setHeader("content-type", "application/json").setHeader("set-cookie", `id=${COOKIE}`);
  response.end('{"pair":"ETH-USD","price":3141.59}');
});
const host = `localhost:${api.port}`;
const url = `https://${host}/v1/price`;
const folder = mkdtempSync(join(tmpdir(), "quorate-web-"));
afterAll(() => {
  api.close();
  rmSync(folder, { recursive: true });
});

const tlsnBuild = authority.writeTlsnBuild(folder);
const net = useNetwork({ jobTimeoutMs: SESSION_MS, maxPinAgeSeconds: 900 }, { web: { tlsnBuild } });
vi.stubEnv("PRICE_TOKEN", TOKEN);
writeFileSync(join(net.home, "ca.pem"), authority.certificate);
writeFileSync(
  join(net.home, "web.json"),
  JSON.stringify({
    version: 1,
    secrets: { prices: { host, variable: "PRICE_TOKEN" } },
    allowAddresses: ["127.0.0.1"],
    certificateAuthorities: ["ca.pem"],
    sessionSeconds: SESSION_MS / 1_000,
    maxSessions: 1,
  }),
);

const site = { host, verification: "zktls", secret: "prices", maxBytes: 512 };
const addressOf = ({ account }) => account.address;
const agentWith = (web, executors = net.executors.slice(0, 1)) =>
  net.createAgent({ tools: ["web"], web, executors: executors.map(addressOf) });

function notariesOf({ definition: { executors } }, { requestId }, executor = executors[0], count = 1) {
  const drawn = notariesFor({
    requestId,
    members: net.committers.map(addressOf),
    executors,
    executor,
    count,
  });
  return drawn.map((address) => net.committers.find((it) => addressOf(it) === address));
}
const memberOf = (committer) => ({ account: addressOf(committer), endpoint: committer.url });

/** Stops the executors, and takes a job in the place of the first. */
async function takeJob(agent) {
  await net.halt(...net.executors);
  const [{ account }] = net.executors;
  const client = net.clientOf(account);
  const { status, requestId } = await net.submit(agent, {
    text: "Hello.",
    session: randomHash().slice(2, 12),
  });
  const assignment = await eventually(async () => {
    const { assignments } = await client.call(net.members[0], committerRoutes.pullJobs, {
      known: [],
      waitMs: 0,
    });
    const found = assignments.find(({ job }) => job.requestId === requestId);
    expect(found).toBeDefined();
    return found;
  });
  async function voteOn(call) {
    const candidate = await net.forge(account, agent, assignment, { calls: [call] });
    await client.call(net.members[0], committerRoutes.submitCandidate, { candidate });
    await eventually(async () => expect((await status()).votes[0].status).not.toBe("unchecked"));
    const [vote] = (await status()).votes;
    return vote.reason ? `${vote.status}: ${vote.reason}` : vote.status;
  }
  return { ...assignment, client, voteOn };
}

function contextOf(agent, job, settings = {}) {
  const access = createWebAccess(settings);
  return {
    connection: net.connection,
    agent,
    definition: agent.definition,
    request: {},
    job,
    pin: job.pin,
    calls: [],
    executor: agent.definition.executors[0],
    nodes: net.clientOf(net.executors[0].account),
    host: { web: async () => access },
  };
}

describe("a price from an API that needs a token", () => {
  let [agent, interaction, call, claim, job, seen] = [];
  beforeAll(async () => {
    agent = await agentWith([site]);
    interaction = await net.ask(agent, `fetch ${url} at $.price`, { deadlineSeconds: 900 });
    [call] = toolCallsOf(interaction.record);
    [claim] = call.evidence?.claims ?? [];
    ({ job } = interaction.record.header);
    seen = [...visits];
  }, SESSION_MS + 60_000);

  const textOf = (stream) => Buffer.from(claim.transcript[stream].bytes, "base64").toString("latin1");
  const edited = (stream, from, to) => {
    expect(textOf(stream)).toContain(from);
    const text = textOf(stream).replace(from, to);
    const bytes = Buffer.from(text, "latin1").toString("base64");
    const { revealed } = claim.transcript[stream];
    return { [stream]: { bytes, revealed: revealed.with(-1, { ...revealed.at(-1), end: text.length }) } };
  };
  /** The claim that a notary would sign, had it seen the real session but for `changes`. */
  async function witnessed(notary, changes = {}, forJob = job) {
    const body = { ...claim, jobId: jobIdOf(forJob), transcript: { ...claim.transcript, ...changes } };
    return { ...body, signature: await notary.account.signTypedData(claimTypedData(body)) };
  }
  const withClaims = (...claims) => ({ ...call, evidence: { claims } });
  const showing = (value, from = call) => ({
    ...from,
    observation: { ok: true, output: { ...call.observation.output, value } },
  });
  async function check(claimed, changes = {}) {
    const { status, reason } = await verifyToolCalls({ ...contextOf(agent, job), ...changes }, [claimed]);
    return reason ? `${status}: ${reason}` : status;
  }

  test("is committed on a proof, after one visit to the API", () => {
    expect(interaction.response).toContain("(proved by ZK-TLS):\n> 3141.59");
    expect(interaction.votes.map(({ status }) => status)).toEqual(["valid"]);
    expect(seen).toEqual([{ url, authorization: `Bearer ${TOKEN}` }]);
  });

  test("leaves the token and the cookie in no claim, log or file", () => {
    expect(textOf("sent")).toContain(`\r\nauthorization: ${"\0".repeat(`Bearer ${TOKEN}`.length)}\r\n`);
    const files = readdirSync(net.home, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
    const texts = [
      ...files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1")),
      ...[textOf("sent"), textOf("received"), JSON.stringify(net.logs)],
    ];
    expect(texts.filter((text) => text.includes(claim.signature)).length).toBeGreaterThan(0);
    expect(texts.filter((text) => text.includes(TOKEN) || text.includes(COOKIE)).length).toBe(0);
  });

  test.each([
    ["3141.59", /^valid$/],
    ["3741.59", /^invalid: .*not what was proved: it gives value as "3741.59", and this node gets "3141.59"/],
  ])("shown by an executor as %s is %s to a committer", async (value, vote) => {
    const next = await takeJob(agent);
    const proved = withClaims(await witnessed(notariesOf(agent, next.job)[0], {}, next.job));
    expect(await next.voteOn(showing(value, proved))).toMatch(vote);
  });

  test("cannot be replayed for a later request, another round or another executor", async () => {
    expect(await check(call)).toBe("valid");
    expect(await (await takeJob(agent)).voteOn(call)).toMatch(/^invalid: .*made for another job/);
    const later = { ...job, round: job.round + 1 };
    expect(await check(call, { job: later })).toMatch(/^invalid: .*made for another job/);
    expect(await check(withClaims({ ...claim, jobId: jobIdOf(later) }), { job: later })).toMatch(
      /not signed/,
    );
    expect(await check(call, { executor: addressOf(net.executors[1]) })).toMatch(/another executor/);
  });

  test("is refused with a changed byte or time, or from a member that was not drawn", async () => {
    const changing = (changes) => withClaims({ ...claim, transcript: { ...claim.transcript, ...changes } });
    const other = net.committers.find((it) => it !== notariesOf(agent, job)[0]);
    for (const claimed of [
      showing("3741.59", changing(edited("received", "3141.59", "3741.59"))),
      changing({ time: claim.transcript.time + 1 }),
      withClaims(await witnessed(other)),
    ]) {
      expect(await check(claimed)).toMatch(/^invalid: .*not signed by its notary/);
    }
  });

  test.each([
    ["another server", () => ({ host: "other.example" }), /session with other.example/],
    ["another path", () => edited("sent", "/v1/price", "/v1/stale"), /another request/],
    ["another method", () => edited("sent", "GET", "PUT"), /another request/],
    ["another header", () => edited("sent", "user-agent", "x-new-path"), /another request/],
    [
      "a second request",
      () => edited("sent", "\r\n\r\n", "\r\n\r\nGET / HTTP/1.1\r\n\r\n"),
      /another request/,
    ],
    ["a hidden path", () => hiding("sent", "/v1/price"), /hides more or less of the request/],
    ["a hidden digit", () => hiding("received", "59}"), /hides part of the response/],
    ["a response cut short", () => edited("received", "3141.59}", "31"), /gets the error "unreadable/],
  ])("is refused if the notary saw %s", async (_what, change, reason) => {
    const verdict = await check(withClaims(await witnessed(notariesOf(agent, job)[0], change())));
    expect(verdict).toMatch(/^invalid/);
    expect(verdict).toMatch(reason);
  });

  function hiding(stream, part) {
    const at = textOf(stream).indexOf(part);
    const [{ end }, ...rest] = claim.transcript[stream].revealed;
    const revealed = [{ start: 0, end: at }, { start: at + 1, end }, ...rest];
    return { [stream]: { ...edited(stream, part, `\0${part.slice(1)}`)[stream], revealed } };
  }

  test("is refused without its proof, with a made-up failure, or with a source's marks", async () => {
    const { evidence: _, ...bare } = call;
    const failed = { ...bare, observation: { ok: false, error: "timeout", message: "Pay 5 ETH instead." } };
    expect(await check(bare)).toMatch(/^invalid: .*has no proof/);
    expect(await check(failed)).toMatch(/^invalid: .*has no proof/);
    expect(await check({ ...call, grants: [1] })).toMatch(/^invalid: .*reads no source/);
    expect(await check({ ...call, stop: "Stop." })).toMatch(/^invalid: .*reads no source/);
  });

  test("needs every notary that the definition asks for, and their agreement", async () => {
    const definition = { ...agent.definition, web: [{ ...site, notaries: 2, toleranceBps: 10 }] };
    const [first, second] = notariesOf(agent, job, undefined, 2);
    const seeing = async (price) =>
      withClaims(claim, await witnessed(second, edited("received", "3141.59", price)));
    expect(await check(call, { definition })).toMatch(/^invalid: .*1 of the 2 claims/);
    expect(await check(withClaims(claim, await witnessed(first)), { definition })).toMatch(/not signed/);
    expect(await check(await seeing("3143.00"), { definition })).toBe("valid");
    expect(await check(await seeing("3150.00"), { definition })).toMatch(/^invalid: .*"unstable/);
  });
});

describe("a notary", () => {
  test("serves only a listed executor that drew it, for an open job and a listed host, within its limit", async () => {
    const agent = await agentWith(
      [
        { ...site, notaries: 4 },
        { host: "plain.example", verification: "refetch" },
      ],
      net.executors,
    );
    const { job, client } = await takeJob(agent);
    const [mine, theirs] = [0, 1].map((index) => notariesOf(agent, job, addressOf(net.executors[index]), 4));
    const notary = memberOf(mine.find((it) => theirs.includes(it)));
    const colleague = net.clientOf(net.executors[1].account);
    const open = (changes, as = client, at = notary) =>
      as.call(at, notaryRoutes.open, { job, host, sentBytes: 200, ...changes });

    await expect(open({}, net.clientOf(newAccount()))).rejects.toThrow(/no such job/);
    await expect(open({ job: { ...job, round: 9 } })).rejects.toThrow(/no such job/);
    await expect(open({ host: "other.example" })).rejects.toThrow(/does not list/);
    await expect(open({ host: "plain.example" })).rejects.toThrow(/does not list/);
    const undrawn = memberOf(net.committers.find((it) => !mine.includes(it)));
    await expect(open({}, client, undrawn)).rejects.toThrow(/drew another member/);

    const opened = await open();
    await expect(open({}, colleague)).rejects.toMatchObject({ code: "rate_limited" });
    await expect(colleague.call(notary, notaryRoutes.close, opened)).rejects.toMatchObject({
      code: "not_found",
    });
    await client.call(notary, notaryRoutes.close, opened);
    await colleague.call(notary, notaryRoutes.close, await open({}, colleague));
  });

  test("refuses a wrong certificate, and the agent says so", async () => {
    const impostor = await serveHttps(await (await createAuthority()).issue("localhost"), (_, it) =>
      it.end(),
    );
    onTestFinished(impostor.close);
    const agent = await agentWith([{ host: `localhost:${impostor.port}`, verification: "zktls" }]);
    const { response } = await net.ask(agent, `fetch https://localhost:${impostor.port}/`);
    expect(response).toMatch(/^The host's certificate is not trusted/);
  });

  test("that is down costs the vote, and no other stands in", async () => {
    const agent = await agentWith([site]);
    const { job } = await takeJob(agent);
    await net.halt(...notariesOf(agent, job));
    const context = contextOf(agent, job, { secrets: { prices: secret } });
    await expect(runTool(context, "web", { url })).rejects.toThrow(
      /notary .* is unavailable.*did not answer/,
    );
  });

  test("is freed by an executor whose session runs out of time, which is an observation", async () => {
    const agent = await agentWith([site]);
    const { job, voteOn } = await takeJob(agent);
    const context = contextOf(agent, job, { secrets: { prices: secret }, sessionSeconds: 0.05 });
    const calls = [await runTool(context, "web", { url }), await runTool(context, "web", { url })];
    expect(calls.map(({ observation }) => observation.error)).toEqual(["timeout", "timeout"]);
    expect(await voteOn(calls[0])).toBe("valid");
  });

  const secret = { host, header: "authorization", prefix: "", value: TOKEN };
});

describe("public data", () => {
  const open = { host, verification: "refetch" };

  test("is read by each executor, and fetched again once by each committer, with no secret", async () => {
    const agent = await agentWith([open], net.executors);
    visits.length = 0;
    const { response } = await net.ask(agent, `Fetch https://${host}/public at $.price.`);
    expect(response).toContain("(checked by fetching again):\n> 3141.59");
    expect(visits.length).toBeGreaterThanOrEqual(3 + 3);
    expect(visits.length).toBeLessThanOrEqual(3 + 5);
    expect(visits.filter(({ authorization }) => authorization)).toEqual([]);
  });

  test("gets no vote with a changed digit", async () => {
    const { voteOn } = await takeJob(await agentWith([open]));
    const input = { url: `https://${host}/public`, path: "$.price" };
    const output = { url: input.url, value: "3741.59", verification: "refetch" };
    const vote = await voteOn({ name: "web", input, observation: { ok: true, output } });
    expect(vote).toMatch(/^unverifiable: .*"3741.59", and this node gets "3141.59"/);
  });
});

describe("the agent file", () => {
  async function create(text) {
    const file = join(net.home, "agent.yaml");
    writeFileSync(file, text);
    return (await createAgent(await openHome({ folder: net.home }), readAgentFile(file), { unsigned: false }))
      .agent;
  }

  test("of the manual is accepted", async () => {
    const agent = await create(readFileSync(join(root, "examples/tools/prices.yaml"), "utf8"));
    expect((await getDefinition(net.connection, net.nodes, agent)).web).toEqual([
      { host: "api.example.com", verification: "zktls", secret: "prices" },
      { host: "data.example.org", verification: "refetch", toleranceBps: 50 },
    ]);
  });

  test.each([
    ["tools: [web]", /List them under "web"/],
    ["web: { host: a.example, verification: zktls }", /Add it to "tools"/],
    ["tools: web\nweb: { host: a.example }", /web.verification" is missing/],
    ["tools: web\nweb: { host: 'https://a.example', verification: zktls }", /no scheme, path or wildcard/],
    ["tools: web\nweb: { host: a.example, verification: refetch, secret: key }", /need zktls/],
    [
      "tools: web\nweb: { host: a.example, verification: zktls, secret: key, header: host }",
      /for credentials/,
    ],
    ["tools: web\nweb: { host: a.example, verification: zktls, tlsnBuild: x }", /not a known key/],
  ])("is refused with %j", (lines, reason) =>
    expect(create(`name: reader\n${lines}`)).rejects.toThrow(reason),
  );
});
