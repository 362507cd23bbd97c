// docs/reference/errors.md, from the comments on each error code, outcome and wait.
import type { Files } from "./folder.ts";
import { code, escapeText, page, table } from "./markdown.ts";
import { readModule, type TypeDoc } from "./sdk/read.ts";

/** A row for each value of a union. A comment's first sentence is the meaning, and the rest is what to do. */
export function adviceTable(field: string, type: TypeDoc | undefined): string {
  if (!type || !("literals" in type)) throw new Error(`The type of ${field} is not a union of strings.`);
  const rows = type.literals.map(({ value, summary }) => {
    const [, meaning, advice] = /^(.+?\.) (.+)$/.exec(escapeText(summary)) ?? [];
    if (meaning && advice) return [code(value), meaning, advice];
    throw new Error(`"${value}" of ${type.name} needs a doc comment: its meaning, and then what to do.`);
  });
  return table([code(field), "Meaning", "What to do"], rows);
}

export async function errorsFiles(): Promise<Files> {
  const { types } = readModule('export type { ErrorCode, ErrorOutcome, Wait } from "@quorate/protocol";');
  const advice = (field: string, name: string): string =>
    adviceTable(
      field,
      types.find((it) => it.name === name),
    );
  return {
    "errors.md": page(
      "Errors",
      `The SDK throws a [\`QuorateError\`](sdk.md#quorateerror). The command line exits 1, and under \`--json\` prints
\`{"error":{"code","message"}}\`. The message gives the cause and the fix. Reverts are listed with [the contracts](contracts.md#errors).`,
      "## Outcomes",
      `Once a request may have left, its error has an \`outcome\`, and whichever of \`agentId\`, \`requestId\`, \`key\` and \`seq\` are
known (in the SDK, under \`subject\`). Whether the request may be repeated goes by the outcome, and not by the code.`,
      advice("outcome", "ErrorOutcome"),
      "## Codes",
      "A code keeps its meaning in every release. The message beside it may change.",
      advice("code", "ErrorCode"),
      "## Waits",
      "For a proposal with no verdict, `quorate decision show` and [`findUndecided`](sdk.md#findundecided) say what it waits for.",
      advice("wait", "Wait"),
    ),
  };
}
