import { type Deployment, type Member, QuorateError, readCapped, readJson, schema } from "@quorate/protocol";
import { Hono } from "hono";
import type { Address } from "viem";
import { z } from "zod";
import type { Routes } from "./routes.ts";

/** The versions of the routes that this release serves and calls. A route's path starts with its version. */
const PROTOCOLS = [1];

/**
 * Says what a committer runs. No version is in this path, and fields are only ever added, so any two releases
 * can read each other's.
 * @route GET /version
 * @caller Anyone, with no token.
 * @reply `release`, `protocols`, `node`, `chainId`, `startBlockHash` and `registry`.
 */
const PATH = "/version";

const Hello = z.object({
  release: z.string().regex(/^[\w.+-]{1,40}$/),
  protocols: z.array(schema.positive).max(16),
  node: schema.address,
  chainId: schema.positive,
  startBlockHash: schema.hash,
  registry: schema.address,
});
export type Hello = z.output<typeof Hello>;

const TIMEOUT_MS = 5_000;
const MAX_BYTES = 4_096;

function placeOf({ chainId, startBlockHash, contracts }: Deployment) {
  return { chainId, startBlockHash, registry: contracts.AgentRegistry };
}

/** Adds `GET /version`, which is open to anyone, and refuses a call in another version by saying so. */
export function withHandshake(
  routes: Routes,
  { release, node, deployment }: { release: string; node: Address; deployment: Deployment },
): Routes {
  const hello: Hello = { release, protocols: PROTOCOLS, node, ...placeOf(deployment) };
  return new Hono()
    .get(PATH, () => Response.json(hello))
    .notFound(({ req }) => {
      const [, version] = /^\/v(\d{1,4})\//.exec(req.path) ?? [];
      if (version === undefined || PROTOCOLS.includes(Number(version))) return routes(req.raw);
      const message = `This node runs Quorate ${release}, which does not speak protocol ${version}. Upgrade the older side.`;
      return Response.json({ error: { code: "unsupported_version", message } }, { status: 409 });
    }).fetch;
}

/**
 * Asks a member what it runs, and throws unless the two can work together. The answer is not signed: it
 * explains a mismatch, and nothing trusts it.
 */
export async function shakeHands({ account, endpoint }: Member, deployment: Deployment): Promise<Hello> {
  const text = await fetchShort(endpoint.replace(/\/+$/, "") + PATH).catch(() => {
    const message = `Member ${account} does not answer. Its operator must start it, or open its port.`;
    throw new QuorateError("unavailable", message);
  });
  const hello = readJson(Hello, text);
  if (hello?.node !== account) {
    throw new QuorateError(
      "not_found",
      `The endpoint of member ${account} is ${hello ? `node ${hello.node}` : "not a running committer"}. Its operator must correct its endpoint.`,
    );
  }
  if (!hello.protocols.some((version) => PROTOCOLS.includes(version))) {
    throw new QuorateError(
      "unsupported_version",
      `Member ${account} runs Quorate ${hello.release} and speaks protocol ${hello.protocols.join(", ")}, not ${PROTOCOLS.join(", ")}. Upgrade the older side.`,
    );
  }
  if (Object.entries(placeOf(deployment)).some(([field, value]) => hello[field as keyof Hello] !== value)) {
    const message = `Member ${account} is connected to another deployment. Agree on one record, and run quorate init with it.`;
    throw new QuorateError("wrong_chain", message);
  }
  return hello;
}

async function fetchShort(url: string): Promise<string> {
  const { body, status } = await fetch(url, { redirect: "error", signal: AbortSignal.timeout(TIMEOUT_MS) });
  // A node that is starting, or a proxy with nothing behind it.
  if (status >= 500) {
    await body?.cancel();
    throw new Error("not up");
  }
  return new TextDecoder().decode(await readCapped(body, MAX_BYTES));
}
