import { randomBytes } from "node:crypto";
import { parseAddress } from "@quorate/home/parse/address";
import { quote } from "@quorate/home/parse/typed";
import { Endpoint } from "@quorate/node/operator/config";
import {
  type Committee,
  type Deployment,
  domainOf,
  hashJson,
  invalidInput,
  type Member,
  QuorateError,
  readJson,
  schema,
} from "@quorate/protocol";
import { z } from "zod";

/** The terms of one key generation. It holds no secret: only the members' keys can act on it. */
const Invitation = z.strictObject({
  version: z.literal(1),
  name: z.string().regex(/^[0-9a-f]{16}$/),
  deployment: z.string(),
  threshold: schema.positive,
  members: z
    .array(z.strictObject({ account: schema.address, endpoint: Endpoint }))
    .min(1)
    .max(255),
});
export type Invitation = z.output<typeof Invitation>;

const PREFIX = "quorate-invitation-";

function markOf(deployment: Deployment): string {
  return hashJson("invitation", [domainOf(deployment, "Committees"), deployment.startBlockHash]).slice(2, 18);
}

/** `ADDRESS@URL`. */
export function parseMember(typed: string): Member {
  const [, account, url] = /^([^@]+)@(.+)$/.exec(typed.trim()) ?? [];
  if (!account)
    throw invalidInput(
      `${quote(typed)} is not a member. Write ADDRESS@URL, such as 0x70…C8@https://a.example.`,
    );
  const address = parseAddress(account);
  const endpoint = Endpoint.safeParse(url).data;
  if (endpoint) return { account: address, endpoint };
  throw invalidInput(
    `The endpoint of ${address} will be public. Give an http or https URL with no password or query.`,
  );
}

export function createInvitation(
  deployment: Deployment,
  members: readonly Member[],
  threshold = Math.floor(members.length / 2) + 1,
): Invitation {
  for (const field of ["account", "endpoint"] as const) {
    const twice = members.find(
      (it, index) => members.findIndex((other) => other[field] === it[field]) < index,
    );
    if (twice)
      throw invalidInput(`${twice[field]} is listed twice. Give each member its own key and endpoint.`);
  }
  const least = Math.floor(members.length / 2) + 1;
  if (!Number.isInteger(threshold) || threshold < least || threshold > members.length) {
    throw invalidInput(
      `The threshold must be over half the members, and at most all. Choose one from ${least} to ${members.length}.`,
    );
  }
  const name = randomBytes(8).toString("hex");
  return { version: 1, name, deployment: markOf(deployment), threshold, members: [...members] };
}

/** One word that survives a chat or an email. */
export function formatInvitation(invitation: Invitation): string {
  return PREFIX + Buffer.from(JSON.stringify(invitation)).toString("base64url");
}

export function parseInvitation(typed: string, deployment: Deployment): Invitation {
  const code = typed.replace(/\s+/g, "");
  const text = code.startsWith(PREFIX) ? Buffer.from(code.slice(PREFIX.length), "base64url").toString() : "";
  if (readJson(z.object({ version: z.int().min(2) }), text)) {
    throw new QuorateError(
      "unsupported_version",
      "The invitation is from a later version of Quorate. Upgrade Quorate.",
    );
  }
  const invitation = readJson(Invitation, text);
  if (!invitation)
    throw invalidInput(`That is not an invitation, or it is cut short. Copy all of it, from "${PREFIX}".`);
  if (invitation.deployment === markOf(deployment)) return invitation;
  throw new QuorateError(
    "wrong_chain",
    "The invitation is for another deployment. Get its record from whoever invited you, and run quorate init in a new home.",
  );
}

/** 128 bits of all that the members signed, for them to read to each other. */
export function fingerprintOf({
  members,
  threshold,
  key,
  transcript,
}: Omit<Committee, "committeeId">): string {
  const accounts = members.map(({ account }) => account);
  const hash = hashJson("committee-fingerprint", { members: accounts, threshold, key, transcript });
  return hash.slice(2, 34).replace(/.{4}(?!$)/g, "$& ");
}
