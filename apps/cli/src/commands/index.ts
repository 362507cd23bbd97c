import { agentCommands } from "./agent/index.ts";
import { type CommandEntry, command } from "./command.ts";
import { committeeCommands } from "./committee/index.ts";
import { decisionCommands } from "./decision/index.ts";
import { action, config, funder, key, keyFile, port, retry, session } from "./flags.ts";
import { json, modelVariables } from "./help.ts";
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
    details:
      "The network is anvil, five committers with a threshold of three, three executors and a relayer. Each node has its own key and store, and they talk over HTTP on loopback. The chain and the committers take the six ports after `--port`, or free ones where those are taken.\n\nThe keys `owner` and `alice` hold test ETH and two test tokens, `USDC` and `EURC`, with 6 decimals. Its keys are not encrypted. After a stop or a kill, it resumes with the same chain and history. To start afresh, delete the home.",
    examples: ["dev", "dev --port 0 --home /tmp/trial"],
    json: "One line when ready: `ready`, `url`, `rpcUrl`, `chainId`, `parentName`, `owner`, `contracts`, `tokens` and `keys`.",
    topics: [modelVariables],
    load: () => import("./dev.ts"),
  }),
  command({
    usage: "demo",
    summary: "tour the real system, starting the local network if need be",
    options: {
      ...port,
      "--lobe <uri>": "run the tour on a model, such as openai:MODEL or ollama:MODEL",
      "--verbose": "also show each simulation, reason and transaction",
    },
    details:
      "Each tour mints its own agents (`treasury-1` and `alice-1`, then `treasury-2` and so on), and fails if a step ends otherwise than it says. On a model, it says where the verdicts differ from those of `builtin:rules`. On a terminal, a network that it started stays up.",
    examples: ["demo", "demo --lobe ollama:qwen3"],
    json: "`agentId`, `name`, `account`, `lobe` and `steps`. A step with no verdict has the status `refused` or `expired`.",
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
    details:
      "With no passphrase, it leaves the keys unencrypted and warns. If `--solo` stops for want of gas, fund the address that it names and run it again.",
    examples: [
      "init --deployment deployment.json --rpc URL --committee 3",
      "init --deployment deployment.json --rpc URL --key-file owner.key --solo",
    ],
    json: "`chainId`, `parentName`, `contracts`, `owner`, `balance`, `committeeId`, `executors`, `tokens`, `settings` and `warnings`.",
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
    details:
      "Each key is bound to the home's deployment. It is refused on any other chain, or if other users can read its file.",
    examples: ["keys", "keys --add committer"],
    json: "An array of `name`, `address`, `balance` and `encrypted`.",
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
    details:
      "SIGTERM stops a node cleanly, and a killed one resumes from its stores. It exits 1 if it cannot start or a role fails.",
    examples: ["node", "node --config node.yaml --roles executor,relayer"],
    json: "One line when ready: `ready`, `release`, `chainId`, `roles`, `keys`, `endpoint`, `url` and any `publicUrl`.",
    topics: [modelVariables],
    load: () => import("./node.ts"),
  }),
  ...committeeCommands,
  command({
    usage: "doctor",
    summary: "test a node's RPCs, keys, peers, models and balances, and name each fix",
    options: config,
    details:
      "It works whether or not the node runs, sends no transaction and spends no tokens. It exits 1 if a check has failed.",
    examples: ["doctor"],
    json: "`ok`, `status` and `checks`.",
    load: () => import("./doctor.ts"),
  }),
  command({
    usage: "usage",
    summary: "show what each agent has cost this node, in requests, tokens and gas",
    options: { "--since <date>": "only from this UTC day on, such as 2030-01-31", ...config },
    details:
      "It counts the requests that the node took or ran, its own executor's tokens, and what its own relayer paid. It reads the stores whether or not the node runs, and asks nothing of the chain.",
    examples: ["usage --since 2030-01-31"],
    json: "An array of `agentId`, `requests`, `tokens` and `gasWei`.",
    load: () => import("./usage.ts"),
  }),
  command({
    usage: "backup <file>",
    summary: "write the home to an encrypted file, while its node runs",
    args: { file: "where to write" },
    details:
      "A backup holds the home's keys, shares, settings and SQLite stores. It holds no PostgreSQL store and no model. It is a tar archive, encrypted with age.",
    examples: ["backup 2030-01-31.backup"],
    json: "`file`, `bytes`, `createdAt` and `files`.",
    load: () => import("./backup.ts"),
  }),
  command({
    usage: "restore <file>",
    summary: "unpack a backup into an empty home",
    args: { file: "what quorate backup wrote" },
    details: "Stop the old node first. The restored one fetches what it missed from the other members.",
    examples: ["restore 2030-01-31.backup --home /var/lib/quorate"],
    json: "`home`, `createdAt` and `files`.",
    load: () => import("./restore.ts"),
  }),
  ...webhookCommands,
  ...tokenCommands,
  ...agentCommands,
  command({
    usage: "ask <name> <text...>",
    summary: "ask an agent, and print its committed answer",
    options: session,
    args: { text: "the question" },
    details:
      "It prints the answer once that is on chain, and then whatever the answer set off. Short-term memory covers one session, which is `default` unless it is named.",
    examples: ['ask treasury "When is the supplier paid?"'],
    json: json.answer,
    load: () => import("./ask.ts"),
  }),
  command({
    usage: "buy <name> <url>",
    summary: "ask an agent to buy an answer over x402, and print what comes back",
    options: session,
    args: { url: "what to buy" },
    details:
      'This is `ask` with the words "Buy URL". The agent\'s file must list the host under `purchases`.',
    examples: ["buy analyst https://api.example.com/prices"],
    json: json.answer,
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
    args: {
      args: 'the arguments of --call; numbers are in base units, and an array or a tuple is like "[1, 2]"',
    },
    details:
      "It waits until the decision is executed, rejected, waiting for a person or unable to run. With only `--text`, it asks for a verdict with no action.\n\nA key executes at most once. Sending it again gives its outcome, or is refused if the action differs. `INV-42` and `inv-42` are one key. With `--from`, the payment is a run of one line, and the command fails if that line conflicts with an earlier one or cannot be paid.",
    examples: [
      'propose treasury --key invoice-7 --send "0.5 ETH" --to 0x70997970C51812dc3A010C7d01b50e0d17dc79C8',
      'propose delegate --key vote-7 --target 0x… --call "castVote(uint256,uint8)" 7 1',
      'propose arbiter --key job-3 --text "Was the work delivered?"',
    ],
    json: json.likeDecision,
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
    args: { file: "a table with the columns payee, amount and asset, and optionally reference" },
    details:
      "Lines that are already paid are left out, so it is safe to repeat. A line that is left out is an answer, so the command exits 0, and `status` speaks only for the lines that were proposed. A script should test `allPaid`, which is true only if every row is now paid as it is written. Each `conflict` or `unpayable` line also gets a warning.",
    examples: [
      "pay payables staff.csv --key 2030-01 --dry-run",
      "pay payables staff.csv --key 2030-01 --from 0x…",
    ],
    json: "As `decision show`, with `allPaid`, `totals`, `notes` on what the file's reader passed over, and each decision in `runs`. `lines` and `skipped` are lists of `key`, `payee`, `payeeName`, `asset`, `amount` and `reference`, and a skipped line has a `reason`. Of several runs, `status` is that of the first that has not executed, and with none it is `null`.",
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
    details:
      "`payeeName`, `reference` and `key` come from the committee. If its members are down, or the caller is no reader, they are `null` and the command warns. The rest comes from the chain.",
    examples: ["payments payables --since 2030-01-01 --csv january.csv"],
    json: "An array, oldest first, of `time`, `payee`, `payeeName`, `asset`, `symbol`, `decimals`, `amount`, `reference`, `key`, `payer`, `approver`, `funderApproved`, `txHash`, `decisionId`, `kind` and `isEstimate`. `approver` is `null` if it ran unattended. `kind` is `payment`, `line`, `purchase` or `call`. `isEstimate` marks a call whose amount is inexact, or a purchase that is still open.",
    load: () => import("./payments.ts"),
  }),
  ...decisionCommands,
  ...mandateCommands,
  ...requestCommands,
  command({
    usage: "tips show [executor]",
    summary: "show what an executor, or each of the home's, can withdraw",
    args: { executor: "an address, or a key such as executor-1" },
    examples: ["tips show"],
    json: "An array of `executor` and `amount`.",
    load: () => import("./tips/show.ts"),
  }),
  command({
    usage: "tips withdraw <executor>",
    summary: "withdraw all of an executor's tips, with its key",
    options: { "--to <address>": "who gets them; the executor by default" },
    takesUnsigned: true,
    args: { executor: "an address, or a key such as executor-1" },
    examples: ["tips withdraw executor-1"],
    json: "`executor`, `to`, `amount` and `txHashes`.",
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
    details: "With `--follow` it waits out the RPC's trouble, and exits 0 on Ctrl-C.",
    examples: ["events treasury --follow", "events --from-block 1200 --json"],
    json: "Without `--follow`, one value with `items` and `cursor`.",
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
    details:
      "Each interaction is checked against the chain. `--trace` marks each tool call as reading data, simulating, approving, rejecting or giving a directive.",
    examples: ["history treasury --trace", "history shopper --recording 4 --out session.html"],
    json: "An array of `seq`, `hash`, `requestId`, `asker`, `session`, `request`, `proposal`, `approved`, `response`, `executor`, `blockNumber` and `txHashes`. `--trace` adds `memory` and `toolCalls`, each with its `effect`. `--recording` gives `seq`, `file`, `steps`, `recording` and `attestation`.",
    load: () => import("./history.ts"),
  }),
  command({
    usage: "audit <name>",
    summary: "check every stored copy of an agent's history against the chain",
    details: "It exits 1 if any committer's copy is wrong.",
    examples: ["audit treasury"],
    json: "`ok`, `interactions`, `problems` (`seq`, `record`, `node`, `message`) and `unreachable`.",
    load: () => import("./audit.ts"),
  }),
  ...receiptCommands,
  command({
    usage: "export <name> <file>",
    summary: "write an agent's definition and history to a file",
    args: { file: "a new file, which only its owner can read" },
    examples: ["export treasury treasury.export"],
    json: "`agentId`, `name`, `file`, `interactions` and `missing`.",
    load: () => import("./export.ts"),
  }),
  command({
    usage: "import <file>",
    summary: "check an export against the chain, and give it to the agent's committee",
    args: { file: "what quorate export wrote" },
    examples: ["import treasury.export"],
    json: "`agentId`, `name`, `interactions` and `members` (`account`, `lacking`).",
    load: () => import("./import.ts"),
  }),
  command({
    usage: "tools <name>",
    summary: "print the contracts of an agent's tools",
    examples: ["tools treasury"],
    json: "An array of `name`, `description`, `input`, `output`, `errors`, `sideEffects` and `verification`. A custom tool also has `server` and any `signer`.",
    load: () => import("./tools.ts"),
  }),
  command({
    usage: "mcp",
    summary: "offer ask, propose, pay, decision status and history to an MCP client, over stdio",
    examples: ["mcp --home /path/to/.quorate"],
    load: () => import("./mcp.ts"),
  }),
  ...sourceCommands,
  command({
    usage: "trigger list <name>",
    summary: "show when each of an agent's triggers fires next, how it last ended, and what it missed",
    examples: ["trigger list payables"],
    json: "An array of `name`, `next`, `last`, `outcome`, `problem` and the latest 100 `failures`.",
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
    args: { file: "the template" },
    details: "With `--check`, the fields that the data leaves out are empty.",
    examples: ["template render turn.tmpl --data turn.json --check"],
    json: "The exact `text`.",
    load: () => import("./template/render.ts"),
  }),
];
