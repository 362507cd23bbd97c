import { QuorateError } from "@quorate/protocol";
import { clip } from "@quorate/sdk/internal";
import { FinalError, type Reply, type Turn } from "../lobe.ts";
import { callsIn, type GivenVerdict, isVerdict, replayOf, runCalls, textIn } from "./calls.ts";
import { HOW_TO_DECIDE, openDecision } from "./constrained.ts";
import { type Conversation, createConversation, type Terms } from "./conversation.ts";
import { type Model, NoTools, type Step, Unfinished } from "./model.ts";

/** Every committer checks each call, and a record has room for only so many. */
const MAX_CALLS = 64;

const NO_REASON = "Rejected. The model gave no reason.";

/** How much of a reply that fell short the model is shown again. */
const MAX_REPEATED_LENGTH = 400;
/** Stands for an empty reply: no provider takes an empty message, and many want the roles to take turns. */
const NOTHING = "(no reply)";

/** Ways in which a reply falls short. The model is told of one in a run, and a second ends the run. */
const lapses = {
  cut: {
    nudge: "Your reply was cut short, and none of its tool calls ran. Try again, more briefly.",
    error: "had its reply cut short by a limit or a filter",
    fix: "Ask for less, or have the operator raise limits.replyTokens.",
  },
  undecided: {
    nudge:
      "You have given no verdict. Call introduce_decision if you have not, and then reply_decision " +
      "with approval set to true or false, and your reason.",
    error: "ended without a valid call to reply_decision",
    fix: 'Use a model that can call tools, or have the operator set its provider\'s toolCalls to "constrained".',
  },
  malformed: {
    nudge: `That is no verdict. ${HOW_TO_DECIDE}`,
    error: "ended without a verdict that fits its schema",
    fix: "Use a server that enforces a JSON schema in response_format.",
  },
  silent: {
    nudge: "You have written nothing. Give your answer, or the reason for your verdict, as plain text.",
    error: "gave an empty reply",
    fix: "Use another model.",
  },
};

/** What the model has decided so far, and what it has said since. */
type Progress = { approved?: boolean; hasReason?: boolean; text: string };

/** Lets a model call tools until it answers, within the operator's limits. */
export async function runModel(
  load: (signal: AbortSignal) => Promise<Model>,
  turn: Turn,
  terms: Terms,
): Promise<Reply> {
  const { uri, limits } = terms;
  if (turn.request.proposal && !turn.tools.some(({ sideEffects }) => sideEffects === "verdict")) {
    throw new FinalError('The agent cannot decide a proposal. Add "decision" to its tools.');
  }
  const timeLimit = AbortSignal.timeout(Math.ceil(limits.seconds * 1_000));
  const timed = { ...turn, signal: AbortSignal.any([turn.signal, timeLimit]) };
  const progress: Progress = { text: "" };
  let conversation: Conversation | undefined;

  async function runOn(model: Model): Promise<Reply> {
    conversation = createConversation(model, timed, terms);
    if (model.isConstrained && turn.request.proposal) {
      const opened = await openDecision(timed);
      if ("rejected" in opened) return { text: opened.rejected };
      conversation.add(opened.ask);
    }
    await converse(conversation, timed, { uri, model }, progress);
    return { text: progress.text, usage: conversation.usage };
  }

  try {
    return await runOn(await load(timed.signal)).catch(async (error) => {
      // A server that refuses tools does so at the first step, and its model is constrained from then on.
      if (!(error instanceof NoTools) || conversation?.usage.steps !== 0) throw error;
      const model = await load(timed.signal);
      if (!model.isConstrained) throw error;
      return runOn(model);
    });
  } catch (error) {
    // A rejection that was given stands, whatever went wrong after it, or a later job could approve.
    if (conversation && progress.approved === false) {
      return { text: progress.text || NO_REASON, usage: conversation.usage };
    }
    if (!timeLimit.aborted) throw error;
    throw new QuorateError(
      "timeout",
      `${uri} did not finish in ${limits.seconds} s. Use a faster model, or have the operator raise limits.seconds.`,
    );
  }
}

async function converse(
  conversation: Conversation,
  turn: Turn,
  { uri, model }: { uri: string; model: Model },
  progress: Progress,
) {
  let callsMade = 0;
  let wasNudged = false;

  /** A garbled verdict may be an attempt to take an approval back, so the model must then give it again. */
  function onVerdict(verdict: GivenVerdict | undefined, step: Step): void {
    const { approval: approved, reason = "" } = verdict ?? {};
    if (progress.approved === false && approved !== false) return;
    if (progress.approved === approved && !reason) return;
    // Without a reason, words that came with the verdict serve as one, if no others follow.
    Object.assign(progress, {
      approved,
      text: verdict ? reason || textIn(step) : "",
      hasReason: reason !== "",
    });
  }

  function nudge(step: Step, lapse: keyof typeof lapses): void {
    const { nudge, error, fix } = lapses[lapse];
    if (wasNudged) throw new Unfinished(`${uri} ${error}. ${fix}`);
    wasNudged = true;
    const said = clip(textIn(step), MAX_REPEATED_LENGTH) || NOTHING;
    conversation.add(
      { role: "assistant", content: [{ type: "text", text: said }] },
      { role: "user", content: [{ type: "text", text: nudge }] },
    );
  }

  for (;;) {
    const step = await conversation.next();
    const calls = callsIn(step);
    if (!step.isWhole) {
      if (calls.length > 0) onVerdict(undefined, step);
      nudge(step, "cut");
    } else if (calls.length > 0) {
      callsMade += calls.length;
      if (callsMade > MAX_CALLS)
        throw new Unfinished(`${uri} made over ${MAX_CALLS} tool calls. Ask for less.`);
      conversation.add(replayOf(step), await runCalls(turn, calls, (verdict) => onVerdict(verdict, step)));
      // A model that also called another tool may want to change its verdict once it has the result.
      if (progress.hasReason && calls.every((call) => isVerdict(turn, call))) return;
    } else if (turn.request.proposal && progress.approved === undefined) {
      nudge(step, model.isConstrained ? "malformed" : "undecided");
    } else {
      const text = textIn(step);
      // A weak model copies what it seems to have said before.
      if (text && text !== NOTHING) progress.text = text;
      if (progress.text) return;
      nudge(step, "silent");
    }
  }
}
