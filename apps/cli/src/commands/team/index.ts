import { type CommandEntry, command } from "../command.ts";
import { challenge, team } from "../flags.ts";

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
    load: () => import("./slack.ts"),
  }),
  command({
    usage: "team pair <name>",
    summary: "sign a challenge that pairs a human agent with a Slack account",
    options: challenge,
    takesUnsigned: true,
    load: () => import("./pair.ts"),
  }),
  command({
    usage: "team add <name>",
    summary: "sign a challenge that adds an agent to a Slack channel",
    options: { "--channel <id>": "the Slack channel, such as C024BE91L", ...challenge },
    takesUnsigned: true,
    load: () => import("./add.ts"),
  }),
  command({
    usage: "team link-wallet",
    summary: "sign a challenge that lets a Slack account add and remove a wallet's agents",
    options: { "--wallet <address>": "the key in use by default", ...challenge },
    takesUnsigned: true,
    load: () => import("./link-wallet.ts"),
  }),
];
