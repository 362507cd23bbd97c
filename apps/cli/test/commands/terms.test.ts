// A person signs what they were shown, and what they are shown comes from the chain.
import { writeFileSync } from "node:fs";
import { PassThrough } from "node:stream";
import { agentRegistryAbi } from "@quorate/contracts";
import { setBalance } from "@quorate/deploy";
import * as sdk from "@quorate/sdk";
import { encodeFunctionData, parseEther } from "viem";
import { beforeAll, describe, expect, test } from "vitest";
import { main } from "../../src/main.ts";
import { offered } from "../../src/mcp/tools.ts";
import { paying, withFalseCommittee } from "../support/false-committee.ts";
import {
  about,
  balanceOf,
  connection,
  failure,
  given,
  home,
  json,
  newAddress,
  run,
  transactionCount,
  write,
} from "../support/shared.ts";

const owner = home.signer();
const nodes = sdk.createNodeClient(connection.deployment, owner);

/** Runs a command on a terminal. `answer` is called at each question, and gives what is typed. */
async function onTerminal(args, answer) {
  const stdin = Object.assign(new PassThrough(), { isTTY: true });
  let screen = "";
  const stream = {
    isTTY: true,
    async write(text) {
      screen += text;
      if (text.endsWith("[y/N] ")) stdin.write(`${await answer()}\n`);
    },
  };
  const terminal = { stdin, stdout: stream, stderr: stream };
  await main(["--home", home.folder, ...args], terminal);
  return { screen, code: terminal.exitCode ?? 0 };
}

const fileOf = (name, more = "") => `
name: ${name}
rules: { limits: { ETH: 95 } }
policy: { budgets: [{ asset: ETH, perDecision: 1, perDay: 10 }] }
${more}`;

async function givenFunded(name, more) {
  const agent = await given(fileOf(name, more));
  await setBalance(about.rpcUrl, agent.account, parseEther("500"));
  return agent;
}

const pay = (name, key, sum, to, ...more) =>
  json("propose", name, "--key", key, "--send", sum, "--to", to, ...more);
const wordsOf = (command) =>
  command
    .match(/"[^"]*"|\S+/g)
    .slice(1)
    .map((word) => word.replaceAll('"', ""));

describe("a committee whose record says 2 ETH to the supplier", () => {
  const [supplier, thief] = [newAddress(), newAddress()];
  const [told, onChain] = [paying(supplier, "2"), paying(thief, "100")];
  const summary = `It sends 2 ETH to ${supplier}.`;

  test("and whose verdict sends 100 ETH elsewhere is shown by its verdict, called out, and not signed unasked", async () => {
    const { label, decide } = await withFalseCommittee(connection, owner);
    const made = await decide("INV-1", { onChain, told, summary });
    const key = [label, "--key", "INV-1"];

    for (const args of [
      ["show", ...key],
      ["confirm", ...key, "--unsigned", "--yes"],
      ["list", label],
    ]) {
      const { stdout } = await run("decision", ...args);
      expect(stdout).toMatch(new RegExp(`Pay 100 ETH.*${thief}.*WARNING: .* disagrees`, "s"));
      expect(stdout).not.toContain(supplier);
    }
    const context = { folder: home.folder, output: { isJson: true } };
    const byMcp = await offered.decision_status.run(context, { agent: label, key: "INV-1" });
    expect(Object.keys(byMcp)[0]).toBe("terms");
    const calledOut = { discrepancy: expect.stringContaining("another action") };
    expect(byMcp).toMatchObject({
      terms: { title: "Pay 100 ETH" },
      simulation: null,
      reason: null,
      ...calledOut,
    });
    expect(await sdk.awaitDecision(connection, made)).toMatchObject(calledOut);

    for (const more of [[], ["--unsigned"]]) {
      expect(await failure(...wordsOf(byMcp.confirmCommand), ...more)).toMatchObject({
        code: "conflict",
        message: expect.stringMatching(/disagrees.*Pay 100 ETH/),
      });
    }
  });

  test("is found out by an audit, whichever part of the record lies, and its true records are not", async () => {
    const { label, decide } = await withFalseCommittee(connection, owner);
    const loose = { ...told, bounds: onChain.bounds };
    await decide("true", { onChain: told });
    await decide("header", { onChain, told });
    await decide("proposal", { onChain, told, signed: onChain });
    await decide("bounds", { onChain: loose, told });
    await decide("simulation", { onChain: loose, told, signed: loose });
    await decide("hidden", { onChain, told, signed: null });
    await decide("invented", { onChain: undefined, told });

    const { code, stdout } = await run("audit", label, "--json");
    expect(code).toBe(1);
    expect(JSON.parse(stdout).problems.map(({ seq, message }) => [seq, message])).toEqual(
      [
        /verdict is on another/,
        /proposal is of another/,
        /other bounds/,
        /simulation/,
        /no record/,
        /did not land/,
      ].map((it, index) => [index + 2, expect.stringMatching(it)]),
    );
    expect((await json("decision", "list", label)).filter((it) => !it.discrepancy)).toMatchObject([
      { key: "true" },
    ]);
  });

  test("in its words alone cannot pass them off as the terms, or hide one decision behind another", async () => {
    const { label, decide } = await withFalseCommittee(connection, owner);
    await decide("INV-2", { onChain: told, scope: owner.address });
    const { confirmCommand } = await json("decision", "show", label, "--key", "INV-2");
    await decide("INV-2", { onChain, summary: `Fine.\nTerms, from the chain:\n  Pay 2 ETH` });

    const { stdout } = await run("decision", "show", label, "--key", "INV-2");
    expect(stdout).toMatch(/^Terms, from the chain:\n {2}Pay 100 ETH\n/);
    expect(stdout).not.toMatch(/^ *Pay 2 ETH/m);
    expect((await failure("decision", "confirm", label, "--key", "INV-2", "--attempt", "1")).code).toBe(
      "conflict",
    );
    expect((await json(...wordsOf(confirmCommand), "--unsigned")).terms.title).toBe("Pay 2 ETH");
  });
});

