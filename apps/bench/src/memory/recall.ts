import { openDatabase } from "@quorate/host";
import { type Embedder, openSearch, type Passage } from "@quorate/memory";
import { MemorySettings, QuorateError } from "@quorate/protocol";
import { cosineOnly, plainBm25, type Retriever } from "./baselines.ts";
import type { Conversation, Question } from "./locomo.ts";
import { type Model, remembering } from "./model.ts";

/** Fractions. `lexical` and `hybrid` are the product; `bm25` and `cosine` are baselines. */
export type Recalls = { lexical: number; hybrid: number | null; bm25: number; cosine: number | null };

export type RecallReport = {
  questions: number;
  recallAt10: Recalls;
  model: string | null;
  /** Why `hybrid` and `cosine` are null. */
  skipped?: string;
  conversations: { questions: number; recallAt10: Recalls }[];
};

const LIMIT = 10;
const AGENT = 1;

export const { threshold: DEFAULT_THRESHOLD } = MemorySettings.parse({});

export async function measureRecall(all: readonly Conversation[], model: Model): Promise<RecallReport> {
  const conversations: RecallReport["conversations"] = [];
  for (const { passages, questions } of all.filter((each) => each.questions.length > 0)) {
    const embedder = model.embedder && remembering(model.embedder);
    const recallAt10 = {
      lexical: await throughSearch(passages, questions),
      hybrid: embedder ? await throughSearch(passages, questions, embedder) : null,
      bm25: await recallOf(plainBm25(passages), questions),
      cosine: embedder ? await recallOf(await cosineOnly(passages, embedder), questions) : null,
    };
    conversations.push({ questions: questions.length, recallAt10 });
  }

  const questions = conversations.reduce((sum, each) => sum + each.questions, 0);
  if (questions === 0) {
    const message =
      "No question of categories 1 to 4 names a turn as its evidence. Check the file's qa lists.";
    throw new QuorateError("invalid_input", message);
  }
  const mean = (name: keyof Recalls): number =>
    conversations.reduce((sum, each) => sum + each.questions * (each.recallAt10[name] ?? 0), 0) / questions;
  const { embedder, skipped } = model;
  return {
    questions,
    recallAt10: {
      lexical: mean("lexical"),
      hybrid: embedder ? mean("hybrid") : null,
      bm25: mean("bm25"),
      cosine: embedder ? mean("cosine") : null,
    },
    model: embedder?.name ?? null,
    skipped,
    conversations,
  };
}

async function throughSearch(
  passages: Passage[],
  questions: Question[],
  embedder?: Embedder,
): Promise<number> {
  const database = openDatabase(":memory:");
  const search = await openSearch({ database, embedder });
  try {
    const toSeq = passages.length;
    await search.add(AGENT, passages, toSeq);
    await search.embedded();
    const everything = { fromSeq: 1, toSeq, genesis: [], threshold: DEFAULT_THRESHOLD };
    const recall = await recallOf(
      async (text, limit) => (await search.find(AGENT, { ...everything, text, limit })).map(({ seq }) => seq),
      questions,
    );
    // Fails if the model gave out part way, which `find` hides.
    await search.embedded();
    return recall;
  } finally {
    await search.close();
    await database.destroy();
  }
}

/** The mean fraction of a question's evidence that is among the passages returned. */
async function recallOf(retrieve: Retriever, questions: readonly Question[]): Promise<number> {
  let sum = 0;
  for (const { text, evidence } of questions) {
    const found = await retrieve(text, LIMIT);
    sum += evidence.filter((seq) => found.includes(seq)).length / evidence.length;
  }
  return sum / questions.length;
}
