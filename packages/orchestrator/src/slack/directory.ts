import { createCache, memo } from "@quorate/protocol";
import type { webApi } from "@slack/bolt";
import { patiently, refusalIn } from "./api.ts";
import { fromSlack } from "./text.ts";

export type Channel = { topic: string; users: ReadonlySet<string> };

/** What Slack knows of channels and accounts, kept for a while so that a turn needs no call. */
export type Directory = {
  /** It is `undefined` if the app is not in the channel. */
  channel(id: string): Promise<Channel | undefined>;
  /** For when a channel's topic or people have changed. */
  forget(id: string): void;
  displayName(user: string): Promise<string>;
};

const KEPT_MS = 300_000;
const MAX_KEPT = 10_000;

function cached<Value>(load: (key: string) => Promise<Value>): {
  get: typeof load;
  forget(key: string): void;
} {
  const kept = createCache<Promise<Value>>(MAX_KEPT, KEPT_MS);
  return { get: (key) => memo(kept, key, () => load(key)), forget: (key) => void kept.delete(key) };
}

export function createDirectory(client: webApi.WebClient, signal: AbortSignal): Directory {
  const orNothing = (error: unknown): undefined => void refusalIn(error);

  async function readChannel(channel: string): Promise<Channel | undefined> {
    const info = (await patiently(() => client.conversations.info({ channel }), signal)).channel;
    if (!info?.is_member) return undefined;
    const users = new Set<string>();
    let cursor: string | undefined;
    do {
      const page = await patiently(
        () => client.conversations.members({ channel, cursor, limit: 1_000 }),
        signal,
      );
      for (const user of page.members ?? []) users.add(user);
      cursor = page.response_metadata?.next_cursor;
    } while (cursor);
    return { topic: fromSlack(info.topic?.value || info.purpose?.value || ""), users };
  }

  const channels = cached((id) => readChannel(id).catch(orNothing));
  const names = cached(async (user) => {
    const found = (await patiently(() => client.users.info({ user }), signal).catch(orNothing))?.user;
    return found?.profile?.display_name || found?.real_name || found?.name || user;
  });
  return { channel: channels.get, forget: channels.forget, displayName: names.get };
}
