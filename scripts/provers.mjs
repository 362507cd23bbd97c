// Installs what `npm run prove` runs. Runs on Node 20 with no dependencies.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, install, installFromNpm } from "./toolchain.mjs";

const HALMOS = "0.3.3";
const FORGE = "1.7.1";

/** The folders that hold halmos and the forge that it calls, which are installed on first use. */
export function findProvers() {
  const halmos = join(cacheFolder(), `halmos-${HALMOS}`);
  if (!existsSync(halmos)) {
    console.error(`Installing halmos ${HALMOS} in ${halmos} (once).`);
    const script = `python3 -m venv "$0" && "$0/bin/pip" install --quiet halmos==${HALMOS}`;
    if (!install(halmos, "sh", (fresh) => ["-c", script, fresh])) {
      throw new Error("Could not install halmos. It needs Python 3.11 or later, with venv, and PyPI.");
    }
  }

  const forge = join(cacheFolder(), `forge-${FORGE}`);
  const name = `@foundry-rs/forge-${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}`;
  if (!existsSync(forge)) installFromNpm(`${name}@${FORGE}`, forge);
  return [join(halmos, "bin"), join(forge, "node_modules", name, "bin")];
}
