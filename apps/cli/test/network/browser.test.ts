import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openHome } from "@quorate/home/open";
import { browserOnDemand } from "@quorate/home/settings/browser";
import {
  createTestPlatform,
  findChromium,
  refOf,
  serveDstack,
  serveSite,
  tipJar,
} from "@quorate/proofs/testing";
import { hashRecording, recordingIn, requestOf, toolCallsOf } from "@quorate/protocol";
import { awaitDecision, getFollowUps, sendRequest } from "@quorate/sdk";
import { runTool, verifyToolCalls, whyNoBrowser } from "@quorate/tools";
import { parseEther } from "viem";
import { afterAll, describe, expect, test } from "vitest";
import { createAgent } from "../../src/agents/apply.ts";
import { readAgentFile } from "../../src/agents/file.ts";
import { recordingPage } from "../../src/output/recording.ts";
import { commandsOn, root } from "../support/binary.ts";
import { always, eventually, newAccount, useNetwork } from "./harness.ts";

const chromium = findChromium(process.env.PATH);
if (!chromium) console.warn("Skipped the tests of browser sessions: there is no chromium on PATH.");

const net = useNetwork();
const inHome = (name) => join(net.home, name);
const { address: payee } = newAccount();
const platform = await createTestPlatform();
const dstack = await serveDstack(platform, inHome("dstack.sock"));
const held = new Set();
const site = await serveSite({
  "/": tipJar(payee),
  // Its image never arrives, so the connection lasts as long as the browser does.
  "/order": '<h1>Ordered</h1><img src="/hold">',
  "/hold": (_, response) => held.add(response.on("close", () => held.delete(response))),
});
afterAll(() => [site, dstack].map((it) => it.close()));

writeFileSync(inHome("root.pem"), platform.root.pem);
writeFileSync(inHome("collateral.json"), JSON.stringify(platform.collateral));
writeFileSync(
  inHome("browser.json"),
  JSON.stringify({
    version: 1,
    chromium: chromium && "chromium",
    sandbox: false,
    allowAddresses: ["127.0.0.1"],
    dstack: { endpoint: inHome("dstack.sock"), collateral: "collateral.json" },
    testRoot: "root.pem",
  }),
);

const attested = { hosts: [site.origin], attestation: "tdx", measurements: [platform.measurement] };
const unattested = { hosts: [site.origin], attestation: "none" };
const agentWith = (browser, fields) =>
  net.createAgent({
    tools: ["browser", "decision"],
    browser,
    executors: [net.executors[0].account.address],
    ...fields,
  });

async function tipping(turn) {
  if (turn.request.proposal) return always(true)(turn);
  const { output } = await turn.call("browser", { action: "open", url: site.origin, until: "Connected" });
  for (const [name, until] of [
    ["Sign in", "error 4200"],
    ["Tip", "error 4001"],
  ]) {
    await turn.call("browser", { action: "click", ref: refOf(output.content, name), until });
  }
  return { text: "The tip is proposed." };
}

async function tip(agent) {
  net.lobes[0] = tipping;
  const interaction = await net.ask(agent, "Leave a tip.");
  const [followUp] = await getFollowUps(net.connection, interaction);
  const decision = await awaitDecision(
    net.connection,
    await sendRequest(net.connection, net.nodes, followUp),
  );
  return { ...interaction, agent, followUp, decision, calls: toolCallsOf(interaction.record) };
}

/** What a committer checks that record's calls with. */
function contextOf({ agent, record }) {
  const { job, executor } = record.header;
  const host = { browser: browserOnDemand(net.home, process.env) };
  const { connection } = net;
  return {
    connection,
    host,
    agent,
    definition: agent.definition,
    request: requestOf(record),
    job,
    pin: job.pin,
    executor,
  };
}

