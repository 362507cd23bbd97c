import type { CommandEntry } from "./command.ts";

export const groups: Record<string, string> = {
  agent: "create, change, fund and inspect agents",
  committee: "form a committee with other operators, and see how it is",
  decision: "inspect, confirm and cancel decisions",
  request: "ask and propose on chain, with a tip",
  tips: "see and withdraw what executors have earned",
  source: "serve folders to agents, and grant and revoke them",
  team: "hold conversations of agents and people, in a terminal or in Slack",
  template: "try out prompt templates",
};

const port = { "--port <n>": "the local network's port, 4780 by default; with 0, every port is a free one" };
const key = { "--key <key>": "the decision's key, such as invoice-42" };
const decision = {
  ...key,
  "--proposer <address>": "whose key it is, for an agent that anyone may propose to",
};
const keyFile = { "--key-file <file>": "a file with the private key to use, in place of a random one" };
const config = { "--config <file>": "the node's config; node.yaml in the home by default" };
const session = { "--session <name>": "the conversation that this belongs to" };
const action = {
  "--text <text>": "what to tell the agent about it",
  "--send <amount>": 'a payment, such as "0.5 ETH"',
  "--to <address>": "the payee",
  "--target <address>": "the contract to call",
  "--value <eth>": "ETH to send with the call",
  "--data <hex>": "the call's data",
  "--call <signature>": 'the function, such as "f(uint256)", followed by its arguments',
  "--tolerance <percent>": "how far balances may move from the simulation; 0 by default",
};
const onChain = {
  "--tip <eth>": "ETH for the executor whose answer is chosen; 0 by default",
  "--deadline <time>": "how long the agent has, up to 30d; 5m by default",
  "--no-wait": "return once the request is on chain",
  ...session,
};
const team = {
  "--conclude-after <time>": "when the facilitator is made to conclude; 5m by default",
  "--close-after <time>": "when a conversation closes regardless; 10m by default",
  "--turns <n>": "how many turns agents get until a person writes again; 30 by default",
  "--console <url>": "where an approver can sign; the local network's by default",
};
const challenge = {
  "--user <id>": "the Slack account that must accept it, such as U024BE7LH",
  "--orchestrator <address>": "the Slack app's key; the home's by default",
};

