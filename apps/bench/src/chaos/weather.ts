// The faults that last a while, and what they do to each message.
import { sleep } from "@quorate/protocol";
import type { Dice } from "./dice.ts";
import type { Answer } from "./link.ts";
import type { Fault } from "./plan.ts";
import type { Tally } from "./tally.ts";

type Spell = Extract<Fault, { node: string }>;
type Send = () => Promise<Answer>;
type RpcCall = { id: unknown; method: string };

export type Weather = {
  /** Resolves once the fault is over. */
  hold(spell: Spell): Promise<void>;
  /** Carries a call between two nodes. */
  between(ends: readonly (string | undefined)[], send: Send): Promise<Answer>;
  /** Carries a node's call to the chain. */
  toChain(node: string, call: RpcCall, send: Send): Promise<Answer>;
};

/** The share of a node's messages that a fault spoils while it lasts. */
const LOSS = 0.5;
const LONGEST_DELAY_MS = 1_500;

export function createWeather(dice: Dice, tally: Tally): Weather {
  const spells = new Set<Spell>();

  /** Losing the answer is the harder half: the call has had its effect, and the caller cannot know. */
  async function lose(send: Send): Promise<never> {
    if (dice.chance(0.5)) await send();
    throw new Error("The message was lost.");
  }

  return {
    async hold(spell) {
      spells.add(spell);
      await sleep(spell.ms);
      spells.delete(spell);
    },

    async between(ends, send) {
      // A long poll may have begun before the fault did, so each direction meets the weather of its own time.
      async function cross(): Promise<void> {
        for (const { kind, node } of [...spells]) {
          if (!ends.includes(node) || (kind !== "drop" && kind !== "delay") || !dice.chance(LOSS)) continue;
          tally.add(kind === "drop" ? "message dropped" : "message delayed");
          if (kind === "drop") throw new Error("The message was lost.");
          await sleep(dice.between(1, LONGEST_DELAY_MS));
        }
      }
      await cross();
      const answer = await send();
      await cross();
      return answer;
    },

    async toChain(node, { id, method }, send) {
      const spell = spells.values().find((it) => it.kind === "rpc" && it.node === node);
      if (spell?.kind !== "rpc" || !dice.chance(LOSS)) return send();
      if (spell.error === "short-logs" && method !== "eth_getLogs") return send();
      if (spell.error === "no-state" && !/^eth_(call|simulate|estimateGas|get(Balance|Code))/.test(method)) {
        return send();
      }
      tally.add(`rpc ${spell.error}`);
      const reply = (status: number, fields: object): Answer => ({
        status,
        body: JSON.stringify({ jsonrpc: "2.0", id, ...fields }),
      });
      switch (spell.error) {
        case "cut":
          return lose(send);
        case "quota":
          return reply(429, { error: { code: -32005, message: "rate limit exceeded" } });
        case "gateway":
          return { status: 502, body: "<html>Bad Gateway</html>" };
        case "no-state":
          return reply(200, { error: { code: -32000, message: "missing trie node" } });
        case "short-logs":
          return reply(200, { result: [] });
      }
    },
  };
}
