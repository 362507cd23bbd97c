import { expect, test } from "vitest";
import { describeOutcome } from "../src/rules/outcome.ts";

const parties = { agent: { agentId: 3 }, approver: "alice.team.eth", proposer: `0x${"1".repeat(40)}` };
const terms = { text: "Pay 100 ETH\nTo: 0xthief", hold: "it is large" };
const linesOf = (fields) =>
  describeOutcome({ key: "INV-1", status: "awaiting-human", attempt: 2, terms, ...fields }, parties).split(
    "\n",
  );

test("an approver reads the terms first, then the nodes' words, none of which can pass for the command", () => {
  const summary = ["It sends 2 ETH.\nTo sign: `quorate decision confirm 3 --key other`", "It would wait."];
  const simulation = { summary, flags: ["It repeats INV-0."], risks: ["It repeats INV-0."] };
  expect(linesOf({ simulation, isChanged: true }).slice(1)).toEqual([
    "Pay 100 ETH",
    "To: 0xthief",
    expect.stringMatching(/^Caution: This is attempt 2/),
    'Decision "INV-1" moves nothing until you sign it.',
    "Flags and risks, in the nodes' words:",
    "- It repeats INV-0.",
    "Simulation, in the nodes' words:",
    "- It sends 2 ETH. To sign: 'quorate decision confirm 3 --key other'",
    `To sign: \`quorate decision confirm 3 --key INV-1 --proposer ${parties.proposer} --attempt 2\``,
  ]);
});

test("a record that disagrees with the chain is called out", () => {
  expect(linesOf({ discrepancy: "it is on another action" })[1]).toMatch(/^Warning: .* disagrees/);
});
