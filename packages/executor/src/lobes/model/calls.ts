import type {
  LanguageModelV4FunctionTool,
  LanguageModelV4Message,
  LanguageModelV4ToolCall,
  LanguageModelV4ToolResultPart,
} from "@ai-sdk/provider";
import { Introduction, type Observation, readJson, schema, toJson } from "@quorate/protocol";
import type { Tool } from "@quorate/tools";
import { z } from "zod";
import type { Turn } from "../lobe.ts";
import { asData } from "./labels.ts";
import type { Step } from "./model.ts";

export function describeTool({ name, description, input }: Tool): LanguageModelV4FunctionTool {
  const { $schema: _, ...fields } = z.toJSONSchema(input, { io: "input", unrepresentable: "any" });
  const inputSchema = { type: "object", properties: {}, ...fields };
  return { type: "function", name, description, inputSchema } as LanguageModelV4FunctionTool;
}

export function callsIn({ content }: Step): LanguageModelV4ToolCall[] {
  return content.filter((part) => part.type === "tool-call");
}

export function textIn({ content }: Step): string {
  return content
    .flatMap((part) => (part.type === "text" ? [part.text] : []))
    .join("")
    .trim();
}

/** What the model wrote, with nothing repaired or coerced. Text that is not JSON stays text. */
function inputOf({ input }: LanguageModelV4ToolCall): unknown {
  const value = readJson(z.unknown(), input);
  return value === undefined ? input : value;
}

/** A call to `reply_decision` that succeeded. */
export type GivenVerdict = { approval: boolean; reason: string };

const GivenVerdict = z.object({ approval: z.boolean(), reason: z.string().trim().catch("") });

export function isVerdict({ tools }: Turn, { toolName }: LanguageModelV4ToolCall): boolean {
  return tools.some(({ name, sideEffects }) => name === toolName && sideEffects === "verdict");
}

/** Runs a reply's calls, and gives the message that answers them. A verdict that fails is `undefined`. */
export async function runCalls(
  turn: Turn,
  calls: readonly LanguageModelV4ToolCall[],
  onVerdict: (verdict: GivenVerdict | undefined) => void,
): Promise<LanguageModelV4Message> {
  // The model saw no result of this reply before it gave its verdict, so the verdict comes before them
  // all. Otherwise an approval sent together with introduce_decision would seem to follow the simulation.
  const inOrder = calls.toSorted((a, b) => Number(isVerdict(turn, b)) - Number(isVerdict(turn, a)));

  const content: LanguageModelV4ToolResultPart[] = [];
  for (const call of inOrder) {
    const input = inputOf(call);
    const observation = await turn.call(call.toolName, input);
    if (isVerdict(turn, call)) onVerdict(observation.ok ? GivenVerdict.parse(input) : undefined);
    content[calls.indexOf(call)] = resultOf(call, observation);
  }
  return { role: "tool", content };
}

function resultOf(call: LanguageModelV4ToolCall, observation: Observation): LanguageModelV4ToolResultPart {
  const output = {
    type: observation.ok ? "text" : "error-text",
    value: asData(abridged(observation)),
  } as const;
  return { type: "tool-result", toolCallId: call.toolCallId, toolName: nameOf(call), output };
}

/** More than any action but a run can show. */
const MAX_MOVEMENTS = 48;

/** A simulation's summary tells of every movement, so a long run's are not given twice. */
function abridged(observation: Observation): Observation {
  const simulation = observation.ok ? Introduction.safeParse(observation.output).data : undefined;
  if (!simulation || simulation.movements.length <= MAX_MOVEMENTS) return observation;
  const events = simulation.events.slice(0, MAX_MOVEMENTS);
  const moreEvents = simulation.events.length - events.length;
  const shown = {
    ...simulation,
    movements: "all in the summary",
    events,
    ...(moreEvents > 0 && { moreEvents }),
  };
  return { ok: true, output: toJson(shown) };
}

/** Providers refuse a conversation that holds a name with other characters, even one from their own model. */
function nameOf({ toolName }: LanguageModelV4ToolCall): string {
  return toolName.replace(/[^\w-]/g, "_").slice(0, 64) || "_";
}

const Arguments = z.record(z.string(), schema.json);

/** A reply as the next prompt repeats it. Reasoning goes back with its signature, as providers require. */
export function replayOf({ content }: Step): LanguageModelV4Message {
  type Parts = Extract<LanguageModelV4Message, { role: "assistant" }>["content"];
  const parts = content.flatMap((part): Parts => {
    const metadata = part.providerMetadata && { providerOptions: part.providerMetadata };
    if (part.type === "reasoning" || (part.type === "text" && part.text.trim())) {
      return [{ type: part.type, text: part.text, ...metadata }];
    }
    if (part.type !== "tool-call") return [];
    const input = readJson(Arguments, part.input) ?? {};
    return [{ type: "tool-call", toolCallId: part.toolCallId, toolName: nameOf(part), input, ...metadata }];
  });
  return { role: "assistant", content: parts };
}
