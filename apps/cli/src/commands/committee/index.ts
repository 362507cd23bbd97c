import { type CommandEntry, command } from "../command.ts";
import { config } from "../flags.ts";

export const committeeCommands: CommandEntry[] = [
  command({
    usage: "committee invite <members...>",
    summary: "make an invitation for the members, each given as ADDRESS@URL",
    options: { "--threshold <n>": "how many it takes to sign; a bare majority by default" },
    load: () => import("./invite.ts"),
  }),
  command({
    usage: "committee join <invitation...>",
    summary: "generate the committee's key with the other members, and write a node's config",
    options: {
      "--serve <addresses>": "the owners whose agents the node works for, with commas between",
      "--host <address>": "where to listen; by default it follows from this member's endpoint",
      "--port <n>": "the port to listen on; the endpoint's by default, or 4800 behind https",
      "--wait <time>": "how long to wait for the others; 30m by default",
    },
    load: () => import("./join.ts"),
  }),
  command({
    usage: "committee status [id]",
    summary: "show a committee's fingerprint, and which members are up",
    options: config,
    load: () => import("./status.ts"),
  }),
];
