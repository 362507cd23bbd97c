import { type CommandEntry, command } from "../command.ts";

export const tokenCommands: CommandEntry[] = [
  command({
    usage: "token add <symbol> <address>",
    summary: "check a token on chain, and let the home name it by a symbol",
    load: () => import("./add.ts"),
  }),
  command({
    usage: "token list",
    summary: "list the tokens that the home names by symbol",
    load: () => import("./list.ts"),
  }),
  command({
    usage: "token remove <symbol>",
    summary: "forget a symbol; no agent's budget or balance changes",
    load: () => import("./remove.ts"),
  }),
];