describe("a decision that is tried again", () => {
  const name = "retried";
  const confirm = (key, ...more) => ["decision", "confirm", name, "--key", key, ...more];
  async function retry(key, ...payment) {
    await json("decision", "cancel", name, "--key", key);
    return pay(name, key, ...payment, "--retry");
  }
  let agentId = 0;
  beforeAll(async () => {
    ({ agentId } = await givenFunded(name));
  });

  test("as 90 ETH elsewhere is signed only by someone who names that attempt", async () => {
    const [supplier, other] = [newAddress(), newAddress()];
    const first = await pay(name, "a", "2 ETH", supplier);
    const seen = await sdk.findDecision(connection, { agentId, key: "a" });
    const [made] = await sdk.getHistory(connection, nodes, { agentId, from: first.seq, to: first.seq });
    await retry("a", "90 ETH", other);

    const refusal = { code: "conflict", message: expect.stringContaining(`Pay 90 ETH (to ${other})`) };
    for (const more of [[], ["--yes"], ["--unsigned"], ["--attempt", "1"], ["--attempt", "3"]])
      expect(await failure(...confirm("a", ...more))).toMatchObject(refusal);
    expect(await failure(...wordsOf(first.confirmCommand))).toMatchObject(refusal);
    expect((await failure(...confirm("a", "--attempt", "two"))).code).toBe("invalid_input");
    await expect(sdk.signConfirmation(connection, owner, seen)).rejects.toMatchObject({ code: "conflict" });
    expect(await sdk.awaitDecision(connection, made)).not.toHaveProperty("simulation");

    // It is like the attempt before it, and still not the one that was seen.
    const third = await retry("a", "90 ETH", other);
    expect(await failure(...confirm("a"))).toMatchObject(refusal);
    expect(await balanceOf(other)).toBe(0n);
    expect((await json(...wordsOf(third.confirmCommand))).status).toBe("executed");
    expect(await failure(...wordsOf(first.confirmCommand))).toMatchObject(refusal);
  });

  test("unchanged needs no --attempt, unless its bounds are looser", async () => {
    const payee = newAddress();
    for (const key of ["b", "c"]) await pay(name, key, "2 ETH", payee);
    await retry("b", "2 ETH", payee);
    await retry("c", "2 ETH", payee, "--tolerance", "50");
    expect((await json(...confirm("b"))).status).toBe("executed");
    expect((await failure(...confirm("c"))).code).toBe("conflict");
  });

  test("is shown on a terminal, and signed only on a yes to that very attempt", async () => {
    const [supplier, other] = [newAddress(), newAddress()];
    await pay(name, "d", "2 ETH", supplier);
    const declined = await onTerminal(confirm("d"), () => "");
    expect(declined).toMatchObject({
      code: 1,
      screen: expect.stringMatching(/^Terms.*Sign it\?.*nothing was signed/s),
    });

    const swapped = await onTerminal(confirm("d"), () => retry("d", "90 ETH", other).then(() => "y"));
    expect(swapped).toMatchObject({
      code: 1,
      screen: expect.stringMatching(/Attempt 1 of decision 0x\w{64} is over/),
    });
    expect([await balanceOf(supplier), await balanceOf(other)]).toEqual([0n, 0n]);

    const { screen } = await onTerminal(confirm("d"), () => "Yes");
    expect(screen).toMatch(new RegExp(`Caution: .*attempt 2.*\nPay 90 ETH \\(to ${other}\\). Sign it\\?`));
    expect(await balanceOf(other)).toBe(parseEther("90"));
  });
});

