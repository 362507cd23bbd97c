import { type CommandEntry, command } from "../command.ts";
import { challenge, team } from "../flags.ts";
import { json, slackVariables } from "../help.ts";

export const teamCommands: CommandEntry[] = [
  command({
    usage: "team run <names...>",
    summary: "hold one conversation in the terminal, until it closes or nobody has a turn",
    options: {
      "--say <text>": "the opening message",
      "--from <name>": "the human agent that says it, whose key the home holds; a guest by default",
      "--topic <text>": "the channel's topic",
      "--wait": "also stay until each decision that waits for a person has ended",
      ...team,
    },
    args: { names: "the agents that take part" },
    examples: ['team run chair bookkeeper finance-clone --say "When do the books close?"'],
    json: "`status` (`open` or `closed`), and `messages`, each with `author`, `text`, `kind` and any `link`.",
    load: () => import("./run.ts"),
  }),
  command({
    usage: "team slack",
    summary: "run the Slack app, and stay up",
    options: {
      "--port <n>": "take signed HTTP requests on this port, in place of Socket Mode",
      "--host <address>": "127.0.0.1 by default",
      ...team,
    },
    examples: ["team slack"],
    json: "One line when ready: `ready`, `workspace`, `orchestrator` and any `url`.",
    topics: [slackVariables],
    load: () => import("./slack.ts"),
  }),
  command({
    usage: "team pair <name>",
    summary: "sign a challenge that pairs a human agent with a Slack account",
    options: challenge,
    takesUnsigned: true,
    examples: ["team pair alice --user U024BE7LH --as alice"],
    json: json.challenge,
    load: () => import("./pair.ts"),
  }),
  command({
    usage: "team add <name>",
    summary: "sign a challenge that adds an agent to a Slack channel",
    options: { "--channel <id>": "the Slack channel, such as C024BE91L", ...challenge },
    takesUnsigned: true,
    examples: ["team add bookkeeper --channel C024BE91L --user U024BE7LH"],
    json: json.challenge,
    load: () => import("./add.ts"),
  }),
  command({
    usage: "team link-wallet",
    summary: "sign a challenge that lets a Slack account add and remove a wallet's agents",
    options: { "--wallet <address>": "the key in use by default", ...challenge },
    takesUnsigned: true,
    examples: ["team link-wallet --user U024BE7LH"],
    json: json.challenge,
    load: () => import("./link-wallet.ts"),
  }),
];
