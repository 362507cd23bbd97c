import { type CommandEntry, command } from "../command.ts";

export const webhookCommands: CommandEntry[] = [
  command({
    usage: "webhook add <url>",
    summary: "have this home's node post signed notices of decisions to a URL",
    options: {
      "--agent <name>": "only of this agent; by default of all that the node serves",
      "--console <url>": "the console that links lead to; the node's own by default",
    },
    args: { url: "where to post" },
    details: "It prints the secret once. The node needs no restart, and tells of what happens from then on.",
    examples: ["webhook add https://books.example.com/quorate --agent payables"],
    json: "`id`, `url`, `agentId` and `secret`.",
    load: () => import("./add.ts"),
  }),
  command({
    usage: "webhook list",
    summary: "list the home's webhooks, without their secrets",
    examples: ["webhook list"],
    json: "An array of `id`, `url` and `agentId`.",
    load: () => import("./list.ts"),
  }),
  command({
    usage: "webhook remove <id>",
    summary: "stop a webhook, and drop what it has yet to be sent",
    args: { id: "from quorate webhook list" },
    examples: ["webhook remove ID"],
    json: "`id` and `url`.",
    load: () => import("./remove.ts"),
  }),
];
