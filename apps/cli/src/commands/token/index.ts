import type { CommandEntry } from "../command.ts";

export const tokenCommands: CommandEntry[] = [
  {
    usage: "token add <symbol> <address>",
    summary: "check a token on chain, and let the home name it by a symbol",
    load: () => import("./add.ts"),
  },
  {
    usage: "token list",
    summary: "list the tokens that the home names by symbol",
    load: () => import("./list.ts"),
  },
  {
    usage: "token remove <symbol>",
    summary: "forget a symbol; no agent's budget or balance changes",
    load: () => import("./remove.ts"),
  },
];
