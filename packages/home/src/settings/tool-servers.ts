// The operator's side of custom tools: the one place where a server's command, URL or token is read.
import { resolve } from "node:path";
import { ToolServerName } from "@quorate/protocol";
import type { ToolServer, UnusableToolServer } from "@quorate/tools";
import { z } from "zod";
import { readOperatorFile } from "./file.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export const Variable = z
  .string()
  .regex(
    /^[A-Z_][A-Z0-9_]*$/,
    "expected the name of an environment variable, in capitals, and never its value",
  );

const Entry = z
  .strictObject({
    command: z.string().min(1).optional(),
    args: z.array(z.string()).optional(),
    env: z.record(z.string(), z.string()).optional(),
    secretVariables: z.array(Variable).optional(),
    url: z
      .url({ protocol: /^https?$/, error: "expected an http or https URL" })
      .refine((url) => !/^\w+:\/\/[^/]*@/.test(url), "expected no password; use tokenVariable")
      .optional(),
    tokenVariable: Variable.optional(),
    tools: z.array(z.string()).optional(),
    seconds: z.number().positive().max(600).optional(),
  })
  .refine(
    (it) => (it.command === undefined) !== (it.url === undefined),
    "expected a command or a url, not both",
  )
  .refine((it) => !(it.url && (it.args ?? it.env ?? it.secretVariables)), "a url takes only a tokenVariable")
  .refine((it) => !(it.command && it.tokenVariable), "a command takes secretVariables, not a tokenVariable");

/** What an operator may write in a home's `tools.json`. */
export const ToolsConfig = z.strictObject({
  version: z.literal(1),
  servers: z.record(ToolServerName, Entry).default({}),
});

/** The MCP servers that this home's nodes may use, by the names that definitions give them. */
export function readToolServers(
  home: string,
  env: Environment,
  { servers }: Pick<z.output<typeof ToolsConfig>, "servers"> = readOperatorFile(
    resolve(home, "tools.json"),
    ToolsConfig,
  ),
): Record<string, ToolServer | UnusableToolServer> {
  const read = (variable: string): string => env[variable]?.trim() ?? "";

  function resolveServer(name: string, entry: z.output<typeof Entry>): ToolServer | UnusableToolServer {
    const { command = "", url, secretVariables = [], tokenVariable, ...rest } = entry;
    const unset = (tokenVariable ? [tokenVariable] : secretVariables).find((variable) => !read(variable));
    if (unset) {
      return {
        problem: `This node has no ${unset} for the tool server "${name}". Its operator must set it and restart.`,
      };
    }
    if (url) return { ...rest, url, token: tokenVariable && read(tokenVariable) };
    const secrets = Object.fromEntries(secretVariables.map((variable) => [variable, read(variable)]));
    return { ...rest, command, secrets, cwd: home };
  }
  return Object.fromEntries(
    Object.entries(servers).map(([name, entry]) => [name, resolveServer(name, entry)]),
  );
}
