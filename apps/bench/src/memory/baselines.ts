import { DatabaseSync } from "node:sqlite";
import type { Embedder, Passage } from "@quorate/memory";

/** The seqs of the best passages for a question, best first. */
export type Retriever = (question: string, limit: number) => Promise<number[]>;

/** SQLite's FTS5 with its Porter stemmer: BM25 over each passage's text, for any word of the question. */
export function plainBm25(passages: readonly Passage[]): Retriever {
  const database = new DatabaseSync(":memory:");
  database.exec("create virtual table passages using fts5(text, tokenize = 'porter unicode61')");
  const insert = database.prepare("insert into passages (rowid, text) values (?, ?)");
  for (const { seq, text } of passages) insert.run(seq, text);
  return async (question, limit) => {
    const words = question.match(/[\p{L}\p{N}]+/gu) ?? [];
    if (words.length === 0) return [];
    return database
      .prepare("select rowid from passages where passages match ? order by rank limit ?")
      .all(words.map((word) => `"${word}"`).join(" OR "), limit)
      .map(({ rowid }) => Number(rowid));
  };
}

export async function cosineOnly(passages: readonly Passage[], embedder: Embedder): Promise<Retriever> {
  const vectors = await embedder.embed(passages.map(({ text }) => text));
  return async (question, limit) => {
    const [asked = new Float32Array()] = await embedder.embed([question]);
    return passages
      .map(({ seq }, index) => ({ seq, nearness: along(asked, vectors[index] as Float32Array) }))
      .sort((a, b) => b.nearness - a.nearness)
      .slice(0, limit)
      .map(({ seq }) => seq);
  };
}

/** The cosine, times the length of `asked`, which is the same for every passage. */
function along(asked: Float32Array, vector: Float32Array): number {
  return vector.reduce((sum, value, at) => sum + value * (asked[at] as number), 0) / Math.hypot(...vector);
}
