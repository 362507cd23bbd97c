// The fixture is the home of a `quorate dev` that release 0.1.0 (commit cccce77) ran, with its throwaway keys. Its
// treasury was told a code, and then read and paid mail/a.txt, which holds the marker, under a grant that is live.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { expect, onTestFinished, test, vi } from "vitest";
import { commandsOn, scratch, startDev } from "./support/binary.ts";

const MARKER = "zqmarkerzq";

test("what the release stored under a grant is still recalled, and a revocation clears it from every file", async () => {
  const home = scratch();
  onTestFinished(home.remove);
  const file = join(import.meta.dirname, "fixtures/home-0.1.0-granted.tar.br");
  await extract({ file, cwd: home.path, brotli: true });
  const data = join(home.path, "data");
  const holding = () => readdirSync(data).filter((name) => readFileSync(join(data, name)).includes(MARKER));
  expect(holding()).toHaveLength(8);

  const dev = await startDev(home.path);
  onTestFinished(() => dev.stop());
  const { json, failure } = commandsOn(home.path);
  const ask = async (text) => (await json("ask", "treasury", text, "--session", "new")).response;
  expect(await ask("What was the invoice for chairs?")).toContain(MARKER);

  // The release recorded these two: the first rests on no grant, and the second on this one.
  const receipts = scratch();
  onTestFinished(receipts.remove);
  for (const seq of ["1", "2"]) {
    const { file } = await json("receipt", "treasury", seq, "--out", join(receipts.path, seq));
    expect(await json("receipt", "verify", file, "--rpc", dev.about.rpcUrl)).toMatchObject({
      askerSigned: true,
    });
  }

  await json("source", "revoke", "mail", "treasury");
  expect(await failure("receipt", "treasury", "2")).toMatchObject({ code: "refused" });
  await vi.waitFor(() => expect(holding()).toEqual([]), { timeout: 60_000, interval: 100 });
  expect(await ask("What is the vault code?")).toContain("4471");
  expect(await json("audit", "treasury")).toMatchObject({ ok: true, unreachable: [] });
});
