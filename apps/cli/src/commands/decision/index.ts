import { type CommandEntry, command } from "../command.ts";
import { consent, decision } from "../flags.ts";
import { json } from "../help.ts";

export const decisionCommands: CommandEntry[] = [
  command({
    usage: "decision show <name>",
    summary: "show a decision's terms, status and simulation",
    options: decision,
    details:
      "For a proposal with no verdict yet, the status is `pending`, and the command says what it waits for.",
    examples: ["decision show treasury --key invoice-7"],
    json: json.decision,
    load: () => import("./show.ts"),
  }),
  command({
    usage: "decision confirm <name>",
    summary: "sign a decision that waits for its approver",
    options: consent,
    takesUnsigned: true,
    details:
      "It signs with the approver's key, has a relayer send the signature, and waits for the result. For a run that is above its mandate, it does what `mandate approve` does.",
    examples: [
      "decision confirm treasury --key invoice-7",
      "decision confirm treasury --key invoice-7 --attempt 1 --yes",
    ],
    json: json.likeDecision,
    load: () => import("./confirm.ts"),
  }),
  command({
    usage: "decision cancel <name>",
    summary: "cancel a decision that has not executed, or withdraw its proposal",
    options: decision,
    takesUnsigned: true,
    details:
      "The owner or the approver may cancel a decision. Its proposer or the owner may withdraw a `pending` proposal.",
    examples: ["decision cancel treasury --key invoice-7"],
    json: json.likeDecision,
    load: () => import("./cancel.ts"),
  }),
  command({
    usage: "decision retry <name>",
    summary: "propose again a decision that was cancelled, rejected or expired",
    options: consent,
    details: "It proposes the same action under the same key, and is safe to repeat.",
    examples: ["decision retry treasury --key invoice-7"],
    json: json.likeDecision,
    load: () => import("./retry.ts"),
  }),
  command({
    usage: "decision list <name>",
    summary: "list an agent's decisions",
    examples: ["decision list treasury"],
    json: "An array of what `decision show` gives.",
    load: () => import("./list.ts"),
  }),
];
