import { type CommandEntry, command } from "../command.ts";
import { yes } from "../flags.ts";

export const agentCommands: CommandEntry[] = [
  command({
    usage: "agent new <name>",
    summary: "write a first agent file, asking on a terminal for what the options leave out",
    options: {
      "--payees <list>": 'who may be paid unattended, such as "nimbus=0x…,acme=0x…"',
      "--budget <amount>": 'what it may spend in a period, such as "5000 USDC"',
      "--per <period>": "day, week or month; month by default",
      "--per-decision <amount>": "the most in one decision; the whole budget by default",
      "--approver <name>": "the human agent who signs the rest; the owner by default",
      "--file <file>": "where to write; NAME.yaml by default",
    },
    load: () => import("./new.ts"),
  }),
  command({
    usage: "agent create <file>",
    summary: "mint the agent that a file describes",
    options: { "--owner <address>": "who gets the agent's NFT" },
    takesUnsigned: true,
    load: () => import("./create.ts"),
  }),
  command({
    usage: "agent update <file>",
    summary: "bring an agent into line with its file",
    options: yes,
    takesUnsigned: true,
    load: () => import("./update.ts"),
  }),
  command({
    usage: "agent show <name>",
    summary: "show an agent, its balances and its policy",
    load: () => import("./show.ts"),
  }),
  command({ usage: "agent list", summary: "list the network's agents", load: () => import("./list.ts") }),
  command({
    usage: "agent fund <name> [amount...]",
    summary: "send ETH or tokens to an agent's account",
    options: { "--send <amount>": 'the amount, such as "5 ETH", if not given as an argument' },
    takesUnsigned: true,
    load: () => import("./fund.ts"),
  }),
  command({
    usage: "agent withdraw <name> [amount...]",
    summary: "take ETH or tokens out of an agent's account, as its owner",
    options: {
      "--send <amount>": 'the amount, such as "5 ETH", if not given as an argument',
      "--to <address>": "who gets it; the owner by default",
    },
    takesUnsigned: true,
    load: () => import("./withdraw.ts"),
  }),
  command({
    usage: "agent text <name> <key> [value]",
    summary: "read or set one of an agent's ENS text records",
    takesUnsigned: true,
    load: () => import("./text.ts"),
  }),
  command({
    usage: "agent publish <name>",
    summary: "put an agent's A2A endpoint in its ENS record and its ERC-8004 file",
    options: { "--url <url>": "where callers reach its A2A server", "--remove": "take the endpoint down" },
    takesUnsigned: true,
    load: () => import("./publish.ts"),
  }),
  command({
    usage: "agent move <name>",
    summary: "hand an agent's history to another committee, and then switch to it",
    options: {
      "--to <id>": "the new committee",
      "--executors <addresses>": "also replace the agent's executors, with commas between",
      "--from <file>": "take the history from an export, and not from the old committee",
      "--force": "switch even if the history cannot be handed over",
      ...yes,
    },
    takesUnsigned: true,
    load: () => import("./move.ts"),
  }),
  command({
    usage: "agent pause <name>",
    summary: "stop an agent's commits and executions",
    takesUnsigned: true,
    load: () => import("./pause.ts"),
  }),
  command({
    usage: "agent resume <name>",
    summary: "undo a pause",
    takesUnsigned: true,
    load: () => import("./resume.ts"),
  }),
  command({
    usage: "agent consent <name>",
    summary: "as its person, let a clone speak for you again",
    options: { "--withdraw": "stop the clone instead, and cancel its open decisions", ...yes },
    takesUnsigned: true,
    load: () => import("./consent.ts"),
  }),
];
