// Slack wants an answer within three seconds. So a message is only stored before it is acknowledged, and
// whatever needs the chain or Slack's API comes after.
import { createNotifier, repeat } from "@quorate/host";
import { isQuorateError } from "@quorate/protocol";
import { z } from "zod";
import type { Orchestrator } from "../orchestrator.ts";
import { guestName } from "../rules/conversation.ts";
import type { Tables } from "./tables.ts";
import { fromSlack, usersIn } from "./text.ts";
import type { Workspace } from "./workspace.ts";

/** Something that a person wrote. An edit, an unfurl, a deletion, a join and any app's post are not. */
const Written = z.object({
  subtype: z.enum(["thread_broadcast", "file_share", "me_message"]).optional(),
  bot_id: z.null().optional(),
  channel: z.string(),
  user: z.string(),
  ts: z.string(),
  thread_ts: z.string().optional(),
  text: z.string().regex(/\S/),
});

const SLACKBOT = "USLACKBOT";
const MAX_NAMED = 20;
const IDLE_MS = 60_000;

export type Inbox = { receive(event: unknown): Promise<void>; run(signal: AbortSignal): Promise<void> };

export function createInbox(workspace: Workspace, orchestrator: Orchestrator): Inbox {
  const { store, roster, directory, botUser, log } = workspace;
  const notifier = createNotifier();

  async function deliver({ channel, ts, thread, user, text }: Tables["slack_inbox"]): Promise<void> {
    // Whoever writes in a channel is in it, even if the event that said so was missed.
    if (!(await directory.channel(channel))?.users.has(user)) directory.forget(channel);
    const mentioned = usersIn(text).slice(0, MAX_NAMED);
    const paired = await roster.pairings(new Set([user, ...mentioned]));
    const names = new Map<string, string>();
    for (const it of mentioned)
      names.set(it, paired.get(it)?.name ?? `@${guestName(await directory.displayName(it))}`);
    const from = paired.get(user) ?? (await directory.displayName(user));
    await orchestrator.hear({ channel, thread, id: ts, from, text: fromSlack(text, names) });
  }

  return {
    async receive(event) {
      const written = Written.safeParse(event).data;
      if (
        !written ||
        [botUser, SLACKBOT].includes(written.user) ||
        !(await roster.hasAgents(written.channel))
      )
        return;
      const { channel, ts, thread_ts: thread = ts, user, text } = written;
      await store
        .insertInto("slack_inbox")
        .values({ channel, ts, thread, user, text })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      notifier.notify();
    },

    run: (signal) =>
      repeat({ name: "reading Slack's messages", log, signal }, async () => {
        const since = notifier.count;
        const row = await store
          .selectFrom("slack_inbox")
          .selectAll()
          .orderBy("ts")
          .limit(1)
          .executeTakeFirst();
        if (!row) return notifier.wait(since, IDLE_MS, signal);
        await deliver(row).catch((error) => {
          // One damaged conversation must not hold up every other.
          if (!isQuorateError(error, "corrupt")) throw error;
          log.error(
            { reason: error.message },
            "dropped a Slack message, because its conversation is damaged",
          );
        });
        await store
          .deleteFrom("slack_inbox")
          .where("channel", "=", row.channel)
          .where("ts", "=", row.ts)
          .execute();
      }),
  };
}
