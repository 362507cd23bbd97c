import {
  allOf,
  type Check,
  canonicalJson,
  describeError,
  invalid,
  type Json,
  type Observation,
  schema,
  stopIn,
  type ToolCall,
  unverifiable,
} from "@quorate/protocol";
import { clip, quote } from "@quorate/sdk/internal";
import { verifySeal } from "./browser/session.ts";
import { toolsFor } from "./table.ts";
import { compare, failure, type Tool, type ToolContext } from "./tool.ts";

const MAX_NAME_LENGTH = 64;
export const MAX_INPUT_LENGTH = 16_384;

/** Runs one of a lobe's calls. The lobe's mistakes come back as observations, and RPC errors throw. */
export async function runTool(context: ToolContext, name: string, input: unknown): Promise<ToolCall> {
  const call = { name: clip(name, MAX_NAME_LENGTH), input: recordable(input) };
  const prepared = prepare(context, call);
  if ("mistake" in prepared) return { ...call, observation: prepared.mistake };
  return { ...call, ...(await prepared.tool.run(context, prepared.input)) };
}

/** Checks a run's calls in order, and gives the first that is not valid. It never throws. */
export function verifyToolCalls(
  context: Omit<ToolContext, "calls">,
  calls: readonly ToolCall[],
): Promise<Check> {
  return allOf([
    ...calls.map((call, index) => async () => {
      const check = await verifyCall({ ...context, calls: calls.slice(0, index) }, call).catch(couldNotCheck);
      if (check.status === "valid") return check;
      const name = /^\w+$/.test(call.name) ? call.name : quote(call.name);
      return { ...check, reason: `tool call ${index + 1} (${name}): ${check.reason}` };
    }),
    () => verifySeal({ ...context, calls }).catch(couldNotCheck),
  ]);
}

function couldNotCheck(error: unknown): Check {
  return unverifiable(`this node could not check it: ${describeError(error)}`);
}

async function verifyCall(context: ToolContext, call: ToolCall): Promise<Check> {
  if (stopIn(context.calls) !== undefined) return invalid("the run went on after it was stopped");
  const prepared = prepare(context, call);
  const tool = "tool" in prepared ? prepared.tool : undefined;
  const mayDirect = tool?.sideEffects === "directive" || tool?.sideEffects === "session";
  if (call.directive && !mayDirect) return invalid("that tool gives no directive");
  if ((call.grants || call.stop !== undefined) && tool?.verification !== "signed") {
    return invalid("that tool reads no source");
  }
  if (!("mistake" in prepared)) return prepared.tool.verify(context, prepared.input, call);
  if (call.directive || call.evidence !== undefined)
    return invalid("a call that could not run left something behind");
  return compare(call.observation, prepared.mistake, "it could not have run");
}

function prepare(
  { definition, request }: ToolContext,
  call: Pick<ToolCall, "name" | "input">,
): { tool: Tool; input: unknown } | { mistake: Observation } {
  const tools = toolsFor(definition, request);
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) {
    const choice = tools.map(({ name }) => name).join(", ") || "none";
    return {
      mistake: failure("unknown_tool", `There is no tool ${quote(call.name)}. The tools are: ${choice}.`),
    };
  }
  const parsed = tool.input.safeParse(call.input);
  if (parsed.success) return { tool, input: parsed.data };
  const [issue] = parsed.error.issues;
  const where = issue?.path.length ? ` at ${issue.path.join(".")}` : "";
  const cause = clip(`Invalid input${where}: ${issue?.message}`, 300);
  return { mistake: failure("invalid_input", `${cause}. Call ${tool.name} again with input that fits.`) };
}

/** The input as history will hold it. Tools run on this, so a verifier sees just what they saw. */
function recordable(input: unknown): Json {
  try {
    const text = canonicalJson(input ?? null);
    if (text.length <= MAX_INPUT_LENGTH) return schema.json.parse(JSON.parse(text));
    return `(more than ${MAX_INPUT_LENGTH} characters)`;
  } catch {
    return "(not JSON)";
  }
}
