import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Attestation } from "@quorate/protocol";
import { bytesToHex } from "viem";
import { describe, expect, test } from "vitest";
import { createTestPlatform } from "../../src/tee/testing.ts";
import { checkQuote, readQuote } from "../../src/tee/verify.ts";

const folder = join(process.env.QUORATE_DATA ?? "", "tee");
const hasData = Boolean(process.env.QUORATE_DATA) && existsSync(folder);
if (!hasData) console.warn("Skipped the tests of real quotes: QUORATE_DATA has no tee folder.");

const refused = (reason) => ({ status: "invalid", reason: expect.stringMatching(reason) });

describe.skipIf(!hasData)("a quote from real hardware", () => {
  const time = 1_750_332_747;
  const load = (name) =>
    Attestation.parse({
      quote: bytesToHex(readFileSync(join(folder, name))),
      collateral: JSON.parse(readFileSync(join(folder, `${name}_collateral.json`), "utf8")),
    });
  // From the published layout, and not from the library that is under test.
  const at = (offset, size = 48) =>
    bytesToHex(readFileSync(join(folder, "tdx_quote")).subarray(offset, offset + size));
  const expected = () => ({
    time,
    statuses: ["UpToDate"],
    measurements: [{ mrtd: at(184), rtmr0: at(376), rtmr1: at(424), rtmr2: at(472), rtmr3: at(520) }],
    reportData: at(568, 64),
  });

  test("passes under Intel's root", async () => {
    expect(await checkQuote(load("tdx_quote"), expected())).toEqual({ status: "valid" });
  });

  test("is refused with one byte of its report data changed", async () => {
    const { quote, collateral } = load("tdx_quote");
    const bytes = Buffer.from(quote.slice(2), "hex");
    bytes[568] ^= 1;
    const reportData = bytesToHex(bytes.subarray(568, 632));
    expect(await checkQuote({ quote: bytesToHex(bytes), collateral }, { ...expected(), reportData })).toEqual(
      refused(/signature is invalid/),
    );
  });

  test.each([
    [time + 60 * 86_400, /expired/],
    [undefined, /no time/],
  ])("is refused at the time %s", async (time, reason) => {
    expect(await checkQuote(load("tdx_quote"), { ...expected(), time })).toEqual(refused(reason));
  });

  test.each([
    ["is empty", () => "", /cannot be read/],
    ["is another issuer's", (it) => it.root_ca_crl, /not signed by its issuer/],
    ["has an entry changed", (it) => it.pck_crl.replace(/(30330214)../, "$101"), /not signed by its issuer/],
  ])("is refused with a revocation list that %s", async (_, listOf, reason) => {
    const { quote, collateral } = load("tdx_quote");
    const changed = { quote, collateral: { ...collateral, pck_crl: listOf(collateral) } };
    expect(await checkQuote(changed, expected())).toEqual(refused(reason));
  });

  test("is refused from a platform that is out of date, or from SGX", async () => {
    await expect(readQuote(load("tdx_quote_outdated"), 1_771_500_000)).rejects.toThrow(
      /No matching TCB level/,
    );
    await expect(readQuote(load("sgx_quote"), time)).rejects.toThrow("not a TDX quote");
  });
});

describe("a quote under a test root", () => {
  const reportData = `0x${"ab".repeat(64)}`;
  async function check(flaws, change = () => ({}), trusts = true) {
    const { quote, collateral, measurement, root } = await createTestPlatform(flaws);
    const time = Math.floor(Date.now() / 1_000);
    const expected = {
      time,
      reportData,
      statuses: ["UpToDate"],
      measurements: [measurement],
      ...change(measurement),
    };
    return checkQuote(
      { quote: await quote(reportData), collateral },
      expected,
      trusts ? root.der : undefined,
    );
  }

  test("passes only where that root is named", async () => {
    expect(await check({})).toEqual({ status: "valid" });
    expect(await check({}, undefined, false)).toEqual(refused(/certificate chain/));
  });

  test("passes with a degraded status only if the definition lists it", async () => {
    const flaws = { status: "SWHardeningNeeded" };
    expect(await check(flaws)).toEqual(refused(/status SWHardeningNeeded/));
    expect(await check(flaws, () => ({ statuses: ["UpToDate", flaws.status] }))).toEqual({ status: "valid" });
  });

  test.each([
    [{ moduleStatus: "OutOfDate" }, /status OutOfDate/],
    [{ debug: true }, /Debug mode/],
    [{ revoked: "platform" }, /revoked/],
    [{ revoked: "authority" }, /revoked/],
    [{ expiredList: true }, /list has expired/],
    [{ issuedByLeaf: true }, /not from an authority/],
    [{ ratesItself: true }, /signer is not just under the root/],
  ])("is refused from a platform with %o", async (flaws, reason) => {
    expect(await check(flaws)).toEqual(refused(reason));
  });

  test.each(["mrtd", "rtmr0", "rtmr1", "rtmr2", "rtmr3"])("is refused with another %s", async (register) => {
    const other = (measurement) => ({
      measurements: [{ ...measurement, [register]: `0x${"00".repeat(48)}` }],
    });
    expect(await check({}, other)).toEqual(refused(/does not list the measurement/));
  });
});
