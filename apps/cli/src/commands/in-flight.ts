import type { ErrorJson, Known } from "@quorate/protocol";

/** Keeps what a command knows of its request, so that no later failure reads as if nothing had been sent. */
export type InFlight = {
  note(known: Known): void;
  /** Adds what is known to an error that does not say it. */
  explain(error: unknown): Promise<unknown>;
  /** Stops listening for signals. */
  end(): void;
};

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** With `onStopped`, a signal that comes once something may have left is reported, and then ends the process. */
export function trackInFlight(onStopped?: (error: ErrorJson) => void): InFlight {
  let last: Known | undefined;

  function stop(signal: NodeJS.Signals): void {
    const { words, outcome, subject } = last as Known;
    onStopped?.({
      code: "timeout",
      message: `Stopped waiting, which withdraws nothing. ${words}`,
      outcome,
      ...subject,
    });
    end();
    process.kill(process.pid, signal);
  }

  function end(): void {
    for (const signal of SIGNALS) process.off(signal, stop);
  }

  return {
    note(known) {
      if (onStopped && !last) for (const signal of SIGNALS) process.on(signal, stop);
      last = known;
    },
    async explain(error) {
      if (!last) return error;
      // Help and usage errors answer without loading this.
      const { failedAfter, isQuorateError } = await import("@quorate/protocol");
      return isQuorateError(error) && error.outcome ? error : failedAfter(error, last);
    },
    end,
  };
}
