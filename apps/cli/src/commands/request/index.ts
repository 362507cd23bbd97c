import { type CommandEntry, command } from "../command.ts";
import { action, key, onChain } from "../flags.ts";
import { json } from "../help.ts";

export const requestCommands: CommandEntry[] = [
  command({
    usage: "request ask <name> <text...>",
    summary: "ask an agent in a public transaction, and wait for the outcome",
    options: onChain,
    takesUnsigned: true,
    args: { text: "the question" },
    details: "The request is a public transaction, and its sender pays the gas.",
    examples: ['request ask shop "When does the shop open?" --tip 0.001'],
    json: json.request,
    load: () => import("./ask.ts"),
  }),
  command({
    usage: "request propose <name> [args...]",
    summary: "propose in a public transaction, and wait for the verdict",
    options: { ...key, ...action, ...onChain },
    takesUnsigned: true,
    args: {
      args: 'the arguments of --call; numbers are in base units, and an array or a tuple is like "[1, 2]"',
    },
    details: "The request is a public transaction, and its sender pays the gas.",
    examples: [
      'request propose treasury --key invoice-7 --send "0.5 ETH" --to 0x70997970C51812dc3A010C7d01b50e0d17dc79C8',
    ],
    json: json.request,
    load: () => import("./propose.ts"),
  }),
  command({
    usage: "request show <id>",
    summary: "show a request made on chain, its answer and its tip",
    args: { id: "the request's ID" },
    examples: ["request show 7"],
    json: json.request,
    load: () => import("./show.ts"),
  }),
  command({
    usage: "request reclaim <id>",
    summary: "take back the tip of a request that was refused or has expired",
    takesUnsigned: true,
    args: { id: "the request's ID" },
    details: "It signs with the asker's key, and is safe to repeat.",
    examples: ["request reclaim 7"],
    json: json.request,
    load: () => import("./reclaim.ts"),
  }),
];
