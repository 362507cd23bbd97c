// For a model with no tool calling of its own. Each reply is one JSON object, which the server holds to a
// schema of the moves that are legal. A server may ignore the schema, so every reply is checked here too.
import type {
  JSONSchema7,
  LanguageModelV4Content,
  LanguageModelV4FunctionTool,
  LanguageModelV4Message,
  LanguageModelV4Prompt,
} from "@ai-sdk/provider";
import { Introduction, readJson } from "@quorate/protocol";
import { z } from "zod";
import type { Turn } from "../lobe.ts";
import { describeTool, textIn } from "./calls.ts";
import type { Dialect } from "./dialect.ts";
import { asData, labelled } from "./labels.ts";
import type { Step } from "./model.ts";

/** In characters. The server ends the string there, so a model that rambles still reaches its verdict. */
const MAX_REASON_LENGTH = 200;
const MAX_ANSWER_LENGTH = 1_000;

/** The reason comes first, so that the verdict can follow from it. */
const VERDICT = objectOf({
  reason: { type: "string", minLength: 1, maxLength: MAX_REASON_LENGTH },
  approval: { type: "boolean" },
});
const ANSWER = objectOf({ answer: { type: "string", minLength: 1, maxLength: MAX_ANSWER_LENGTH } });

const Verdict = z.strictObject({ reason: z.string().trim().min(1), approval: z.boolean() });
const Move = z.union([
  z.strictObject({ answer: z.string() }),
  z.strictObject({ tool: z.string(), input: z.unknown() }),
]);

export const HOW_TO_DECIDE =
  'Give your verdict as JSON: {"reason": one short sentence, "approval": true or false}. ' +
  "true carries out what the simulation shows, and false rejects it. If in doubt, reject.";
const HOW_TO_ANSWER = 'Reply with JSON. To answer: {"answer": your words}.';
const HOW_TO_CALL = 'To call one of the tools first: {"tool": its name, "input": its arguments}.';

/** A decision is one reply, on a simulation that has been run for the model. Any other request has its tools. */
export function constrainedDialect(turn: Turn): Dialect {
  if (turn.request.proposal) {
    return {
      write: (prompt) => ({ prompt: asText(prompt, []), tools: [], schema: VERDICT }),
      read: readVerdict,
    };
  }
  const tools = turn.tools.map(describeTool);
  const signatures = tools.map(({ name, description, inputSchema: input }) => ({ name, description, input }));
  const notes =
    tools.length > 0 ? [labelled("tools", signatures), HOW_TO_ANSWER, HOW_TO_CALL] : [HOW_TO_ANSWER];
  return {
    write: (prompt, isLast) => ({
      prompt: asText(prompt, notes),
      tools: [],
      schema: isLast || tools.length === 0 ? ANSWER : { anyOf: [ANSWER, ...tools.map(callOf)] },
    }),
    read: readMove,
  };
}

/**
 * Makes the moves of a decision that leave no choice: the simulation, and the rejection of an action that
 * reverts. It gives that rejection's reason, or else the message that asks the model for its verdict.
 */
export async function openDecision(
  turn: Turn,
): Promise<{ rejected: string } | { ask: LanguageModelV4Message }> {
  const observation = await turn.call("introduce_decision", {});
  const { outcome, summary, risks } = Introduction.parse(observation.ok && observation.output);
  if (outcome === "reverts") {
    await turn.call("reply_decision", { approval: false });
    return { rejected: ["Rejected.", ...summary].join(" ") };
  }
  const simulation = labelled("simulation", [{ summary, risks }]);
  const text = `introduce_decision has been called, and gave this data:\n${simulation}\n\n${HOW_TO_DECIDE}`;
  return { ask: { role: "user", content: [{ type: "text", text }] } };
}

function objectOf(properties: Record<string, JSONSchema7>): JSONSchema7 {
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

/** What a server may fail to compile into a grammar. The tool checks its input in any case. */
const UNCOMPILED = new Set(["pattern", "format", "maxLength", "maxItems", "minimum", "maximum"]);

function callOf({ name, inputSchema }: LanguageModelV4FunctionTool): JSONSchema7 {
  const text = JSON.stringify(inputSchema, (key, value) =>
    UNCOMPILED.has(key) && typeof value !== "object" ? undefined : value,
  );
  // A reference is relative to the tool's own schema, which is no longer the root.
  const input = text.includes('"$ref"') ? { type: "object" } : JSON.parse(text);
  return objectOf({ tool: { const: name }, input });
}

/** The conversation in the roles that every chat template has, taking turns as some of them insist. */
function asText(prompt: LanguageModelV4Prompt, notes: readonly string[]): LanguageModelV4Prompt {
  const messages: LanguageModelV4Prompt = [];
  for (const message of prompt) {
    if (message.role === "system") {
      messages.push({ role: "system", content: [message.content, ...notes].join("\n\n") });
      continue;
    }
    const role = message.role === "assistant" ? "assistant" : "user";
    const last = messages.at(-1);
    const earlier = last?.role === role ? textsOf(last) : [];
    if (last?.role === role) messages.pop();
    messages.push({
      role,
      content: [{ type: "text", text: [...earlier, ...textsOf(message)].join("\n\n") }],
    });
  }
  return messages;
}

function textsOf({ content }: Exclude<LanguageModelV4Message, { role: "system" }>): string[] {
  return content.flatMap((part) => {
    if (part.type === "text") return [part.text];
    if (part.type === "tool-call") return [asData({ tool: part.toolName, input: part.input })];
    return part.type === "tool-result" ? [`<tool_result>\n${Object(part.output).value}\n</tool_result>`] : [];
  });
}

/** Anything but one whole verdict with a reason stays text, which decides nothing. */
function readVerdict(step: Step): Step {
  const text = textIn(step);
  // Of two fields with one name, JSON.parse would keep the last.
  const isSingle = text.match(/"approval"\s*:/g)?.length === 1;
  const isVerdict = isSingle && readJson(Verdict, text) !== undefined;
  return { ...step, content: [isVerdict ? callTo("reply_decision", text) : { type: "text", text }] };
}

function readMove(step: Step): Step {
  const text = textIn(step);
  const move = readJson(Move, text);
  if (move && "tool" in move)
    return { ...step, content: [callTo(move.tool, JSON.stringify(move.input ?? null))] };
  // Prose from a server that ignores the schema is an answer. JSON that is no move is not.
  return { ...step, content: [{ type: "text", text: move?.answer ?? (text.startsWith("{") ? "" : text) }] };
}

function callTo(toolName: string, input: string): LanguageModelV4Content {
  return { type: "tool-call", toolCallId: "call", toolName, input };
}
