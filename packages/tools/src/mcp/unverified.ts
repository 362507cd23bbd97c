import { addressesIn, isUnverified, unverifiedToolsOf } from "@quorate/protocol";
import type { ToolContext } from "../tool.ts";

type Run = Pick<ToolContext, "definition" | "request" | "calls" | "unverifiedMemory">;

/** A failed call counts too: its message is the server's text, and an executor could have made it up. */
function unverifiedCalls({ definition, calls }: Run): string[] {
  return unverifiedToolsOf(definition).filter((name) => calls.some((call) => call.name === name));
}

/** Whether a run's lobe has been shown anything that nobody could check. What it drafts may come from there. */
export function hasSeenUnverified(run: Run): boolean {
  return (
    isUnverified(run.request) || Boolean(run.unverifiedMemory?.length) || unverifiedCalls(run).length > 0
  );
}

/**
 * What a verdict has leaned on that nobody could check, each as a clause to follow "This could not be seen".
 * The action was settled before this run, so memory counts only where it names an address in that action.
 */
export function unverifiedIn(run: Run): string[] {
  const { request, unverifiedMemory = [] } = run;
  const { action, unverified, purchase } = request.proposal ?? {};
  const call = `${action?.target} ${action?.data}`.toLowerCase();
  // A purchase's addresses are the host's and the definition's, and committers have checked both.
  const isNamed =
    !purchase && unverifiedMemory.flatMap(addressesIn).some((it) => call.includes(it.replace(/^0x/, "")));
  return [
    ...(unverified ? ["whether the unverified result behind this proposal is true"] : []),
    ...(isNamed && !unverified
      ? ["whether an unverified memory about an address in this action is true"]
      : []),
    ...unverifiedCalls(run).map((name) => `whether the unverified result of ${name} is true`),
  ];
}
