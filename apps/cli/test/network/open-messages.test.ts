// What a lobe is shown of a source whose bills have been paid, held or cancelled.
import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { receiptTypedData, responseOf, toolCallsOf } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { parseEther, recoverTypedDataAddress } from "viem";
import { expect, test } from "vitest";
import { followUp, givenSource, invoice } from "./folders.ts";
import { useNetwork } from "./harness.ts";

const net = useNetwork();
const rpc = (method, ...params) => net.connection.client.request({ method, params });
const policy = () => ({ calls: sdk.runCalls(net.connection) });

async function pay(agent, text) {
  return sdk.awaitDecision(net.connection, await followUp(net, await net.ask(agent, text)));
}

async function outputOf(agent, tool, input) {
  net.lobes.push(
    ...net.executors.map(() => async ({ call }) => ({ text: String((await call(tool, input)).ok) })),
  );
  const { record } = await net.ask(agent, "Look.");
  net.lobes.length = 0;
  return toolCallsOf(record)[0].observation.output;
}

test("a message goes by its bytes and by its decision at the pin, through a reorg", async () => {
  const files = {
    "a.txt": invoice("chairs").text,
    "b.txt": invoice("desks", "2").text,
    "c.txt": invoice("pens").text,
  };
  const { agent, id, folder } = await givenSource(net, files, { policy: policy() });
  const list = (show) => outputOf(agent, "list_messages", { source_id: id, ...(show && { show }) });
  const ids = (...names) => names.map((name) => `${id}/${name}.txt`);
  await pay(agent, `Pay ${id}/a.txt`);
  const held = await pay(agent, `Pay ${id}/b.txt`);
  expect(await list()).toMatchObject({ message_ids: ids("c"), counts: { open: 1, held: 1, paid: 1 } });
  expect(await list("held")).toMatchObject({ message_ids: ids("b") });

  renameSync(join(folder, "a.txt"), join(folder, "moved.txt"));
  writeFileSync(join(folder, "a.txt"), invoice("lamps").text);
  const snapshot = await rpc("evm_snapshot");
  await net.send(sdk.cancelTransaction(net.connection, held.decisionId));
  const after = await list("all");
  expect(after.statuses).toEqual({ [`${id}/b.txt`]: "cancelled", [`${id}/moved.txt`]: "paid" });

  await rpc("evm_revert", snapshot);
  await rpc("anvil_mine", 5);
  expect(await list()).toMatchObject({ message_ids: ids("a", "c"), counts: { held: 1 } });
});

test("a long source is read in pages, and a file with no text stops no payment", async () => {
  const bill = invoice("chairs");
  const note = (word) => `${word} `.repeat(12_000);
  const files = { "a.txt": note("plain"), "b.pdf": "No PDF.", "c.txt": note("words"), "d.txt": bill.text };
  const { agent, id, granted } = await givenSource(net, files, { policy: policy() });
  const answer = await net.ask(agent, "Pay what is due.");
  expect(toolCallsOf(answer.record).map(({ input }) => input.after)).toContain(`${id}/b.pdf`);
  expect(responseOf(answer.record)).toContain(`b.pdf", because it is too long, damaged`);
  const { receipt, signature } = sdk.readingsOf(net.connection, answer.record).at(-1);
  const signed = receiptTypedData(net.connection.deployment, receipt);
  expect(await recoverTypedDataAddress({ ...signed, signature })).toBe(granted.server);
  await sdk.awaitDecision(net.connection, await followUp(net, answer));
  expect(await net.balanceOf(bill.payee)).toBe(parseEther("0.5"));
});

test("without read_source it reads one at a time, and pays nothing twice", async () => {
  const bill = invoice("chairs");
  const fields = { tools: ["decision", "read_authorized_message", "list_messages"] };
  const { agent } = await givenSource(net, { "a.txt": bill.text }, { fields, policy: policy() });
  expect(await pay(agent, "Pay what is due.")).toMatchObject({ status: "executed" });
  expect(responseOf((await net.ask(agent, "Pay what is due.")).record)).toMatch(/^Nothing.*1 paid/s);
});
