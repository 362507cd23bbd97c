import { assetAt, resolveSum } from "@quorate/forms/asset";
import { parseKey } from "@quorate/forms/key";
import { resolvePayeeOf } from "@quorate/forms/payee";
import { type OpenAgent, openAgent } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { invalidInput, isRetryable, paymentOf, QuorateError, sameJson } from "@quorate/protocol";
import { findDecision, planRun, proposeRun, type RunPayment, runOf } from "@quorate/sdk";
import { readEach } from "@quorate/sdk/internal";
import { resolveAction } from "../input/action.ts";
import { findAddressBook } from "../input/payee.ts";
import { readPaymentsFile } from "../input/payments-file.ts";
import { withTerms } from "../output/decision.ts";
import { needsAttention, type ShownRun } from "../output/run.ts";
import type { ProposeOptions } from "./decisions.ts";
import type { Caller } from "./operation.ts";
import { noteDecided, noteSending, waitForAgent } from "./waiting.ts";

export type PayOptions = {
  key?: string;
  from?: string;
  text?: string;
  session?: string;
  retry?: boolean;
  dryRun?: boolean;
};

/** Pays the rows of a CSV or XLSX file. */
export async function payFile(
  caller: Caller,
  name: string,
  file: string,
  options: PayOptions & { asset?: string },
): Promise<ShownRun> {
  parseKey(options.key);
  const opened = await openAgent(caller, name);
  const { payments, notes } = await readPaymentsFile(opened, file, options.asset);
  const lines = payments.map(({ row, asset, ...payment }) => ({ ...payment, asset: asset.address }));
  return { ...(await pay(caller, opened, lines, options)), notes };
}

/** Pays a list whose payees and amounts are written as `propose` takes them. */
export async function payList(
  caller: Caller,
  name: string,
  typed: readonly { to: string; amount: string; asset: string; reference?: string }[],
  options: PayOptions,
): Promise<ShownRun> {
  const opened = await openAgent(caller, name);
  const payments = await readEach(typed, async ({ to, reference, ...sum }) => {
    const { asset, amount } = await resolveSum(opened.home, `${sum.amount} ${sum.asset}`);
    return { payee: await resolvePayeeOf(opened, to), asset: asset.address, amount, reference };
  });
  return pay(caller, opened, payments, options);
}

/** One payment under a mandate, which is a run of one line. A run's key may take more lines later, and this may not. */
export async function payFrom(
  caller: Caller,
  name: string,
  options: ProposeOptions & { from: string },
  args: string[],
): Promise<ShownRun> {
  const key = parseKey(options.key);
  const opened = await openAgent(caller, name);
  const { home, connection, agent, nodes } = opened;
  const payment = paymentOf(await resolveAction(opened, options, args));
  if (!payment || options.send === undefined || options.tolerance !== undefined)
    throw invalidInput(
      "A mandate makes exact payments, and no calls. With --from, give only --send and --to.",
    );

  const funder = await resolveSigner(home, options.from);
  const subject = { agentId: agent.agentId, key };
  const last = await findDecision(connection, { ...subject, proposer: nodes.signer.address });
  const earlier = last && runOf(connection, last.action);
  const isSame =
    earlier?.funder === funder &&
    sameJson(
      earlier.lines.map(({ key, ...paid }) => paid),
      [payment],
    );
  if (last && !isSame && !(options.retry && isRetryable(last.status))) {
    throw new QuorateError(
      "already_decided",
      `The key ${JSON.stringify(key)} was used for a different action, which is ${last.status}. Use another key.`,
      { outcome: "did-not", subject },
    );
  }
  const run = await pay(caller, opened, [payment], { ...options, from: funder });
  // Its status would otherwise be that of the earlier decision, which paid something else.
  const refusal = run.skipped.find(needsAttention);
  if (!refusal) return run;
  const code = refusal.reason === "conflict" ? "already_decided" : "reverted";
  throw new QuorateError(code, refusal.message, { outcome: "did-not", subject });
}

async function pay(
  caller: Caller,
  { home, connection, agent, nodes }: OpenAgent,
  payments: readonly RunPayment[],
  options: PayOptions,
): Promise<ShownRun> {
  const { text, retry, session } = options;
  const subject = { agentId: agent.agentId, key: parseKey(options.key) };
  const from = options.from === undefined ? undefined : await resolveSigner(home, options.from);
  const run = { ...subject, payments, from, retry };
  // These are read first, so that no failure to read them hides what was paid.
  const book = await findAddressBook(home, agent.agentId);
  const assets = await readEach([...new Set(payments.map(({ asset }) => asset))], (it) => assetAt(home, it));
  const shown = { home, ...subject, book, assets, notes: [] };
  if (options.dryRun) return { ...shown, ...(await planRun(connection, nodes, run)), dryRun: true };

  noteSending(caller, "run", subject);
  const { lines, skipped, runs, earlier } = await waitForAgent(caller, agent, (sending) =>
    proposeRun(connection, nodes, { ...run, text, session, ...sending }),
  );
  const reports = runs.length > 0 ? runs : earlier;
  const [first] = reports;
  if (first) noteDecided(caller, { ...first, key: first.key ?? first.decisionId });
  await home.settle();
  return {
    ...shown,
    lines,
    skipped,
    dryRun: false,
    runs: await readEach(reports, (it) => withTerms(home, it)),
  };
}
