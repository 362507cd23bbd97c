import { type Home, reach } from "@quorate/home/open";
import {
  type Agent,
  failedAfter,
  failedBefore,
  isQuorateError,
  type Request,
  stringify,
} from "@quorate/protocol";
import { type Interaction, resolveAgent, sendRequest, signRequest } from "@quorate/sdk";
import { howToFind, knownOf, sendNew } from "@quorate/sdk/internal";
import { awaitFollowUps } from "../agents/follow-ups.ts";
import { describeFollowUp, followUpJson } from "../output/follow-ups.ts";
import type { Chat } from "./request.ts";

export const WITHHELD = "(The answer is withheld, because a grant that it rested on has ended.)";

/** An answer that is on chain. `quorate` is what a caller needs to find it there. */
export type Completion = {
  head: { id: string; created: number; model: string };
  content: string;
  usage: { prompt_tokens: number; completion_tokens: number; total_tokens: number };
  quorate: object;
};

/**
 * Asks the agent, and waits for whatever its answer sets off, since a chat has no way to tell of that later.
 * The request is left in `call`. If one is there already, that is sent again.
 */
export async function complete(
  open: () => Promise<Home>,
  { model, text, session }: Chat,
  call: { request?: Request | undefined },
): Promise<Completion> {
  const earlier = call.request;
  const { home, connection, agent, nodes } = await open()
    .then(async (home) => reach(home, await resolveAgent(home.connection, model.trim())))
    .catch((error) => {
      if (!earlier) throw error;
      const subject = { agentId: earlier.agentId };
      const words = `This call repeats one that may still happen, if it has not yet: see ${howToFind(subject)}.`;
      throw failedAfter(error, { words, outcome: "may-still", subject });
    });
  call.request ??= await signRequest(connection, nodes.signer, {
    agentId: agent.agentId,
    text,
    session,
  }).catch(failedBefore);
  const interaction = await (earlier ? sendRequest : sendNew)(connection, nodes, call.request, {});
  return withFollowUps(home, agent, interaction, session).catch((error) => {
    throw isQuorateError(error) && error.outcome ? error : failedAfter(error, knownOf(interaction));
  });
}

async function withFollowUps(
  home: Home,
  agent: Agent,
  interaction: Interaction,
  session: string,
): Promise<Completion> {
  const followUps = await awaitFollowUps(home, interaction);
  const then = await Promise.all(followUps.map((followUp) => describeFollowUp(home, followUp)));
  return completionOf(agent, interaction, { session, followUps: followUps.map(followUpJson) }, then.flat());
}

/** `more` joins its `quorate`, and `lines` follow its answer. */
export function completionOf(
  agent: Agent,
  interaction: Interaction,
  more: object,
  lines: readonly string[] = [],
): Completion {
  const { seq, hash, txHash, response, withheld, sources, record } = interaction;
  const { inputTokens = 0, outputTokens = 0 } = record.header.usage ?? {};
  return {
    head: { id: `chatcmpl-${hash.slice(2)}`, created: record.header.job.pin.timestamp, model: agent.name },
    content: [withheld ? WITHHELD : response, ...lines].join("\n"),
    usage: {
      prompt_tokens: inputTokens,
      completion_tokens: outputTokens,
      total_tokens: inputTokens + outputTokens,
    },
    quorate: { seq, hash, sources, txHashes: [txHash], followUps: [], ...more },
  };
}

export function respond(completion: Completion, chat: Chat, headers: Record<string, string> = {}): Response {
  const response = chat.stream ? respondInChunks(completion, chat) : respondWhole(completion);
  for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
  return response;
}

function respondWhole({ head, content, usage, quorate }: Completion): Response {
  const message = { role: "assistant", content, refusal: null };
  const choices = [{ index: 0, message, logprobs: null, finish_reason: "stop" }];
  const body = stringify({ ...head, object: "chat.completion", choices, usage, quorate });
  return new Response(body, { headers: { "content-type": "application/json" } });
}

/** No word of an answer counts until all of it has landed, so it comes in one piece. */
function respondInChunks({ head, content, usage, quorate }: Completion, { wantsUsage }: Chat): Response {
  const chunks = [
    { choices: [{ index: 0, delta: { role: "assistant", content }, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason: "stop" }], quorate },
    ...(wantsUsage ? [{ choices: [], usage }] : []),
  ];
  const events = [
    ...chunks.map((chunk) => stringify({ ...head, object: "chat.completion.chunk", ...chunk })),
    "[DONE]",
  ];
  const headers = { "content-type": "text/event-stream", "cache-control": "no-store" };
  return new Response(events.map((data) => `data: ${data}\n\n`).join(""), { headers });
}
