// Each wire format: what its makers refuse in a request, and a scripted reply in its shape.
import { createHash } from "node:crypto";

const NAME = /^[a-zA-Z0-9_-]{1,64}$/;
const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);
const blocksOf = ({ content }) => (typeof content === "string" ? [{ type: "text", text: content }] : content);

function jsonOrText(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

let ids = 0;

/** What Anthropic binds a block of thinking to: all that came before its message, but for thinking and cache marks. */
export function prefixOf({ system, tools, messages }, length = messages.length) {
  const earlier = messages
    .slice(0, length)
    .map((it) => blocksOf(it).filter(({ type }) => type !== "thinking"));
  const text = JSON.stringify([system, tools, earlier], (key, value) =>
    key === "cache_control" ? undefined : value,
  );
  return `bound:${createHash("sha256").update(text).digest("base64")}`;
}

export const formats = {
  "/v1/chat/completions": {
    complaint({ messages, tools }) {
      if (tools?.length === 0) return "[] is too short - 'tools'";
      for (const { function: tool } of tools ?? []) {
        if (tool.parameters.type !== "object" || !tool.parameters.properties) return "Invalid schema";
      }
      for (const [index, { tool_calls: calls = [] }] of messages.entries()) {
        for (const [offset, { id, function: made }] of calls.entries()) {
          if (messages[index + 1 + offset]?.tool_call_id !== id) return `No response to ${id}`;
          if (!NAME.test(made.name) || !isObject(jsonOrText(made.arguments))) return "Invalid tool call";
        }
      }
    },
    reply: ({ text = null, calls, fields, cut, finish, usage = [100, 10] }, { model }) => ({
      id: `chatcmpl-${ids++}`,
      object: "chat.completion",
      created: 1_800_000_000,
      model,
      choices: [
        {
          index: 0,
          message: {
            role: "assistant",
            content: text,
            refusal: null,
            ...fields,
            tool_calls: calls?.map(({ name, args }) => ({
              id: `call_${ids++}`,
              type: "function",
              function: { name, arguments: args },
            })),
          },
          finish_reason: finish ?? (cut ? "length" : calls ? "tool_calls" : "stop"),
        },
      ],
      usage: usage && {
        prompt_tokens: usage[0],
        completion_tokens: usage[1],
        total_tokens: usage[0] + usage[1],
      },
    }),
  },
  "/v1/messages": {
    complaint(body, headers) {
      const { messages, tools, max_tokens } = body;
      if (JSON.stringify(body).split('"cache_control"').length > 5)
        return "A maximum of 4 blocks with cache_control";
      if (!headers["anthropic-version"] || !max_tokens) return "Field required";
      if (tools?.some(({ input_schema }) => input_schema.type !== "object")) return "Invalid input_schema";
      for (const [index, message] of messages.entries()) {
        const blocks = blocksOf(message);
        if (
          blocks.some(
            ({ signature }) => signature?.startsWith("bound:") && signature !== prefixOf(body, index),
          )
        )
          return "Invalid `signature` in `thinking` block. The block is bound to a different conversation.";
        if (blocks.length === 0 || blocks.some(({ text }) => text?.trim() === "")) return "Empty content";
        for (const { id, name, input } of blocks.filter(({ type }) => type === "tool_use")) {
          if (!blocksOf(messages[index + 1]).some((it) => it.tool_use_id === id))
            return `No result for ${id}`;
          if (!NAME.test(name) || !isObject(input)) return "Invalid tool_use";
        }
      }
    },
    reply: ({ text, thinking, calls, cut, finish, usage = [100, 10] }, { model }) => ({
      id: `msg_${ids++}`,
      type: "message",
      role: "assistant",
      model,
      content: [
        ...(thinking ? [{ type: "thinking", ...thinking }] : []),
        ...(text ? [{ type: "text", text }] : []),
        ...(calls ?? []).map(({ name, args }) => ({
          type: "tool_use",
          id: `toolu_${ids++}`,
          name,
          input: typeof args === "string" ? jsonOrText(args) : args,
        })),
      ],
      stop_reason: finish ?? (cut ? "max_tokens" : calls ? "tool_use" : "end_turn"),
      stop_sequence: null,
      usage: { input_tokens: usage[0], output_tokens: usage[1] },
    }),
  },
  "/v1/responses": {
    complaint({ input, tools = [], store }) {
      if (tools.some(({ strict }) => strict !== false))
        return "Invalid schema: 'required' must list every key";
      for (const [index, item] of input.entries()) {
        const isKept =
          item.type === "item_reference" || (item.type === "reasoning" && !item.encrypted_content);
        if (isKept && store === false) return "Items are not persisted when `store` is set to false.";
        if (item.type !== "function_call") continue;
        const before = input.slice(0, index);
        if (item.id?.startsWith("fc_reasoned") && !before.some(({ type }) => type === "reasoning"))
          return "Item of type 'function_call' was provided without its required 'reasoning' item";
        if (!input.slice(index + 1).some(({ call_id }) => call_id === item.call_id))
          return `No tool output found for function call ${item.call_id}.`;
        if (!NAME.test(item.name) || !isObject(jsonOrText(item.arguments))) return "Invalid function call";
      }
    },
    reply: ({ text, thinking, calls = [], cut, finish, usage = [100, 10] }, { model, include = [] }) => ({
      id: `resp_${ids++}`,
      object: "response",
      created_at: 1_800_000_000,
      model,
      status: cut || finish ? "incomplete" : "completed",
      error: null,
      incomplete_details: cut || finish ? { reason: finish ?? "max_output_tokens" } : null,
      output: [
        thinking && {
          type: "reasoning",
          id: `rs_${ids++}`,
          summary: [],
          encrypted_content: include.includes("reasoning.encrypted_content") ? thinking.signature : null,
        },
        text && {
          type: "message",
          id: `msg_${ids++}`,
          role: "assistant",
          content: [{ type: "output_text", text, annotations: [] }],
        },
        ...calls.map(({ name, args }) => ({
          type: "function_call",
          id: `fc_${thinking ? "reasoned" : ""}${ids++}`,
          call_id: `call_${ids++}`,
          name,
          arguments: typeof args === "string" ? args : JSON.stringify(args),
        })),
      ].filter(Boolean),
      usage: { input_tokens: usage[0], output_tokens: usage[1] },
    }),
  },
  "/v1beta/models/*": {
    complaint({ contents }) {
      for (const [index, { parts }] of contents.entries()) {
        if (parts.length === 0) return "contents.parts must not be empty.";
        const calls = parts.filter(({ functionCall }) => functionCall);
        if (calls.length === 0) continue;
        if (!calls[0].thoughtSignature)
          return "Function call is missing a thought_signature in functionCall parts.";
        if (
          contents[index + 1]?.parts.filter(({ functionResponse }) => functionResponse).length !==
          calls.length
        )
          return "The number of function response parts must equal the number of function call parts.";
      }
    },
    reply: ({ text, thinking, calls = [], cut, finish, usage = [100, 10] }) => ({
      candidates: [
        {
          content: {
            role: "model",
            parts: [
              ...(thinking ? [{ text: thinking.thinking, thought: true }] : []),
              ...(text ? [{ text }] : []),
              ...calls.map(({ name, args }, index) => ({
                functionCall: { name, args: typeof args === "string" ? jsonOrText(args) : args },
                thoughtSignature: index === 0 ? (thinking?.signature ?? `signed${ids++}`) : undefined,
              })),
            ],
          },
          finishReason: finish ?? (cut ? "MAX_TOKENS" : "STOP"),
        },
      ],
      usageMetadata: { promptTokenCount: usage[0], candidatesTokenCount: usage[1] },
    }),
  },
};
