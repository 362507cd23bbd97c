import { openAgent } from "@quorate/home/open";
import { grantsOf, Header } from "@quorate/protocol";
import { createReceipt } from "@quorate/sdk";
import { parseSeq } from "../../input/seq.ts";
import { writeNewFile } from "../../output/file.ts";
import { count } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";

export async function run(
  context: Context,
  { args: [name, typed], options }: Input<[string, string], { out?: string }>,
): Promise<void> {
  const seq = parseSeq(typed, "Give its number, from quorate history.");
  const { connection, agent, nodes } = await openAgent(context, name);
  const { agentId } = agent;
  const receipt = await createReceipt(connection, nodes, { agentId, seq });
  const { out: file = `${agent.label || agentId}-${seq}.receipt.json` } = options;
  const text = `${JSON.stringify(receipt)}\n`;
  writeNewFile(file, text);

  const bytes = Buffer.byteLength(text);
  const grants = grantsOf({ header: Header.parse(receipt.header) });
  context.output.result({ agentId, name: agent.name, seq, file, bytes, ledger: receipt.ledger, grants }, [
    `Wrote the receipt for interaction ${seq} of ${agent.name} to ${file} (${count(bytes, "byte")}).`,
    "Whoever has it can read the question, the answer, who asked and the session's name.",
    ...(grants.length > 0
      ? [
          `WARNING: The answer rests on grant ${grants.join(", ")}, and may quote its source. Revoking that will not erase this file.`,
        ]
      : []),
  ]);
}
