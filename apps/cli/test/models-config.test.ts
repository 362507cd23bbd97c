import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { lobesOptionsOf, ModelsConfig, readModelsConfig } from "@quorate/home/settings/models";
import { afterAll, expect, test } from "vitest";
import { chooseLobe } from "../src/tour/lobe.ts";
import { scratch } from "./support/binary.ts";

// Nothing here calls a provider.

const home = scratch();
afterAll(home.remove);

const optionsOf = (env, file) => lobesOptionsOf(home.path, ModelsConfig.parse({ version: 1, ...file }), env);
const providersOf = (env, providers) => optionsOf(env, { providers }).providers;

test("a key alone sets up OpenAI or Anthropic, and its absence says which variable to set", () => {
  expect(providersOf({ OPENAI_API_KEY: "one\n", ANTHROPIC_API_KEY: "two" })).toMatchObject({
    openai: { api: "openai", url: "https://api.openai.com/v1", key: "one" },
    anthropic: { api: "anthropic", url: "https://api.anthropic.com/v1", key: "two" },
  });
  const { openai, anthropic } = providersOf({ OPENAI_API_KEY: " " });
  expect(openai.problem).toMatch(/set OPENAI_API_KEY in its environment/);
  expect(anthropic.problem).toMatch(/set ANTHROPIC_API_KEY/);
});

test("a key alone sets up Google or OpenRouter", () => {
  expect(providersOf({ GEMINI_API_KEY: "one", OPENROUTER_API_KEY: "two" })).toMatchObject({
    google: { api: "google", url: "https://generativelanguage.googleapis.com/v1beta", key: "one" },
    openrouter: { api: "openai", url: "https://openrouter.ai/api/v1", key: "two" },
  });
  expect(providersOf({ GOOGLE_GENERATIVE_AI_API_KEY: "one" }).google.key).toBe("one");
  expect(providersOf({}).google.problem).toMatch(/set GEMINI_API_KEY/);
});

test.each(["google", "openrouter"])(
  "an operator's own %s keeps its format, and gets no key unasked",
  (name) => {
    const providers = providersOf(
      { GEMINI_API_KEY: "one", OPENROUTER_API_KEY: "two" },
      { [name]: { url: "https://a.test/v1" } },
    );
    expect(providers[name]).toMatchObject({ api: "openai", key: undefined });
  },
);

test("OPENAI_BASE_URL means Chat Completions, wherever it points", () => {
  expect(providersOf({ OPENAI_BASE_URL: "https://api.openai.com/v1" }).openai.api).toBe("chat");
});

test("Ollama's context is assumed only if the operator gives none", () => {
  const given = [
    providersOf({}),
    providersOf({ OLLAMA_CONTEXT_LENGTH: "8192" }),
    providersOf({}, { ollama: { contextTokens: 8_192 } }),
  ];
  expect(given.map(({ ollama }) => ollama.isContextAssumed)).toEqual([true, false, false]);
});

test("another base URL needs no key, and Anthropic's may leave out its version", () => {
  expect(providersOf({ OPENAI_BASE_URL: "http://a.test/v2" }).openai.url).toBe("http://a.test/v2");
  for (const url of ["http://a.test", "http://a.test/", "http://a.test/v1/"]) {
    expect(providersOf({ ANTHROPIC_BASE_URL: url }).anthropic.url).toBe("http://a.test/v1");
  }
});

test.each([
  [undefined, "http://127.0.0.1:11434/v1"],
  ["0.0.0.0", "http://127.0.0.1:11434/v1"],
  [":9000", "http://127.0.0.1:9000/v1"],
  ["gpu.test:9000", "http://gpu.test:9000/v1"],
  ["[::1]", "http://[::1]:11434/v1"],
  ["https://gpu.test/ollama/", "https://gpu.test/ollama/v1"],
])("OLLAMA_HOST=%s means %s", (host, url) => {
  expect(providersOf({ OLLAMA_HOST: host }).ollama).toMatchObject({ url, contextTokens: 4_096 });
});

test.each(["a.test/v1", "https://me:secret@a.test", "https://a.test/?key=secret"])(
  "the URL %s fails its provider alone, and is not quoted",
  (url) => {
    const { openai, ollama } = providersOf({ OPENAI_BASE_URL: url, OLLAMA_CONTEXT_LENGTH: "16384" });
    expect(openai.problem).toMatch(/set OPENAI_BASE_URL/);
    expect(openai.problem).not.toContain("a.test");
    expect(ollama.contextTokens).toBe(16_384);
  },
);

test("a provider that the operator names gets only the key that its entry names", () => {
  const url = "https://a.test/v1";
  const entries = {
    keyed: { url, keyVariable: "ITS_KEY" },
    unset: { url, keyVariable: "NO_KEY" },
    open: { url },
    openai: { models: ["small"] },
  };
  expect(providersOf({ OPENAI_API_KEY: "one", ITS_KEY: "two" }, entries)).toMatchObject({
    keyed: { api: "openai", url, key: "two" },
    unset: { problem: expect.stringContaining("NO_KEY") },
    open: { url, key: undefined },
    openai: { key: "one", models: ["small"] },
  });
});

test("by default local: may use one folder and download nothing", () => {
  expect(optionsOf({}).local).toMatchObject({
    folders: [join(home.path, "models")],
    downloads: { models: [] },
  });
});

test.each([
  ['{"version": 1, "providers": {"a": {"key": sk-secret}}}', /is not JSON/],
  ['{"version": 1, "providers": {"a": {"key": "sk-secret"}}}', /at providers\.a: Unrecognized key/],
  ['{"version": 1, "providers": {"a": {"keyVariable": "sk-secret"}}}', /never a key/],
  ['{"version": 1, "providers": {"local": {}}}', /at providers\.local/],
  ['{"version": 1, "limits": {"steps": 0}}', /at limits\.steps/],
])("models.json is refused, and not quoted, when it is %s", (text, reason) => {
  writeFileSync(join(home.path, "models.json"), text);
  expect(() => readModelsConfig(home.path)).toThrow(reason);
  expect(() => readModelsConfig(home.path)).not.toThrow(/secret/);
});

test("--lobe allows the one local model that it names", () => {
  const models = ModelsConfig.parse({ version: 1 });
  const folder = join(home.path, "small");
  mkdirSync(folder);
  writeFileSync(join(folder, "config.json"), "{}");
  expect(chooseLobe(`local:${folder}`, models).models.local).toEqual({
    folders: ["models", folder],
    downloads: [],
  });
  expect(chooseLobe("local:org/small", models).models.local.downloads).toEqual(["org/small"]);
  expect(chooseLobe("ollama:org/small", models).models).toEqual(models);
  for (const typed of ["gpt", "builtin:other"])
    expect(() => chooseLobe(typed, models)).toThrow(/is not a lobe/);
});
