import { afterEach, beforeAll, expect, test } from "vitest";
import { about, failure, given, run, transactionCount, write } from "../support/shared.ts";

const payee = "0x70997970C51812dc3A010C7d01b50e0d17dc79C8";
const typo = payee.replace("79C8", "79C9");
const pay = (sum, to, ...more) => ["propose", "careful", "--key", "k", "--send", sum, "--to", to, ...more];

let sent = 0;
beforeAll(async () => {
  await given("name: careful\nrules: { limits: { ETH: 5 } }");
  sent = await transactionCount();
});
afterEach(async () => expect(await transactionCount()).toBe(sent));

test.each([
  ["a mistyped address", pay("1 ETH", typo), /checksum/],
  ["an agent's ID as a payee", pay("1 ETH", "1"), /not an address/],
  ["too many decimals", pay("0.0000001 USDC", payee), /more decimals than the 6 of USDC/],
  ["an ambiguous amount", pay("1,000 USDC", payee), /comma/],
  ["an unknown token", pay("1 DOGE", payee), /one of: ETH, USDC/],
  ["an address that is no token", pay(`1 ${payee}`, payee), /not a token/],
  ["an amount with no quotes", pay("1", payee, "ETH"), /in quotes/],
  ["two payees", pay("1 ETH", payee, "--to", payee), /given twice/],
  ["--unsigned where it cannot be honoured", pay("1 ETH", payee, "--unsigned"), /--unsigned/],
  ["a mistyped option", pay("1 ETH", payee, "--retyr"), /Did you mean --retry\? See: quorate propose --help/],
  ["a mistyped decision key", ["decision", "confirm", "careful", "--key", "invoce"], /decision list/],
  ["a mistyped signing key", ["ask", "careful", "Hi", "--as", "alcie"], /alice/],
  ["an unknown agent", ["ask", "carefull", "Hi"], /no agent "carefull"/],
  ["an asker who is not listed", ["ask", "careful", "Hi", "--as", "alice"], /askers/],
  ["more than the account holds", ["agent", "withdraw", "careful", "1 ETH"], /holds only 0 ETH/],
  ["a missing file", ["agent", "create", "nowhere.yaml"], /does not exist/],
  ["a second dev on the home", ["dev", "--port", "0"], /already running/],
])("%s gets one line, and sends nothing", async (_, args, message) => {
  const { code, stdout, stderr } = await run(...args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: "" });
  expect(stderr).toMatch(message);
  expect(stderr).toMatch(/^.+\n$/);
});

test("under --json, a fault in a file or on the command line is an error with a code", async () => {
  expect(await failure("agent", "create", write("name: x\nlobes: y"))).toEqual({
    code: "invalid_input",
    message: expect.stringMatching(/line 2: .*"lobe"/),
  });
  expect((await failure("agent", "crate")).code).toBe("invalid_input");
});

const budgets = (...items) => `policy:\n  budgets:${items.map((it) => `\n    - { ${it} }`).join("")}`;

test.each([
  [`rules:\n  payees:\n    - ${payee}\n    - ${typo}`, /line 5: .*checksum/],
  [`rules:\n  payees: [anyone, ${payee}]`, /line 3: .*both/],
  ["rules:\n  limits: { ETH: 1, eth: 2 }", /line 3: ETH has two limits/],
  [budgets("asset: USDC, perDay: 0.0000001"), /line 4: .*decimals/],
  [budgets(`asset: ETH, perDay: 1${"0".repeat(30)}`), /line 4: .*more than a budget can hold/],
  [
    budgets("asset: USDC, perDay: 1", `asset: ${about.tokens.USDC}, perDay: 2`),
    /line 5: USDC has two budgets/,
  ],
  [`policy:\n  calls: [{ target: ${payee}, function: vote }]`, /line 3: .*signature/],
  ["policy:\n  approver: nobody", /line 3: There is no agent "nobody"/],
  ["policy:\n  approver: careful", /line 3: .*Name a human agent/],
  ["memory: { threshold: 2 }", /line 2: "memory.threshold"/],
  ["tools: [chain_qeury]", /line 2: .*chain_query/],
  ["lobe: builtin:rule", /line 2: .*builtin:rules/],
  ["committee: 9", /line 2: There is no committee 9/],
  ["executors: []", /line 2: "executors"/],
])("a file with %j is refused before the mint", async (text, message) => {
  await expect(given(`name: never\n${text}`)).rejects.toThrow(message);
});
