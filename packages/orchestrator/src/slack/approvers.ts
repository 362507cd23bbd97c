// Tells an approver, in a direct message, of each decision that waits, and again before it expires. All that a message
// says is on the chain: it has no key, reference or reason, since those may be a source's text.
import type { Database } from "@quorate/host";
import { linkTo, type Notice, noticesOf, type Seen, watchDecisions } from "@quorate/notices";
import { type Agent, isQuorateError, memo, type Pin } from "@quorate/protocol";
import { getAgent, getApprover, getTerms, type TermsOptions } from "@quorate/sdk";
import { type BlockWatcher, commandFor, describeTime, inBackground, timeAfter } from "@quorate/sdk/internal";
import { webApi } from "@slack/bolt";
import type { Address } from "viem";
import { patiently, refusalIn } from "./api.ts";
import { blocksOf, QUIETLY } from "./surface.ts";
import { escapeText } from "./text.ts";
import type { Workspace } from "./workspace.ts";

type Options = {
  blocks: BlockWatcher;
  database: Database;
  consoleUrl?: string | undefined;
  tokens?: TermsOptions["tokens"];
};

type People = { paired: { user: string; human: Agent }[]; wallets: { user: string; address: Address }[] };

/** The account of an approver. An owner who approves is known by a linked wallet, or by the one paired agent that it holds. */
export function userOf(
  { paired, wallets }: People,
  approver: { holder: Address; humanId: number },
): string | undefined {
  const { holder, humanId } = approver;
  const linked = wallets.find(({ address }) => address === holder)?.user;
  if (humanId !== 0) return paired.find(({ human }) => human.agentId === humanId)?.user ?? linked;
  const held = paired.filter(({ human }) => human.owner === holder);
  return linked ?? (held.length === 1 ? held[0]?.user : undefined);
}

/** Runs until abort. */
export function tellApprovers(workspace: Workspace, options: Options, signal: AbortSignal): Promise<void> {
  const { connection, store, log } = workspace;
  const pairings = store.selectFrom("slack_pairings").selectAll();
  const wallets = store.selectFrom("slack_wallets").selectAll();
  /** Read once for each look at the chain. */
  const people = new Map<Pin, Promise<People>>();

  async function readPeople(landed: Pin): Promise<People> {
    const paired = (await pairings.execute()).map(async ({ user, agent_id, transfers }) => {
      const human = await getAgent(connection, agent_id, inBackground(landed)).catch(unlessUnminted);
      return human?.transfers === transfers ? [{ user, human }] : [];
    });
    return { paired: (await Promise.all(paired)).flat(), wallets: await wallets.execute() };
  }

  async function approverOf(agentId: number, landed: Pin): Promise<string | undefined> {
    const [all, approver] = await Promise.all([
      memo(people, landed, () => readPeople(landed)),
      getApprover(connection, agentId, inBackground(landed)),
    ]);
    return userOf(all, approver);
  }

  async function tell(seen: Seen, landed: Pin): Promise<void> {
    // Someone who hears of it only when it is about to expire needs one message.
    const notice = noticesOf(seen, timeAfter(landed)).at(-1);
    if (notice?.type !== "held" && notice?.type !== "expiring") return;
    const user = await approverOf(seen.agentId, landed);
    if (!user) return;
    const key = { id: notice.id, user };
    const before = await store
      .selectFrom("slack_notices")
      .select("sent")
      .where((is) => is.and(key))
      .executeTakeFirst();
    if (before?.sent) return;

    // Slack has no idempotency key. So the attempt is written down, and one that may have worked is looked for.
    if (!before || !(await wasPosted(workspace, key, signal))) {
      const content = await contentOf(workspace, options, notice, seen);
      if (!before)
        await store
          .insertInto("slack_notices")
          .values({ ...key, sent: 0 })
          .execute();
      const post = () => workspace.client.chat.postMessage({ channel: user, ...QUIETLY, ...content });
      await patiently(post, signal).catch((error) =>
        log.error(
          { user, reason: refusalIn(error) },
          "Slack refused a message to an approver, so it is dropped",
        ),
      );
    }
    await store
      .updateTable("slack_notices")
      .set({ sent: 1 })
      .where((is) => is.and(key))
      .execute();
  }

  return watchDecisions({
    ...{ connection, blocks: options.blocks, database: options.database, log, signal, tell },
    async isWanted() {
      people.clear();
      return Boolean((await pairings.executeTakeFirst()) ?? (await wallets.executeTakeFirst()));
    },
    follows: async (agentId, landed) => (await approverOf(agentId, landed)) !== undefined,
  });
}

/** A human agent may be paired before its block has landed. */
function unlessUnminted(error: unknown): undefined {
  if (!isQuorateError(error, "not_found")) throw error;
}

async function contentOf(
  { connection }: Workspace,
  { consoleUrl, tokens }: Options,
  { id, type }: Notice,
  seen: Seen,
): Promise<ReturnType<typeof blocksOf>> {
  const { agentId, attempt, status, deadline, awaitsFunder } = seen;
  const [{ name, owner }, terms] = await Promise.all([
    getAgent(connection, agentId),
    getTerms(connection, seen, { tokens }),
  ]);
  const signers = [
    ...(awaitsFunder ? [`its funder, ${awaitsFunder}, because it is above the mandate`] : []),
    ...(status === "awaiting-human" ? [`your signature, because ${terms.hold}`] : []),
  ];
  const text = [
    `${type === "expiring" ? "Reminder: a" : "A"} decision of ${name || `agent ${agentId}`} waits for ${signers.join(", and for ")}.`,
    `It expires at ${describeTime(deadline)}. The agent's owner is ${owner}.`,
    ...(attempt > 1
      ? [`Caution: This is attempt ${attempt}, and its terms may not be those of an earlier one.`]
      : []),
    // A long run is cut short, so the command comes before its lines.
    `To sign: \`${commandFor(awaitsFunder ? "approve" : "confirm", seen)}\``,
    terms.text,
  ].join("\n");
  return blocksOf(id, escapeText(text), consoleUrl && linkTo(consoleUrl, seen));
}

/** An app that was installed without the scopes for direct messages cannot look, and sends it again. */
async function wasPosted(
  { client }: Workspace,
  { id, user }: { id: string; user: string },
  signal: AbortSignal,
): Promise<boolean> {
  const read = async (): Promise<webApi.ConversationsHistoryResponse> => {
    const { channel } = await client.conversations.open({ users: user });
    return client.conversations.history({ channel: channel?.id ?? user, limit: 200 });
  };
  const page = await patiently(read, signal).catch((error) => {
    const isUnscoped = error instanceof webApi.WebAPIPlatformError && error.data.error === "missing_scope";
    if (!isUnscoped) refusalIn(error);
  });
  return page?.messages?.some(({ blocks }) => blocks?.[0]?.block_id === `${id}-0`) ?? false;
}
