// The steps between a person's yes and the chain.
import {
  type Agent,
  type Confirmation,
  committerRoutes,
  isQuorateError,
  QuorateError,
} from "@quorate/protocol";
import * as sdk from "@quorate/sdk";
import {
  assetOf,
  formatAmount,
  funderTransactions,
  getEntriesIn,
  getMandateAllowance,
  getRecords,
  reportFrom,
  totalOf,
  whyPaidTwice,
} from "@quorate/sdk/internal";
import type { Address } from "viem";
import { findShortfall } from "../../data/decisions.ts";
import type { Network } from "../../data/network.ts";
import { noteOf } from "../../data/notes.ts";
import { committeeOf } from "../../data/records.ts";
import type { Wallet } from "../../wallet/session.tsx";
import { isDeclined } from "../../words/text.ts";
import { Raise, stillOwed } from "./allowance.ts";

const MEMBER_MS = 10_000;

type Subject = { agent: Agent; decision: sdk.Decision };

/** Throws if letting a decision run would pay a bill twice. The keys that show it are in its record, if `nodes` may read that. */
export async function requirePaidOnce(
  network: Network,
  nodes: sdk.NodeClient | undefined,
  { agent, decision }: Subject,
): Promise<void> {
  const { connection } = network;
  const { agentId } = agent;
  const entries = await getEntriesIn(connection, agentId, decision.decidedAt);
  const records =
    nodes &&
    (await committeeOf(network, agent)
      .then((committee) => getRecords(connection, nodes, { agentId, committee, entries }))
      .catch((error) => (isDeclined(error) ? Promise.reject(error) : undefined)));
  const twice = await whyPaidTwice(connection, reportFrom(connection, decision, entries, records));
  if (twice) throw new QuorateError("already_decided", `Nothing was signed. ${twice}`);
}

/** Signs the very `decision` that was shown. A signature cannot be taken back, so one that would fail is dropped. */
export async function sign(network: Network, wallet: Wallet, subject: Subject): Promise<Confirmation> {
  const { connection } = network;
  const shortfall = await findShortfall(network, subject.decision);
  if (shortfall)
    throw new QuorateError("reverted", `${shortfall} Nothing was signed. Fund it, and sign again.`);
  await requirePaidOnce(network, wallet.reads, subject);
  const confirmation = await sdk.signConfirmation(connection, wallet.nodes.signer, subject.decision);
  const obstacle = await sdk.checkConfirmation(connection, confirmation);
  if (!obstacle) return confirmation;
  const message = `It cannot run now: ${obstacle.replace(/\.$/, "")}. Your signature was not passed on. Sign again once that is put right.`;
  throw new QuorateError("reverted", message);
}

/** Gives a signature to a member for its relayers. One is enough, and each costs the approver a wallet prompt. */
export async function relay(
  network: Network,
  { nodes }: Wallet,
  agent: Agent,
  confirmation: Confirmation,
): Promise<void> {
  let refusal: unknown;
  for (const member of (await committeeOf(network, agent)).members) {
    try {
      await nodes.call(
        member,
        committerRoutes.submitConfirmation,
        { confirmation },
        { timeoutMs: MEMBER_MS },
      );
      return;
    } catch (error) {
      if (isDeclined(error)) throw error;
      if (!isQuorateError(error, "unavailable")) refusal ??= error;
    }
  }
  throw (
    refusal ?? new QuorateError("unavailable", "No member of the committee answered. Try again in a moment.")
  );
}

type Funded = { decision: sdk.Decision; funder: Address; summary: string };

/** What `funder` sends to approve exactly this run, and what then pays it. */
export async function approvalOf(
  { connection, site }: Network,
  { decision, funder, summary }: Funded,
  owed?: bigint,
): ReturnType<typeof funderTransactions> {
  const run = sdk.runOf(connection, decision.action) as sdk.Run;
  const asset = assetOf(await sdk.getToken(connection, (run.lines[0] as sdk.RunLine).asset), site.tokens);
  const format = (amount: bigint): string => formatAmount(amount, asset);
  return funderTransactions(connection, decision, { ...run, funder }, { summary, format }, owed);
}

/** Sends a funder's approval. After a declined prompt or a reload it goes on, and adds to the allowance only once. */
export async function approveAsFunder(network: Network, wallet: Wallet, funded: Funded): Promise<void> {
  const { connection } = network;
  const { decision, funder } = funded;
  const { lines } = sdk.runOf(connection, decision.action) as sdk.Run;
  const id = { agentId: decision.agentId, funder, token: (lines[0] as sdk.RunLine).asset };
  const [held, mandate] = await Promise.all([
    getMandateAllowance(connection, id),
    sdk.getMandate(connection, id),
  ]);
  const name = ["raise", decision.decisionId, decision.attempt, funder, mandate?.version];
  const note = noteOf(connection.deployment, name, Raise);
  const begun = note.read();
  const { approval } = await approvalOf(network, funded, stillOwed(totalOf(lines), held, begun));

  const raising = approval.slice(0, -1);
  const raise = begun ?? { version: 1, from: held, sent: "nothing" };
  for (const transaction of raising) {
    // It is noted first, since a prompt outlives a reload.
    const before = note.read();
    note.write(before ?? raise);
    await wallet.send(transaction).catch((error) => {
      if (isDeclined(error)) note.write(before);
      throw error;
    });
    note.write({ ...raise, sent: transaction === raising.at(-1) ? "all" : "zero" });
  }
  await wallet.send(approval.at(-1) as sdk.Transaction);
}
