import { expect, test } from "vitest";
import { userOf } from "../src/slack/approvers.ts";

const pairing = (user, agentId, owner) => ({ user, human: { agentId, owner } });
const people = {
  paired: [pairing("ana", 1, "0xA"), pairing("bo", 2, "0xAdmin"), pairing("cy", 3, "0xAdmin")],
  wallets: [{ user: "di", address: "0xD" }],
};

test.each([
  ["a human agent's paired account", { humanId: 2, holder: "0xAdmin" }, "bo"],
  ["an unpaired human agent's linked holder", { humanId: 9, holder: "0xD" }, "di"],
  ["nobody for an unpaired one whose holder has another", { humanId: 9, holder: "0xA" }, undefined],
  ["an owner's linked account", { humanId: 0, holder: "0xD" }, "di"],
  ["the person of an owner's one human agent", { humanId: 0, holder: "0xA" }, "ana"],
  ["nobody for an owner who holds several", { humanId: 0, holder: "0xAdmin" }, undefined],
])("it tells %s", (_name, approver, user) => {
  expect(userOf(people, approver)).toBe(user);
});
