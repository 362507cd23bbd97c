// What members' reports prove about a request. Fewer than a threshold of them may lie, so one honest member is among
// any threshold, and only a report from every member shows that too few honest ones are left to sign.
import {
  type Committee,
  describeCause,
  type ErrorCode,
  type ErrorOutcome,
  type ErrorSubject,
  QuorateError,
  type Request,
  type RequestStatus,
  type Vote,
  type Wait,
} from "@quorate/protocol";
import type { Hash } from "viem";
import { mostCommon } from "./committee.ts";

/** A member's latest report. One that `turned-away` a request has stored nothing, and may yet admit it. */
export type Word = RequestStatus | { status: "turned-away"; code: ErrorCode; reason: string };

export type Sent = { committee: Committee; request: Request; requestId: Hash };

type Refusal = { code: ErrorCode; reason: string };

const waits: Record<Exclude<Wait, "withdrawn">, string> = {
  resume: "the agent, which is paused or has no definition. Its owner can resume or update it.",
  executors: "the agent's executors. Check that most of them are running.",
  committee: "the committee to sign its answer. Check that enough members are running.",
  relayer: "a relayer to send the committee's certificate. Check that one is running.",
  "no-gas": "a relayer, which has too little to pay for gas. Its operator can fund it.",
  fees: "a relayer, whose fee ceiling is below the chain's gas price. Its operator can raise it.",
  cap: "a relayer, which has spent what its operator allows until midnight UTC.",
};

export const describeTime = (seconds: number): string =>
  new Date(seconds * 1_000).toISOString().replace(".000", "");

export function wordsOf<Status extends Word["status"]>(
  words: Iterable<Word>,
  status: Status,
): Extract<Word, { status: Status }>[] {
  return [...words].filter((word): word is Extract<Word, { status: Status }> => word.status === status);
}

/** What most of the members that hold a request say that it waits for. */
export function commonWait(words: Iterable<Word>): Wait | undefined {
  return mostCommon(
    wordsOf(words, "pending").flatMap(({ wait }) => wait ?? []),
    String,
  );
}

export function describeWait(wait: Wait, verb: "waits" | "waited" = "waits"): string {
  if (wait === "withdrawn") return "It will not be signed again, but the committee had signed it already.";
  return `It ${verb} for ${waits[wait]}`;
}

function diagnose(votes: Vote[]): string {
  const failed = votes.findLast(({ reason }) => reason !== undefined);
  if (failed) return `Executor ${failed.executor}'s answer was ${failed.status}: ${failed.reason}`;
  return "Check that most of the agent's executors and committers, and a relayer with gas, are running.";
}

/** Every report that is a refusal, with its reason. */
export function refusalsIn(words: Iterable<Word>): Refusal[] {
  return [...words].flatMap((word): Refusal[] => {
    if (word.status !== "expired") return "code" in word ? [word] : [];
    return [{ code: "expired", reason: `The request expired unanswered. ${diagnose(word.votes)}` }];
  });
}

/** The reason that most members gave, since callers act on its code. */
export function commonRefusal(words: Iterable<Word>): Refusal | undefined {
  return mostCommon(refusalsIn(words), ({ code }) => code);
}

/** What these reports prove, given at most one from each member. */
export function outcomeOf({ members, threshold }: Committee, words: readonly Word[]): ErrorOutcome {
  if (wordsOf(words, "committed").length >= threshold) return "happened";
  // An honest member says this only of a history that it has read past the deadline.
  const expired = [
    ...wordsOf(words, "expired"),
    ...wordsOf(words, "turned-away").filter(({ code }) => code === "expired"),
  ];
  const barred = words.filter(
    (word) => word.status === "expired" || (word.status === "refused" && word.signedUntil === undefined),
  );
  return expired.length >= threshold || barred.length === members.length ? "did-not" : "may-still";
}

export function subjectOf({ request, requestId }: Pick<Sent, "request" | "requestId">): ErrorSubject {
  return { agentId: request.agentId, requestId, ...(request.proposal && { key: request.proposal.key }) };
}

/** The command that shows what became of a request. A key that a shell would not take as one word is only quoted. */
export function howToFind({ agentId, key }: ErrorSubject): string {
  if (key === undefined) return `\`quorate history ${agentId}\``;
  const command = `quorate decision show ${agentId} --key`;
  return /^\w[\w.:/-]*$/.test(key)
    ? `\`${command} ${key}\``
    : `\`${command} KEY\`, with the key ${JSON.stringify(key)}`;
}

export const DID_NOT = "The request was not carried out, and will not be.";

export function didNot(sent: Sent, { code, reason }: Refusal): QuorateError {
  const message = `${reason.replace(/(?<![.?!])$/, ".")} ${DID_NOT}`;
  return new QuorateError(code, message, { outcome: "did-not", subject: subjectOf(sent) });
}

export function mayStill(
  sent: Pick<Sent, "request" | "requestId">,
  code: ErrorCode,
  why: string,
  cause?: unknown,
): QuorateError {
  const subject = subjectOf(sent);
  const until = describeTime(sent.request.deadline);
  const message = `${why} It may still happen, until ${until}, if it has not yet. Before you repeat it, see ${howToFind(subject)}.`;
  return new QuorateError(code, message, { cause, outcome: "may-still", subject });
}

/** The error for a request whose interaction the caller has not got, given each member's latest report. */
export function errorOf(sent: Sent, words: readonly Word[], failure?: unknown): QuorateError {
  const { members, threshold } = sent.committee;
  const subject = subjectOf(sent);
  const outcome = outcomeOf(sent.committee, words);
  const failed = failure === undefined ? undefined : describeCause(failure);
  if (outcome === "happened") {
    const seq = mostCommon(wordsOf(words, "committed"), ({ seq }) => seq)?.seq ?? 0;
    const why = failed ?? "Let it catch up, or use another.";
    const message = `The request was committed as interaction ${seq}, so do not repeat it: see ${howToFind(subject)}. Your RPC has not shown it: ${why}`;
    return new QuorateError("timeout", message, { cause: failure, outcome, subject: { ...subject, seq } });
  }

  const refusal = commonRefusal(words);
  if (refusal && outcome === "did-not") return didNot(sent, refusal);
  const refusers = refusalsIn(words).length;
  const share = `${refusers} of ${members.length} members`;
  if (refusal && refusers >= threshold) {
    return mayStill(
      sent,
      refusal.code,
      `${describeCause(refusal.reason)} That is reported by ${share}, and is not final.`,
    );
  }
  const wait = commonWait(words);
  const doubted = refusal && `Only ${share} refused it: ${describeCause(refusal.reason)}`;
  const why = (wait && describeWait(wait)) ?? doubted ?? failed;
  return mayStill(
    sent,
    "timeout",
    ["The committee has not said how the request ended.", why ?? []].flat().join(" "),
    failure,
  );
}
