// The operator's side of the `browser` tool: which Chromium it starts, and where its quotes come from.
import { X509Certificate } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import type { BrowserConfig } from "@quorate/proofs/browser";
import { Collateral, invalidInput, QuorateError, readJson, schema } from "@quorate/protocol";
import type { BrowserAccess, BrowserHost } from "@quorate/tools";
import { z } from "zod";
import { readOperatorFile } from "./file.ts";

type Environment = Readonly<Record<string, string | undefined>>;

/** What an operator may write in a home's `browser.json`. Paths are relative to the home. */
export const BrowserFile = z.strictObject({
  version: z.literal(1).describe("The file's format."),
  chromium: z
    .string()
    .min(1)
    .optional()
    .describe(
      "A command on `PATH`, or a path. Without it, the home's executors refuse agents that have the browser.",
    ),
  sandbox: z
    .boolean()
    .default(true)
    .describe("Chromium's own sandbox. It does not start under root, or in some containers."),
  maxSessions: schema.positive
    .max(64)
    .optional()
    .describe(
      "Browsers open at once in each executor. A further request is tried again later. By default it is 2.",
    ),
  allowAddresses: z
    .array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], "expected an IP address or a CIDR range"))
    .optional()
    .describe(
      "Private addresses and CIDR ranges that pages may reach, such as `127.0.0.1` for a local dApp.",
    ),
  dstack: z
    .strictObject({
      endpoint: z
        .string()
        .regex(/^(\/|https?:\/\/)/, "expected a socket's full path, or a URL")
        .describe("The guest agent's socket, usually `/var/run/dstack.sock`, or its URL."),
      collateral: z
        .string()
        .min(1)
        .describe(
          "A JSON file with the platform's collateral, as `getCollateral` of `@phala/dcap-qvl` returns it. Nodes fetch none. It is read for each session, so replace it before it expires.",
        ),
    })
    .optional()
    .describe("The TEE that attests sessions."),
  testRoot: z
    .string()
    .min(1)
    .optional()
    .describe(
      "A certificate to trust in place of Intel's. Whoever holds its key can attest anything, so it is for tests alone.",
    ),
});
type BrowserFile = Omit<z.output<typeof BrowserFile>, "version">;

/** All that Chromium sees of the node's environment. */
const INHERITED = ["PATH", "HOME", "TMPDIR"];

/** For one node's `ToolHost`. None of the tool's code is loaded until an agent uses it. */
export function browserOnDemand(
  home: string,
  env: Environment,
  file: BrowserFile = readOperatorFile(resolve(home, "browser.json"), BrowserFile),
): BrowserHost {
  const config = readBrowserConfig(home, env, file);
  let access: Promise<BrowserAccess> | undefined;
  return {
    canBrowse: config.chromium !== undefined,
    canAttest: config.dstack !== undefined,
    load() {
      access ??= import("@quorate/proofs/browser").then((it) => it.createBrowserAccess(config));
      return access;
    },
  };
}

function readBrowserConfig(home: string, env: Environment, file: BrowserFile): BrowserConfig {
  const { chromium, sandbox, maxSessions, allowAddresses, dstack, testRoot } = file;
  const inherited = Object.fromEntries(INHERITED.flatMap((name) => (env[name] ? [[name, env[name]]] : [])));
  return {
    chromium: chromium ? { path: locate(chromium, home, env), sandbox, env: inherited } : undefined,
    maxSessions,
    allowAddresses,
    dstack: dstack && { ...dstack, readCollateral: () => readCollateral(resolve(home, dstack.collateral)) },
    testRoot: testRoot ? readCertificate(resolve(home, testRoot)) : undefined,
  };
}

function locate(command: string, home: string, env: Environment): string {
  const folders = /[/\\]/.test(command) ? [home] : (env.PATH ?? "").split(delimiter).filter(Boolean);
  const path = folders.map((folder) => resolve(folder, command)).find((it) => existsSync(it));
  if (path) return path;
  throw invalidInput(
    `browser.json names "${command}", which is not there. Install Chromium, or give its path.`,
  );
}

/** Collateral lasts about a month, so it is read for each session and can be replaced with no restart. */
function readCollateral(path: string): Collateral {
  const collateral = existsSync(path) && readJson(Collateral, readFileSync(path, "utf8"));
  if (collateral) return collateral;
  throw new QuorateError(
    "unavailable",
    "This executor has no collateral for its TEE. Its operator must fetch it.",
  );
}

function readCertificate(path: string): Uint8Array {
  try {
    return new X509Certificate(readFileSync(path)).raw;
  } catch {
    throw invalidInput(
      `${path} cannot be read as a certificate. Correct it, or remove testRoot from browser.json.`,
    );
  }
}
