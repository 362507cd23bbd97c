import { expect, test } from "vitest";
import { withStandby } from "../src/intake/standby.ts";

const committee = { members: ["A", "B", "C"].map((account) => ({ account })) };
const commitAt = (length) => ({
  kind: "commit",
  certificate: { epoch: 0, parent: { length, head: `head ${length}` }, commit: { agentId: 3 } },
});

/** Gives a function that offers a task to each operator's relayer at a time, and names those that would pay. */
function relayersOf(operators, down = []) {
  let time = 0;
  const relays = operators.map((member) =>
    withStandby(async () => ({ status: "sent" }), {
      committee,
      standby: { members: ["elsewhere", member], ms: 1_000 },
      down: new Set(down),
      now: () => time,
    }),
  );
  return async (task, at) => {
    time = at;
    const outcomes = await Promise.all(relays.map((relay) => relay(task)));
    return operators.filter((_, index) => outcomes[index].status === "sent").join("");
  };
}

test("one relayer pays at once, the turn moves on with the history, and the rest step in one by one", async () => {
  const payers = relayersOf(["A", "B", "C"]);
  expect([await payers(commitAt(0), 0), await payers(commitAt(1), 0)]).toEqual(["A", "B"]);
  expect(await payers(commitAt(1), 999)).toBe("B");
  expect(await payers(commitAt(1), 1_000)).toBe("BC");
  expect(await payers(commitAt(1), 2_000)).toBe("ABC");
  expect(await payers(commitAt(2), 2_000)).toBe("C");
  expect(await payers({ kind: "confirm", confirmation: { agentId: 4, decisionId: "1" } }, 2_000)).toBe("B");
});

test("nobody waits for an operator whose committer is down", async () => {
  expect(await relayersOf(["B", "C"], ["A"])(commitAt(0), 0)).toBe("B");
});

test("a relayer whose operator is not in the committee waits for nobody", async () => {
  expect(await relayersOf(["D"])(commitAt(1), 0)).toBe("D");
});
