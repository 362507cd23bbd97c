import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { Deployment, QuorateError, readJson } from "@quorate/protocol";
import type { HardhatRuntimeEnvironment } from "hardhat/types/hre";
import { z } from "zod";
import { Progress } from "../plan.ts";

/** One file from the first transaction on. It gains the deployment's fields once the result has been checked. */
const DeploymentRecord = z.object({
  ...Deployment.partial().shape,
  version: z.literal(1),
  progress: Progress,
});
export type DeploymentRecord = z.output<typeof DeploymentRecord>;

/** The network that `--network` names, and its record. npm keeps the caller's folder in `INIT_CWD`. */
export function locate(hre: HardhatRuntimeEnvironment, typed?: string): { network: string; path: string } {
  const { network = "" } = hre.globalOptions;
  const { networks, paths } = hre.config;
  const names = Object.keys(networks).filter((name) => networks[name]?.type === "http");
  if (!names.includes(network)) {
    const bare = network.toLowerCase().replace(/[^a-z\d]/g, "");
    const like = bare ? names.filter((name) => name.toLowerCase().includes(bare)).slice(0, 5) : [];
    const examples = like.length > 0 ? like : ["mainnet", "sepolia", "base", "baseSepolia"];
    throw new QuorateError(
      "invalid_input",
      `--network is missing, unknown or an in-process chain. Give --network localhost, or a name from viem/chains, such as ${examples.join(", ")}.`,
    );
  }
  const usual = join(paths.root, "records", `${network}.json`);
  return { network, path: typed ? resolve(process.env.INIT_CWD ?? "", typed) : usual };
}

export function readRecord(path: string): DeploymentRecord | undefined {
  if (!existsSync(path)) return undefined;
  const record = readJson(DeploymentRecord, readFileSync(path, "utf8"));
  if (record) return record;
  throw new QuorateError(
    "corrupt",
    `${path} is not a record that this release wrote. Restore it, or name another file with --record.`,
  );
}

/** Atomic: after a crash the file is either the old record or the new one. */
export function writeRecord(path: string, record: DeploymentRecord): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.partial`, `${JSON.stringify(record, null, 2)}\n`, { flush: true });
  renameSync(`${path}.partial`, path);
}
