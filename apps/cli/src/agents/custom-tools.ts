import { findKey } from "@quorate/home/keys";
import type { Home } from "@quorate/home/open";
import { resolveSigner } from "@quorate/home/parse/signer";
import { readToolServers } from "@quorate/home/settings/tool-servers";
import { type Definition, majorityOf } from "@quorate/protocol";
import { createToolServers, customTool } from "@quorate/tools";
import type { AgentFile } from "./file.ts";

/** A file's `customTools`, as its definition takes them. */
export async function resolveCustomTools(
  home: Home,
  { fields, source }: AgentFile,
): Promise<object[] | undefined> {
  const tools = [];
  for (const [index, { signer, input, output, ...rest }] of (fields.customTools ?? []).entries()) {
    const at = (key: string): PropertyKey[] => ["customTools", index, key];
    tools.push({
      ...rest,
      input: input ? source.jsonAt(at("input")) : { type: "object", additionalProperties: false },
      ...(output && { output: source.jsonAt(at("output")) }),
      ...(signer && { signer: await source.at(at("signer"), () => resolveSigner(home, signer)) }),
    });
  }
  return tools.length > 0 ? tools : undefined;
}

/**
 * Refuses tools that could not be served, and gives warnings for those that cannot be tried from here. The
 * home's own servers are tried when the agent has no majority without the home's executors.
 */
export async function checkCustomTools(
  home: Home,
  { source }: AgentFile,
  definition: Definition,
): Promise<string[]> {
  const { customTools: tools = [], executors } = definition;
  if (tools.length === 0) return [];
  for (const [index, tool] of tools.entries())
    await source.at(["customTools", index], () => customTool(tool));
  if (executors.filter((it) => !findKey(home.folder, it)).length >= majorityOf(executors)) {
    return ["The agent answers only if its executors have the tool servers that it names."];
  }

  const config = readToolServers(home.folder, process.env);
  // The nodes may have been started with a variable that this command lacks.
  const untried = Object.keys(config).filter((name) => "problem" in Object(config[name]));
  const servers = createToolServers(config);
  try {
    for (const [index, tool] of tools.entries()) {
      if (untried.includes(tool.server)) continue;
      await servers.require(tool).catch((error) => {
        throw source.errorAt(["customTools", index], error.message);
      });
    }
  } finally {
    await servers.close();
  }
  return untried
    .filter((name) => tools.some(({ server }) => server === name))
    .map(
      (name) => `The tool server "${name}" was not tried, because a variable that it needs is not set here.`,
    );
}
