import fc from "fast-check";
import { bytesToHex } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { expect, test } from "vitest";
import * as native from "../src/digests.node.ts";
import * as portable from "../src/digests.ts";

const account = privateKeyToAccount(`0x${"1".repeat(64)}`);

test("Node and a browser hash any text alike", () => {
  fc.assert(
    fc.property(
      fc.string({ unit: "binary" }),
      (text) => native.sha256Text(text) === portable.sha256Text(text),
    ),
    { seed: 1 },
  );
});

test("Node and a browser recover the same key, or none, from true and mangled signatures", async () => {
  const bytes = fc.uint8Array({ minLength: 32, maxLength: 32 }).map((it) => bytesToHex(it));
  await fc.assert(
    fc.asyncProperty(bytes, bytes, async (hash, noise) => {
      const signature = await account.sign({ hash });
      expect(await native.recoverSigner(hash, signature)).toBe(account.address);
      const [r, s] = [signature.slice(0, 66), signature.slice(66, 130)];
      const endings = ["00", "01", "02", "1d", "", "1b00"].map((v) => r + s + v);
      for (const mangled of [
        ...endings,
        `${noise}${s}1b`,
        `${r}${"f".repeat(64)}1b`,
        `0x${"0".repeat(128)}1b`,
      ]) {
        expect(await native.recoverSigner(hash, mangled)).toBe(await portable.recoverSigner(hash, mangled));
      }
    }),
    { seed: 1, numRuns: 10 },
  );
});
