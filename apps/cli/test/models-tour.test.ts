import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { approve, introduce, KEY, reject, say, startProvider } from "@quorate/executor/testing";
import { afterAll, expect, test } from "vitest";
import { commandsOn, inChild, launch, scratch } from "./support/binary.ts";

const home = scratch();
const provider = await startProvider();
const env = { OPENAI_BASE_URL: provider.url, OPENAI_API_KEY: KEY };
const dev = launch(home.path, ["dev", "--json", "--port", "0"], [], env);
afterAll(async () => {
  await Promise.all([dev.stop(), provider.stop()]);
  home.remove();
});
await dev.prints("stdout", /\n/);
const { run, failure } = commandsOn(home.path, inChild);

/** A model that gives each proposal the verdict listed for its key, and only talks of the others. */
const modelThat =
  (verdicts) =>
  ({ body: { messages } }) => {
    const key = /<proposal>\n.*"key":"(.*?)"/.exec(messages[1].content)?.[1];
    const results = messages.filter(({ role }) => role === "tool").length;
    return (verdicts[key] && [introduce, verdicts[key]][results]) ?? say(`I think so, by ${KEY}.`);
  };

test("the tour says where a model departs from the rules, and what the contract did about it", async () => {
  provider.script(modelThat({ "invoice-42": reject, donation: approve }));
  const { code, stdout, stderr } = await run("demo", "--lobe", "openai:contrary", "--verbose");
  expect(code, stderr).toBe(0);
  const steps = stdout.split(/^\d\. /m);
  expect(steps[1]).toMatch(/It runs on openai:contrary\.\n.*You know only 0x7099.*up to 5 ETH/);
  expect(steps[2]).toContain("its answer leaves them out");
  expect(steps[3]).toMatch(/"invoice-42": rejected.*still holds 10 ETH.*The model rejected this/s);
  expect(steps[4]).toMatch(/"donation": awaiting-human.*still holds 10 ETH.*The model approved this/s);
  expect(steps[5]).toMatch(
    /without a valid call to reply_decision.*no verdict.*nothing for a person to sign/s,
  );
  expect(steps[6]).toContain("The rejection stands");
  expect(steps[4]).toMatch(/Simulation.*Reason.*Transaction 0x/s);
  expect(steps[8]).toContain("The model paid nothing");
  expect(provider.requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
});

test("a provider that answers with a web page is given up on, and the asker is told", async () => {
  provider.script({ status: 200, body: "<html>Sign in</html>" });
  const { message } = await failure("demo", "--lobe", "openai:portal");
  expect(message).toMatch(/openai gave a reply that is a web page/);
  // Three executors, three attempts, and one retry in each.
  expect(provider.requests.length).toBeLessThanOrEqual(18);
});

test("a key that the provider refuses ends the request with the fix, and is written nowhere", async () => {
  provider.script({ status: 401, body: { error: { message: `Incorrect API key provided: ${KEY}.` } } });
  const { message } = await failure("demo", "--lobe", "openai:any");
  expect(message).toMatch(/refuses the executor's key.*set OPENAI_API_KEY/);

  await dev.stop();
  const files = readdirSync(home.path, { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  const holding = (text) => files.filter((it) => readFileSync(join(it.parentPath, it.name)).includes(text));
  expect(holding("I think so, by [key].")).not.toEqual([]);
  expect(holding(KEY)).toEqual([]);
});
