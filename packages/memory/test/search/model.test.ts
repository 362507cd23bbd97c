import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { createLogger } from "@quorate/host";
import { expect, onTestFinished, test } from "vitest";
import { DEFAULT_EMBEDDING_MODEL, huggingFaceEmbedder } from "../../src/search/index.ts";
import { AGENT, chatter, dump, start, topics } from "./support.ts";

const pets = topics("pets", [/puppy|dog/]);

/** Holds back any batch with a puppy in it, until released. */
function slow() {
  const [reached, released] = [Promise.withResolvers(), Promise.withResolvers()];
  async function embed(texts) {
    if (texts.some((text) => text.includes("puppy"))) {
      reached.resolve();
      await released.promise;
    }
    return pets.embed(texts);
  }
  return { embedder: { name: "slow", embed }, reached: reached.promise, release: released.resolve };
}

test("a model that is turned on, or changed, covers the history so far", async () => {
  const { database, say, seqs } = await start();
  await say("We adopted a puppy.", "I drive a hatchback.", ...chatter(100));
  expect(await seqs("Any dog?")).toEqual([]);

  const first = await start({ database, embedder: pets });
  await first.search.embedded();
  expect(await first.seqs("Any dog?")).toEqual([1]);
  await first.search.close();

  const second = await start({ database, embedder: topics("cars", [/nothing/, /hatchback|car\b/]) });
  await second.search.embedded();
  expect(await second.seqs("Any car?")).toEqual([2]);
  expect(await second.seqs("Any dog?")).toEqual([]);
});

test("finds by meaning what was said a moment ago, and genesis memory", async () => {
  const { say, seqs } = await start({ embedder: pets });
  await say("We adopted a puppy.");
  expect(await seqs("Any dog?", { genesis: ["No puppy may enter."] })).toEqual([1, 0]);
});

test("finds a statement by meaning, though the question has been asked 200 times", async () => {
  const { search, say, seqs } = await start({ embedder: pets });
  const asked = Array.from({ length: 100 }, () => ({ texts: ["Any dog?", "I know of no dog."], session: 1 }));
  await say(...asked, "We adopted a puppy.", ...asked);
  await search.embedded();
  expect(await seqs("Any dog?", { limit: 3 })).toContain(101);
});

test("allows for a model that finds all texts alike", async () => {
  const embed = async (texts) => (await pets.embed(texts)).map((vector) => Float32Array.of(...vector, 2));
  const { say, seqs } = await start({ embedder: { name: "alike", embed } });
  await say("We adopted a puppy.", "Lunch is late.");
  expect(await seqs("Any dog?")).toEqual([1]);
});

test("keeps no vector of a part that was erased while the model ran", async () => {
  const { embedder, reached, release } = slow();
  const { database, search, say } = await start({ embedder });
  await say("We adopted a puppy.");
  await reached;
  await search.erase(AGENT, [{ seq: 1, part: 0 }]);
  release();
  await search.embedded();
  expect(await dump(database)).toMatchObject({ search_vectors: [], search_sketches: [] });
});

test("gives no vector to the part that replaced another while the model ran", async () => {
  const { embedder, reached, release } = slow();
  const { search, say, seqs } = await start({ embedder });
  await say("We adopted a puppy.");
  await reached;
  await search.truncate(AGENT, 0);
  await say("Lunch is late.");
  release();
  await search.embedded();
  expect(await seqs("Any dog?")).toEqual([]);
});

test("answers by words when the model cannot be loaded, and says so once", async () => {
  const folder = mkdtempSync(join(tmpdir(), "quorate-model-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const lines = [];
  const log = createLogger("warn", { write: (line) => lines.push(line) });
  const { search, say, seqs } = await start({
    embedder: huggingFaceEmbedder({ model: folder, folder }),
    log,
  });
  await say("We adopted a puppy.");
  expect(await seqs("Which puppy?")).toEqual([1]);
  await expect(search.embedded()).rejects.toMatchObject({ code: "unavailable" });
  await say("The puppy is brown.");
  expect(await seqs("Which puppy?")).toHaveLength(2);
  expect(lines).toEqual([expect.stringContaining("by keywords only")]);
});

const source = { model: DEFAULT_EMBEDDING_MODEL, folder: join(homedir(), ".cache", "quorate", "models") };
const real = huggingFaceEmbedder(source);

async function needModel(skip) {
  await real.embed(["Hello"], AbortSignal.timeout(60_000)).catch((error) => {
    if (!/fetch|network|timeout|forbidden|unauthorized|locate|cannot find/i.test(error.message)) throw error;
    skip(`${DEFAULT_EMBEDDING_MODEL} cannot be had: ${error.message}`);
  });
}

test("a process ends cleanly while its model is at work", async ({ skip }) => {
  await needModel(skip);
  const script = `
    import { huggingFaceEmbedder } from "${new URL("../../src/search/embeddings/hugging-face.ts", import.meta.url)}";
    const embedder = huggingFaceEmbedder(${JSON.stringify(source)});
    const stop = new AbortController();
    embedder.embed(Array(10_000).fill("word ".repeat(200)), stop.signal).catch((error) => console.log(error.name));
    await embedder.embed(["one", "two"]);
    stop.abort();`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script]);
  expect(stdout).toBe("AbortError\n");
});

test("the default model finds a paraphrase, and not an unrelated text", async ({ skip }) => {
  await needModel(skip);
  const { search, say, seqs } = await start({ embedder: real });
  await say("We adopted a puppy.", "My bicycle is red.", "The invoice is overdue.");
  await search.embedded();
  expect(await seqs("Do we have a dog?")).toEqual([1]);
  expect(await seqs("Which bills are unpaid?")).toEqual([3]);
  expect(await seqs("What is the capital of Peru?")).toEqual([]);
  expect(await seqs("What colour is my bicycle?", { threshold: 0.9 })).toEqual([]);
});
