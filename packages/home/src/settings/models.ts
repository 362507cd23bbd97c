// The operator's side of lobes: the one place where a provider's URL or key is read.
import { join, resolve } from "node:path";
import { LobeLimits, type LobesOptions, type Provider, type UnusableProvider } from "@quorate/executor";
import { schema } from "@quorate/protocol";
import { z } from "zod";
import { readOperatorFile } from "./file.ts";

type Environment = Readonly<Record<string, string | undefined>>;

const OLLAMA_PORT = "11434";
/** The least that Ollama gives a model unless it is told otherwise. */
const OLLAMA_CONTEXT_TOKENS = 4_096;

/** As Google's own SDK and the AI SDK name it. */
export const GOOGLE_KEY_VARIABLES = ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"];

const ProviderEntry = z.strictObject({
  api: z
    .enum(["openai", "chat", "responses", "anthropic", "google"])
    .optional()
    .describe(
      "Its wire format. The default, `openai`, is `responses` at api.openai.com and `chat` elsewhere.",
    ),
  url: z
    .string()
    .optional()
    .describe(
      "What comes before `/chat/completions`, `/responses`, `/messages` or Gemini's `/models`, with no password or query.",
    ),
  keyVariable: z
    .string()
    .regex(/^[A-Z_][A-Z0-9_]*$/, "expected the name of an environment variable, in capitals, and never a key")
    .optional()
    .describe("The environment variable that holds its key."),
  models: z
    .array(z.string())
    .optional()
    .describe("The only models that agents may name. By default they may name any."),
  contextTokens: schema.positive
    .optional()
    .describe("Its context, for a server that does not refuse a prompt that is too long."),
  toolCalls: z
    .enum(["auto", "native", "constrained"])
    .optional()
    .describe(
      "With `native`, tools go in the API's own field. With `constrained`, the reply is held to a JSON Schema of the calls. The default, `auto`, is `native` unless the server says that the model takes no tools.",
    ),
});
type ProviderEntry = z.output<typeof ProviderEntry>;

const ProviderName = z.string().regex(/^(?!(builtin|local)$)[a-z][a-z0-9-]*$/);
const HubName = z.string().regex(/^\w[\w.-]*\/\w[\w.-]*$/, "expected a name such as org/model");

/** What an operator may write in a home's `models.json`. */
export const ModelsConfig = z.strictObject({
  version: z.literal(1).describe("The file's format."),
  providers: z
    .record(ProviderName, ProviderEntry)
    .default({})
    .describe(
      "Providers, by the name that starts a lobe's URI. `openai`, `anthropic`, `google`, `openrouter` and `ollama` need no entry.",
    ),
  local: z
    .strictObject({
      folders: z
        .array(z.string())
        .default(["models"])
        .describe("Folders of models, by their paths from the home."),
      downloads: z
        .array(HubName)
        .default([])
        .describe("The models that may be downloaded from Hugging Face, each as `org/model`."),
    })
    .prefault({})
    .describe("Where `local:` models come from."),
  embedding: z
    .string()
    .min(1)
    .optional()
    .describe(
      "The model with which executors also search memory by meaning: a name on Hugging Face, or a folder.",
    ),
  limits: LobeLimits.prefault({}).describe("What one run of a lobe may take."),
});
export type ModelsConfig = z.output<typeof ModelsConfig>;

export function readModelsConfig(home: string): ModelsConfig {
  return readOperatorFile(join(home, "models.json"), ModelsConfig);
}

/** What this home's executors may run. A provider that is badly set up fails only the agents that name it. */
export function lobesOptionsOf(home: string, config: ModelsConfig, env: Environment): LobesOptions {
  const read = (variable: string): string | undefined => env[variable]?.trim() || undefined;
  const known = knownProviders(read);
  // An entry with one of these names and a URL stands alone, as any other does: it gets no format or key unasked.
  for (const name of ["google", "openrouter"])
    if (config.providers[name]?.url !== undefined) known.delete(name);
  const names = new Set([...known.keys(), ...Object.keys(config.providers)]);
  const entries = new Map(Object.entries(config.providers));
  const providers = [...names].map((name) => [
    name,
    resolveProvider(name, known.get(name), entries.get(name), read),
  ]);

  const { folders, downloads: models } = config.local;
  return {
    providers: Object.fromEntries(providers),
    local: {
      folders: folders.map((folder) => resolve(home, folder)),
      downloads: { models, folder: resolve(home, "downloads"), hubUrl: read("HF_ENDPOINT") },
    },
    limits: config.limits,
  };
}