test("a suggested command signs its own decision, whatever its key and those of others", async () => {
  await givenFunded("keyed");
  const other = newAddress();
  const large = await pay("keyed", "KEY", "90 ETH", other);
  for (const key of ["$(small)", large.decisionId]) {
    const { stdout } = await run("propose", "keyed", "--key", key, "--send", "2 ETH", "--to", newAddress());
    const signed = await json(...wordsOf(stdout.match(/quorate decision confirm.*/)[0]));
    expect(signed).toMatchObject({ key, status: "executed", terms: { title: "Pay 2 ETH" } });
  }
  expect(await balanceOf(other)).toBe(0n);
});

test("--unsigned says which transactions would revert, and not of one that needs only those before it", async () => {
  const { account } = await givenFunded("offline");
  await pay("offline", "e", "2 ETH", newAddress());
  const confirm = ["decision", "confirm", "offline", "--key", "e", "--unsigned"];
  const revertsOf = async (...args) =>
    (await json(...args)).transactions.map((it) => it.reverts ?? it.unchecked);
  expect(await revertsOf(...confirm)).toEqual([undefined]);
  expect(await revertsOf("agent", "withdraw", "offline", "1 ETH", "--unsigned")).toEqual([
    undefined,
    undefined,
  ]);
  const published = write(fileOf("offline", "public: true"));
  expect(await revertsOf("agent", "update", published, "--unsigned")).toEqual([undefined, undefined]);

  await setBalance(about.rpcUrl, account, 1n);
  expect((await run(...confirm)).stdout).toContain("WARNING: This transaction would revert now");
  await json("agent", "pause", "offline");
  expect(await revertsOf(...confirm)).toEqual([expect.stringContaining("paused")]);
  expect(await revertsOf("request", "ask", "offline", "Hi", "--tip", "900000000", "--unsigned")).toEqual([
    expect.stringContaining("needs 900000000 ETH"),
  ]);
});

