import { expect, test } from "vitest";
import { taskAfterError } from "../src/a2a/task.ts";

const error = { code: "unavailable", message: "The store at /srv/quorate is locked." };
const told = (request) => JSON.stringify(taskAfterError({ id: "1", contextId: "2", request }, error));

test("the cause of a task's trouble is told to the operator, and not to a payer", () => {
  expect(told({})).toContain("/srv/quorate");
  expect(told({ payer: "0x70997970C51812dc3A010C7d01b50e0d17dc79C8" })).not.toContain("/srv/quorate");
});
