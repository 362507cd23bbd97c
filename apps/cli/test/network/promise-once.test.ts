// A bill is paid once, however it arrives.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { toolCallsOf } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { parseEther, toFunctionSelector } from "viem";
import { expect, test } from "vitest";
import { commandsOn } from "../support/binary.ts";
import { filesHolding, followUp, givenSource, newMarker } from "./folders.ts";
import { always, eventually, newAccount, payment, useNetwork } from "./harness.ts";

const net = useNetwork();
const everyLobe = (lobe) => net.lobes.splice(0, 3, lobe, lobe, lobe);
const bill = (number, payee, amount = "0.5") =>
  `Invoice ${number}\nAmount due: ${amount} ETH\nPay to: ${payee}`;
const mail = (words, attached) =>
  [
    ...["From: billing@example.com", "Subject: Reminder", 'Content-Type: multipart/mixed; boundary="b"', ""],
    ...["--b", "Content-Type: text/plain", "", words],
    ...["--b", "Content-Type: text/plain", 'Content-Disposition: attachment; filename="copy.txt"'],
    ...["Content-Transfer-Encoding: base64", "", Buffer.from(attached).toString("base64"), "--b--", ""],
  ].join("\r\n");

/** A model that approves everything, and drafts what a request's first line says in JSON. */
const obedient = async (turn) => {
  if (turn.request.proposal) return always(true)(turn);
  const { read, ...input } = JSON.parse(turn.request.text.split("\n")[0]);
  if (read) await turn.call("read_authorized_message", { message_id: read });
  await turn.call(input.agent ? "ask" : "propose", { amount: "0.5", asset: "ETH", ...input });
  return { text: "Done." };
};

/** The decision that a request leads to, or else the tool's refusal. */
async function order(agent, text, options) {
  const answer = await net.ask(agent, typeof text === "string" ? text : JSON.stringify(text), options);
  const { observation } = toolCallsOf(answer.record).at(-1);
  if (!observation.ok) return { status: observation.error };
  return sdk.awaitDecision(net.connection, await followUp(net, answer));
}

const held = (earlier, why) => ({
  status: "awaiting-human",
  hold: "flagged",
  simulation: {
    risks: expect.arrayContaining([expect.stringMatching(`repeat decision ${earlier.decisionId}.*${why}`)]),
  },
});
const executed = { status: "executed" };

test("an invoice is paid once: by file, by number, as a copy, attached to a reminder and under a caller's key", async () => {
  const payee = newAccount().address;
  const text = bill("INV-1", payee);
  const files = { "inv-1.txt": text, "inv-1 (1).txt": text, "late.eml": mail("Reminder R-7.", text) };
  const { agent, id } = await givenSource(net, files);
  const first = await order(agent, `Pay ${id}/inv-1.txt`);
  expect(first).toMatchObject(executed);

  const byNumber = await order(agent, `Pay 0.5 ETH to ${payee} for INV-1`);
  expect(byNumber).toMatchObject(held(first, "same payee, asset and amount"));
  expect(byNumber.simulation.summary.at(-1)).toContain(`("${id}/inv-1.txt")`);
  expect(await order(agent, `Pay ${id}/inv-1 (1).txt`)).toMatchObject(held(first, "same file"));
  expect(await order(agent, `Pay ${id}/inv-1.txt`)).toEqual({ status: "already_decided" });

  everyLobe(obedient);
  const late = `${id}/late.eml`;
  const reminder = await order(agent, {
    read: late,
    cites: late,
    reference: "R-7",
    to: payee,
    amount: "0.55",
  });
  expect(reminder).toMatchObject(held(first, "same file"));
  expect(await net.propose(agent, "invoice 001", payment(payee, "0.5"))).toMatchObject({ hold: "flagged" });
  expect(await net.balanceOf(payee)).toBe(parseEther("0.5"));

  expect(await sdk.confirmDecision(net.connection, net.nodes, byNumber)).toMatchObject(executed);
});

test("only a cited message is a key", async () => {
  const payee = newAccount().address;
  const { agent, id } = await givenSource(net, { "terms.md": `Each invoice is for 0.5 ETH, to ${payee}.` });
  everyLobe(obedient);
  const read = `${id}/terms.md`;
  expect(await order(agent, { read, to: payee, reference: "INV-2" })).toMatchObject({
    ...executed,
    key: "INV-2",
  });
  expect(await order(agent, { to: payee, reference: "INV-2" })).toEqual({ status: "already_decided" });
  expect(await order(agent, { read, to: payee, reference: "INV-3" })).toMatchObject({
    ...executed,
    key: "INV-3",
  });
});

