import type { Passage } from "@quorate/memory";
import { REQUEST_PART, RESPONSE_PART } from "@quorate/protocol";
import { type Hash, numberToHex } from "viem";

const VOCABULARY = 50_000;
const SPEAKERS = 50;
const SESSION_LENGTH = 40;
const START = Date.UTC(2025, 0) / 1_000;

/** Made-up interactions, the same on every run. Words follow Zipf's law, so some are in most of them. */
export function createHistory() {
  let state = 1;
  const random = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const word = (): string => `w${Math.floor(VOCABULARY ** random())}`;
  const words = (count: number): string => Array.from({ length: count }, word).join(" ");

  return {
    question: (): string => `${words(3 + Math.floor(6 * random()))}?`,
    /** A request of 12 terms and a response of 30, which repeats the request one time in four. */
    interaction(seq: number): Passage[] {
      const number = Math.floor(seq / SESSION_LENGTH);
      const session: Hash = numberToHex(number, { size: 32 });
      const common = { seq, session, time: START + 300 * seq };
      const request = `${words(12)}${random() < 0.5 ? "?" : "."}`;
      const response = `${random() < 0.25 ? request : words(12)} ${words(18)}.`;
      return [
        { ...common, part: REQUEST_PART, speaker: `user${number % SPEAKERS}`, text: request },
        { ...common, part: RESPONSE_PART, speaker: "agent", text: response },
      ];
    },
  };
}
