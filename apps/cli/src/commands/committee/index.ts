import { type CommandEntry, command } from "../command.ts";
import { config } from "../flags.ts";

export const committeeCommands: CommandEntry[] = [
  command({
    usage: "committee invite <members...>",
    summary: "make an invitation for the members, each given as ADDRESS@URL",
    options: { "--threshold <n>": "how many it takes to sign; a bare majority by default" },
    args: { members: "each committer's address and public URL" },
    details: "An invitation holds no secret.",
    examples: ["committee invite 0xA1…@https://a.example 0xB2…@https://b.example 0xC3…@https://c.example"],
    json: "`invitation`, `threshold` and `members`.",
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
    args: { invitation: "the line that quorate committee invite printed" },
    details:
      "Compare the fingerprint with the other members by voice, and do not use the committee if any differs.",
    examples: ["committee join quorate-invitation-… --serve 0x70997970C51812dc3A010C7d01b50e0d17dc79C8"],
    json: "`committeeId`, `fingerprint`, `threshold`, `members`, `executor`, `relayer` and `config`.",
    load: () => import("./join.ts"),
  }),
  command({
    usage: "committee status [id]",
    summary: "show a committee's fingerprint, and which members are up",
    options: config,
    args: { id: "the committee's ID; the home's by default" },
    examples: ["committee status 3"],
    json: "`committeeId`, `fingerprint`, `threshold`, `canSign` and `members`.",
    load: () => import("./status.ts"),
  }),
];
