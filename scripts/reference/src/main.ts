// Writes docs/reference. With --check it writes nothing, and fails if the folder is not what it would write.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { agentFiles } from "./agent-file.ts";
import { cliFiles } from "./cli.ts";
import { contractsFiles } from "./contracts/page.ts";
import { errorsFiles } from "./errors.ts";
import { type Files, findDrift, writeFiles } from "./folder.ts";
import { httpFiles } from "./http/index.ts";
import { nodeConfigFiles } from "./node-config.ts";
import { sdkFiles } from "./sdk/page.ts";
import { templates } from "./templates.ts";
import { toolsFiles } from "./tools.ts";

const FOLDER = join(import.meta.dirname, "../../../docs/reference");

const generators: (() => Promise<Files>)[] = [
  cliFiles,
  agentFiles,
  nodeConfigFiles,
  toolsFiles,
  httpFiles,
  templates,
  sdkFiles,
  contractsFiles,
  errorsFiles,
];

const { values } = parseArgs({ options: { check: { type: "boolean" } } });
const files: Files = {};
for (const generate of generators) Object.assign(files, await generate());

if (values.check) {
  const drift = findDrift(FOLDER, files);
  for (const { name, fault } of drift) console.error(`docs/reference/${name} is ${fault}.`);
  if (drift.length > 0) {
    console.error("Run `npm run reference`, and commit what it changes.");
    process.exitCode = 1;
  }
} else {
  writeFiles(FOLDER, files);
}
