// Follows docs/guides/owner.md as an owner would, and then lets time pass.
import { execFile } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { createLobes } from "@quorate/executor";
import { call, introduce, KEY, say, startProvider } from "@quorate/executor/testing";
import { listen } from "@quorate/host";
import { responseOf } from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { commandsOn, root, scratch } from "../support/binary.ts";
import { eventually, useNetwork } from "./harness.ts";

const provider = await startProvider();
afterAll(() => provider.stop());
const lobes = () => createLobes({ providers: { openai: { api: "openai", url: provider.url, key: KEY } } });

const page = readFileSync(join(root, "docs/guides/owner.md"), "utf8");
const NIMBUS = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const ACME = "0x90F79bf6EB2c4f870365E785982E1f101E93b906";
const MOVED = "0x976EA74026E726554dB657fA54763abd0C3a0aa9";
const DAY = 86_400;

/** A model that follows the example's guidance, and knows only what it is shown. */
function clerk({ body: { messages } }) {
  const prompt = messages[1].content;
  const results = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
  if (prompt.includes("<proposal>"))
    return results.length === 0
      ? introduce
      : call("reply_decision", '{"approval": true, "reason": "In limits."}');
  if (results.length === 0) return call("read_source", '{"source_id": "invoices", "show": "open"}');

  const today = Date.parse(/"now":"([\d-]+)/.exec(prompt)[1]);
  const { text, messages: open } = JSON.parse(/\{.*\}/s.exec(results[0])[0]).output;
  const [payments, left] = [[], []];
  for (const { source_id: cites, start, end } of open) {
    const mail = text.slice(start, end);
    const kind = /reminder|credit note/i.exec(mail)?.[0].toLowerCase();
    const [, whole, cents] = /([\d.]+)[.,](\d\d) USDC/.exec(mail);
    const [to, reference] = [/0x\w{40}/, /(?:INV|RE)-\d+/].map((it) => it.exec(mail)?.[0]);
    if (kind) left.push(`"${cites}", because it is a ${kind}.`);
    else if (!(Date.parse(`${/Due date: (.*)/.exec(mail)?.[1] ?? "1 Jan 1970"} UTC`) > today))
      payments.push({ to, amount: `${whole.replace(".", "")}.${cents}`, asset: "USDC", cites, reference });
  }
  const hasMore = results.length === 1 && payments.length > 0;
  return hasMore ? call("propose", JSON.stringify({ payments })) : say(`I leave ${left.join(" ")}`);
}

describe.each(["builtin:rules", "openai:gpt-4.1-mini"])("on %s", (lobe) => {
  const net = useNetwork({ graceMs: 2_000 }, { lobes });

  test("an owner points the agent at a folder, and goes away", { timeout: 600_000 }, async () => {
    provider.script(clerk);
    const [folder, receiver, notices] = [scratch(), await listen({ port: 0 }), []];
    onTestFinished(() => Promise.all([receiver.close(), folder.remove()]));
    receiver.serve(async (request) => new Response(String(notices.push(await request.json()))));
    const at = (path) => join(folder.path, path);
    symlinkSync(net.home, at(".quorate"));
    for (const path of ["examples/payables", "examples/alice.yaml"])
      cpSync(join(root, path), at(path), { recursive: true });
    const file = at("examples/payables/payables.yaml");
    const edit = (from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));
    edit("builtin:rules", lobe);

    async function follow(heading) {
      const [, script] = new RegExp(`^## ${heading}\n.*?^\`\`\`sh\n(.*?)^\`\`\``, "ms").exec(page);
      const commands = `node() { "$NODE" "$@"; }\nquorate() { node "$ROOT/bin/quorate.mjs" "$@"; }\n${script}`;
      const env = { PATH: process.env.PATH, NODE: process.execPath, ROOT: root };
      return (await promisify(execFile)("sh", ["-ec", commands], { cwd: folder.path, env })).stdout;
    }
    const { json } = commandsOn(net.home);
    const rpc = (method, ...params) => net.connection.client.request({ method, params });
    const jumpTo = (time) => rpc("evm_mine", time);
    const triggers = () => sdk.listTriggers(net.connection, net.nodes, agentId);
    const hasPaid = (count) =>
      eventually(async () => expect(await json("payments", "payables")).toHaveLength(count));

    // Whatever day this runs on, the story starts on a 10th, hours from any slot.
    const now = new Date();
    const start = Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + 1, 10, 12) / 1_000;
    await jumpTo(start);
    await follow("Create an agent");
    expect(await follow("Make a payment")).toContain('Decision "INV-1": executed');
    expect(await follow("Approve a payment")).toMatch(/"INV-2": awaiting-human.*"INV-2": executed/s);
    await follow("Set up a folder for bills");
    await json("webhook", "add", receiver.url, "--agent", "payables");
    const { agentId } = await sdk.resolveAgent(net.connection, "payables");

    await follow("Receive bills");
    await hasPaid(2);
    const held = await eventually(() => notices.find(({ type }) => type === "decision.held").data);
    expect(JSON.stringify(held.terms)).toContain(MOVED);
    expect(held.url).toMatch(/^http/);
    // Each of the six mails has set off a request, and only the first found anything to do.
    await eventually(async () => expect(await net.lengthOf({ agentId })).toBe(6 + 2));
    const [first] = await sdk.getHistory(net.connection, net.nodes, { agentId });
    expect(responseOf(first.record)).toContain('nimbus-reminder.eml", because it is a reminder');
    expect(responseOf(first.record)).toContain('acme-credit.eml", because it is a credit note');

    expect(await follow("Review a held bill")).toContain(
      `${MOVED}, where the address book has that payee at ${ACME}`,
    );
    await hasPaid(3);

    const day = new Date((start + 2 * DAY) * 1_000).toISOString().slice(0, 10);
    writeFileSync(
      at("inbox/nimbus-1044.txt"),
      `Invoice INV-1044\nAmount due: 12.00 USDC\nDue date: ${day}\nPay to: ${NIMBUS}`,
    );
    await eventually(async () => expect(await net.lengthOf({ agentId })).toBe(9));
    await jumpTo(start + DAY);
    await eventually(async () =>
      expect((await triggers())[1].last).toMatchObject({ status: "answered", seq: 10 }),
    );
    await hasPaid(3);
    await jumpTo(start + 2 * DAY);
    await hasPaid(4);

    // The nodes sleep through the first of the month, and the agent is edited once they are back.
    const { next } = (await triggers())[2];
    await net.halt(...net.committers);
    await jumpTo(next + DAY);
    await net.start(...net.committers);
    await hasPaid(6);
    edit("0 9 1 * *", "0 9 3 * *");
    await json("agent", "update", file);
    await jumpTo(next + 3 * DAY);
    await eventually(async () => {
      const [, daily, payroll] = await triggers();
      expect([daily.last.time > next + 2 * DAY, daily.last.status, payroll.last.status]).toEqual([
        true,
        "answered",
        "answered",
      ]);
    });

    expect(await follow("Pay the staff from a Safe")).toContain("Total: 8000.5 USDC in 2 payments");
    await follow("Close the month");
    const rows = readFileSync(at("books.csv"), "utf8")
      .trim()
      .split(/\r?\n/)
      .slice(1)
      .map((row) => row.split(","));
    expect(
      rows.map(([, , name, , amount, reference]) => `${name} ${amount} ${reference.slice(0, 8)}`).sort(),
    ).toEqual([
      " 2400 INV-311",
      "Ana 4200 payroll-",
      "Ana 4200 payroll-",
      "Ben 3800.5 payroll-",
      "Ben 3800.5 payroll-",
      "Müller 1190 RE-77",
      "Nimbus 12 INV-1044",
      "Nimbus 180.5 INV-1042",
    ]);
    expect(rows[0][7]).toBe(rows[1][7]);
    expect(rows.map((row) => row[6]).filter(Boolean)).toEqual([net.accounts.alice.address]);
    expect(await follow("Pause the agent")).toMatch(/is paused.*can no longer pay.*is running/s);
    expect(provider.requests.length > 0).toBe(lobe !== "builtin:rules");
  });
});