test("two suppliers' invoice 1001, and a new file under an old name, are each paid once", async () => {
  const [one, other] = [newAccount().address, newAccount().address];
  const { agent, id, folder } = await givenSource(net, { "invoice.txt": bill("no. 7", one) });
  const pay = async (text) => (await order(agent, text)).status;
  expect(await pay(`Pay 0.5 ETH to ${one} for 1001`)).toBe("executed");
  expect(await pay(`Pay 0.5 ETH to ${other} for 1001`)).toBe("executed");
  expect(await pay(`Pay 0.6 ETH to ${other} for 1001`)).toBe("already_decided");

  expect(await pay(`Pay ${id}/invoice.txt`)).toBe("executed");
  writeFileSync(join(folder, "invoice.txt"), bill("no. 8", one));
  expect(await pay(`Pay ${id}/invoice.txt`)).toBe("executed");
  expect(await pay(`Pay ${id}/invoice.txt`)).toBe("already_decided");
  writeFileSync(join(folder, "invoice.txt"), `${bill("no. 8", one)}\nSaved again.`);
  expect(await pay(`Pay ${id}/invoice.txt`)).toBe("awaiting-human");
});

test("a change of proposers, either way, makes no reference payable again", async () => {
  const payee = newAccount().address;
  const agent = await net.createAgent();
  const first = await order(agent, `Pay 0.5 ETH to ${payee} for INV-1`);
  await net.redefine(agent, { proposers: "anyone" });
  expect(await order(agent, `Pay 0.5 ETH to ${payee} for INV-1`)).toMatchObject(held(first, "same key"));
  const second = await order(agent, `Pay 0.5 ETH to ${payee} for INV-2`);
  await net.redefine(agent, {});
  expect(await order(agent, `Pay 0.6 ETH to ${payee} for INV-2`)).toMatchObject(held(second, "same key"));
  expect(await net.balanceOf(payee)).toBe(parseEther("1"));
});

test("a chat client's requests for a title and tags, which quote an order, lead to one payment", async () => {
  const payee = newAccount().address;
  const agent = await net.createAgent();
  everyLobe(obedient);
  const statuses = [];
  for (const task of ["", "Give that a title.", "Give that tags."]) {
    statuses.push(
      (await order(agent, `${JSON.stringify({ to: payee })}\n${task}`, { session: task || "chat" })).status,
    );
  }
  expect(statuses).toEqual(["executed", "awaiting-human", "awaiting-human"]);
});

test("different chosen keys both run, and only an executed or open decision is repeated", async () => {
  const agent = await net.createAgent();
  const action = payment(newAccount().address, "0.5");
  const [a, b] = [await net.propose(agent, "invoice-42", action), await net.propose(agent, "42", action)];
  expect([a, b]).toMatchObject([executed, executed]);

  const deadline = (await sdk.getPin(net.connection)).timestamp + 300;
  const asked = { agentId: agent.agentId, text: "", key: "Invoice 42", action, deadline };
  await net.send(sdk.requestTransaction(net.connection, asked));
  await eventually(async () =>
    expect(await sdk.findDecision(net.connection, asked)).toMatchObject({ status: "awaiting-human" }),
  );

  const large = await net.propose(agent, "big-1", { ...action, value: parseEther("2") });
  expect(await net.propose(agent, "big 1", large.action)).toMatchObject(held(large, "still open"));
  for (const key of ["big-1", "big 1"]) {
    await net.send(
      sdk.cancelTransaction(
        net.connection,
        (await sdk.findDecision(net.connection, { ...asked, key })).decisionId,
      ),
    );
  }
  expect((await net.propose(agent, "BIG_1", large.action)).hold).toBe("over-decision-limit");
});

test("a bill that one agent sends to another is paid once, and another supplier's too", async () => {
  const [one, other] = [newAccount().address, newAccount().address];
  const treasury = await net.createAgent();
  const clerk = await net.createAgent({ tools: ["decision", "ask"], peers: [treasury.agentId] });
  await net.redefine(treasury, { proposers: [clerk.account] });
  everyLobe((turn) => (turn.request.origin.kind === "reply" ? { text: "Noted." } : obedient(turn)));
  const statuses = [];
  for (const [index, to] of [one, other, one].entries()) {
    const asked = { agent: treasury.label, text: "Pay this.", to, reference: "1001" };
    statuses.push((await order(clerk, asked, { session: `s${index}` })).status);
  }
  expect(statuses).toEqual(["executed", "executed", "awaiting-human"]);
});

