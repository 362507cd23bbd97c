// Finds or builds the geth that `npm run test:real` runs. Runs on Node 20 with no dependencies.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, install } from "./toolchain.mjs";

const VERSION = "1.17.11";
/** Its go.mod asks for Go 1.25. */
const GO_MINOR = 25;

/** The Go on PATH, if it is recent enough, or else conda-forge's. */
function findGo() {
  const { stdout } = spawnSync("go", ["env", "GOVERSION"], { encoding: "utf8" });
  if (Number(stdout?.match(/^go1\.(\d+)/)?.[1]) >= GO_MINOR) return "go";

  const folder = join(cacheFolder(), "go");
  const go = join(folder, "bin", "go");
  if (existsSync(go)) return go;
  console.error(`Building geth needs Go. Installing a copy in ${folder} (once).`);
  const conda = (fresh) => ["create", "-q", "-y", "-p", fresh, "-c", "conda-forge", "go-nocgo"];
  if (install(folder, "micromamba", conda)) return go;
  throw new Error(
    `Could not install Go. Install Go 1.${GO_MINOR} or micromamba, or name a geth in QUORATE_TEST_GETH.`,
  );
}

/** The path of geth, which is built on first use. */
export function findGeth() {
  const folder = join(cacheFolder(), `geth-${VERSION}`);
  const geth = join(folder, "geth");
  if (existsSync(geth)) return geth;

  const build = [findGo(), "install", `github.com/ethereum/go-ethereum/cmd/geth@v${VERSION}`];
  console.error(`Building geth ${VERSION} in ${folder} (once, about six CPU-minutes).`);
  if (install(folder, "env", (fresh) => [`GOBIN=${fresh}`, "CGO_ENABLED=0", ...build])) return geth;
  throw new Error("Could not build geth. Check that Go can reach its module proxy, then try again.");
}
