import { decisionStatuses, holds, requestOutcomes, roles } from "@quorate/protocol";
import { expect, test } from "vitest";
import { readContracts } from "../src/contracts/build.ts";
import { meaningOf } from "../src/contracts/page.ts";

const [decisions, ledger] = readContracts(["src/Decisions.sol", "src/InteractionLedger.sol"]);

test("an event takes its meaning from NatSpec or a notice, and must have one", () => {
  const { members } = decisions;
  expect(meaningOf("Confirmed", {}, members)).toBe("The approver confirmed a verdict that has no action.");
  expect(meaningOf("Held", { Held: "It waits." }, members)).toBe("It waits.");
  expect(() => meaningOf("Held", {}, members)).toThrow("Held has no NatSpec");
});

test.each([
  ["IAgentRegistry.Role", roles],
  ["IDecisions.Status", ["none", ...decisionStatuses]],
  ["IInteractionLedger.Outcome", ["none", ...requestOutcomes]],
  ["IPolicies.Hold", holds],
])("the SDK names the values of %s in the contract's order", (name, inSdk) => {
  const { members } = [...decisions.compiled, ...ledger.compiled].find((it) => it.canonicalName === name);
  expect(members.map((it) => it.name.replaceAll(/\B[A-Z]/g, "-$&").toLowerCase())).toEqual(inSdk);
});
