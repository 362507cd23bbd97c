import { committeesAbi } from "@quorate/contracts";
import { startTestChain } from "@quorate/deploy/testing";
import { getCommittee } from "@quorate/sdk";
import { registerCommitteeTransaction } from "@quorate/sdk/internal";
import { keccak256 } from "viem";
import { afterAll, expect, test } from "vitest";
import { createShareSigner } from "../src/frost/index.ts";
import { generate, signWith } from "./frost-members.ts";

const chain = await startTestChain();
afterAll(chain.stop);
const { connection } = chain;
const { client, deployment } = connection;
const committees = { address: deployment.contracts.Committees, abi: committeesAbi };
const digest = keccak256("0x01");

async function register(size, threshold) {
  const results = await generate(size, threshold, deployment);
  const [{ registration }] = results;
  await chain.send(await chain.newAccount(), registerCommitteeTransaction(connection, registration));
  const committeeId = await client.readContract({ ...committees, functionName: "totalCommittees" });
  const shares = results.map(({ share }) => share);
  return {
    committeeId,
    registration,
    sign: (places) =>
      signWith(
        shares[0],
        places.map((place) => createShareSigner(shares[place])),
        digest,
      ),
    verify: (signed, signature) =>
      client.readContract({ ...committees, functionName: "verify", args: [committeeId, signed, signature] }),
  };
}

test("a 3-of-5 committee registers, and the contract takes the signature of any three", async () => {
  const { committeeId, registration, sign, verify } = await register(5, 3);
  const { signatures: _, ...terms } = registration;
  expect(await getCommittee(connection, committeeId)).toEqual({ committeeId, ...terms });

  for (const places of [
    [0, 1, 2],
    [2, 3, 4],
    [4, 1, 0],
  ]) {
    const signature = sign(places);
    expect(await verify(digest, signature)).toBe(true);
    expect(await verify(keccak256("0x02"), signature)).toBe(false);
  }
});

test.each([
  [1, 1],
  [2, 2],
])("the contract takes %i-of-%i signatures under keys of both parities", async (threshold, size) => {
  const parities = new Set();
  while (parities.size < 2) {
    const { registration, sign, verify } = await register(size, threshold);
    expect(await verify(digest, sign([0, 1].slice(0, size)))).toBe(true);
    parities.add(registration.key.yParity);
  }
});
