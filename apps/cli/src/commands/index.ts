import { agentCommands } from "./agent/index.ts";
import { type CommandEntry, command } from "./command.ts";
import { committeeCommands } from "./committee/index.ts";
import { decisionCommands } from "./decision/index.ts";
import { action, config, funder, key, keyFile, port, retry, session } from "./flags.ts";
import { mandateCommands } from "./mandate/index.ts";
import { receiptCommands } from "./receipt/index.ts";
import { requestCommands } from "./request/index.ts";
import { sourceCommands } from "./source/index.ts";
import { teamCommands } from "./team/index.ts";
import { tokenCommands } from "./token/index.ts";
import { webhookCommands } from "./webhook/index.ts";

export const groups: Record<string, string> = {
  agent: "create, change, fund and inspect agents",
  committee: "form a committee with other operators, and see how it is",
  webhook: "have the node post signed notices to a URL",
  token: "name tokens by symbol",
  decision: "inspect, confirm and cancel decisions",
  mandate: "let an agent pay from your wallet or Safe, within limits",
  request: "ask and propose on chain, with a tip",
  tips: "see and withdraw what executors have earned",
  source: "serve folders to agents, and grant and revoke them",
  trigger: "see when an agent's triggers fire, and what they missed",
  team: "hold conversations of agents and people, in a terminal or in Slack",
  template: "try out prompt templates",
};