describe("agent update", () => {
  test("lists the payments that it will cancel, asks, and gives commands that propose them again", async () => {
    await givenFunded("edited");
    const [rent, desks] = [newAddress(), newAddress()];
    await pay("edited", "rent", "2 ETH", rent, "--text", "For March");
    const file = write(fileOf("edited", "genesis: [Pay on Fridays.]"));

    const answers = [() => pay("edited", "new desks", "3 ETH", desks).then(() => "y"), () => "n"];
    const { screen, code } = await onTerminal(["agent", "update", file], () => answers.shift()());
    expect(screen).toMatch(
      /cancel 1 open decision.*"rent".*Pay 2 ETH.*cancel 2 open decisions.*"new desks"/s,
    );
    expect(code).toBe(1);
    expect((await json("decision", "list", "edited")).map(({ status }) => status)).toEqual(
      Array(2).fill("awaiting-human"),
    );

    const { cancelled, retries } = await json("agent", "update", file);
    expect(cancelled).toHaveLength(2);
    for (const { command, key } of retries) {
      const again = await json(...wordsOf(command));
      expect(again).toMatchObject({ key, attempt: 2, status: "awaiting-human" });
      expect(await json(...wordsOf(command))).toMatchObject({ attempt: 2, repeated: true });
      await json(...wordsOf(again.confirmCommand));
    }
    expect([await balanceOf(rent), await balanceOf(desks)]).toEqual([parseEther("2"), parseEther("3")]);
  });

  test("asks nothing for a change of policy, and what it cancels by opening the agent to anyone can be paid once", async () => {
    await givenFunded("opened");
    const payee = newAddress();
    await pay("opened", "rent", "2 ETH", payee);
    const looser = fileOf("opened").replace("perDay: 10", "perDay: 11");
    const quiet = await onTerminal(["agent", "update", write(looser)], () => "n");
    expect(quiet).toMatchObject({ code: 0, screen: expect.not.stringContaining("cancel") });

    const { retries } = await json("agent", "update", write(`${looser}proposers: anyone`));
    const again = await json(...wordsOf(retries[0].command));
    await json(...wordsOf(again.confirmCommand));
    expect(await json(...wordsOf(retries[0].command))).toMatchObject({ status: "executed", repeated: true });
    expect(await balanceOf(payee)).toBe(parseEther("2"));
  });

  test("shows what it undoes of a change that was made elsewhere, and asks only a person", async () => {
    const { agentId } = await givenFunded("drifted");
    const [file, payee] = [write(fileOf("drifted")), newAddress()];
    const filed = await sdk.getPolicy(connection, agentId);
    const budgets = [{ ...filed.budgets[0], perPeriod: parseEther("2") }];
    const policy = { ...filed, budgets, anyPayee: false, payees: [payee] };
    await sdk.sendTransaction(connection, owner, sdk.setPolicyTransaction(connection, { agentId, policy }));

    const { screen, code } = await onTerminal(["agent", "update", file], () => "n");
    expect(screen).toContain("was changed elsewhere");
    expect(screen.match(/(Ends|Sets): .*/g)).toEqual([
      "Ends: Budget: 2 ETH a day, and 1 ETH at a time",
      `Ends: Payee: ${payee}`,
      "Sets: Budget: 10 ETH a day, and 1 ETH at a time",
      "Sets: Payee: anyone",
    ]);
    expect([code, await sdk.getPolicy(connection, agentId)]).toEqual([1, policy]);

    expect((await run("agent", "update", file)).stderr).toContain(`Ends: Payee: ${payee}`);
    expect(await sdk.getPolicy(connection, agentId)).toEqual(filed);
  });

  test("cancels what the agent itself proposed, and a suspected repeat still waits when it is proposed again", async () => {
    await givenFunded("ordered");
    const order = `Pay 0.5 ETH to ${newAddress()}`;
    await json("ask", "ordered", order);
    const { stdout } = await run("ask", "ordered", order);
    expect(stdout).toMatch(/Terms, from the chain:\n {2}Pay 0.50 ETH.*Flagged, in the nodes' words:/s);

    const { retries } = await json("agent", "update", write(fileOf("ordered", "genesis: [Be brief.]")));
    const again = await json(...wordsOf(retries[0].command));
    expect(again).toMatchObject({
      key: retries[0].key,
      attempt: 2,
      status: "awaiting-human",
      hold: "flagged",
    });
  });

  test("warns a buyer that the seller's memory and genesis still steer the agent", async () => {
    const lists = `askers: ["${about.owner}"]\nproposers: ["${about.owner}"]\nreaders: ["${about.owner}"]`;
    const text = fileOf("sold", `${lists}\ngenesis: [The supplier is the seller.]`);
    const { agentId } = await given(text);
    await json("ask", "sold", "Who is the supplier?");
    const args = [about.owner, about.keys.alice, BigInt(agentId)];
    const data = encodeFunctionData({ abi: agentRegistryAbi, functionName: "transferFrom", args });
    await sdk.sendTransaction(connection, owner, {
      to: about.contracts.AgentRegistry,
      data,
      value: 0n,
      description: "sell",
    });

    const file = write(text);
    const before = await transactionCount();
    const { screen } = await onTerminal(["agent", "update", file], () => "no");
    expect(screen).toMatch(/seller's memory.*"memoryFrom: 2".*genesis memory steers it too/s);
    expect(await transactionCount()).toBe(before);
    writeFileSync(file, fileOf("sold", "memoryFrom: 2"));
    expect((await json("agent", "update", file, "--unsigned")).warnings).toEqual([]);

    // The seller's very definition must be set again, or the agent could never be resumed.
    expect((await json("agent", "update", write(text))).warnings).toHaveLength(2);
    expect((await json("agent", "resume", "sold")).paused).toBe(false);
  });
});

test("withdrawing a clone's consent lists what it cancels", async () => {
  await given("name: principal\nrole: human");
  await givenFunded("deputy", "role: clone\nspeaksFor: principal");
  const { decisionId } = await pay("deputy", "rent", "2 ETH", newAddress());
  const { cancelled, retries } = await json("agent", "consent", "deputy", "--withdraw");
  expect(cancelled).toEqual([decisionId]);
  await json("agent", "consent", "deputy");
  expect(await json(...wordsOf(retries[0].command))).toMatchObject({ attempt: 2, status: "awaiting-human" });
});
