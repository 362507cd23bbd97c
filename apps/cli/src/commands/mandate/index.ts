import { type CommandEntry, command } from "../command.ts";
import { consent } from "../flags.ts";
import { json } from "../help.ts";

const from = { "--from <address>": "the funder, such as a Safe; by default the key that signs" };

export const mandateCommands: CommandEntry[] = [
  command({
    usage: "mandate grant <name>",
    summary: "let an agent pay listed payees from the funder's wallet, up to a budget",
    options: {
      "--budget <amount>": 'the most in one period, such as "5000 USDC"',
      "--per <time>": "the period: day, week, month (30 days), or a time such as 14d",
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
    details:
      "A mandate has up to 300 payees. Its funder is the key that signs, or `--from` with `--unsigned` or `--safe-file`. Granting again replaces the mandate, and adds to the allowance only what the new one needs beyond the old.",
    examples: [
      'mandate grant payables --budget "5000 USDC" --per 30d --payees nimbus,acme',
      'mandate grant payables --budget "5000 USDC" --per 30d --payees-from staff.csv --from 0x… --safe-file batch.json',
    ],
    json: "`funder`, `agentId`, `token`, `perDecision`, `perPeriod`, `period`, `end`, `payees`, `allowanceAdded`, `warnings` and `txHashes`.",
    load: () => import("./grant.ts"),
  }),
  command({
    usage: "mandate revoke <name>",
    summary: "end the funder's mandates to an agent at once",
    options: { "--asset <token>": "only the one in this token", ...from },
    takesUnsigned: true,
    details: "It needs no node. It also ends the allowance, if no other mandate of the funder's rests on it.",
    examples: ["mandate revoke payables"],
    json: "`funder`, `agentId`, `tokens` and `txHashes`.",
    load: () => import("./revoke.ts"),
  }),
  command({
    usage: "mandate list [name]",
    summary: "list the live mandates of an agent, or of every agent",
    options: { "--from <address>": "only this funder's", "--all": "also those that have ended" },
    examples: ["mandate list payables --all"],
    json: "An array of `funder`, `agentId`, `name`, `token`, the limits, `payees`, `live`, `spent`, `windowEnd`, `allowance`, and the `txHashes` of its grant and revocation. Those are empty if 24 reads of the logs do not reach the grant.",
    load: () => import("./list.ts"),
  }),
  command({
    usage: "mandate approve <name>",
    summary: "as its funder, approve a run that is above its mandate",
    options: consent,
    takesUnsigned: true,
    details:
      "It shows every line, adds the run's total to the allowance, approves exactly those lines until the decision expires, and pays them.",
    examples: ["mandate approve payables --key 2030-01 --safe-file batch.json"],
    json: json.likeDecision,
    load: () => import("./approve.ts"),
  }),
];
