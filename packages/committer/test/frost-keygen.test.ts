import { createNodeClient } from "@quorate/sdk";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createDealing } from "../src/frost/dealing.ts";
import { createKeygen, KeyShare } from "../src/frost/index.ts";
import { keygenRoute, signMessage } from "../src/frost/messages.ts";
import { createSealingKey, seal } from "../src/frost/sealing.ts";
import { gather, generate, newAccount, offline } from "./frost-members.ts";

async function open(size, threshold) {
  const group = await gather(size, threshold);
  onTestFinished(group.close);
  return group;
}

const failureOf = (run) =>
  run.then(
    () => "succeeded",
    (error) => error.message,
  );

/** What members 0 and 1 end with when member 2 tampers with its messages. */
function withCheater(group, tamper, options = {}) {
  void failureOf(group.start(2, { tamper }));
  return Promise.all([0, 1].map((index) => failureOf(group.start(index, options))));
}

test("five members end with one key, one registration and a different share each", async () => {
  const results = await generate(5, 3);
  for (const { share, registration } of results) {
    expect(registration).toEqual(results[0].registration);
    expect(KeyShare.parse(JSON.parse(JSON.stringify(share)))).toEqual(share);
    expect(share.publicShares).toEqual(results[0].share.publicShares);
    expect(share.publicShares).not.toContain(share.groupKey);
  }
  expect(new Set(results.map(({ share }) => share.secretShare)).size).toBe(5);
});

test("waits for a member that starts late, and says whom it waits for", async () => {
  const group = await open(3, 2);
  const onWait = vi.fn();
  const early = [group.start(0, { onWait }), group.start(1)];
  await vi.waitFor(() => expect(onWait).toHaveBeenLastCalledWith([group.addresses[2]]), 120_000);
  const results = await Promise.all([...early, group.start(2)]);
  expect(results[2].registration).toEqual(results[0].registration);
});

test("names the member that never came when it is stopped", async () => {
  const group = await open(2, 2);
  const stop = new AbortController();
  const run = group.start(0, { signal: stop.signal, onWait: () => stop.abort() });
  await expect(run).rejects.toMatchObject({
    code: "timeout",
    message: expect.stringContaining(group.addresses[1]),
  });
});

test("a share can be opened only with the key that it was sealed to", async () => {
  const [recipient, other] = await Promise.all([createSealingKey(), createSealingKey()]);
  const secret = crypto.getRandomValues(new Uint8Array(32));
  const sealed = await seal(recipient.publicKey, secret);
  expect(await recipient.open(sealed)).toEqual(secret);
  await expect(other.open(sealed)).rejects.toThrow();
});

test("no committee can register when a member fails to keep its share, and its peers do not learn why", async () => {
  const group = await open(2, 2);
  const keep = () => Promise.reject(new Error("EACCES /secret/path"));
  const [own, peer] = await Promise.all([failureOf(group.start(0, { keep })), failureOf(group.start(1))]);
  expect(own).toContain("EACCES");
  expect(peer).toContain(`${group.addresses[0]} gave up`);
  expect(peer).not.toContain("/secret");
});

test("members who disagree on the terms are told so", async () => {
  const group = await open(2, 2);
  const failures = await Promise.all([
    failureOf(group.start(0)),
    failureOf(group.start(1, { name: "other" })),
  ]);
  for (const failure of failures) expect(failure).toContain("differ on the deployment, members");
});

test("refuses a stranger, and a member's message that another signed, and still finishes", async () => {
  const group = await open(2, 2);
  const first = group.start(0);
  const stranger = newAccount();
  const signed = await signMessage(group.ceremony, stranger, { round: "stop", reason: "no" });
  for (const caller of [stranger, group.accounts[1]]) {
    const call = createNodeClient(offline, caller).call(group.members[0], keygenRoute, {
      ceremony: group.ceremony.id,
      ...signed,
    });
    await expect(call).rejects.toMatchObject({ code: "forbidden" });
  }
  const [a, b] = await Promise.all([first, group.start(1)]);
  expect(a.registration).toEqual(b.registration);
});

