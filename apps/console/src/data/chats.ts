// A person's chats with an agent. The browser keeps only where each exchange landed: the text stays with the
// committee, which erases it when a grant ends.
import { EntryHint, type LandedEntry, randomHash, readJson, stringify } from "@quorate/protocol";
import { useMemo, useSyncExternalStore } from "react";
import type { Address } from "viem";
import { z } from "zod";
import { useNetwork } from "./network.ts";

const MOST_CHATS = 50;

const Stored = z.object({
  version: z.literal(1),
  /** The session that is on the screen. It is not among `chats` until something is said in it. */
  current: z.string(),
  /** The latest first. */
  chats: z.array(z.object({ session: z.string(), entries: z.array(EntryHint).min(1) })),
});
type Stored = z.output<typeof Stored>;

export type Chats = Pick<Stored, "current" | "chats"> & {
  /** With no session, it begins one. */
  open(session?: string): void;
  add(session: string, entry: LandedEntry): void;
};

const newSession = (): string => `console-${randomHash().slice(2, 14)}`;

function onStorage(listener: () => void): () => void {
  addEventListener("storage", listener);
  return () => removeEventListener("storage", listener);
}

export function useChats(agentId: number, person: Address): Chats {
  const { chainId, contracts } = useNetwork().site.deployment;
  const key = `quorate.chats.${chainId}.${contracts.InteractionLedger}.${agentId}.${person}`;
  const text = useSyncExternalStore(onStorage, () => localStorage.getItem(key));
  const stored = useMemo(() => parse(text), [text]);

  function change(update: (now: Stored) => Partial<Stored>): void {
    const now = parse(localStorage.getItem(key));
    localStorage.setItem(key, stringify({ ...now, ...update(now) }));
    // A browser tells only the other tabs.
    dispatchEvent(new StorageEvent("storage"));
  }
  return {
    ...stored,
    open: (session = newSession()) => change(() => ({ current: session })),
    add: (session, entry) =>
      change(({ chats }) => {
        const earlier = chats.find((it) => it.session === session)?.entries ?? [];
        const entries = [...earlier.filter(({ seq }) => seq !== entry.seq), entry];
        const others = chats.filter((it) => it.session !== session);
        return { current: session, chats: [{ session, entries }, ...others].slice(0, MOST_CHATS) };
      }),
  };
}

function parse(text: string | null): Stored {
  return readJson(Stored, text ?? "") ?? { version: 1, current: newSession(), chats: [] };
}
