import { type CommandEntry, command } from "../command.ts";

export const tokenCommands: CommandEntry[] = [
  command({
    usage: "token add <symbol> <address>",
    summary: "check a token on chain, and let the home name it by a symbol",
    args: { symbol: "what to call it", address: "the token's contract" },
    details:
      "The token must have decimals and balances. The command warns if the token calls itself otherwise, and refuses a symbol that is in use. A console reads the symbols when its node starts.",
    examples: ["token add USDC 0x…"],
    json: "`symbol`, `address`, `decimals` and `warnings`.",
    load: () => import("./add.ts"),
  }),
  command({
    usage: "token list",
    summary: "list the tokens that the home names by symbol",
    examples: ["token list"],
    json: "An array of `symbol`, `address` and `decimals`.",
    load: () => import("./list.ts"),
  }),
  command({
    usage: "token remove <symbol>",
    summary: "forget a symbol; no agent's budget or balance changes",
    args: { symbol: "one from quorate token list" },
    examples: ["token remove EURC"],
    json: "`symbol` and `address`.",
    load: () => import("./remove.ts"),
  }),
];
