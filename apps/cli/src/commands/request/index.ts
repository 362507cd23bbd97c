import { type CommandEntry, command } from "../command.ts";
import { action, key, onChain } from "../flags.ts";

export const requestCommands: CommandEntry[] = [
  command({
    usage: "request ask <name> <text...>",
    summary: "ask an agent in a public transaction, and wait for the outcome",
    options: onChain,
    takesUnsigned: true,
    load: () => import("./ask.ts"),
  }),
  command({
    usage: "request propose <name> [args...]",
    summary: "propose in a public transaction, and wait for the verdict",
    options: { ...key, ...action, ...onChain },
    takesUnsigned: true,
    load: () => import("./propose.ts"),
  }),
  command({
    usage: "request show <id>",
    summary: "show a request made on chain, its answer and its tip",
    load: () => import("./show.ts"),
  }),
  command({
    usage: "request reclaim <id>",
    summary: "take back the tip of a request that was refused or has expired",
    takesUnsigned: true,
    load: () => import("./reclaim.ts"),
  }),
];
