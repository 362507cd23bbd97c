import { onTestFinished, test } from "vitest";
import { scratch, startDev } from "./support/binary.ts";
import { payStaffFromSafe } from "./support/payroll.ts";

test("a Safe pays 25 people once under a mandate, and signs for a run above it", async () => {
  const home = scratch();
  const dev = await startDev(home.path);
  onTestFinished(() => dev.stop().then(home.remove));
  await payStaffFromSafe(home.path, "create", "payables");
}, 400_000);
