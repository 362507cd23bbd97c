import { BROWSER_TOOL, nameOfCustomTool } from "@quorate/protocol";
import type { ToolContext } from "../tool.ts";

/**
 * What a run has leaned on that nobody could check, each as a clause to follow "This could not be seen".
 * A failed call counts too: its message is the server's text, and an executor could have made it up.
 */
export function unverifiedIn(context: Pick<ToolContext, "definition" | "request" | "calls">): string[] {
  const { definition, request, calls } = context;
  const called = (definition.customTools ?? [])
    .filter(({ verification }) => verification === "unverified")
    .map(nameOfCustomTool)
    .concat(definition.browser?.attestation === "none" ? BROWSER_TOOL : [])
    .filter((name) => calls.some((call) => call.name === name));
  return [
    ...(request.proposal?.unverified ? ["whether the unverified result behind this proposal is true"] : []),
    ...called.map((name) => `whether the unverified result of ${name} is true`),
  ];
}
