import type { Address } from "viem";

/** One piece of memory as a lobe sees it. `seq` and `part` point back to the original. */
export type MemoryItem = {
  /** The interaction, or 0 for genesis memory. */
  seq: number;
  part: number;
  /** Who said it: an asker, the agent itself, or the owner through the definition. */
  author: Address | "agent" | "definition";
  /** Seconds since 1970, by the chain's clock. Genesis memory has none. */
  time?: number;
  /** `evidence` is what someone said or a source held; `interpretation` is what a lobe made of it. */
  kind: "evidence" | "interpretation";
  text: string;
};
