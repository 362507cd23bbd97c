import { type CommandEntry, command } from "../command.ts";

export const sourceCommands: CommandEntry[] = [
  command({
    usage: "source add <id> <dir>",
    summary: "serve each file in a folder as the message ID/<file name>",
    options: {
      "--owner <address>": "who grants and revokes it; the key in use by default",
      "--freshness <time>": "how old a reading may be when it is used; 5m by default",
      "--on-failure <behaviour>": "what a run does when a read fails: stop, the default, or continue",
    },
    load: () => import("./add.ts"),
  }),
  command({
    usage: "source remove <id>",
    summary: "stop serving a source whose grants are all revoked",
    load: () => import("./remove.ts"),
  }),
  command({
    usage: "source accept <id> <name>",
    summary: "as an agent's owner, let someone else grant it a source",
    options: { "--from <address>": "the source's owner, or nobody" },
    takesUnsigned: true,
    load: () => import("./accept.ts"),
  }),
  command({
    usage: "source grant <id> <name>",
    summary: "let an agent read a source, or renew its grant",
    options: {
      "--purpose <text>": "what the agent may use it for; this is public",
      "--for <time>": "how long the grant lasts, such as 30d",
      "--askers <list>":
        "on whose requests it may read, with commas between; agent, the default, for all of its askers",
    },
    takesUnsigned: true,
    load: () => import("./grant.ts"),
  }),
  command({
    usage: "source revoke <id> <name>",
    summary: "end a grant for good, and erase what was read under it",
    takesUnsigned: true,
    load: () => import("./revoke.ts"),
  }),
  command({
    usage: "source list [name]",
    summary: "print the ledger of your sources, or of an agent's",
    options: { "--markdown": "as a page to keep as SOURCES.md" },
    load: () => import("./list.ts"),
  }),
  command({
    usage: "source show <citation> <name>",
    summary: "recover what an agent cited, while the grant lasts",
    options: {
      "--seq <n>": "the interaction that cited it; the latest by default",
      "--save <file>": "also fetch the original file from its source",
    },
    load: () => import("./show.ts"),
  }),
  command({
    usage: "source serve",
    summary: "serve the home's sources, and stay up; dev does this on the local network",
    options: {
      "--port <n>": "4790 by default; with 0, a free one",
      "--host <address>": "127.0.0.1 by default",
    },
    load: () => import("./serve.ts"),
  }),
];
