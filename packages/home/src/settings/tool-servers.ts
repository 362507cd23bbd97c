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
    command: z
      .string()
      .min(1)
      .optional()
      .describe("A program to start in the home's folder, with no shell, when it is first needed."),
    args: z.array(z.string()).optional().describe("Its arguments."),
    env: z.record(z.string(), z.string()).optional().describe("Variables to give it."),
    secretVariables: z
      .array(Variable)
      .optional()
      .describe("Variables of the node's environment that it also gets. No result may hold their values."),
    url: z
      .url({ protocol: /^https?$/, error: "expected an http or https URL" })
      .refine((url) => !/^\w+:\/\/[^/]*@/.test(url), "expected no password; use tokenVariable")
      .optional()
      .describe("A Streamable HTTP server, in place of a `command`. Redirects are refused."),
    tokenVariable: Variable.optional().describe(
      "The environment variable that holds that server's bearer token.",
    ),
    tools: z
      .array(z.string())
      .optional()
      .describe(
        "The only tools that agents may name. Without it, any agent that the node serves may call any read-only one.",
      ),
    seconds: z
      .number()
      .positive()
      .max(600)
      .optional()
      .describe("The limit on one call, with the server's start. By default it is 20."),
  })
  .refine(
    (it) => (it.command === undefined) !== (it.url === undefined),
    "expected a command or a url, not both",
  )
  .refine((it) => !(it.url && (it.args ?? it.env ?? it.secretVariables)), "a url takes only a tokenVariable")
  .refine((it) => !(it.command && it.tokenVariable), "a command takes secretVariables, not a tokenVariable");

/** What an operator may write in a home's `tools.json`. */
export const ToolsConfig = z.strictObject({
  version: z.literal(1).describe("The file's format."),
  servers: z
    .record(ToolServerName, Entry)
    .default({})
    .describe(
      "MCP servers, by the names that agents' `customTools` give them: up to 24 small letters, digits and hyphens.",
    ),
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
