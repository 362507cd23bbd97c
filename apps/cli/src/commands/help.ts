// What holds for every command. `--help` prints it, and so does docs/reference/cli.md.
import type { CommandEntry, Topic } from "./command.ts";

export const globalOptions: Record<string, string> = {
  "--home <dir>": "the folder of settings, keys and data; QUORATE_HOME or .quorate by default",
  "--json": "print one JSON value on standard output, with amounts as decimal strings in base units",
  "--as <key>": "which of the home's keys signs; by default the one that holds the agent, or else owner",
  "--unsigned": "print an owner's transactions for another wallet, and send nothing",
  "--safe-file <file>": "as --unsigned, and write them for Safe's Transaction Builder",
};

const values: Topic = {
  title: "Names and amounts",
  terms: {
    Agent: "A label, a full ENS name or an agent ID, in any letter case.",
    Address: "`0x` and 40 hex digits, or an ENS name. One in mixed case must pass its checksum.",
    Payee:
      "An address, a name in the agent's address book, or an agent's name for its account. So is a target.",
    Funder: "An address, an ENS name or the name of one of the home's keys.",
    Asset:
      "The native coin's symbol (`ETH`, `POL`), a symbol from `token list`, or a token's address. Where the coin is not ether, `ETH` still names it in an agent file, and is refused in an amount to send.",
    Amount:
      'Whole tokens: `"0.5 ETH"`, `12.5usdc` or `"1 000 USDC"`. A comma, an exponent or more decimals than the token has is refused. Nothing is rounded.',
    Time: "A whole number and `s`, `m`, `h`, `d` or `w`, such as `30d`.",
  },
};

const variables: Topic = {
  title: "Environment",
  terms: {
    "`QUORATE_HOME`": "The home, unless `--home` is given. Commands can run side by side on one home.",
    "`QUORATE_PASSPHRASE_FILE`": "A file that holds the passphrase of the home's keys and backups.",
    "`QUORATE_PASSPHRASE`": "The passphrase itself. With neither, a command asks on the terminal.",
    "`QUORATE_FEE_CEILING_GWEI`":
      "The most that a command offers for gas. By default it is the larger of 200 gwei and four times the price at the start. A transaction that is refused for its fees, or passed over for 15 seconds, is replaced at a higher fee. Past the ceiling, or after five minutes, the error says whether it may still land.",
    "`QUORATE_DEBUG`": "With 1, a failure also prints its stack.",
  },
};

const exitCodes: Topic = {
  title: "Exit codes",
  terms: {
    0: "The command did its work. A rejected decision, a skipped line and a refused request are answers too.",
    1: 'It failed, and printed one line with the cause and the fix, or `{"error":{"code","message"}}` under `--json`. Once a request may have left, it also says whether that happened. A signal that stops the wait withdraws nothing.',
  },
};

export const topics: Topic[] = [values, variables, exitCodes];

export const modelVariables: Topic = {
  title: "Environment of executors",
  terms: {
    "`OPENAI_API_KEY`": "The key for `openai:` lobes.",
    "`OPENAI_BASE_URL`": "Another server for them, which speaks Chat Completions.",
    "`ANTHROPIC_API_KEY`": "The key for `anthropic:` lobes.",
    "`ANTHROPIC_BASE_URL`": "Another server for them.",
    "`GEMINI_API_KEY`": "The key for `google:` lobes. `GOOGLE_GENERATIVE_AI_API_KEY` does the same.",
    "`GOOGLE_GEMINI_BASE_URL`": "Another server for them.",
    "`OPENROUTER_API_KEY`": "The key for `openrouter:` lobes.",
    "`OPENROUTER_BASE_URL`": "Another server for them. With any of these four URLs, the key is optional.",
    "`OLLAMA_HOST`": "The server for `ollama:` lobes. By default it is `127.0.0.1:11434`.",
    "`OLLAMA_CONTEXT_LENGTH`": "The context that it gives a model, in tokens. By default it is 4096.",
    "`OLLAMA_API_KEY`": "Its key, if it needs one.",
    "`HF_ENDPOINT`": "A mirror of Hugging Face, for `local:` lobes and embedding models.",
  },
};

export const slackVariables: Topic = {
  title: "Environment of the Slack app",
  terms: {
    "`SLACK_BOT_TOKEN`": "The bot token, from OAuth & Permissions in the app's settings.",
    "`SLACK_APP_TOKEN`": "The app-level token, for Socket Mode.",
    "`SLACK_SIGNING_SECRET`": "The signing secret, which takes its place with `--port`.",
    "`SLACK_API_URL`": "Where Slack's Web API is. By default it is `https://slack.com/api/`.",
  },
};

export const signing: Topic = {
  title: "Signing elsewhere",
  terms: {
    "`--unsigned`":
      "A command that sends no transaction of its own refuses it. The JSON has `transactions`, each with `chainId`, `from`, `to`, `value`, `data` and `description`. Each is tried first: `reverts` says why it would revert now, and `unchecked` why it could not be tried.",
    "`--safe-file`":
      "The file is one batch, whose transactions run together or not at all. It replaces an earlier batch, and no other file. The Transaction Builder does not check which Safe or chain a file is for, so open the one that the command names. In JSON, `safeFile` is the file, or `null` if there was nothing to sign.",
  },
};

/** What several commands print under `--json`. */
export const json = {
  agent: "`agentId`, `name`, `role`, `account`, `owner`, `paused` and `txHashes`.",
  answer:
    "`seq`, `hash`, `response`, `sources`, `memory` (`recent` and `recalled`, as lists of `seq`), `executor`, `votes`, `txHashes` and any `followUps`.",
  decision:
    "`terms`, `decisionId`, `key`, `status`, `reason`, `simulation`, `action`, `hold` (why it waits), `repeated` and `txHashes`. It has `confirmCommand` or `awaitsFunder` while it waits, `blocked` if an approved action cannot run, `discrepancy` if its record is false, and a run's `lines`. `key`, `reason` and `simulation` are `null` for a caller who may not read the record.",
  likeDecision: "As `decision show`.",
  request:
    "`id`, `agentId`, `asker`, `outcome`, `deadline`, `tip`, `reclaimed`, `seq`, `response`, `reason`, `decision` (`decisionId`, `status`, `attempt`) and `txHashes`.",
  challenge:
    "The challenge, and the `command` that accepts it in Slack. With `--unsigned`, also `typedData`.",
};

/** The words that name a command, without its arguments. */
export function nameOf({ usage }: CommandEntry): string {
  return usage.replace(/ [<[].*/, "");
}

/** The help for an argument, as its usage writes it. */
export function describeArgument({ args }: CommandEntry, word: string): string | undefined {
  const name = word.replace(/[<>[\].]/g, "");
  return args?.[name] ?? (name === "name" ? "the agent, by label, full ENS name or ID" : undefined);
}
