import { type CommandEntry, command } from "../command.ts";

export const receiptCommands: CommandEntry[] = [
  command({
    usage: "receipt verify <file>",
    summary: "check a receipt against the chain, with no node, home or key",
    options: {
      "--rpc <url>": "an RPC that you trust, for the receipt's chain",
      "--agent <name>": "the full name of the agent that it must be from",
      "--ledger <address>": "the ledger that it must be from",
      "--ens <address>": "ENS's universal resolver, on a chain other than Ethereum and Sepolia",
    },
    args: { file: "the receipt" },
    examples: ["receipt verify treasury-7.receipt.json --rpc URL --agent treasury.agents.example.eth"],
    json: "`ok`, and what the SDK's `verifyReceipt` gives.",
    load: () => import("./verify.ts"),
  }),
  command({
    usage: "receipt <name> <seq>",
    summary: "write a file that proves one question and its answer to anyone, or verify one",
    options: { "--out <file>": "where to write; LABEL-SEQ.receipt.json by default" },
    args: { seq: "the interaction's number in the history" },
    examples: ["receipt treasury 7"],
    json: "`agentId`, `name`, `seq`, `file`, `bytes`, `ledger` and `grants`.",
    load: () => import("./write.ts"),
  }),
];