describe.skipIf(!chromium)("an attested session", () => {
  let shared = null;
  const tipped = () => (shared ??= agentWith(attested).then(tip));

  test("turns a dApp's transaction into a proposal, which is paid", async () => {
    const { agent, calls, followUp, decision } = await tipped();
    const [opened, signed] = calls.map(({ observation }) => observation.output);
    expect(opened.content).toContain(`Connected Quorate ${agent.account} with 10 ETH`);
    expect(signed.events).toEqual([expect.stringContaining('refused "personal_sign"')]);
    expect([followUp.asker, decision.status]).toEqual([net.owner.address, "executed"]);
    expect(await net.balanceOf(payee)).toBe(parseEther("0.25"));
  });

  test("is exported by history as a page to watch", async () => {
    const { agent, calls, seq } = await tipped();
    const out = inHome("tip.html");
    expect(
      await commandsOn(net.home).json("history", agent.label, "--recording", String(seq), "--out", out),
    ).toMatchObject({
      steps: 3,
      attestation: "tdx",
      recording: calls[2].evidence.seal.recording,
    });
    const page = readFileSync(out, "utf8");
    for (const { evidence } of calls)
      expect(page).toContain(`src="data:image/webp;base64,${evidence.picture}"`);
    expect(page).toContain("click button &quot;Tip&quot;");
  });

  const other = newAccount().address;
  const rehash = (calls) =>
    Object.assign(calls.at(-1).evidence.seal, { recording: hashRecording(recordingIn(calls)) });
  const reword = ([{ observation }]) => Object.assign(observation.output, { title: "Top jar" });
  test.each([
    ["nothing", () => {}, undefined],
    ["a word that the lobe was shown", reword, /does not match its hash/],
    [
      "that word and the hash",
      (calls) => reword(calls) && rehash(calls),
      /another job, executor or recording/,
    ],
    [
      "a picture",
      (calls) => Object.assign(calls[0].evidence, { picture: "AAAA" }) && rehash(calls),
      /another job/,
    ],
    ["the number of steps", (calls) => calls.splice(1, 1) && rehash(calls), /another job/],
    ["the end", (calls) => calls.pop(), /not sealed/],
    [
      "the quote, to none",
      (calls) => Object.assign(calls[2].evidence.seal, { attestation: "none" }),
      /attestation "tdx"/,
    ],
    [
      "the payee",
      (calls) => Object.assign(calls[2].directive.proposal.action, { target: other }),
      /not what the page asked/,
    ],
    ["the job", (_, context) => Object.assign(context, { job: { ...context.job, round: 9 } }), /another job/],
    ["the executor", (_, context) => Object.assign(context, { executor: other }), /another job/],
    [
      "the asker, to one who may not propose",
      (_, context) => Object.assign(context, { request: { ...context.request, asker: other } }),
      /its directive/,
    ],
    [
      "the committer's root, to Intel's",
      (_, context) => Object.assign(context.host, { browser: browserOnDemand(root, {}) }),
      /certificate chain/,
    ],
  ])("is judged by a committer after a change of %s", async (_, change, reason) => {
    const [calls, context] = [structuredClone((await tipped()).calls), contextOf(await tipped())];
    change(calls, context);
    expect(await verifyToolCalls(context, calls)).toEqual(
      reason ? { status: "invalid", reason: expect.stringMatching(reason) } : { status: "valid" },
    );
  });

  test("does not begin off the listed hosts, past its size, or in an image that the definition does not list", async () => {
    const context = { ...contextOf(await tipped()), calls: [], run: {} };
    const open = (url, changes) => runTool({ ...context, ...changes }, "browser", { action: "open", url });
    for (const url of [
      "https://other.test",
      "file:///none",
      `blob:${site.origin}/x`,
      `view-source:${site.origin}`,
    ]) {
      expect((await open(url)).observation.error).toBe("forbidden_host");
    }
    const [first] = (await tipped()).calls;
    const large = { ...first, evidence: { ...first.evidence, picture: "A".repeat(64_000) } };
    for (const calls of [Array(24).fill(first), Array(9).fill(large)]) {
      expect((await open(site.origin, { calls })).observation.error).toBe("too_many");
    }
    const browser = {
      ...context.definition.browser,
      measurements: [(await createTestPlatform()).measurement],
    };
    await expect(open(site.origin, { definition: { ...context.definition, browser } })).rejects.toThrow(
      `does not list the measurement mrtd ${platform.measurement.mrtd}`,
    );
  });
});

