import { parseAddress } from "@quorate/home/parse/address";
import { readText } from "@quorate/home/parse/document";
import { invalidInput, readJson } from "@quorate/protocol";
import { type VerifiedReceipt, verifyReceipt } from "@quorate/sdk";
import { z } from "zod";
import { table } from "../../output/table.ts";
import { count, quoted } from "../../output/terminal.ts";
import type { Context, Input } from "../command.ts";

type Options = { rpc?: string; agent?: string; ledger?: string; ens?: string };

export async function run(
  { output }: Context,
  { args: [file], options }: Input<[string], Options>,
): Promise<void> {
  if (options.rpc === undefined) throw invalidInput("No RPC was named. Give one that you trust, with --rpc.");
  const receipt = readJson(z.unknown(), readText(file));
  if (receipt === undefined) throw invalidInput(`${file} is not JSON, or is cut short. Ask for it again.`);
  const [ledger, ens] = [options.ledger, options.ens].map((it) => (it === undefined ? it : parseAddress(it)));
  const verified = await verifyReceipt(receipt, { rpcUrl: options.rpc, name: options.agent, ledger, ens });
  output.result({ ok: true, ...verified }, describe(verified));
}

function describe(receipt: VerifiedReceipt): string[] {
  const { agentId, name, vouchedBy, ledger, proposal } = receipt;
  const sayings = {
    caller: "by the ledger that you named",
    ens: "which ENS bears out",
    nobody: "on the registry's word alone",
  };
  const time = new Date(receipt.time * 1_000).toISOString().replace(".000", "");
  return [
    `The receipt is interaction ${receipt.seq} of agent ${agentId} in ledger ${ledger}, on chain ${receipt.chainId}.`,
    ...table(
      [
        ["Name", name ? `${name}, ${sayings[vouchedBy]}` : "none"],
        ["Registry", receipt.registry],
        ["Block", `${receipt.blockNumber}, at ${time}, with ${count(receipt.confirmations, "confirmation")}`],
        ["Transaction", receipt.txHash],
        ["Asker", `${receipt.asker}, ${receipt.askerSigned ? "who signed it" : "on the committee's word"}`],
        ...(receipt.payer ? [["Payer", `${receipt.payer}, whose question the asker only passed on`]] : []),
      ],
      "  ",
    ),
    "Question:",
    ...quoted(receipt.question),
    ...(proposal
      ? [
          `It proposes ${JSON.stringify(proposal.key)}, which was ${proposal.approved ? "approved. That does not show that it ran" : "rejected"}.`,
        ]
      : []),
    receipt.unverified ? "Answer, made from something that its committee could not check:" : "Answer:",
    ...quoted(receipt.answer),
    ...(vouchedBy === "nobody"
      ? ["WARNING: Anyone can deploy a ledger under any name. Give the one that you trust, with --ledger."]
      : []),
  ];
}
