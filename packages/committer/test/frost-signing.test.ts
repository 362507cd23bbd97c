import { keccak256 } from "viem";
import { beforeAll, expect, test } from "vitest";
import {
  aggregate,
  createShareSigner,
  groupKeyOf,
  KeyShare,
  verifyGroupSignature,
} from "../src/frost/index.ts";
import { SESSION_MS } from "../src/frost/signer.ts";
import { generate, newAccount, signingRound, signWith } from "./frost-members.ts";

const digest = keccak256("0x01");
const otherDigest = keccak256("0x02");
let shares = [];

beforeAll(async () => {
  shares = (await generate(5, 3)).map(({ share }) => share);
});

const signersAt = (...places) => places.map((place) => createShareSigner(shares[place]));

test.each([[[0, 1, 2]], [[4, 0, 3]], [[1, 2, 3, 4]]])("members %j sign one digest and no other", (places) => {
  const signature = signWith(shares[0], signersAt(...places), digest);
  const key = groupKeyOf(shares[0]);
  expect(verifyGroupSignature(key, digest, signature)).toBe(true);
  expect(verifyGroupSignature(key, otherDigest, signature)).toBe(false);
  expect(verifyGroupSignature(key, digest, { ...signature, ry: signature.ry + 1n })).toBe(false);
});

test("two of five cannot sign", () => {
  expect(() => signingRound(signersAt(0, 1), digest)).toThrow("2 of the 3 members needed");
});

function openSession(signer) {
  const { session, commitment } = signer.commit(digest);
  const others = signersAt(1, 2).map((other) => other.commit(digest).commitment);
  return { session, commitments: [commitment, ...others] };
}

test("a pair of nonces signs once", () => {
  const [signer] = signersAt(0);
  const { session, commitments } = openSession(signer);
  signer.sign(session, commitments);
  const rival = commitments.with(2, signersAt(3)[0].commit(digest).commitment);
  expect(() => signer.sign(session, rival)).toThrow(expect.objectContaining({ code: "expired" }));
});

test.each([
  ["alters the signer's commitment", ([own, ...rest]) => [{ ...own, hiding: rest[0].hiding }, ...rest]],
  ["names a member twice", ([own, second]) => [own, second, second]],
  ["names a stranger", ([own, second, third]) => [own, second, { ...third, member: newAccount().address }]],
])("refuses a list that %s, and drops the nonces all the same", (_, alter) => {
  const [signer] = signersAt(0);
  const { session, commitments } = openSession(signer);
  expect(() => signer.sign(session, alter(commitments))).toThrow(
    expect.objectContaining({ code: "refused" }),
  );
  expect(() => signer.sign(session, commitments)).toThrow(expect.objectContaining({ code: "expired" }));
});

test("nonces do not outlive their time", () => {
  let now = 0;
  const signer = createShareSigner(shares[0], () => now);
  const { session, commitments } = openSession(signer);
  now = SESSION_MS;
  expect(() => signer.sign(session, commitments)).toThrow(expect.objectContaining({ code: "expired" }));
});

test.each([
  ["wrong", (share) => [{ ...share, share: otherDigest }]],
  ["too short", (share) => [{ ...share, share: "0x01" }]],
  ["beyond the group's order", (share) => [{ ...share, share: `0x${"ff".repeat(32)}` }]],
  ["zero", (share) => [{ ...share, share: `0x${"00".repeat(32)}` }]],
  ["missing", () => []],
])("names every signer whose share is %s, and no other", (_, spoil) => {
  const round = signingRound(signersAt(0, 1, 2, 3), digest);
  const spoiled = round.shares.flatMap((share, place) => (place % 2 === 1 ? spoil(share) : [share]));
  expect(aggregate(shares[0], { ...round, shares: spoiled })).toEqual({
    cheaters: [shares[1].member, shares[3].member],
  });
});

test("a committee of one signs alone, and is named for a bad signature", async () => {
  const [{ share }] = await generate(1, 1);
  const round = signingRound([createShareSigner(share)], digest);
  expect(verifyGroupSignature(groupKeyOf(share), digest, aggregate(share, round).signature)).toBe(true);
  expect(aggregate(share, { ...round, digest: otherDigest })).toEqual({ cheaters: [share.member] });
  const junk = [{ member: share.member, share: `0x${"ff".repeat(65)}` }];
  expect(aggregate(share, { ...round, shares: junk })).toEqual({ cheaters: [share.member] });
});

test("a stored share that is another member's does not parse", () => {
  const { error } = KeyShare.safeParse({ ...shares[0], secretShare: shares[1].secretShare });
  expect(error.message).toContain("match its member's public share");
});
