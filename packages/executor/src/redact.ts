// A failure's reason goes into logs and ballots, which carry no grant, and to the asker. Providers quote the prompt
// in their errors, so a reason is cleared of it before it leaves the run.
import { describeError, isQuorateError } from "@quorate/protocol";
import { withoutQuotations } from "@quorate/sdk/internal";
import { FinalError } from "./lobes/lobe.ts";
import { Unfinished } from "./lobes/model/model.ts";
import { Outage } from "./lobes/remote/failures.ts";

/** An escape, such as `\n` or `\u00e9`, or else a word. */
const TOKEN = /\\+(?:u[\da-f]{4}|[nrt])|([\p{L}\p{N}]+)/giu;
/** This many words in a row, in a reason and in the prompt, are taken for a quotation. So is one such word. */
const RUN = 3;
const DISTINCTIVE = /^.{12}|\d{4}/;

const MAX_LENGTH = 1_000;
const WITHHELD =
  "The run failed, and its error is withheld because it may quote a source. Ask without the source to see it.";

function wordsIn(text: string): { word: string; start: number; end: number }[] {
  return [...text.matchAll(TOKEN)].flatMap(({ 1: word, index }) =>
    word ? [{ word: word.toLowerCase(), start: index, end: index + word.length }] : [],
  );
}

/** A message without whatever it repeats of `shown`, from the first such word to the last. */
function withoutEchoes(message: string, shown: readonly string[]): string {
  const prompt = ` ${shown.flatMap((text) => wordsIn(text).map(({ word }) => word)).join(" ")} `;
  const cut = (text: string): string => {
    const words = wordsIn(text);
    const echoes = words.flatMap((first, index) => {
      const run = words.slice(index, index + RUN);
      if (run.length === RUN && prompt.includes(run.map(({ word }) => word).join(" "))) return run;
      return DISTINCTIVE.test(first.word) && prompt.includes(first.word) ? [first] : [];
    });
    const end = Math.max(...echoes.map((it) => it.end));
    return echoes[0] ? `${text.slice(0, echoes[0].start)}…${text.slice(end)}` : text;
  };
  // A quotation may be cut short or escaped, so one that repeats any of the prompt goes whole.
  const isEcho = (quotation: string): boolean => {
    const plain = quotation.replace(/\\+u([\da-f]{4})/gi, (_, code) =>
      String.fromCharCode(parseInt(code, 16)),
    );
    return cut(plain) !== plain;
  };
  return cut(withoutQuotations(message, isEcho));
}

/**
 * A run's error, fit to be kept. `shown` is the text that its lobe was given. Where that rested on a grant, matching
 * is not relied on: only this program's own words are left.
 */
export function redact(error: unknown, run: { shown: readonly string[]; hasGrants: boolean }): unknown {
  const said = describeError(error);
  const isOwn = isQuorateError(error) || [FinalError, Outage, Unfinished].some((it) => error instanceof it);
  if (run.hasGrants && !isOwn) return new Error(WITHHELD);
  const message = withoutEchoes(
    (run.hasGrants ? withoutQuotations(said) : said).slice(0, MAX_LENGTH),
    run.shown,
  );
  if (message === said) return error;
  return error instanceof FinalError ? new FinalError(message) : new Error(message);
}
