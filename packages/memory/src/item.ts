import { type Header, hashJson, type Part, type Shown, textOf } from "@quorate/protocol";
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

/** An item, and how a record that was shown it says so. */
export type Remembered = { item: MemoryItem; shown: Shown };

export function remember(seq: number, header: Header, index: number, part: Part): Remembered {
  const item: MemoryItem = {
    seq,
    part: index,
    author: part.kind === "request" ? header.asker : "agent",
    time: header.job.pin.timestamp,
    kind: part.kind === "response" ? "interpretation" : "evidence",
    text: textOf(part),
  };
  // The part's salt keeps the digest from confirming a guess at the text once the part is erased.
  return { item, shown: { seq, part: index, digest: hashJson("shown", { item, salt: part.salt }) } };
}
