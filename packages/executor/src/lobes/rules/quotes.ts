import { corrects, type MemoryItem } from "@quorate/memory";
import { clip } from "@quorate/sdk/internal";
import { parseTranscript } from "@quorate/templates";
import { describeOutcome } from "../../situation/decisions.ts";
import type { Turn } from "../lobe.ts";
import { BYLINE, isVerdict, substanceOf } from "./wording.ts";
import { isQuestion, keywordsOf, sentencesOf } from "./words.ts";

/** Its author may also be a name from a team's thread. */
type Said = Omit<MemoryItem, "author"> & { author: string };

const MAX_QUOTES = 3;
const MAX_QUOTE_LENGTH = 320;

/** How memory marks a request that had a proposal. */
const PROPOSAL = /\[proposal "/;

const ABOUT_THE_PAST =
  /\b(earlier|before|previous(ly)?|last|just|said|say|told|asked|ask|remember|recall)\b/i;

/** Lines that quote the memories which bear on a request, most relevant first. */
export async function quotesFor(turn: Turn, { questions }: { questions: boolean }): Promise<string[]> {
  const { text } = turn.request;
  const wanted = keywordsOf(text);
  const items = quotable(turn).filter((item) => questions || states(item));
  const matching = rank(items, wanted);
  const chosen = matching.length > 0 ? correctionsFirst(matching, items) : withoutSharedWords(turn, items);
  const quoteOf = async (item: Said): Promise<string> =>
    `- ${labelOf(item)}: ${JSON.stringify(excerpt(item.text, wanted))}${await endingOf(turn, item)}`;
  return Promise.all(chosen.slice(0, MAX_QUOTES).map(quoteOf));
}

/** How a proposal ended, since its verdict may have been overtaken. Other memories cost no call to the RPC. */
async function endingOf({ readSituation }: Turn, { seq, author, text }: Said): Promise<string> {
  if (!(author === "agent" ? isVerdict(text) : PROPOSAL.test(text))) return "";
  const decision = (await readSituation?.())?.decisions.find((it) => it.seq === seq);
  return decision ? ` (Outcome: ${describeOutcome(decision)}.)` : "";
}

/** Each thing that was said, once, newest first. */
function quotable({ memory, definition }: Turn): Said[] {
  const spoken = [...memory.recent, ...memory.recalled]
    .flatMap((item) => (definition.orchestrators?.some((it) => it === item.author) ? relayedIn(item) : item))
    .map((item) => (item.author === "agent" ? { ...item, text: substanceOf(item.text) } : item))
    .filter(({ text }) => text.trim() !== "")
    .sort((a, b) => b.seq - a.seq || a.part - b.part);
  const sameWords = Map.groupBy(spoken, ({ author, text }) => `${author} ${text}`);
  return [...sameWords.values()].flatMap((copies) => copies.slice(0, 1));
}

/** An orchestrator says nothing of its own: it passes on what others wrote. */
function relayedIn(item: MemoryItem): Said[] {
  const messages = parseTranscript(item.text);
  return messages.length === 0
    ? [item]
    : messages.map(({ author, content }) => ({ ...item, author, text: content.replace(BYLINE, "") }));
}

/** A word counts for more the fewer memories hold it. Earlier questions are quoted only if nothing else matches. */
function rank(items: Said[], wanted: Set<string>): Said[] {
  const entries = items.map((item) => ({ item, shared: [...keywordsOf(item.text).intersection(wanted)] }));
  const holders = Map.groupBy(
    entries.flatMap(({ shared }) => shared),
    (word) => word,
  );
  const weightOf = (word: string): number => 1_000 + Math.floor(1_000 / (holders.get(word)?.length ?? 1));
  const scored = entries
    .filter(({ shared }) => shared.length > 0)
    .map(({ item, shared }) => ({ item, score: shared.reduce((total, word) => total + weightOf(word), 0) }))
    .sort((a, b) => b.score - a.score);

  const statements = scored.filter(({ item }) => states(item));
  const best = statements.length > 0 ? statements : scored.slice(0, 1);
  return best.filter(({ score }) => 2 * score >= (best[0]?.score ?? 0)).map(({ item }) => item);
}

/** Puts what later corrected the best match before it, newest first, and always leaves room for the match. */
function correctionsFirst(matching: Said[], items: Said[]): Said[] {
  const [best] = matching;
  const corrections = items.filter(
    (item) =>
      best &&
      item.seq > best.seq &&
      item.author !== "agent" &&
      states(item) &&
      corrects(item.text, best.text),
  );
  return [...new Set([...corrections.slice(0, MAX_QUOTES - 1), ...matching])];
}

/** "What did I just say?" shares no word with its answer, and recall may match by meaning. */
function withoutSharedWords({ request, memory }: Turn, items: Said[]): Said[] {
  const isAboutThePast = sentencesOf(request.text).some(
    (each) => isQuestion(each) && ABOUT_THE_PAST.test(each),
  );
  const last = items.filter(({ seq }) => isAboutThePast && seq === memory.recent.at(-1)?.seq);
  if (last.length > 0) return last;
  return memory.recalled.flatMap(({ seq, part }) =>
    items.filter((item) => item.seq === seq && item.part === part),
  );
}

/** A short text whole, and a long one from its most relevant sentence on. */
function excerpt(text: string, wanted: Set<string>): string {
  const sentences = sentencesOf(text);
  if (text.length <= MAX_QUOTE_LENGTH) return sentences.join(" ");
  const scores = sentences.map((sentence) => keywordsOf(sentence).intersection(wanted).size);
  const start = scores.indexOf(scores.reduce((a, b) => Math.max(a, b), 0));
  return clip(`${start > 0 ? "..." : ""}${sentences.slice(start).join(" ")}`, MAX_QUOTE_LENGTH);
}

function states({ author, text }: Said): boolean {
  return author === "definition" || !sentencesOf(text).every(isQuestion);
}

function labelOf({ seq, author }: Said): string {
  if (author === "definition") return "My definition says";
  return `In interaction ${seq}, ${author === "agent" ? "I" : author} said`;
}
