import { spawnSync } from "node:child_process";
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { compiledName, specifierIn } from "./compile.ts";
import { ROOT } from "./workspace.ts";

/** Writes the SDK's types under `out`. It fails if the SDK uses a built-in that Node 20 lacks. */
export function writeDeclarations(out: string): void {
  const project = join(import.meta.dirname, "../tsconfig.sdk.json");
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc, "--project", project, "--outDir", out], {
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`The SDK does not compile for Node 20. Correct these:\n${stdout}`);

  for (const path of globSync("packages/**/*.d.ts", { cwd: out })) {
    const source = join(ROOT, path);
    const text = readFileSync(join(out, path), "utf8").replace(
      /(?<=from "|import\(")(\.|@quorate\/)[^"]*/g,
      (name) =>
        name.startsWith(".") ? compiledName(name) : specifierIn(source, createRequire(source).resolve(name)),
    );
    writeFileSync(join(out, path), text);
  }
}
