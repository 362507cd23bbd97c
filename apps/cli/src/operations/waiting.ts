import type { Agent, ErrorSubject } from "@quorate/protocol";
import type { Decision, SendOptions } from "@quorate/sdk";
import { howToFind } from "@quorate/sdk/internal";
import type { Caller } from "./operation.ts";

const NOTICE_MS = 30_000;

/** Notes that `what` is about to be sent, after which stopping the command does not stop it. */
export function noteSending({ note }: Pick<Caller, "note">, what: string, subject: ErrorSubject): void {
  const words = `The ${what} may have been sent, so it may still happen. Before you repeat it, see ${howToFind(subject)}.`;
  note?.({ words, outcome: "may-still", subject });
}

/** Notes a decision as the chain has it, in case the rest of the command fails. */
export function noteDecided(
  { note }: Pick<Caller, "note">,
  { agentId, key, status }: Decision & { key: string },
): void {
  const subject = { agentId, key };
  note?.({
    words: `Decision ${JSON.stringify(key)} is ${status}: see ${howToFind(subject)}.`,
    outcome: "happened",
    subject,
  });
}

/** Gives what `send` does, and says now and then what its request is waiting for. */
export function waitForAgent<Answer>(
  { progress }: Pick<Caller, "progress">,
  { name, committeeId }: Agent,
  send: (options: SendOptions) => Promise<Answer>,
): Promise<Answer> {
  let cause = `Check that its executors, committee ${committeeId} and a relayer are running.`;
  const timer = setInterval(() => progress(`No answer from ${name} yet. ${cause}`), NOTICE_MS);
  const onWait = (reason: string): void => {
    cause = reason;
  };
  return send({ onWait }).finally(() => clearInterval(timer));
}