export const commands: CommandEntry[] = [
  command({
    usage: "dev",
    summary: "start or resume the local network, and stay up",
    options: {
      ...port,
      "--embedding [model]": "also search memory by meaning, with this model or the default",
      "--facilitator <url>": "settle payments for answers through this x402 facilitator, and not the relayer",
    },
    load: () => import("./dev.ts"),
  }),
  command({
    usage: "demo",
    summary: "tour the real system, starting the local network if need be",
    options: { ...port, "--lobe <uri>": "run the tour on a model, such as openai:MODEL or ollama:MODEL" },
    load: () => import("./demo.ts"),
  }),
  command({
    usage: "init",
    summary: "connect a home to a deployment",
    options: {
      "--deployment <file>": "the deployment's record, or another home's network.json",
      "--rpc <url>": "an RPC for its chain",
      "--committee <id>": "the committee that new agents get; by default the only one",
      "--executors <addresses>": "the executors that new agents get, with commas between",
      "--solo": "also make a committee of one, an executor and a relayer, for quorate node to run",
      ...keyFile,
    },
    load: () => import("./init.ts"),
  }),
  command({
    usage: "keys",
    summary: "list the home's keys, or add one",
    options: {
      "--add <name>": "add a key of this name",
      ...keyFile,
      "--encrypt": "put every key and share under a passphrase",
    },
    load: () => import("./keys.ts"),
  }),
  command({
    usage: "node",
    summary: "run the roles in a node's config, and stay up",
    options: {
      ...config,
      "--roles <list>": "run only these of them, with commas between",
      "--port <n>": "the port that other nodes call; with 0, every port is a free one",
    },
    load: () => import("./node.ts"),
  }),
  ...committeeCommands,
  command({
    usage: "doctor",
    summary: "test a node's RPCs, keys, peers, models and balances, and name each fix",
    options: config,
    load: () => import("./doctor.ts"),
  }),
  command({
    usage: "usage",
    summary: "show what each agent has cost this node, in requests, tokens and gas",
    options: { "--since <date>": "only from this UTC day on, such as 2030-01-31", ...config },
    load: () => import("./usage.ts"),
  }),
  command({
    usage: "backup <file>",
    summary: "write the home to an encrypted file, while its node runs",
    load: () => import("./backup.ts"),
  }),
  command({
    usage: "restore <file>",
    summary: "unpack a backup into an empty home",
    load: () => import("./restore.ts"),
  }),
  ...webhookCommands,
  ...tokenCommands,
  ...agentCommands,
  command({
    usage: "ask <name> <text...>",
    summary: "ask an agent, and print its committed answer",
    options: session,
    load: () => import("./ask.ts"),
  }),
  command({
    usage: "buy <name> <url>",
    summary: "ask an agent to buy an answer over x402, and print what comes back",
    options: session,
    load: () => import("./buy.ts"),
  }),
  command({
    usage: "propose <name> [args...]",
    summary: "propose a payment or a call, and wait for the decision",
    options: {
      ...key,
      ...action,
      ...funder,
      ...retry,
      ...session,
    },
    load: () => import("./propose.ts"),
  }),
  command({
    usage: "pay <name> <file>",
    summary: "propose the payments in a CSV or XLSX file as one run, and wait for the decision",
    options: {
      "--key <key>": "the run's key, such as 2027-01",
      ...funder,
      "--asset <token>": "the asset of rows that name none",
      "--dry-run": "show the lines and the total, and send nothing",
      "--text <text>": "what to tell the agent about it",
      ...retry,
      ...session,
    },
    load: () => import("./pay.ts"),
  }),
  command({
    usage: "payments <name>",
    summary: "list what an agent has paid, line by line, or write it for a spreadsheet",
    options: {
      "--since <date>": "from this UTC day on, such as 2030-01-01",
      "--until <date>": "up to and with this UTC day",
      "--csv <file>": "write the payments to this file",
    },
    load: () => import("./payments.ts"),
  }),
  ...decisionCommands,
  ...mandateCommands,
  ...requestCommands,
  command({
    usage: "tips show [executor]",
    summary: "show what an executor, or each of the home's, can withdraw",
    load: () => import("./tips/show.ts"),
  }),
  command({
    usage: "tips withdraw <executor>",
    summary: "withdraw all of an executor's tips, with its key",
    options: { "--to <address>": "who gets them; the executor by default" },
    takesUnsigned: true,
    load: () => import("./tips/withdraw.ts"),
  }),
  command({
    usage: "events [name]",
    summary: "print an agent's events, or the whole deployment's, as JSON lines",
    options: {
      "--follow": "stay up, and print new events as they land",
      "--cursor <cursor>": "resume after the line that carried this cursor",
      "--from-block <n>": "where to begin when there is no cursor",
      "--confirmations <n>": "how deep a block must be; the home's setting by default",
    },
    load: () => import("./events.ts"),
  }),
  command({
    usage: "history <name>",
    summary: "print an agent's interactions",
    options: {
      "--trace": "also show what each answer remembered, and its tool calls",
      "--recording <seq>": "instead, write that interaction's browser session as a page to watch",
      "--out <file>": "where to write the recording",
    },
    load: () => import("./history.ts"),
  }),
  command({
    usage: "audit <name>",
    summary: "check every stored copy of an agent's history against the chain",
    load: () => import("./audit.ts"),
  }),
  ...receiptCommands,
  command({
    usage: "export <name> <file>",
    summary: "write an agent's definition and history to a file",
    load: () => import("./export.ts"),
  }),
  command({
    usage: "import <file>",
    summary: "check an export against the chain, and give it to the agent's committee",
    load: () => import("./import.ts"),
  }),
  command({
    usage: "tools <name>",
    summary: "print the contracts of an agent's tools",
    load: () => import("./tools.ts"),
  }),
  command({
    usage: "mcp",
    summary: "offer ask, propose, pay, decision status and history to an MCP client, over stdio",
    load: () => import("./mcp.ts"),
  }),
  ...sourceCommands,
  command({
    usage: "trigger list <name>",
    summary: "show when each of an agent's triggers fires next, how it last ended, and what it missed",
    load: () => import("./trigger/list.ts"),
  }),
  ...teamCommands,
  command({
    usage: "template render <file>",
    summary: "render a Go template, with no network or home",
    options: {
      "--data <file>": "the data, as JSON",
      "--check": "refuse any field that a team's turn lacks, in the template or the data",
    },
    load: () => import("./template/render.ts"),
  }),
];
