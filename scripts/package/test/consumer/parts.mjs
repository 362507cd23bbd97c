// Tries the parts of the installed package that the tour does not reach. Runs on the command's own Node.
import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = dirname(fileURLToPath(import.meta.resolve("quorate/package.json")));
const load = (path) => import(pathToFileURL(join(root, "dist", path)));

// No command needs an optional package in order to load.
const { commands } = await load("apps/cli/src/commands/index.js");
for (const command of commands) assert.equal(typeof (await command.load()).run, "function");

// A thread starts from its compiled file, and finds each format's library.
const { contentOf } = await load("packages/sources/src/text.js");
for (const name of [
  "japanese.pdf",
  "factur-x.pdf",
  "word.docx",
  "sheet.xlsx",
  "page.html",
  "forwarded.eml",
]) {
  const content = await contentOf({ name, bytes: readFileSync(join("invoices", name)) });
  assert.match(content?.text ?? "", /0x[0-9a-f]{40}/i, name);
}

// A process starts too: TLSNotary loads its WebAssembly, starts its threads and has something to send.
const { startParty } = await load("packages/proofs/src/tls/party.js");
const session = new AbortController();
const prover = { role: "prover", serverName: "example.test", sentBytes: 256, receivedBytes: 256 };
const report = await new Promise((resolve) => startParty(prover, session.signal, resolve));
session.abort();
assert.equal(report.frame?.channel, "mpc", report.error);

// Each part whose package is left out names it.
const { huggingFaceEmbedder } = await load("packages/memory/src/search/embeddings/hugging-face.js");
const embedder = huggingFaceEmbedder({ model: join(root, "no-model"), folder: "." });
await assert.rejects(embedder.embed(["text"]), /npm install @huggingface\/transformers/);
const { createBrowserAccess } = await load("packages/proofs/src/browser/index.js");
const browser = createBrowserAccess({ chromium: {}, dstack: {} });
await assert.rejects(browser.open({}, []), /npm install playwright-core/);
await assert.rejects(browser.attester(), /npm install @phala\/dstack-sdk/);
const { createGateway } = await load("apps/cli/src/gateway/gateway.js");
await assert.rejects(createGateway({}).sell(), /npm install @x402\/core/);
const { createA2ARoutes } = await load("apps/cli/src/a2a/routes.js");
const listed = { admitStranger() {}, findListing: async () => ({ agent: {}, definition: {} }) };
const card = await createA2ARoutes(listed)({})(
  new Request("http://127.0.0.1/a2a/a/.well-known/agent-card.json"),
);
assert.match(await card.text(), /npm install @a2a-js\/sdk/);

// Solidity's tools find these by their place on disk or through `exports`.
const client = fileURLToPath(import.meta.resolve("quorate/contracts/src/AgentClient.sol"));
assert.equal(client, join(root, "contracts/src/AgentClient.sol"));
for (const file of [client, ...globSync(join(root, "contracts/src/interfaces/*.sol"))]) {
  for (const [, path] of readFileSync(file, "utf8").matchAll(/from "(\.[^"]+)"/g)) {
    assert.ok(existsSync(join(dirname(file), path)), `${file} imports ${path}`);
  }
}