export const commands: CommandEntry[] = [
  {
    usage: "dev",
    summary: "start or resume the local network, and stay up",
    options: {
      ...port,
      "--embedding [model]": "also search memory by meaning, with this model or the default",
    },
    load: () => import("./dev.ts"),
  },
  {
    usage: "demo",
    summary: "tour the real system, starting the local network if need be",
    options: { ...port, "--lobe <uri>": "run the tour on a model, such as openai:MODEL or ollama:MODEL" },
    load: () => import("./demo.ts"),
  },
  {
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
  },
  {
    usage: "keys",
    summary: "list the home's keys, or add one",
    options: {
      "--add <name>": "add a key of this name",
      ...keyFile,
      "--encrypt": "put every key and share under a passphrase",
    },
    load: () => import("./keys.ts"),
  },
  {
    usage: "node",
    summary: "run the roles in a node's config, and stay up",
    options: {
      ...config,
      "--roles <list>": "run only these of them, with commas between",
      "--port <n>": "the port that other nodes call; with 0, every port is a free one",
    },
    load: () => import("./node.ts"),
  },
  {
    usage: "committee invite <members...>",
    summary: "make an invitation for the members, each given as ADDRESS@URL",
    options: { "--threshold <n>": "how many it takes to sign; a bare majority by default" },
    load: () => import("./committee/invite.ts"),
  },
  {
    usage: "committee join <invitation...>",
    summary: "generate the committee's key with the other members, and write a node's config",
    options: {
      "--serve <addresses>": "the owners whose agents the node works for, with commas between",
      "--host <address>": "where to listen; by default it follows from this member's endpoint",
      "--port <n>": "the port to listen on; the endpoint's by default, or 4800 behind https",
      "--wait <time>": "how long to wait for the others; 30m by default",
    },
    load: () => import("./committee/join.ts"),
  },
  {
    usage: "committee status [id]",
    summary: "show a committee's fingerprint, and which members are up",
    options: config,
    load: () => import("./committee/status.ts"),
  },
  {
    usage: "doctor",
    summary: "test a node's RPCs, keys, peers, models and balances, and name each fix",
    options: config,
    load: () => import("./doctor.ts"),
  },
  {
    usage: "backup <file>",
    summary: "write the home to an encrypted file, while its node runs",
    load: () => import("./backup.ts"),
  },
  {
    usage: "restore <file>",
    summary: "unpack a backup into an empty home",
    load: () => import("./restore.ts"),
  },
  {
    usage: "agent create <file>",
    summary: "mint the agent that a file describes",
    options: { "--owner <address>": "who gets the agent's NFT" },
    takesUnsigned: true,
    load: () => import("./agent/create.ts"),
  },
  {
    usage: "agent update <file>",
    summary: "bring an agent into line with its file",
    takesUnsigned: true,
    load: () => import("./agent/update.ts"),
  },
  {
    usage: "agent show <name>",
    summary: "show an agent, its balances and its policy",
    load: () => import("./agent/show.ts"),
  },
  { usage: "agent list", summary: "list the network's agents", load: () => import("./agent/list.ts") },
  {
    usage: "agent fund <name> [amount...]",
    summary: "send ETH or tokens to an agent's account",
    options: { "--send <amount>": 'the amount, such as "5 ETH", if not given as an argument' },
    takesUnsigned: true,
    load: () => import("./agent/fund.ts"),
  },
  {
    usage: "agent withdraw <name> [amount...]",
    summary: "take ETH or tokens out of an agent's account, as its owner",
    options: {
      "--send <amount>": 'the amount, such as "5 ETH", if not given as an argument',
      "--to <address>": "who gets it; the owner by default",
    },
    takesUnsigned: true,
    load: () => import("./agent/withdraw.ts"),
  },
  {
    usage: "agent text <name> <key> [value]",
    summary: "read or set one of an agent's ENS text records",
    takesUnsigned: true,
    load: () => import("./agent/text.ts"),
  },
  {
    usage: "agent move <name>",
    summary: "hand an agent's history to another committee, and then switch to it",
    options: {
      "--to <id>": "the new committee",
      "--executors <addresses>": "also replace the agent's executors, with commas between",
      "--from <file>": "take the history from an export, and not from the old committee",
      "--force": "switch even if the history cannot be handed over",
    },
    takesUnsigned: true,
    load: () => import("./agent/move.ts"),
  },
  {
    usage: "agent pause <name>",
    summary: "stop an agent's commits and executions",
    takesUnsigned: true,
    load: () => import("./agent/pause.ts"),
  },
  {
    usage: "agent resume <name>",
    summary: "undo a pause",
    takesUnsigned: true,
    load: () => import("./agent/resume.ts"),
  },
  {
    usage: "agent consent <name>",
    summary: "as its person, let a clone speak for you again",
    options: { "--withdraw": "stop the clone instead, and cancel its open decisions" },
    takesUnsigned: true,
    load: () => import("./agent/consent.ts"),
  },
  {
    usage: "ask <name> <text...>",
    summary: "ask an agent, and print its committed answer",
    options: session,
    load: () => import("./ask.ts"),
  },
  {
    usage: "propose <name> [args...]",
    summary: "propose a payment or a call, and wait for the decision",
    options: {
      ...key,
      ...action,
      "--retry": "try again a key that was rejected, cancelled or expired",
      ...session,
    },
    load: () => import("./propose.ts"),
  },
  {
    usage: "decision show <name>",
    summary: "show a decision and its simulation",
    options: decision,
    load: () => import("./decision/show.ts"),
  },
  {
    usage: "decision confirm <name>",
    summary: "sign a decision that waits for its approver",
    options: decision,
    takesUnsigned: true,
    load: () => import("./decision/confirm.ts"),
  },
  {
    usage: "decision cancel <name>",
    summary: "cancel a decision that has not executed",
    options: decision,
    takesUnsigned: true,
    load: () => import("./decision/cancel.ts"),
  },
  {
    usage: "decision list <name>",
    summary: "list an agent's decisions",
    load: () => import("./decision/list.ts"),
  },
  {
    usage: "request ask <name> <text...>",
    summary: "ask an agent in a public transaction, and wait for the outcome",
    options: onChain,
    takesUnsigned: true,
    load: () => import("./request/ask.ts"),
  },
  {
    usage: "request propose <name> [args...]",
    summary: "propose in a public transaction, and wait for the verdict",
    options: { ...key, ...action, ...onChain },
    takesUnsigned: true,
    load: () => import("./request/propose.ts"),
  },
  {
    usage: "request show <id>",
    summary: "show a request made on chain, its answer and its tip",
    load: () => import("./request/show.ts"),
  },
  {
    usage: "request reclaim <id>",
    summary: "take back the tip of a request that was refused or has expired",
    takesUnsigned: true,
    load: () => import("./request/reclaim.ts"),
  },
  {
    usage: "tips show [executor]",
    summary: "show what an executor, or each of the home's, can withdraw",
    load: () => import("./tips/show.ts"),
  },
  {
    usage: "tips withdraw <executor>",
    summary: "withdraw all of an executor's tips, with its key",
    options: { "--to <address>": "who gets them; the executor by default" },
    takesUnsigned: true,
    load: () => import("./tips/withdraw.ts"),
  },
  {
    usage: "events [name]",
    summary: "print an agent's events, or the whole deployment's, as JSON lines",
    options: {
      "--follow": "stay up, and print new events as they land",
      "--cursor <cursor>": "resume after the line that carried this cursor",
      "--from-block <n>": "where to begin when there is no cursor",
      "--confirmations <n>": "how deep a block must be; the home's setting by default",
    },
    load: () => import("./events.ts"),
  },
  {
    usage: "history <name>",
    summary: "print an agent's interactions",
    options: {
      "--trace": "also show what each answer remembered, and its tool calls",
      "--recording <seq>": "instead, write that interaction's browser session as a page to watch",
      "--out <file>": "where to write the recording",
    },
    load: () => import("./history.ts"),
  },
  {
    usage: "audit <name>",
    summary: "check every stored copy of an agent's history against the chain",
    load: () => import("./audit.ts"),
  },
  {
    usage: "export <name> <file>",
    summary: "write an agent's definition and history to a file",
    load: () => import("./export.ts"),
  },
  {
    usage: "import <file>",
    summary: "check an export against the chain, and give it to the agent's committee",
    load: () => import("./import.ts"),
  },
  {
    usage: "tools <name>",
    summary: "print the contracts of an agent's tools",
    load: () => import("./tools.ts"),
  },
  {
    usage: "mcp",
    summary: "offer ask, propose, decision status and history to an MCP client, over stdio",
    load: () => import("./mcp.ts"),
  },
  {
    usage: "source add <id> <dir>",
    summary: "serve each file in a folder as the message ID/<file name>",
    options: {
      "--owner <address>": "who grants and revokes it; the key in use by default",
      "--freshness <time>": "how old a reading may be when it is used; 5m by default",
      "--on-failure <behaviour>": "what a run does when a read fails: stop, the default, or continue",
    },
    load: () => import("./source/add.ts"),
  },
  {
    usage: "source remove <id>",
    summary: "stop serving a source whose grants are all revoked",
    load: () => import("./source/remove.ts"),
  },
  {
    usage: "source accept <id> <name>",
    summary: "as an agent's owner, let someone else grant it a source",
    options: { "--from <address>": "the source's owner, or nobody" },
    takesUnsigned: true,
    load: () => import("./source/accept.ts"),
  },
  {
    usage: "source grant <id> <name>",
    summary: "let an agent read a source, or renew its grant",
    options: {
      "--purpose <text>": "what the agent may use it for; this is public",
      "--for <time>": "how long the grant lasts, such as 30d",
      "--askers <list>":
        "on whose requests it may read, with commas between; agent, the default, for all of its askers",
    },
    takesUnsigned: true,
    load: () => import("./source/grant.ts"),
  },
  {
    usage: "source revoke <id> <name>",
    summary: "end a grant for good, and erase what was read under it",
    takesUnsigned: true,
    load: () => import("./source/revoke.ts"),
  },
  {
    usage: "source list [name]",
    summary: "print the ledger of your sources, or of an agent's",
    options: { "--markdown": "as a page to keep as SOURCES.md" },
    load: () => import("./source/list.ts"),
  },
  {
    usage: "source show <citation> <name>",
    summary: "recover what an agent cited, while the grant lasts",
    options: {
      "--seq <n>": "the interaction that cited it; the latest by default",
      "--save <file>": "also fetch the original file from its source",
    },
    load: () => import("./source/show.ts"),
  },
  {
    usage: "source serve",
    summary: "serve the home's sources, and stay up; dev does this on the local network",
    options: {
      "--port <n>": "4790 by default; with 0, a free one",
      "--host <address>": "127.0.0.1 by default",
    },
    load: () => import("./source/serve.ts"),
  },
  {
    usage: "team run <names...>",
    summary: "hold one conversation in the terminal, until it closes or nobody has a turn",
    options: {
      "--say <text>": "the opening message",
      "--from <name>": "the human agent that says it, whose key the home holds; a guest by default",
      "--topic <text>": "the channel's topic",
      "--wait": "also stay until each decision that waits for a person has ended",
      ...team,
    },
    load: () => import("./team/run.ts"),
  },
  {
    usage: "team slack",
    summary: "run the Slack app, and stay up",
    options: {
      "--port <n>": "take signed HTTP requests on this port, in place of Socket Mode",
      "--host <address>": "127.0.0.1 by default",
      ...team,
    },
    load: () => import("./team/slack.ts"),
  },
  {
    usage: "team pair <name>",
    summary: "sign a challenge that pairs a human agent with a Slack account",
    options: challenge,
    takesUnsigned: true,
    load: () => import("./team/pair.ts"),
  },
  {
    usage: "team add <name>",
    summary: "sign a challenge that adds an agent to a Slack channel",
    options: { "--channel <id>": "the Slack channel, such as C024BE91L", ...challenge },
    takesUnsigned: true,
    load: () => import("./team/add.ts"),
  },
  {
    usage: "team link-wallet",
    summary: "sign a challenge that lets a Slack account add and remove a wallet's agents",
    options: { "--wallet <address>": "the key in use by default", ...challenge },
    takesUnsigned: true,
    load: () => import("./team/link-wallet.ts"),
  },
  {
    usage: "template render <file>",
    summary: "render a Go template, with no network or home",
    options: {
      "--data <file>": "the data, as JSON",
      "--check": "refuse any field that a team's turn lacks, in the template or the data",
    },
    load: () => import("./template/render.ts"),
  },
];
