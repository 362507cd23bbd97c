import type { Provider } from "@quorate/executor";
import { embedderOf } from "@quorate/home/settings/embedding";
import { GOOGLE_KEY_VARIABLES, lobesOptionsOf } from "@quorate/home/settings/models";
import type { HealthCheck } from "@quorate/host";
import type { OperatorContext } from "@quorate/node/operator/context";
import { invalidInput, QuorateError } from "@quorate/protocol";
import { z } from "zod";

const TIMEOUT_MS = 10_000;

/** The variables that show an operator to have chosen a provider that needs no entry. No other is called. */
const CHOSEN_BY: Record<string, string[]> = {
  openai: ["OPENAI_API_KEY", "OPENAI_BASE_URL"],
  anthropic: ["ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL"],
  google: [...GOOGLE_KEY_VARIABLES, "GOOGLE_GEMINI_BASE_URL"],
  openrouter: ["OPENROUTER_API_KEY", "OPENROUTER_BASE_URL"],
  ollama: ["OLLAMA_HOST"],
};

const Listing = z.object({ data: z.array(z.object({ id: z.string() })), has_more: z.boolean().optional() });

const GoogleListing = z
  .object({ models: z.array(z.object({ name: z.string() })), nextPageToken: z.string().optional() })
  .transform(({ models, nextPageToken }) => ({
    data: models.map(({ name }) => ({ id: name.replace(/^models\//, "") })),
    has_more: Boolean(nextPageToken),
  }));

/** Asks each provider for its list of models, which costs no tokens. */
export function modelChecks({ home, models }: OperatorContext, env: NodeJS.ProcessEnv): HealthCheck[] {
  const { providers = {} } = lobesOptionsOf(home, models, env);
  const checks = Object.entries(providers)
    .filter(
      ([name]) => Object.hasOwn(models.providers, name) || CHOSEN_BY[name]?.some((it) => env[it]?.trim()),
    )
    .map(
      ([name, provider]): HealthCheck => ({
        name: `models ${name}`,
        run: () =>
          "problem" in provider ? Promise.reject(invalidInput(provider.problem)) : checkProvider(provider),
      }),
    );
  if (checks.length === 0) {
    checks.push({ name: "models", run: async () => "No provider is set up. builtin:rules needs none." });
  }
  const { embedding } = models;
  if (embedding === undefined) return checks;
  const checkName = async (): Promise<string> => {
    embedderOf(home, embedding, env);
    return `${embedding} is loaded when it is first needed.`;
  };
  return [...checks, { name: "embedding", run: checkName }];
}

async function checkProvider({ api, url, key, keyName, models = [] }: Provider): Promise<string> {
  const unavailable = (message: string): QuorateError => new QuorateError("unavailable", message);
  const headers = headersFor(api, key);
  const options = { headers, redirect: "error", signal: AbortSignal.timeout(TIMEOUT_MS) } as const;
  // Its own words are never shown: providers quote the key that they refuse.
  const response = await fetch(`${url.replace(/\/+$/, "")}/models`, options).catch(() => {
    throw unavailable("The provider does not answer. Check its URL, and that it is running.");
  });
  const listing = (api === "google" ? GoogleListing : Listing).safeParse(
    await response.json().catch(() => undefined),
  ).data;
  const { status } = response;
  if (status === 401 || status === 403 || (api === "google" && status === 400))
    throw unavailable(`The provider refuses the key. Check ${keyName}.`);
  if (status === 429 || status >= 500)
    throw unavailable(`The provider answers with HTTP ${status}. Check its quota and its status.`);
  if (!listing) return "It answers but lists no models, so the key was not tried.";

  const offered = new Set(listing.data.flatMap(({ id }) => [id, id.replace(/:latest$/, "")]));
  // Anthropic lists a model by its dated name, and also takes an alias.
  const absent = api === "anthropic" || listing.has_more ? [] : models.filter((model) => !offered.has(model));
  if (absent.length > 0)
    throw unavailable(`The provider lacks ${absent.join(", ")}. Correct the list of models in its settings.`);
  return `It lists ${listing.data.length} models.`;
}

function headersFor(api: Provider["api"], key: string | undefined): Record<string, string> {
  if (api === "anthropic") return { "anthropic-version": "2023-06-01", ...(key && { "x-api-key": key }) };
  if (!key) return {};
  return api === "google" ? { "x-goog-api-key": key } : { authorization: `Bearer ${key}` };
}
