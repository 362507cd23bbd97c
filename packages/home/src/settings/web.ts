// The operator's side of the `web` tool: the one place where its secrets are read.
import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Secret, WebSettings } from "@quorate/proofs/web";
import {
  DEFAULT_SECRET_HEADER,
  invalidInput,
  SecretHeader,
  SecretName,
  schema,
  WebHost,
} from "@quorate/protocol";
import type { WebAccess } from "@quorate/tools";
import { z } from "zod";
import { readOperatorFile } from "./file.ts";
import { type Environment, Variable } from "./tool-servers.ts";

/** Anything shorter would be found in a response by chance, and taken for an echo. */
const SECRET_VALUE = /^[ -~]{12,1536}$/;

const seconds = z.number().positive().max(600).optional();

/** What an operator may write in a home's `web.json`. */
export const WebConfig = z.strictObject({
  version: z.literal(1).describe("The file's format."),
  secrets: z
    .record(
      SecretName,
      z.strictObject({
        host: WebHost.describe("The one host that it may go to."),
        variable: Variable.describe("The environment variable that holds it: 12 to 1,536 ASCII characters."),
        header: SecretHeader.default(DEFAULT_SECRET_HEADER).describe(
          "The header that carries it, which must be the one in the agent's file.",
        ),
        prefix: z
          .string()
          .regex(/^([!-~][ -~]{0,63})?$/, "expected up to 64 characters of ASCII")
          .optional()
          .describe(
            "What comes before it in the header, up to 64 characters. For `authorization`, the default is `Bearer` and a space.",
          ),
      }),
    )
    .default({})
    .describe("Secrets, by the names that agent files give them. Only executors need them."),
  allowAddresses: z
    .array(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], "expected an IP address or a CIDR range"))
    .optional()
    .describe("Private addresses and CIDR ranges that may be called."),
  certificateAuthorities: z
    .array(z.string().min(1))
    .default([])
    .describe(
      "PEM files to trust beside Node's own, by their paths from the home. They serve `refetch` alone, since the roots of `zktls` are compiled in.",
    ),
  fetchSeconds: seconds.describe("The time limit of a `refetch`, with its redirects. By default it is 15."),
  sessionSeconds: seconds.describe(
    "The time limit of one `zktls` session. By default it is 120. All of a run's sessions must also fit in `jobTimeoutMs`, `maxPinAgeSeconds` and the request's deadline.",
  ),
  maxSessions: schema.positive
    .max(64)
    .optional()
    .describe(
      "How many sessions a committer witnesses at once. Each executor may hold one of them. By default it is 2.",
    ),
});
export type WebConfig = Omit<z.output<typeof WebConfig>, "version">;

/** A home's settings, from `config` or else its `web.json`. A secret whose variable is not set is left out. */
export function readWebSettings(
  home: string,
  env: Environment,
  config: WebConfig = readOperatorFile(resolve(home, "web.json"), WebConfig),
): WebSettings {
  const secrets = Object.entries(config.secrets).flatMap(([name, entry]): [string, Secret][] => {
    const { host, variable, header, prefix = header === DEFAULT_SECRET_HEADER ? "Bearer " : "" } = entry;
    const value = env[variable]?.trim();
    if (!value) return [];
    if (SECRET_VALUE.test(value)) return [[name, { host, header, prefix, value }]];
    throw invalidInput(
      `${variable} cannot be the secret "${name}". Set it to one line of 12 to 1,536 ASCII characters.`,
    );
  });
  const certificateAuthorities = config.certificateAuthorities.map((file) =>
    readCertificates(resolve(home, file)),
  );
  return { ...config, secrets: Object.fromEntries(secrets), certificateAuthorities };
}

function readCertificates(path: string): string {
  try {
    const pem = readFileSync(path, "utf8");
    new X509Certificate(pem);
    return pem;
  } catch {
    throw invalidInput(
      `${path} cannot be read as a PEM certificate. Correct it, or remove it from certificateAuthorities.`,
    );
  }
}

/** For one node's `ToolHost`. None of the tool's code is loaded until an agent uses it. */
export function webOnDemand(settings: WebSettings): () => Promise<WebAccess> {
  let access: Promise<WebAccess> | undefined;
  return () => {
    access ??= import("@quorate/proofs/web").then(({ createWebAccess }) => createWebAccess(settings));
    return access;
  };
}
