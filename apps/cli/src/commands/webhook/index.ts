import { type CommandEntry, command } from "../command.ts";

export const webhookCommands: CommandEntry[] = [
  command({
    usage: "webhook add <url>",
    summary: "have this home's node post signed notices of decisions to a URL",
    options: {
      "--agent <name>": "only of this agent; by default of all that the node serves",
      "--console <url>": "the console that links lead to; the node's own by default",
    },
    load: () => import("./add.ts"),
  }),
  command({
    usage: "webhook list",
    summary: "list the home's webhooks, without their secrets",
    load: () => import("./list.ts"),
  }),
  command({
    usage: "webhook remove <id>",
    summary: "stop a webhook, and drop what it has yet to be sent",
    load: () => import("./remove.ts"),
  }),
];
