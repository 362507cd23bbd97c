import { QuorateError } from "@quorate/protocol";
import type { Hash } from "viem";
import { type Output, quoted } from "../output/terminal.ts";

export type StepSummary = { step: number; title: string; status?: string; txHashes: Hash[] };

/** Tells the tour, and keeps it honest. */
export type Narrator = {
  steps: StepSummary[];
  begin(title: string): void;
  say(...lines: string[]): void;
  /** Says in short what `detail` says in full, so `--verbose` leaves it out. */
  brief(...lines: string[]): void;
  /** Says what only `--verbose` shows, so that the tour can be read in a minute. */
  detail(...lines: string[]): void;
  /** Notes what the chain says of the current step, for `--json`. */
  note(outcome: { status?: string; txHashes: readonly Hash[] }): void;
  /** Ends the tour unless what it is about to say is true. */
  expect(what: string, actual: unknown, expected: unknown): void;
};

/** An answer without the footnote of builtin:rules, since the first step has said what the agent runs on. */
export function answerOf({ response }: { response: string }): string[] {
  return quoted(response).filter((line) => !line.includes("(builtin:rules:"));
}

export function createNarrator(output: Output, isVerbose: boolean): Narrator {
  const steps: StepSummary[] = [];
  const say = (...lines: string[]): void => output.say(...lines.map((line) => `   ${line}`));
  return {
    steps,
    begin(title) {
      steps.push({ step: steps.length + 1, title, txHashes: [] });
      output.say("", `${steps.length}. ${title}`);
    },
    say,
    brief: isVerbose ? () => {} : say,
    detail: isVerbose ? say : () => {},
    note({ status, txHashes }) {
      const step = steps.at(-1);
      if (step) Object.assign(step, { status, txHashes: [...new Set([...step.txHashes, ...txHashes])] });
    },
    expect(what, actual, expected) {
      if (actual === expected) return;
      throw new QuorateError(
        "internal",
        `Step ${steps.length} of the tour went wrong: ${what} is ${actual}, not ${expected}. Undo any change to examples/, or see dev.log in the home.`,
      );
    },
  };
}
