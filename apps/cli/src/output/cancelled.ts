import { commandFor } from "@quorate/sdk/internal";
import type { Outcome } from "../agents/owner.ts";
import type { Shown } from "./decision.ts";
import { count } from "./terminal.ts";

export function describeBriefly({ key, decisionId, status, terms }: Shown): string {
  return `  ${key === undefined ? decisionId : JSON.stringify(key)}, ${status}: ${terms.summary}`;
}

export function describeCancelled(cancelled: readonly Shown[], { unsigned }: Outcome): string[] {
  if (cancelled.length === 0) return [];
  return [
    "",
    `This ${unsigned.length === 0 ? "cancelled" : "will cancel"} ${count(cancelled.length, "open decision")}. To propose one again, once the agent runs, use the command below it:`,
    ...cancelled.flatMap((shown) => [describeBriefly(shown), `    ${commandFor("retry", shown)}`]),
  ];
}

export function cancelledJson(cancelled: readonly Shown[]): object {
  return {
    cancelled: cancelled.map(({ decisionId }) => decisionId),
    retries: cancelled.map((shown) => {
      const { decisionId, key = null, terms } = shown;
      return { decisionId, key, terms, command: commandFor("retry", shown) };
    }),
  };
}
