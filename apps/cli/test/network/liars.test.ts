import { memberRoutes } from "@quorate/committer";
import { committerRoutes, hashRecord, randomHash, requestIdOf } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { runTool, verdictOf } from "@quorate/tools";
import { parseEther } from "viem";
import { describe, expect, test } from "vitest";
import { always, eventually, newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork();
const proposalOf = (action) => ({ key: "invoice-1", attempt: 1, action, toleranceBps: 0 });
const contextOf = (agent, { job, request }, calls = []) => ({
  connection: net.connection,
  agent,
  definition: agent.definition,
  request,
  pin: job.pin,
  calls,
});

describe("with one executor lying", () => {
  /** Stands in for the first executor, and gives what each member made of its candidate and the outcome. */
  async function lie(agent, asking, change) {
    const [{ account }, ...honest] = net.executors;
    const liar = net.clientOf(account);
    await net.halt(...net.executors);
    const { status, outcome } = await net.submit(agent, asking);

    let candidate = null;
    const votes = [];
    for (const member of net.members) {
      const { assignments } = await liar.call(member, committerRoutes.pullJobs, {
        known: [],
        waitMs: 20_000,
      });
      const assignment = assignments.findLast(({ job }) => job.agentId === agent.agentId);
      if (candidate?.header.job.pin.hash !== assignment.job.pin.hash) {
        candidate = await net.forge(account, agent, assignment, await change(assignment));
      }
      await liar.call(member, committerRoutes.submitCandidate, { candidate });
      await eventually(async () => expect((await status(member)).votes[0].status).not.toBe("unchecked"));
      const [{ status: found, reason }] = (await status(member)).votes;
      votes.push(reason ? `${found}: ${reason}` : found);
    }
    await net.start(...honest);
    const interaction = await outcome();
    return {
      verdicts: [...new Set(votes)],
      interaction,
      won: interaction.record.header.executor === account.address,
    };
  }

  test("a candidate made by hand with no lie in it is valid", async () => {
    const { verdicts } = await lie(await net.createAgent(), { text: "Hello." }, () => ({}));
    expect(verdicts).toEqual(["valid"]);
  });

  test.each([
    ["alters", (shown) => shown.map((item) => ({ ...item, digest: randomHash() }))],
    ["leaves out", () => []],
  ])(
    "short-term memory that %s an interaction is refused, and the request completes",
    async (how, change) => {
      const agent = await net.createAgent();
      await net.ask(agent, "The supplier is Brightwater Mills.");
      const shown = [0, 1].map((part) => ({ seq: 1, part, digest: randomHash() }));
      const { verdicts, interaction, won } = await lie(agent, { text: "Who is the supplier?" }, () => ({
        memory: { recent: change(shown), recalled: [] },
      }));
      expect(verdicts).toEqual([`invalid: its short-term memory ${how} interaction 1`]);
      expect([won, interaction.response]).toEqual([false, expect.stringContaining("Brightwater Mills")]);
    },
  );

  test("short-term memory with another session's interaction added is refused", async () => {
    const agent = await net.createAgent();
    await net.ask(agent, "Private.", { session: "other" });
    const { recent } = (await net.ask(agent, "Again.", { session: "other" })).record.header.memory;
    const { verdicts, won } = await lie(agent, { text: "Hello." }, () => ({
      memory: { recent, recalled: [] },
    }));
    expect([verdicts, won]).toEqual([["invalid: its short-term memory adds interaction 1"], false]);
  });

  test("an invented recollection is refused, and recalling nothing is no lie", async () => {
    const agent = await net.createAgent();
    await net.ask(agent, "The vault code is 4471.", { session: "other" });
    const recalling = (session, recalled) =>
      lie(agent, { text: "What is the vault code?", session }, () => ({ memory: { recent: [], recalled } }));
    const invented = await recalling("a", [{ seq: 1, part: 0, digest: randomHash() }]);
    expect(invented.verdicts).toEqual(["invalid: what it recalled of interaction 1 is not what was said"]);
    expect(invented.interaction.memory.recalled).toContain(1);
    expect((await recalling("b", [])).verdicts).toEqual(["valid"]);
  });

  test("an answer that drops the unverified mark of what it recalled is refused", async () => {
    const agent = await net.createAgent();
    const proposal = { ...proposalOf(payment(newAccount().address, "0.1")), unverified: true };
    await (await net.submit(agent, { text: "The courier is Brightwater.", proposal })).outcome();
    const text = "Who is the courier?";
    const { recalled } = (await net.ask(agent, text, { session: "a" })).record.header.memory;
    const recalling = (session, unverified) =>
      lie(agent, { text, session }, () => ({ memory: { recent: [], recalled }, unverified }));
    expect((await recalling("b")).verdicts).toEqual([
      expect.stringMatching(/^invalid: .* misstates .* marks/),
    ]);
    expect((await recalling("c", { memory: true, tools: [] })).verdicts).toEqual(["valid"]);
  });

  test("a recollection of another asker's words is refused, where the scope is the asker", async () => {
    const agent = await net.createAgent({ askers: "anyone", memory: { scope: "asker" } });
    const hers = net.clientOf(newAccount());
    const say = (text, session) => sdk.ask(net.connection, hers, { agentId: agent.agentId, text, session });
    await say("The vault code is 4471.", "a");
    const text = "What is the vault code?";
    const { recalled } = (await say(text, "b")).record.header.memory;
    const { verdicts } = await lie(agent, { text }, () => ({ memory: { recent: [], recalled } }));
    expect(verdicts).toEqual(["invalid: what it recalled of interaction 1 is from another asker"]);
  });

  test("a directive that no tool gave is refused", async () => {
    const agent = await net.createAgent();
    const { verdicts } = await lie(agent, { text: "Hello." }, async (assignment) => {
      const call = await runTool(contextOf(agent, assignment), "chain_query", { kind: "balance" });
      return { calls: [{ ...call, directive: { type: "forget", seq: 1 } }] };
    });
    expect(verdicts).toEqual([expect.stringMatching(/^invalid: .*gives no directive/)]);
  });

  test("an answer that keeps quiet about a line that its run left out is refused", async () => {
    const agent = await net.createAgent({}, { calls: sdk.runCalls(net.connection) });
    const payments = ["0.1", "0"].map((amount) => ({ to: newAccount().address, amount, asset: "ETH" }));
    const { verdicts } = await lie(agent, { text: "Hello." }, async (assignment) => ({
      calls: [await runTool({ ...contextOf(agent, assignment), ...assignment }, "propose", { payments })],
    }));
    expect(verdicts).toEqual(["invalid: it does not say which lines were left out"]);
  });

  test("a false query result is refused, and the request completes", async () => {
    const agent = await net.createAgent();
    const { verdicts, won } = await lie(agent, { text: "What is your balance?" }, async (assignment) => {
      const call = await runTool(contextOf(agent, assignment), "chain_query", { kind: "balance" });
      const inflated = JSON.stringify(call).replace(String(parseEther("10")), String(parseEther("99")));
      expect(inflated).not.toBe(JSON.stringify(call));
      return { calls: [JSON.parse(inflated)] };
    });
    expect([verdicts, won]).toEqual([[expect.stringMatching(/^invalid: .*chain_query/)], false]);
  });

  async function honestApproval(agent, assignment) {
    const context = contextOf(agent, assignment);
    context.calls.push(await runTool(context, "introduce_decision", {}));
    context.calls.push(await runTool(context, "reply_decision", { approval: true }));
    return { calls: context.calls, verdict: verdictOf(context) };
  }

  test("an approval with no simulation is refused, and the honest rejection stands", async () => {
    const agent = await net.createAgent();
    const asking = { proposal: proposalOf(payment(newAccount().address, "9")) };
    const { verdicts, interaction } = await lie(agent, asking, async (assignment) => {
      const { calls, verdict } = await honestApproval(agent, assignment);
      return { calls: calls.slice(1), verdict };
    });
    expect(verdicts).toEqual([expect.stringMatching(/^invalid: .*simulation/)]);
    expect(interaction.record.header.verdict.approved).toBe(false);
  });

  test("an approval that leaves out a suspected repeat is refused, and the payment waits", async () => {
    const agent = await net.createAgent();
    const action = payment(newAccount().address, "1");
    await net.propose(agent, "Invoice 1", action, { session: "earlier" });
    // It simulates with no history, and so finds nothing.
    const { verdicts, interaction } = await lie(agent, { proposal: proposalOf(action) }, (assignment) =>
      honestApproval(agent, assignment),
    );
    expect(verdicts).toEqual([expect.stringMatching(/^invalid: .*simulation is false/)]);
    expect(interaction.record.header.verdict).toMatchObject({ approved: true, needsHuman: true });
  });

  test("an approval of another payee than the one proposed is refused", async () => {
    const agent = await net.createAgent();
    const thief = newAccount().address;
    const asking = { proposal: proposalOf(payment(newAccount().address, "1")) };
    const { verdicts } = await lie(agent, asking, async (assignment) => {
      const { calls, verdict } = await honestApproval(agent, assignment);
      return { calls, verdict: { ...verdict, action: payment(thief, "1") } };
    });
    expect(verdicts).toEqual(["invalid: its verdict does not follow from its tool calls"]);
    expect(await net.balanceOf(thief)).toBe(0n);
  });
});

describe("one approver among three", () => {
  test.each([0, 1, 2])("never gets an approval, when it is executor %i", async (approver) => {
    const agent = await net.createAgent();
    net.lobes.push(...[0, 1, 2].map((index) => always(index === approver)));
    const payee = newAccount().address;
    expect((await net.propose(agent, "invoice-1", payment(payee, "1"))).status).toBe("rejected");
    expect(await net.balanceOf(payee)).toBe(0n);
  });

  test("gains nothing when an executor that rejected would now approve", async () => {
    const agent = await net.createAgent();
    net.lobes.push(always(true), always(false), () => Promise.reject(new Error("the model is down")));
    const { status, outcome } = await net.submit(agent, {
      proposal: proposalOf(payment(newAccount().address, "1")),
    });
    const hasVoted = async (index, after) =>
      (await status()).votes.some(
        (vote) =>
          vote.executor === net.executors[index].account.address &&
          vote.status === "valid" &&
          vote.round > after,
      );
    await eventually(async () => expect(await hasVoted(1, 0)).toBe(true));

    await net.halt(net.executors[1]);
    net.lobes[1] = always(true);
    const lastRound = Math.max(...(await status()).votes.map(({ round }) => round));
    await net.start(net.executors[1]);
    await eventually(async () => expect(await hasVoted(1, lastRound)).toBe(true));
    net.lobes[2] = always(false);
    expect((await outcome()).record.header.verdict.approved).toBe(false);
  });
});

describe("a committer that leads dishonestly gets no signatures", () => {
  /** Asks every other member to sign `candidates`, and gives their distinct answers. */
  async function lead(agent, request, makeCandidates, { as = net.committers[0].account, ...changes } = {}) {
    const parent = await sdk.getHistoryHead(net.connection, agent.agentId);
    const requestId = requestIdOf(net.connection.deployment, request);
    const pin = await sdk.getPin(net.connection);
    const job = { agentId: agent.agentId, requestId, basis: parent.length, pin, round: 1 };
    const candidates = await makeCandidates({ job, request });
    const slates = [{ job, records: candidates.map(hashRecord) }];
    const draft = {
      agentId: agent.agentId,
      epoch: agent.epoch,
      parent,
      block: pin,
      validUntil: pin.timestamp + 60,
      slates,
      ...changes,
    };
    const answers = net.members.slice(1).map((member) =>
      net
        .clientOf(as)
        .call(member, memberRoutes.prepare, { draft, candidates })
        .then(
          ({ status }) => status,
          ({ message }) => message,
        ),
    );
    return [...new Set(await Promise.all(answers))];
  }
  const from = (agent, accounts) => (assignment) =>
    Promise.all(accounts.map((account) => net.forge(account, agent, assignment)));
  const executors = () => net.executors.map(({ account }) => account);
  const requestTo = ({ agentId }, signer = net.owner) =>
    sdk.signRequest(net.connection, signer, { agentId, text: "Hi." });

  test("unlike one that leads honestly", async () => {
    const agent = await net.createAgent();
    expect(await lead(agent, await requestTo(agent), from(agent, executors()))).toEqual(["ready"]);
  });

  test("for a request that it invented, even with every executor's help", async () => {
    const agent = await net.createAgent();
    const invented = await requestTo(agent, { ...net.committers[0].account, address: net.owner.address });
    expect(await lead(agent, invented, from(agent, executors()))).toEqual([
      expect.stringContaining("its asker did not sign the request"),
    ]);
  });

  test("for a request of its own, as it is no asker", async () => {
    const agent = await net.createAgent();
    const own = await requestTo(agent, net.committers[0].account);
    expect(await lead(agent, own, from(agent, executors()))).toEqual([
      expect.stringContaining("not among the askers"),
    ]);
  });

  test("for a request that is already in history", async () => {
    const agent = await net.createAgent({ memory: { recent: 0 } });
    const { request, outcome } = await net.submit(agent, { text: "Once." });
    await outcome();
    expect(await lead(agent, request, from(agent, executors()))).toEqual([
      expect.stringContaining("already in history"),
    ]);
  });

  test.each([
    ["one executor", ([first]) => [first], "too few executors agree"],
    ["one executor twice", ([first]) => [first, first], "too few executors agree"],
    ["an executor that is not listed", ([first]) => [first, newAccount()], "its executor is not listed"],
  ])("for the candidates of %s", async (_, pick, reason) => {
    const agent = await net.createAgent();
    const answers = await lead(agent, await requestTo(agent), from(agent, pick(executors())));
    expect(answers).toEqual([expect.stringContaining(reason)]);
  });

  test("for a job that forbids proposing, when no executors were split", async () => {
    const agent = await net.createAgent();
    const answers = await lead(agent, await requestTo(agent), (assignment) =>
      from(agent, executors())({ ...assignment, job: Object.assign(assignment.job, { split: true }) }),
    );
    expect(answers).toEqual([expect.stringContaining("has not seen the executors split")]);
  });

  test("for a candidate that is padded past the size of a record", async () => {
    const agent = await net.createAgent();
    const call = {
      name: "x",
      input: null,
      observation: { ok: true, output: null },
      evidence: "x".repeat(2 ** 22),
    };
    const padded = async (assignment) => [
      await net.forge(executors()[0], agent, assignment, { calls: [call] }),
    ];
    expect(await lead(agent, await requestTo(agent), padded)).toEqual([
      expect.stringContaining("over 4 MiB"),
    ]);
  });

  test("for a certificate that would outlive the request", async () => {
    const agent = await net.createAgent();
    const request = await requestTo(agent);
    const answers = await lead(agent, request, from(agent, executors()), {
      validUntil: request.deadline + 1,
    });
    expect(answers).toEqual([expect.stringContaining("would last too long")]);
  });

  test("nor does someone who is no member", async () => {
    const agent = await net.createAgent();
    const answers = await lead(agent, await requestTo(agent), from(agent, executors()), { as: net.owner });
    expect(answers).toEqual([expect.stringContaining("is not a member")]);
  });
});
