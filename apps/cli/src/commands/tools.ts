import { openAgent } from "@quorate/home/open";
import { type Definition, nameOfCustomTool } from "@quorate/protocol";
import { getDefinition } from "@quorate/sdk";
import { allToolsOf, type Tool } from "@quorate/tools";
import { z } from "zod";
import { table } from "../output/table.ts";
import { quoted } from "../output/terminal.ts";
import type { Context, Input } from "./command.ts";

const effects: Record<Tool["sideEffects"], string> = {
  none: "none",
  verdict: "decides the proposal",
  directive: "acts once the interaction has landed",
  session: "acts on web pages at once",
};

function contractOf({ customTools = [] }: Definition, tool: Tool) {
  const { name, description, errors, sideEffects, verification } = tool;
  const { server, signer } = customTools.find((it) => nameOfCustomTool(it) === name) ?? {};
  const schemaOf = (io: "input" | "output"): object => {
    const { $schema: _, ...schema } = z.toJSONSchema(tool[io], { io: "input", unrepresentable: "any" });
    return schema;
  };
  const [input, output] = [schemaOf("input"), schemaOf("output")];
  return { name, description, input, output, errors, sideEffects, verification, server, signer };
}

function describeContract(contract: ReturnType<typeof contractOf>): string[] {
  const { name, description, input, output, errors, sideEffects, verification, server, signer } = contract;
  const caveat =
    verification === "unverified" ? "; an approval that follows a call waits for the approver" : "";
  const rows = [
    ...(server ? [["Server", server]] : []),
    ["Input", JSON.stringify(input)],
    ["Output", JSON.stringify(output)],
    ["Errors", errors.join(", ")],
    ["Side effects", effects[sideEffects]],
    ["Verification", `${verification}${signer ? ` by ${signer}` : caveat}`],
  ];
  return [name, ...quoted(description, "  "), ...table(rows, "  "), ""];
}

export async function run(context: Context, { args: [name] }: Input<[string]>): Promise<void> {
  const { connection, agent, nodes } = await openAgent(context, name);
  const definition = await getDefinition(connection, nodes, agent);
  const contracts = allToolsOf(definition).map((tool) => contractOf(definition, tool));
  context.output.result(contracts, contracts.flatMap(describeContract).slice(0, -1));
}
