import { type CommandEntry, command } from "../command.ts";
import { consent } from "../flags.ts";

const from = { "--from <address>": "the funder, such as a Safe; by default the key that signs" };

export const mandateCommands: CommandEntry[] = [
  command({
    usage: "mandate grant <name>",
    summary: "let an agent pay listed payees from the funder's wallet, up to a budget",
    options: {
      "--budget <amount>": 'the most in one period, such as "5000 USDC"',
      "--per <time>": "the period, such as 30d",
      "--payees <list>": "who may be paid, with commas between",
      "--payees-from <file>": "also everyone in this file of payments",
      "--per-decision <amount>": "the most in one decision; the budget by default",
      "--for <time>": "how long it lasts; 365d by default",
      "--allowance <amount>": "what to add to the allowance; by default the budget for each period",
      "--roles <address>": "the funder's Zodiac Roles modifier, in place of an allowance",
      "--role <key>": "the role in it that the Mandates contract has",
      ...from,
    },
    takesUnsigned: true,
    load: () => import("./grant.ts"),
  }),
  command({
    usage: "mandate revoke <name>",
    summary: "end the funder's mandates to an agent at once",
    options: { "--asset <token>": "only the one in this token", ...from },
    takesUnsigned: true,
    load: () => import("./revoke.ts"),
  }),
  command({
    usage: "mandate list [name]",
    summary: "list the live mandates of an agent, or of every agent",
    options: { "--from <address>": "only this funder's", "--all": "also those that have ended" },
    load: () => import("./list.ts"),
  }),
  command({
    usage: "mandate approve <name>",
    summary: "as its funder, approve a run that is above its mandate",
    options: consent,
    takesUnsigned: true,
    load: () => import("./approve.ts"),
  }),
];
