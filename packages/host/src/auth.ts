import {
  accessTypedData,
  createCache,
  type Deployment,
  keepOnErasure,
  MAX_ACCESS_SECONDS,
  parseAccessToken,
  QuorateError,
  recoverSigner,
} from "@quorate/protocol";
import { type Address, type Hex, hashTypedData, type TypedDataDefinition } from "viem";
import { createRateLimit, NEW_TOKEN_RATE } from "./limits.ts";

/** Gives the address behind an `Authorization` header, or throws `unauthenticated`. */
export type Authenticate = (header: string | undefined) => Promise<Address>;

const REMEMBERED_TOKENS = 10_000;

/** A contract wallet can withdraw a signature, so a token that passed is checked again this often. */
const RECHECK_SECONDS = 60;

export function createAuthenticator(options: {
  deployment: Deployment;
  /** This node's address. Tokens made for any other are refused. */
  node: Address;
  isSignedBy(signer: Address, typedData: TypedDataDefinition, signature: Hex): Promise<boolean>;
  /** Callers whose own keys get in however many new tokens others are sending. */
  isKnown?(caller: Address): boolean;
  now?: () => number;
}): Authenticate {
  const { deployment, node, isSignedBy, isKnown, now = Date.now } = options;
  const accepted = keepOnErasure(createCache<{ caller: Address; until: number }>(REMEMBERED_TOKENS));
  const fits = createRateLimit(NEW_TOKEN_RATE);
  const refuse = (message: string): QuorateError => new QuorateError("unauthenticated", message);

  return async (header = "") => {
    const seconds = now() / 1_000;
    const known = accepted.get(header);
    if (known && seconds < known.until) return known.caller;

    const token = parseAccessToken(header);
    if (!token) throw refuse("The call has no access token. Send one in the Authorization header.");
    const { caller, expires, signature } = token;
    if (expires <= seconds || expires > seconds + MAX_ACCESS_SECONDS) {
      throw refuse(
        "The access token has expired or lasts over an hour. Check your clock and sign a new one.",
      );
    }
    const typedData = accessTypedData(deployment, { caller, node, expires });
    const isExempt = async (): Promise<boolean> =>
      isKnown?.(caller) === true && (await recoverSigner(hashTypedData(typedData), signature)) === caller;
    if (!known && !fits("new") && !(await isExempt())) {
      throw new QuorateError("rate_limited", "Too many new access tokens are arriving. Try again shortly.");
    }
    if (!(await isSignedBy(caller, typedData, signature))) {
      throw refuse(
        `The access token was not signed by ${caller} for this node. Check the node and deployment.`,
      );
    }
    accepted.set(header, { caller, until: Math.min(expires, seconds + RECHECK_SECONDS) });
    return caller;
  };
}
