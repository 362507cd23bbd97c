import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { createLogger } from "@quorate/host";
import { ETH, randomHash } from "@quorate/protocol";
import { getPin, withdrawTransactions } from "@quorate/sdk";
import { getEntries } from "@quorate/sdk/internal";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { createCount } from "../src/chaos/count.ts";
import { CONFIRMATIONS, PER_DECISION, planOf, RPC_ERRORS } from "../src/chaos/plan.ts";
import { FAILURES, hasPassed, runPlan } from "../src/chaos/run.ts";

vi.setConfig({ testTimeout: 120_000, hookTimeout: 900_000 });

describe("a plan", () => {
  test("depends on its seed alone", () => {
    expect(planOf(7, 50)).toEqual(planOf(7, 50));
    expect(planOf(7, 50).faults).not.toEqual(planOf(8, 50).faults);
  });

  test.each([1, 2, 3])("of seed %i has every fault, repeats keys and proposes too much", (seed) => {
    const { faults, orders, budgets } = planOf(seed, 200);
    expect(new Set(faults.map(({ kind, error }) => error ?? kind))).toEqual(
      new Set(["kill", "drop", "delay", "reorg", "deep-reorg", ...RPC_ERRORS]),
    );
    expect(faults.every(({ kind, depth }) => (kind === "deep-reorg") === depth >= CONFIRMATIONS)).toBe(true);
    expect(new Set(orders.map(({ repeat }) => repeat))).toEqual(new Set(["together", "after", undefined]));
    for (const [agent, budget] of budgets.entries()) {
      const allowed = orders.filter((it) => it.agent === agent && it.payment?.amount <= PER_DECISION);
      expect(allowed.reduce((sum, { payment }) => sum + payment.amount, 0n)).toBeGreaterThan(budget);
    }
  });
});

describe("a short run", () => {
  const plan = planOf(1, 12);
  const folder = mkdtempSync(join(tmpdir(), "quorate-chaos-"));
  const cleanUp = new AsyncDisposableStack();
  const run = {};
  beforeAll(async () => {
    Object.assign(run, await runPlan(plan, folder, cleanUp));
    await Promise.all(run.cluster.seats.map(({ process }) => process.stop()));
  });
  afterAll(async () => {
    await cleanUp.disposeAsync();
    rmSync(folder, { recursive: true, force: true });
  });

  test("commits every request, and loses, repeats and overspends nothing", () => {
    const { report } = run;
    expect(report, JSON.stringify(report)).toMatchObject({
      committed: 12,
      ...Object.fromEntries(FAILURES.map((name) => [name, 0])),
    });
    expect([report.paid > 0, report.held > 0, report.faults["committer killed"]]).toEqual([true, true, 1]);
    expect(hasPassed(report)).toBe(true);
  });

  describe("would have counted", () => {
    const count = (changes = {}) => createCount(run.cluster, plan, { ...run.played, ...changes })();
    const honest = (role) => run.cluster.seats.filter((seat) => seat.role === role && !seat.isLiar);
    function alter({ store }, statement) {
      using database = new DatabaseSync(store);
      expect(database.prepare(statement).run().changes).toBeGreaterThan(0);
    }

    test("a request that a member acknowledged and has no trace of", async () => {
      const [first, ...rest] = run.played.sent;
      const counts = await count({ sent: [{ ...first, requestId: randomHash() }, ...rest] });
      expect(counts).toMatchObject({ lost: 1, committed: 11 });
      expect(hasPassed({ ...run.report, ...counts })).toBe(false);
    });

    test("an asker who was told that a committed request had failed", async () => {
      const sent = run.played.sent.map((it) => ({ ...it, wasToldNo: !it.order.payment }));
      expect((await count({ sent })).misinformed).toBe(plan.orders.filter(({ payment }) => !payment).length);
    });

    test("a payee who was paid again, and an account that lost more than its budget", async () => {
      const { connection, send } = run.cluster.chain;
      const { owner, agents } = run.played;
      const balanceOf = ({ payment }) => payment && connection.client.getBalance({ address: payment.payee });
      const balances = await Promise.all(plan.orders.map(balanceOf));
      const { agent, payment } = plan.orders[balances.findIndex(Boolean)];
      const withdrawal = {
        agentId: agents[agent].agentId,
        asset: ETH,
        to: payment.payee,
        amount: plan.budgets[agent],
      };
      await send(owner, await withdrawTransactions(connection, withdrawal));
      const { doublePaid, overBudget } = await count();
      expect([doublePaid, overBudget > 0]).toEqual([1, true]);
    });

    test("a forgery in history, and an accusation of an honest executor", async () => {
      const query = {
        agentId: run.played.agents[plan.orders[0].agent].agentId,
        fromBlock: 0,
        toBlock: (await getPin(run.cluster.chain.connection)).number,
      };
      run.cluster.forgeries.add((await getEntries(run.cluster.chain.connection, query))[0].record);
      const log = createLogger("warn", {
        write: (line) => appendFileSync(honest("committer")[0].logFile, line),
      });
      log.warn({ executor: honest("executor")[0].account.address }, "a candidate is invalid");
      expect(await count()).toMatchObject({ forged: 1, accused: 1 });
    });

    test("each node whose copy is altered, and each member whose copy is short", async () => {
      const [first, second] = honest("committer");
      alter(first, `update parts set body = replace(body, '"text":"', '"text":"Not ') where seq = 1`);
      expect((await count()).diverged).toBe(1);
      alter(second, "delete from records where seq > 1");
      expect((await count()).diverged).toBe(2);
      alter(honest("executor")[0], "update records set hash = head");
      expect((await count()).diverged).toBe(3);
    });
  });
});
