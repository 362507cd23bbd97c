// A scripted model behind Chat Completions. It knows only what it is shown, and counts what it is sent.
import { listen } from "@quorate/host";
import { countTokens, Reading, randomHash } from "@quorate/protocol";

/** `tokens` counts whole request bodies, with the tools' schemas, at four bytes to a token. */
export type Model = { url: string; used: { calls: number; tokens: number }; close(): Promise<void> };

type Message = { role: string; content: string };

const calling = (name: string, input: object): object => ({
  content: null,
  tool_calls: [
    { id: randomHash().slice(0, 20), type: "function", function: { name, arguments: JSON.stringify(input) } },
  ],
});

function replyTo(messages: readonly Message[]): object {
  const prompt = messages[1]?.content ?? "";
  const [first, second] = messages.filter(({ role }) => role === "tool");
  if (prompt.includes("<proposal>"))
    return first
      ? calling("reply_decision", { approval: true, reason: "They are due." })
      : calling("introduce_decision", {});
  if (!first) {
    const source = [...prompt.matchAll(/Pay what is due in ([\w-]+)/g)].at(-1)?.[1];
    return calling("read_source", { source_id: source, show: "open" });
  }
  if (second) return { content: "I have proposed them." };

  const { text, messages: open = [] } = Reading.parse(
    JSON.parse(/\{.*\}/s.exec(first.content)?.[0] ?? "").output,
  );
  const payments = open.map(({ source_id: cites, start, end }) => {
    const [, reference, amount, to] =
      /(INV-\d+).*Amount due: (\S+) ETH.*(0x\w{40})/s.exec(text.slice(start, end)) ?? [];
    return { to, amount, asset: "ETH", cites, reference };
  });
  return calling("propose", { payments });
}

export async function startModel(): Promise<Model> {
  const server = await listen({ port: 0 });
  const used = { calls: 0, tokens: 0 };
  server.serve(async (request) => {
    if (request.method !== "POST") return new Response(null, { status: 404 });
    const body = await request.text();
    used.calls++;
    used.tokens += countTokens(body);
    const message = { role: "assistant", ...replyTo(JSON.parse(body).messages) };
    const choice = { index: 0, message, finish_reason: "tool_calls" in message ? "tool_calls" : "stop" };
    return Response.json({
      id: "scripted",
      object: "chat.completion",
      created: 0,
      model: "clerk",
      choices: [choice],
    });
  });
  return { url: `${server.url}/v1`, used, close: server.close };
}