type Read = (variable: string) => string | undefined;

/** A provider that needs no entry, as its makers' own clients would find it. */
type Known = ProviderEntry & { urlVariable: string; needsKey: boolean; isContextAssumed?: boolean };

function knownProviders(read: Read): Map<string, Known> {
  const [openai, anthropic] = [read("OPENAI_BASE_URL"), read("ANTHROPIC_BASE_URL")];
  const [google, openrouter] = [read("GOOGLE_GEMINI_BASE_URL"), read("OPENROUTER_BASE_URL")];
  const contextTokens = schema.positive.safeParse(Number(read("OLLAMA_CONTEXT_LENGTH"))).data;
  return new Map<string, Known>()
    .set("openai", {
      api: openai ? "chat" : "openai",
      url: openai ?? "https://api.openai.com/v1",
      urlVariable: "OPENAI_BASE_URL",
      keyVariable: "OPENAI_API_KEY",
      needsKey: !openai,
    })
    .set("anthropic", {
      api: "anthropic",
      url: withVersion(anthropic ?? "https://api.anthropic.com"),
      urlVariable: "ANTHROPIC_BASE_URL",
      keyVariable: "ANTHROPIC_API_KEY",
      needsKey: !anthropic,
    })
    .set("google", {
      api: "google",
      url: withVersion(google ?? "https://generativelanguage.googleapis.com", "v1beta"),
      urlVariable: "GOOGLE_GEMINI_BASE_URL",
      keyVariable: GOOGLE_KEY_VARIABLES.find(read) ?? GOOGLE_KEY_VARIABLES[0],
      needsKey: !google,
    })
    .set("openrouter", {
      url: openrouter ?? "https://openrouter.ai/api/v1",
      urlVariable: "OPENROUTER_BASE_URL",
      keyVariable: "OPENROUTER_API_KEY",
      needsKey: !openrouter,
    })
    .set("ollama", {
      url: withVersion(ollamaUrl(read("OLLAMA_HOST") ?? "127.0.0.1")),
      urlVariable: "OLLAMA_HOST",
      keyVariable: "OLLAMA_API_KEY",
      needsKey: false,
      contextTokens: contextTokens ?? OLLAMA_CONTEXT_TOKENS,
      isContextAssumed: contextTokens === undefined,
    });
}

function withVersion(url: string, version = "v1"): string {
  return `${url.replace(new RegExp(`(/${version})?/*$`), "")}/${version}`;
}

/** `OLLAMA_HOST` is also where its server listens, so it may lack a scheme, a port or a host to call. */
function ollamaUrl(host: string): string {
  const withPort = host.replace(/^(\[.*\]|[^:/]*)(?=\/|$)/, `$1:${OLLAMA_PORT}`);
  const url = host.includes("://") ? host : `http://${withPort}`;
  return url.replace(/\/\/(0\.0\.0\.0|\[::\]|(?=:))/, "//127.0.0.1");
}

function resolveProvider(
  name: string,
  known: Known | undefined,
  entry: ProviderEntry = {},
  read: Read,
): Provider | UnusableProvider {
  const {
    api = "openai",
    url = "",
    keyVariable,
    models,
    contextTokens,
    toolCalls = "auto",
  } = { ...known, ...entry };
  const setting = (field: string): string => `providers.${name}.${field} in models.json`;
  const lacking = (cause: string, fix: string): UnusableProvider => ({
    problem: `This executor has no ${cause} for ${name}. Its operator must set ${fix} and restart it.`,
  });

  const { protocol = "", username, password, search, hash } = URL.parse(url) ?? {};
  if (!/^https?:$/.test(protocol) || username || password || search || hash) {
    const where = known && entry.url === undefined ? known.urlVariable : setting("url");
    return lacking("usable URL", `${where} to an http or https URL with no password or query,`);
  }
  const key = keyVariable && read(keyVariable);
  const needsKey = entry.keyVariable !== undefined || (known?.needsKey && entry.url === undefined);
  if (needsKey && !key) return lacking("key", `${keyVariable} in its environment,`);
  return {
    api,
    url,
    key,
    keyName: keyVariable ?? setting("keyVariable"),
    models,
    contextTokens,
    isContextAssumed: known?.isContextAssumed && entry.contextTokens === undefined,
    toolCalls,
  };
}
