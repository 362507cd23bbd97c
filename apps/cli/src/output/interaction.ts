import type { Interaction } from "@quorate/sdk";
import { quoted } from "./terminal.ts";

export function describeLobe(lobe: string): string {
  return lobe === "builtin:rules" ? "builtin:rules (fixed rules; no model is involved)" : lobe;
}

export function describeMemory({ recent, recalled }: Interaction["memory"]): string {
  const seqs = [...new Set([...recent, ...recalled])];
  return `It remembered ${seqs.length > 0 ? seqs.map((seq) => `#${seq}`).join(", ") : "no earlier interaction"}.`;
}

export function describeAnswer({ response, sources, seq, memory }: Interaction): string[] {
  const cited = sources.length > 0 ? [`It read ${sources.map((id) => JSON.stringify(id)).join(", ")}.`] : [];
  return [...quoted(response), ...cited, `This is interaction #${seq}. ${describeMemory(memory)}`];
}
