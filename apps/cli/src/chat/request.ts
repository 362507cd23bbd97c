import { hashJson, invalidInput, parse, schema } from "@quorate/protocol";
import { z } from "zod";

export const SESSION_HEADER = "x-quorate-session";

/** OpenAI's clients count their tries in a header. */
export function isRetry({ headers }: Request): boolean {
  return Number(headers.get("x-stainless-retry-count")) > 0;
}

const Message = z.object({ role: z.string(), content: z.unknown().optional() });

/** Settings that only tune a model are ignored. One that promises the caller a shape of answer is refused. */
const Body = z.object({
  model: z.string("expected an agent's name").min(1).max(300),
  messages: z.array(Message).min(1),
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
  user: schema.text(1_000).nullish(),
  n: z.literal(1, "an agent gives one answer, so leave it out").nullish(),
  tool_choice: z.enum(["none", "auto"], "an agent calls only its own tools, so leave it out").nullish(),
  response_format: z
    .object({ type: z.literal("text", "an agent answers in text, so leave it out") })
    .nullish(),
});

const words = schema.text(200_000);
const Content = z.union([words, z.array(z.object({ type: z.literal("text"), text: words }))]);

/** What a Chat Completions call asks of an agent. */
export type Chat = {
  model: string;
  text: string;
  session: string;
  /** How many messages the chat has had, which tells the same words said later from a retry. */
  turn: number;
  stream: boolean;
  wantsUsage: boolean;
};

/**
 * Only what the user has said since the last answer is sent: the session's memory holds the rest. Sending
 * answers again would turn them into the asker's own words, which no revocation erases.
 */
export function parseChat(body: unknown, namedSession: string | undefined): Chat {
  const { model, messages, stream, stream_options, user } = parse(Body, body, "request");
  const spoken = messages.filter(({ role }) => role !== "system" && role !== "developer");
  const fresh = spoken.slice(spoken.findLastIndex(({ role }) => role !== "user") + 1);
  const text = fresh.map(textOf).join("\n\n");
  if (!text.trim()) throw invalidInput("There is no new question. End the messages with one from the user.");

  const opening = textOf(spoken.find(({ role }) => role === "user"));
  const session = namedSession || `chat-${hashJson("chat", { user: user ?? null, opening }).slice(2, 18)}`;
  return {
    model,
    text,
    session,
    turn: spoken.length,
    stream: stream === true,
    wantsUsage: stream_options?.include_usage === true,
  };
}

function textOf(message: z.output<typeof Message> | undefined): string {
  const content = Content.safeParse(message?.content).data;
  if (content === undefined) {
    throw invalidInput(
      "A user's message is not text of up to 200,000 characters. Leave out images, audio and files.",
    );
  }
  return typeof content === "string" ? content : content.map((part) => part.text).join("\n");
}