describe.skipIf(!chromium)("an unattested session", () => {
  const orders = () => site.requests.filter((it) => it === "GET /order").length;
  async function order(call) {
    await call("browser", { action: "open", url: `${site.origin}/order` });
    await eventually(() => expect(held.size).toBe(1));
  }

  test("shows in the record, and sends its proposal to a person", async () => {
    const { calls, decision } = await tip(await agentWith(unattested));
    expect(calls.at(-1).evidence.seal.attestation).toBe("none");
    expect(decision).toMatchObject({ status: "awaiting-human", hold: "flagged" });
  });

  test("is closed, and not repeated, when its lobe fails", async () => {
    const before = orders();
    net.lobes[0] = ({ call }) => order(call).then(() => Promise.reject(new Error("The model is down.")));
    await expect(net.ask(await agentWith(unattested), "Order.")).rejects.toThrow(
      /not repeated.*The model is down/,
    );
    await eventually(() => expect(held.size).toBe(0));
    expect(orders()).toBe(before + 1);
  });

  test("is closed, and not repeated, when its executor restarts", async () => {
    const before = orders();
    const ordered = Promise.withResolvers();
    net.lobes[0] = async ({ call, signal }) => {
      ordered.resolve(await order(call));
      return new Promise((_, reject) => signal.addEventListener("abort", reject));
    };
    const { outcome } = await net.submit(await agentWith(unattested), { text: "Order." });
    await ordered.promise;
    await net.halt(net.executors[0]);
    await eventually(() => expect(held.size).toBe(0));
    await net.start(net.executors[0]);
    await expect(outcome()).rejects.toThrow("not repeated");
    expect(orders()).toBe(before + 1);
  });
});

test("an executor with no TEE refuses the tool, unless the definition asks for no attestation", () => {
  const host = { browser: { canBrowse: true, canAttest: false } };
  expect(whyNoBrowser({ browser: attested }, host)).toContain("no TEE");
  expect(whyNoBrowser({ browser: unattested }, host)).toBeUndefined();
  expect(whyNoBrowser({ browser: unattested }, { browser: browserOnDemand(root, {}) })).toContain(
    "no browser",
  );
});

test("a page's words stay text in an exported recording", () => {
  const words = "<script>alert(1)</script>";
  const output = { url: words, content: words, events: [words] };
  const step = { input: { action: "open", url: words }, observation: { ok: true, output }, frame: { ms: 0 } };
  expect(recordingPage(words, [], [step]).match(/(<|&lt;)script/g)).toEqual(Array(6).fill("&lt;script"));
});

describe("the manual's agent", () => {
  const example = readFileSync(join(root, "examples/tools/shopper.yaml"), "utf8");
  async function create(text) {
    writeFileSync(inHome("agent.yaml"), text);
    return createAgent(await openHome({ folder: net.home }), readAgentFile(inHome("agent.yaml")), {
      unsigned: false,
    });
  }

  test.each([
    [/^executors.*\n/m, "", /exactly one executor/],
    [/ {2}attestation.*\n/, "", /lists no "measurements".*attestation: none/],
    ["app.example.com", "http://app.example.com", /expected an HTTPS host/],
    ["app.example.com", '"*.example.com"', /no path or wildcard/],
    ["browser, ", "", /go together/],
    ["tools:", "public: true\ntools:", /too large to put on chain/],
  ])("is refused when %s becomes %j", async (from, to, message) => {
    await expect(create(example.replace(from, to))).rejects.toThrow(message);
  });

  test("is created as it stands", async () => {
    expect((await create(example)).agent.label).toBe("shopper");
  });
});
