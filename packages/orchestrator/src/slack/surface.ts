import type { types } from "@slack/bolt";
import type { Post, Surface } from "../node.ts";
import { idOf } from "../rules/conversation.ts";
import { patiently, refusalIn } from "./api.ts";
import { escapeText, sectionsOf, toSlack } from "./text.ts";
import type { Workspace } from "./workspace.ts";

export const QUIETLY = {
  parse: "none",
  link_names: false,
  unfurl_links: false,
  unfurl_media: false,
} as const;

type Content = { text: string; blocks: types.KnownBlock[] };

/** With `verbatim`, Slack turns nothing into a link or a mention by itself. */
const verbatim = (text: string): types.MrkdwnElement => ({ type: "mrkdwn", text, verbatim: true });

export function createSurface(workspace: Workspace): Surface {
  const { client, store, roster, directory, log } = workspace;
  return {
    async describe(channel) {
      const found = await directory.channel(channel);
      if (!found) return { topic: "", members: [] };
      const [agents, people] = await Promise.all([roster.agentsIn(channel), roster.pairings(found.users)]);
      return { topic: found.topic, members: [...agents, ...people.values()] };
    },

    async post(post, signal) {
      const { id, channel, thread, message } = post;
      const conversation = idOf(post);
      const attempts = store
        .selectFrom("slack_attempts")
        .select("post")
        .where("conversation", "=", conversation);
      if ((await attempts.executeTakeFirst())?.post === id && (await isInThread(workspace, post, signal)))
        return;

      const content = await contentOf(workspace, post);
      // Slack has no idempotency key. So the attempt is written down, and one that may have worked is looked for.
      await store
        .insertInto("slack_attempts")
        .values({ conversation, post: id })
        .onConflict((conflict) => conflict.column("conversation").doUpdateSet({ post: id }))
        .execute();
      const fields = { channel, thread_ts: thread, username: message.author, ...QUIETLY, ...content };
      await patiently(() => client.chat.postMessage(fields), signal).catch((error) =>
        log.error({ conversation, reason: refusalIn(error) }, "Slack refused a post, so it is dropped"),
      );
    },
  };
}

async function contentOf({ roster }: Workspace, { id, message }: Post): Promise<Content> {
  const { kind, text, link } = message;
  const people = kind === "notice" ? [] : [...(await roster.pairings())];
  const content = blocksOf(id, toSlack(text, new Map(people.map(([user, { name }]) => [name, user]))), link);
  // A lobe can write any words, but it cannot make this block or a link.
  if (kind === "outcome")
    content.blocks.push({
      type: "context",
      elements: [
        verbatim(":link: Read from the chain by Quorate, except for what is marked as the nodes' words"),
      ],
    });
  return content;
}

/** Marked-up text and a link to sign at. The first block's ID is how a post is found again. */
export function blocksOf(id: string, markedUp: string, link: string | undefined): Content {
  const sections = sectionsOf(markedUp);
  const blocks = sections.map(
    (section, index): types.KnownBlock => ({
      type: "section",
      block_id: `${id}-${index}`,
      text: verbatim(section),
      expand: true,
    }),
  );
  if (link) blocks.push({ type: "section", text: verbatim(`*<${escapeText(link)}|Review and sign>*`) });
  return { text: sections[0] ?? "", blocks };
}

async function isInThread(
  { client, botUser }: Workspace,
  { id, channel, thread }: Post,
  signal: AbortSignal,
): Promise<boolean> {
  let cursor: string | undefined;
  do {
    const read = () => client.conversations.replies({ channel, ts: thread, cursor, limit: 200 });
    const page = await patiently(read, signal).catch((error) => void refusalIn(error));
    const ours = page?.messages?.filter(({ user, bot_id }) => bot_id !== undefined || user === botUser);
    if (ours?.some(({ blocks }) => blocks?.[0]?.block_id === `${id}-0`)) return true;
    cursor = page?.response_metadata?.next_cursor;
  } while (cursor);
  return false;
}