describe("catches and names a member who", () => {
  test("tells two stories in the first round", async () => {
    const group = await open(3, 2);
    const { polynomial } = createDealing(group.ceremony, group.addresses[2]);
    const keep = vi.fn();
    const tamper = (message, to) =>
      message.round === "broadcast" && to === 1 ? { ...message, ...polynomial } : message;
    for (const failure of await withCheater(group, tamper, { keep })) {
      expect(failure).toContain(`Member ${group.addresses[2]} signed two different first rounds`);
    }
    expect(keep).not.toHaveBeenCalled();
  });

  test("blames an honest member for a first round that it never signed", async () => {
    const group = await open(3, 2);
    const failures = await withCheater(group, (message) => {
      if (message.round !== "echo") return message;
      const [first, second, own] = message.broadcasts;
      return { ...message, broadcasts: [{ ...first, message: own.message }, second, own] };
    });
    for (const failure of failures) expect(failure).toContain(`Member ${group.addresses[2]} misreported`);
  });

  test.each([
    [
      "cannot prove that it knows its secret",
      (it) => ({ ...it, commitments: it.commitments.toReversed() }),
      "false proof",
    ],
    [
      "raises the threshold with a longer polynomial",
      (it) => ({ ...it, commitments: [...it.commitments, it.commitments[0]] }),
      "wrong size",
    ],
    [
      "gives an encryption key of low order",
      (it) => ({ ...it, encryptionKey: `0x${"00".repeat(32)}` }),
      "encryption key",
    ],
  ])("%s", async (_, alter, complaint) => {
    const group = await open(3, 2);
    const failures = await withCheater(group, async (message) => {
      if (message.round === "broadcast") return alter(message);
      if (message.round !== "echo") return message;
      const own = await signMessage(group.ceremony, group.accounts[2], alter(message.broadcasts[2].message));
      return { ...message, broadcasts: message.broadcasts.with(2, own) };
    });
    for (const failure of failures)
      expect(failure).toMatch(new RegExp(`^Member ${group.addresses[2]} sent .*${complaint}`));
  });

  test.each([
    [
      "deals a share that is off its polynomial",
      (key) => seal(key, new Uint8Array(32).fill(7)),
      "does not match",
    ],
    ["deals a share that cannot be opened", () => "junk", "cannot be decrypted"],
  ])("%s", async (_, sealFor, complaint) => {
    const group = await open(3, 2);
    let victimKey = "";
    const [victim, bystander] = await withCheater(group, async (message, to) => {
      if (message.round === "echo") victimKey = message.broadcasts[0].message.encryptionKey;
      return message.round === "share" && to === 0
        ? { ...message, sealed: await sealFor(victimKey) }
        : message;
    });
    expect(victim).toContain(`Member ${group.addresses[2]} sent a share that ${complaint}`);
    expect(bystander).toContain(`Member ${group.addresses[0]} gave up`);
  });

  test("endorses something else", async () => {
    const group = await open(3, 2);
    const signature = await group.accounts[2].signMessage({ message: "something else" });
    const failures = await withCheater(group, (message) =>
      message.round === "endorsement" ? { ...message, signature } : message,
    );
    for (const failure of failures)
      expect(failure).toContain(`Member ${group.addresses[2]} signed another key`);
  });
});

test.each([
  ["a threshold of half", [0, 1, 2, 3], 2, "Choose one from 3 to 4"],
  ["a threshold above the members", [0, 1], 3, "Choose one from 2 to 2"],
  ["a member listed twice", [0, 1, 1], 2, "listed twice"],
  ["a list without this member", [1, 2], 2, "not among the members"],
])("refuses %s before it sends anything", (_, places, threshold, message) => {
  const accounts = Array.from({ length: 4 }, newAccount);
  const members = places.map((place) => ({ account: accounts[place].address, endpoint: "" }));
  const [account] = accounts;
  const nodes = createNodeClient(offline, account);
  expect(() => createKeygen({ deployment: offline, account, members, threshold, nodes })).toThrow(message);
});
