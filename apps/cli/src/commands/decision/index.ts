import { type CommandEntry, command } from "../command.ts";
import { consent, decision } from "../flags.ts";

export const decisionCommands: CommandEntry[] = [
  command({
    usage: "decision show <name>",
    summary: "show a decision's terms, status and simulation",
    options: decision,
    load: () => import("./show.ts"),
  }),
  command({
    usage: "decision confirm <name>",
    summary: "sign a decision that waits for its approver",
    options: consent,
    takesUnsigned: true,
    load: () => import("./confirm.ts"),
  }),
  command({
    usage: "decision cancel <name>",
    summary: "cancel a decision that has not executed, or withdraw its proposal",
    options: decision,
    takesUnsigned: true,
    load: () => import("./cancel.ts"),
  }),
  command({
    usage: "decision retry <name>",
    summary: "propose again a decision that was cancelled, rejected or expired",
    options: consent,
    load: () => import("./retry.ts"),
  }),
  command({
    usage: "decision list <name>",
    summary: "list an agent's decisions",
    load: () => import("./list.ts"),
  }),
];