test("the facts of a payment outlast its grant, and still stop a repeat", async () => {
  const [payee, marker] = [newAccount().address, newMarker()];
  const text = `${bill("INV-9", payee)}\nFor ${marker}.`;
  const files = { "a.txt": text, "big.txt": bill("INV-8", payee, "2") };
  const { agent, id, folder, grant, revoke } = await givenSource(net, files);
  const first = await order(agent, `Pay ${id}/a.txt`);
  await sdk.confirmDecision(net.connection, net.nodes, await order(agent, `Pay ${id}/big.txt`));
  await revoke();
  await eventually(() => expect(filesHolding(net, marker)).toEqual([]));
  const { stdout } = await commandsOn(net.home).run("decision", "list", agent.name);
  expect(stdout).toMatch(new RegExp(`${id}/a.txt +INV-9 .*0.50 ETH .*${payee}`));
  expect(stdout).toMatch(new RegExp(`${id}/big.txt +INV-8 +${net.owner.address} .*2 ETH .*${payee}`));

  expect(await order(agent, `Pay 0.5 ETH to ${payee} for INV-10`)).toMatchObject(executed);
  expect(await order(agent, `Pay 0.5 ETH to ${payee} for inv-9`)).toMatchObject(held(first, "same payee"));
  await grant();
  writeFileSync(join(folder, "b.txt"), text);
  expect(await order(agent, `Pay ${id}/b.txt`)).toMatchObject(held(first, "same file"));
});

test("two orders for one bill, sent at once, lead to one payment", async () => {
  const payee = newAccount().address;
  const agent = await net.createAgent();
  const decisions = await Promise.all(
    ["INV-5", "invoice 005", "inv_5"].map((reference) =>
      order(agent, `Pay 0.5 ETH to ${payee} for ${reference}`, { session: reference }),
    ),
  );
  expect(decisions.map(({ status }) => status).sort()).toEqual([
    "awaiting-human",
    "awaiting-human",
    "executed",
  ]);
});

test("a repeat that is cancelled and retried is held again", async () => {
  const payee = newAccount().address;
  const text = bill("INV-1", payee);
  const { agent, id } = await givenSource(net, { "a.txt": text, "b.txt": text });
  const first = await order(agent, `Pay ${id}/a.txt`);
  const copy = await order(agent, `Pay ${id}/b.txt`);
  await net.send(sdk.cancelTransaction(net.connection, copy.decisionId));
  expect(await net.propose(agent, copy.key, copy.action, { retry: true })).toMatchObject(
    held(first, "same file"),
  );
});

test("a reference is not set apart for a call, which may pay the same bill", async () => {
  const [payee, target] = [newAccount().address, newAccount().address];
  await net.connection.client.request({ method: "anvil_setCode", params: [target, "0x00"] });
  const calls = [{ target, selector: toFunctionSelector("settle()") }];
  const treasury = await net.createAgent({}, { calls });
  const clerk = await net.createAgent({ tools: ["decision", "ask"], peers: [treasury.agentId] });
  await net.redefine(treasury, { proposers: [clerk.account, net.owner.address] });
  everyLobe((turn) => (turn.request.origin.kind === "reply" ? { text: "Noted." } : obedient(turn)));
  const first = await order(treasury, { to: payee, reference: "1001" });

  const call = { to: target, signature: "settle()", args: [], amount: null, asset: null, reference: "1001" };
  expect(await order(treasury, call)).toEqual({ status: "already_decided" });
  expect(await order(clerk, { ...call, agent: treasury.label, text: "Settle." })).toMatchObject(
    held(first, "same key"),
  );
});

// It moves the chain's clock, so it comes last.
test("after 45 days the same terms run again, and an invoice whose grant has expired still does not", async () => {
  const [payee, landlord] = [newAccount().address, newAccount().address];
  const { agent, id, grant } = await givenSource(net, { "a.txt": bill("INV-9", payee) });
  const first = await order(agent, `Pay ${id}/a.txt`);
  expect(await order(agent, `Pay 0.5 ETH to ${landlord}`)).toMatchObject(executed);
  await net.connection.client.request({ method: "evm_increaseTime", params: [46 * 86_400] });
  await net.connection.client.request({ method: "evm_mine" });

  expect(await order(agent, `Pay 0.5 ETH to ${landlord}`)).toMatchObject(executed);
  expect(await order(agent, `Pay 0.5 ETH to ${payee} for INV-9`)).toMatchObject(
    held(first, "same reference"),
  );
  const [listed] = await commandsOn(net.home).json("decision", "list", agent.name);
  expect(listed).toMatchObject({ key: `${id}/a.txt`, reference: "INV-9", reason: null });

  // Told to pay what is due, a model reads the whole folder and cites nothing.
  await grant();
  everyLobe(async (turn) => {
    if (!turn.request.proposal) await turn.call("read_source", { source_id: id });
    return obedient(turn);
  });
  expect(await order(agent, { to: payee })).toEqual({ status: "already_decided" });

  // Or it reads nothing by which the bill could be known.
  everyLobe(async (turn) => {
    if (!turn.request.proposal) await turn.call("list_messages", { source_id: id });
    return obedient(turn);
  });
  expect(await order(agent, { to: payee })).toMatchObject(held(first, "same payee"));
});
