import { describeError } from "@quorate/protocol";
import { Command } from "commander";

const program = new Command("bench").description("Measures Quorate on a local chain");

program
  .command("gas")
  .description("gas used by each job, from receipts, beside its target")
  .option("--json", "print one JSON value")
  .action(async ({ json }: { json?: boolean }) => {
    const { measureGas } = await import("./gas/measure.ts");
    const { formatGas } = await import("./gas/format.ts");
    const report = await measureGas();
    console.log(json ? JSON.stringify(report, null, 2) : formatGas(report));
    if (report.rows.some(({ gas, target = gas }) => gas > target)) process.exitCode = 1;
  });

await program.parseAsync().catch((error) => {
  console.error(describeError(error));
  process.exitCode = 1;
});
