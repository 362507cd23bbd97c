// The hosts that an agent's `web` tool may read, and how each one's answers are checked.
import { z } from "zod";
import { count, positive } from "../base/primitives.ts";

/** The most `web` calls in one run. Each costs a proof, or a fetch by every committer. */
export const MAX_WEB_CALLS = 8;

/** A host as an https URL spells it: a name in small letters, with its port unless that is 443. */
export const WebHost = z
  .string()
  .max(255)
  .refine(
    (host) =>
      /^[a-z\d-]+(\.[a-z\d-]+)*(:[1-9]\d*)?$/.test(host) && URL.parse(`https://${host}`)?.host === host,
    "expected a host such as api.example.com or api.example.com:8443, with no scheme, path or wildcard",
  );

/** What an operator's config calls a secret. */
export const SecretName = z
  .string()
  .regex(/^[a-z][a-z\d-]{0,23}$/, "expected a secret's name of up to 24 small letters, digits and hyphens");

/** The header that carries a secret. Its value is hidden, so it may not be one that says what is asked for. */
export const SecretHeader = z
  .string()
  .regex(
    /^(?=.{1,64}$)[a-z\d_-]*(auth|key|token|secret|cookie)[a-z\d_-]*$/,
    "expected a header for credentials in small letters, such as authorization or x-api-key",
  );

export const DEFAULT_SECRET_HEADER = "authorization";

/** How far apart two readings of a number may be, in hundredths of a percent. It is 0 if left out. */
const toleranceBps = count.max(10_000).optional();

export const RefetchedSite = z.strictObject(
  { host: WebHost, verification: z.literal("refetch"), toleranceBps },
  "a refetched host takes only toleranceBps; secrets and notaries need zktls",
);

export const NotarizedSite = z
  .strictObject({
    host: WebHost.refine(
      (host) => !/^[\d.:]+$/.test(host),
      "expected a name, since a proof binds no address",
    ),
    verification: z.literal("zktls"),
    toleranceBps,
    /** How many committers must each witness a session of their own. It is 1 if left out. */
    notaries: positive.max(5).optional(),
    /** The largest response, with its headers. A proof's cost grows with it. */
    maxBytes: positive.min(512).max(16_384).optional(),
    secret: SecretName.optional(),
    header: SecretHeader.optional(),
  })
  .refine((site) => site.secret !== undefined || site.header === undefined, "a header needs a secret");
export type NotarizedSite = z.output<typeof NotarizedSite>;

export const Site = z.discriminatedUnion("verification", [RefetchedSite, NotarizedSite]);
export type Site = z.output<typeof Site>;

export const Sites = z
  .array(Site)
  .min(1)
  .max(32)
  .refine((list) => new Set(list.map(({ host }) => host)).size === list.length, "a host is listed twice");

/** The listed site that a URL belongs to. */
export function siteOf<Listed extends { host: string }>(
  sites: readonly Listed[] | undefined,
  url: URL,
): Listed | undefined {
  const isPlain = url.protocol === "https:" && url.username === "" && url.password === "";
  return isPlain ? sites?.find(({ host }) => host === url.host) : undefined;
}
