import type { CommandEntry } from "../command.ts";
import { decision } from "../flags.ts";

export const decisionCommands: CommandEntry[] = [
  {
    usage: "decision show <name>",
    summary: "show a decision and its simulation",
    options: decision,
    load: () => import("./show.ts"),
  },
  {
    usage: "decision confirm <name>",
    summary: "sign a decision that waits for its approver",
    options: decision,
    takesUnsigned: true,
    load: () => import("./confirm.ts"),
  },
  {
    usage: "decision cancel <name>",
    summary: "cancel a decision that has not executed, or withdraw its proposal",
    options: decision,
    takesUnsigned: true,
    load: () => import("./cancel.ts"),
  },
  {
    usage: "decision list <name>",
    summary: "list an agent's decisions",
    load: () => import("./list.ts"),
  },
];
