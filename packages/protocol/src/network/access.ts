import type { Address, TypedDataDefinition } from "viem";
import { z } from "zod";
import { address, hex, timestamp } from "../base/primitives.ts";
import { type Deployment, domainOf } from "./deployment.ts";

export const MAX_ACCESS_SECONDS = 3_600;

/** Proof of who is calling. It names the one node that may accept it, so that node cannot pass it on. */
export const AccessToken = z.strictObject({ caller: address, expires: timestamp, signature: hex });
export type AccessToken = z.output<typeof AccessToken>;

export function accessTypedData(
  deployment: Deployment,
  message: { caller: Address; node: Address; expires: number },
): TypedDataDefinition {
  return {
    domain: domainOf(deployment, "Committees"),
    types: {
      Access: [
        { name: "caller", type: "address" },
        { name: "node", type: "address" },
        { name: "expires", type: "uint40" },
      ],
    },
    primaryType: "Access",
    message,
  };
}

/** The value of an `Authorization` header. */
export function formatAccessToken({ caller, expires, signature }: AccessToken): string {
  return `Bearer v1.${caller}.${expires}.${signature}`;
}

export function parseAccessToken(header: string): AccessToken | undefined {
  const [, caller, expires, signature] = /^Bearer v1\.(\w+)\.(\d+)\.(\w+)$/.exec(header) ?? [];
  return AccessToken.safeParse({ caller, expires: Number(expires), signature }).data;
}
