import { runChecks } from "@quorate/host";
import { configOf, contextOf } from "@quorate/node/operator/context";
import { doctorChecks } from "../doctor/checks.ts";
import { table } from "../output/table.ts";
import { count } from "../output/terminal.ts";
import type { Context, Input } from "./command.ts";

const TIMEOUT_MS = 90_000;

export async function run(
  { folder, output }: Context,
  { options }: Input<[], { config?: string }>,
): Promise<void> {
  const context = contextOf(folder, configOf(folder, options.config));
  const { status, checks } = await runChecks(await doctorChecks(context), TIMEOUT_MS);
  const tally = (wanted: string): number => checks.filter((check) => check.status === wanted).length;
  output.result({ ok: status !== "failed", status, checks }, [
    ...table(checks.map(({ status, name, detail }) => [status, name, detail])),
    `${count(checks.length, "check")}: ${tally("failed")} failed, and ${count(tally("warning"), "warning")}.`,
  ]);
  if (status === "failed") output.fail();
}
