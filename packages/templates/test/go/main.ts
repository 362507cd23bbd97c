// Compares the renderer with Go's text/template, so it needs Go. The tests read the fixtures and do not.
// `pnpm fixtures` renews them; `pnpm compare [COUNT] [SEED]` checks fresh cases and keeps nothing.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { corners } from "./corners.ts";
import { data } from "./data.ts";
import { generate } from "./generate.ts";
import { OVER_LIMIT, outcomeOf } from "./outcome.ts";

const FIXTURES = 2_000;

function askGo(templates) {
  const input = JSON.stringify({ data, templates });
  const oracle = join(import.meta.dirname, "oracle.go");
  const outputs = JSON.parse(
    execFileSync("go", ["run", oracle], { input, maxBuffer: 2 ** 29, encoding: "utf8" }),
  );
  return templates.map((template, i) => [template, outputs[i]]);
}

const [task, count = "200000", seed = "2"] = process.argv.slice(2);

if (task === "write") {
  const cases = askGo([...new Set([...corners, ...generate(1, FIXTURES)])]);
  writeFileSync(
    join(import.meta.dirname, "fixtures.jsonl"),
    cases.map((it) => `${JSON.stringify(it)}\n`).join(""),
  );
} else {
  const cases = askGo([...new Set([...corners, ...generate(Number(seed), Number(count))])]);
  const unequal = cases.filter(([template, expected]) => outcomeOf(template) !== expected);
  const differing = unequal.filter(([template]) => outcomeOf(template) !== OVER_LIMIT);
  for (const [template, go] of differing.toSorted(([a], [b]) => a.length - b.length).slice(0, 20))
    console.log(JSON.stringify({ template, go, quorate: outcomeOf(template) }));
  const refused = cases.filter(([, expected]) => expected === null).length;
  const overLimit = unequal.length - differing.length;
  console.log({ distinct: cases.length, refusedByGo: refused, overLimit, differing: differing.length });
  if (differing.length > 0) process.exitCode = 1;
}
