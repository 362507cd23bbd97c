import { KEY, startProvider } from "@quorate/executor/testing";
import { ModelsConfig } from "@quorate/home/settings/models";
import { afterAll, expect, test } from "vitest";
import { modelChecks } from "../src/doctor/models.ts";

const provider = await startProvider();
afterAll(() => provider.stop());

test("doctor asks Google for its models, with the key in Google's header", async () => {
  const listing = { models: [{ name: "models/gemini-3-pro" }] };
  provider.describe({ "/v1beta/models": ({ headers }) => headers["x-goog-api-key"] === KEY && listing });
  const env = { GOOGLE_GEMINI_BASE_URL: new URL(provider.url).origin, GEMINI_API_KEY: KEY };
  const check = (model) => {
    const models = ModelsConfig.parse({ version: 1, providers: { google: { models: [model] } } });
    return modelChecks({ home: ".", models }, env)[0].run();
  };
  expect(await check("gemini-3-pro")).toBe("It lists 1 models.");
  await expect(check("gemini-9")).rejects.toThrow(/lacks gemini-9/);
});
