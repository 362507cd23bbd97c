// A server that speaks OpenAI's Chat Completions and Anthropic's Messages, and refuses what they refuse.
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";

export const KEY = "sk-proj-Zq7Lw2Xv9Tb4Nc8Rd1Hf6Jk3Mp5Ys0Ue";

/** A reply of text. */
export const say = (text) => ({ text });
/** A reply with one call. `args` is the text that the model writes, or a value that is sent as it is. */
export const call = (name, args = "{}") => ({ calls: [{ name, args }] });
export const introduce = call("introduce_decision");
export const approve = call("reply_decision", '{"approval": true}');
export const reject = call("reply_decision", '{"approval": false}');
export const hang = () => new Promise(() => {});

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

const formats = {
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
    reply: ({ text = null, calls, cut, finish, usage = [100, 10] }, { model }) => ({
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
    complaint({ messages, tools, max_tokens }, headers) {
      if (!headers["anthropic-version"] || !max_tokens) return "Field required";
      if (tools?.some(({ input_schema }) => input_schema.type !== "object")) return "Invalid input_schema";
      for (const [index, message] of messages.entries()) {
        const blocks = blocksOf(message);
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
};

/**
 * `script` gives the replies in order, and the last again and again. A reply may be a function of the
 * request, and one with a `status` is sent as it is.
 */
export async function startProvider() {
  let replies = [];
  let routes = {};
  const requests = [];

  const server = createServer(async (incoming, outgoing) => {
    const { url: path, headers } = incoming;
    const text = await readText(incoming);
    if (!formats[path]) {
      const found = routes[path.replace(/\?.*/, "")];
      outgoing.writeHead(found ? 200 : 404, { "content-type": "application/json" });
      return outgoing.end(JSON.stringify(found ?? { error: { message: "Unknown path" } }));
    }
    const request = { path, headers, text, body: JSON.parse(text), at: performance.now() };
    requests.push(request);

    const format = formats[path];
    const message = format.complaint(request.body, headers);
    const next = replies.length > 1 ? replies.shift() : replies[0];
    const reply = message
      ? { status: 400, body: { type: "error", error: { type: "invalid_request_error", message } } }
      : await (typeof next === "function" ? next(request) : next);
    const body = reply.status ? reply.body : format.reply(reply, request.body);
    outgoing.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    outgoing.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    script(...given) {
      replies = given;
      requests.length = 0;
    },
    /** What it says of itself, by path. */
    describe(given) {
      routes = given;
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
