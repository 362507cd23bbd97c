import { Fault } from "./errors.ts";

/** An executor renders templates that someone else wrote, so everything that one can use up has a limit. */
export const limits = {
  sourceLength: 64_000,
  /** Of the output, and of any text made on the way to it. */
  textBytes: 1_000_000,
  steps: 250_000,
  /** Of blocks and parentheses in a template, and of lists and maps in its data. */
  nesting: 100,
  /** Of a `printf` width or precision. */
  width: 1_000,
} as const;

const BYTES_PER_STEP = 64;

export function overLimit(problem: (limit: string) => string, limit: number): Fault {
  return new Fault(problem(limit.toLocaleString("en-US")), "too_large");
}

/** Counts the work of one rendering. Bytes count too, or a short loop over a long text would run for minutes. */
export class Meter {
  #steps = 0;

  step(bytes = 0): void {
    this.#steps += 1 + bytes / BYTES_PER_STEP;
    if (this.#steps > limits.steps)
      throw overLimit((most) => `The template takes over ${most} steps. Loop over less.`, limits.steps);
  }
}

/** Text under construction, which fails as soon as it is too long. */
export class Writer {
  readonly meter: Meter;
  text = "";

  constructor(meter: Meter) {
    this.meter = meter;
  }

  write(bytes: string): void {
    if (this.text.length + bytes.length > limits.textBytes)
      throw overLimit((most) => `The text is over ${most} bytes long. Print less.`, limits.textBytes);
    this.meter.step(bytes.length);
    this.text += bytes;
  }
}
