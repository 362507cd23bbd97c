import { quote } from "@quorate/sdk/internal";
import { expect, test } from "vitest";
import { FinalError } from "../src/index.ts";
import { redact } from "../src/redact.ts";

const shown = ["Dear Zoë,\nthe vault code is 4471.", "Ask Brightwatermills about the rate."];
const says = (words) => `openai says (400): ${quote(words)}. Choose another model.`;

test.each([
  ["a run of its words", says("Cannot read 'the vault code'"), says("…")],
  ["a run of them with escapes", says("Bad input: Dear Zoë,\nthe"), says("…")],
  ["a number", says("Unexpected 4471"), says("…")],
  ["a long word, cut short", says("Near Brightwatermi"), says("…")],
  ["its words, unquoted", "Failed on THE VAULT CODE is 4471. Stop.", "Failed on …. Stop."],
  ["nothing of it", says("The rate is limited to 5000."), says("The rate is limited to 5000.")],
])("an error that repeats, of the prompt, %s", (_, message, expected) => {
  const error = redact(new FinalError(message), { shown, hasGrants: false });
  expect(error).toBeInstanceOf(FinalError);
  expect(error.message).toBe(expected.replace("\\u2026", "…"));
});

test("under a grant, nothing is kept of anyone else's words, however little they resemble the prompt", () => {
  const encoded = btoa("code is 4471");
  const run = { shown, hasGrants: true };
  expect(redact(new FinalError(says(encoded)), run).message).toBe(
    'openai says (400): "…". Choose another model.',
  );
  expect(redact(new Error(encoded), run).message).toMatch(/^The run failed, and its error is withheld/);
});
