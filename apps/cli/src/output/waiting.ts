import type { Agent } from "@quorate/protocol";
import type { Output } from "./terminal.ts";

const NOTICE_MS = 30_000;

/** Gives `answer`, and says now and then what it is waiting for. */
export function waitForAgent<Answer>(
  output: Output,
  { name, committeeId }: Agent,
  answer: Promise<Answer>,
): Promise<Answer> {
  const notice = `Waiting for the executors of ${name} and for committee ${committeeId}. Check that they and a relayer are running.`;
  const timer = setInterval(() => output.progress(notice), NOTICE_MS);
  return answer.finally(() => clearInterval(timer));
}
