import { dayOf, openDailyUse } from "./caps.ts";
import type { Database } from "./database.ts";
import type { Share } from "./shares.ts";

/** Keeps room in some shares for work whose cost is not known yet. */
export type Hold = { release(): void };

/** Why work may not start. If `isBusy`, it would fit but for what is held, and may once that has ended. */
export type Denied = { reason: string; isBusy: boolean };

/** Counts the use of one thing against {@link Share}s. Counts are in the store, and holds in this process. */
export type Meter = {
  /** Holds `most` in every share, provided that `least` fits in each beside what is used and held. */
  hold(shares: readonly Share[], amounts: { least: number; most?: number }): Promise<Hold | Denied>;
  /** Counts what was used, whether or not it fits. */
  add(shares: readonly Share[], amount: number): Promise<void>;
  /** The agents whose last work today did not fit in their own share. */
  stoppedAgents(): Promise<number[]>;
};

const kinds = {
  tokens: { what: "tokens", setting: "tokensPerDay" },
  gas: { what: "gas", setting: "ethPerDay" },
  /** A committer's count of what its askers have cost, whichever relayer paid. */
  "asked-gas": { what: "gas", setting: "ethPerDay" },
};

const DAY_MS = 86_400_000;

export async function openMeter(
  database: Database,
  { name, now = Date.now }: { name: keyof typeof kinds; now?: (() => number) | undefined },
): Promise<Meter> {
  const use = await openDailyUse(database);
  const { what, setting } = kinds[name];
  const held = new Map<string, number>();
  const rowOf = ({ key }: Pick<Share, "key">): string => `${name}/${key}`;
  const capped = (shares: readonly Share[]): Share[] => shares.filter(({ limit }) => Number.isFinite(limit));
  let prunedOn: string | undefined;

  function move(shares: readonly Share[], amount: number): void {
    for (const { key } of shares) {
      const total = (held.get(key) ?? 0) + amount;
      if (total > 0) held.set(key, total);
      else held.delete(key);
    }
  }

  function deny(share: Share, { isBusy, isAlone }: { isBusy: boolean; isAlone: boolean }): Denied {
    const raise = `the node's operator can raise ${share.setting}.${setting}`;
    const resets = `It resets at ${dayOf(now() + DAY_MS)} 00:00 UTC`;
    const reason = isBusy
      ? `${share.holder} has the rest of its daily cap on ${what} reserved for work under way. Try again when that ends. ${resets}.`
      : isAlone
        ? `${share.holder} has a daily cap on ${what} that this work alone would exceed. Ask for less at once, or ${raise}. ${resets}.`
        : `${share.holder} has reached its daily cap on ${what}. ${resets}, or ${raise}.`;
    return { reason, isBusy };
  }

  return {
    async hold(all, { least, most = least }) {
      const shares = capped(all);
      const day = dayOf(now());
      // The hold is taken before the store is read, so that of two takers the later counts the earlier.
      const ahead = shares.map(({ key }) => held.get(key) ?? 0);
      const amount = Math.ceil(Math.max(least, most));
      let isHeld = true;
      move(shares, amount);
      const release = (): void => {
        if (isHeld) move(shares, -amount);
        isHeld = false;
      };
      try {
        const rows = await Promise.all(shares.map((share) => use.get(rowOf(share), day)));
        const left = shares.map(({ limit }, index) => limit - (rows[index]?.used ?? 0));
        const spent = shares.find((_, index) => (left[index] ?? 0) < least);
        const busy = shares.find((_, index) => (left[index] ?? 0) - (ahead[index] ?? 0) < least);
        for (const [index, share] of shares.entries()) {
          const refused = Number(share === spent);
          if (share.key.startsWith("agent/") && refused !== rows[index]?.refused)
            await use.markRefused(rowOf(share), day, refused);
        }
        const full = spent ?? busy;
        if (!full) return { release };
        release();
        return deny(full, { isBusy: !spent, isAlone: least > full.limit });
      } catch (error) {
        release();
        throw error;
      }
    },

    async add(shares, amount) {
      const day = dayOf(now());
      if (prunedOn !== day) await use.prune(`${name}/`, day);
      prunedOn = day;
      await Promise.all(capped(shares).map((share) => use.add(rowOf(share), day, Math.ceil(amount))));
    },

    async stoppedAgents() {
      const prefix = rowOf({ key: "agent/" });
      return (await use.refusedUnder(prefix, dayOf(now()))).map((row) => Number(row.slice(prefix.length)));
    },
  };
}
