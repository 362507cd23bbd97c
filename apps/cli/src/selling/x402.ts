// x402 version 2 on the wire: its `exact` scheme, paid by EIP-3009.
import { SignedTransfer, schema, toJson } from "@quorate/protocol";
import type { Connection } from "@quorate/sdk";
import {
  decodePaymentSignatureHeader,
  encodePaymentRequiredHeader,
  encodePaymentResponseHeader,
} from "@x402/core/http";
import type { PaymentPayload, PaymentRequirements } from "@x402/core/types";
import type { Hash } from "viem";
import { z } from "zod";
import { type Offer, PaymentRequired } from "./order.ts";
import type { TokenDomain } from "./token.ts";

/** How long a stock client makes its payment last. */
const PAYMENT_SECONDS = 300;

const networkOf = ({ deployment }: Connection): `eip155:${number}` => `eip155:${deployment.chainId}`;

function requirementsOf(
  connection: Connection,
  domain: TokenDomain,
  { asset, to, value }: Pick<SignedTransfer, "asset" | "to" | "value">,
): PaymentRequirements {
  const network = networkOf(connection);
  const terms = { asset, amount: String(value), payTo: to, maxTimeoutSeconds: PAYMENT_SECONDS };
  return { scheme: "exact", network, ...terms, extra: domain };
}

export function paymentRequired(
  { connection, agent, price }: Offer,
  { url, domain }: { url: string; domain: TokenDomain },
  error: string,
): PaymentRequired {
  const header = encodePaymentRequiredHeader({
    x402Version: 2,
    error,
    resource: { url, description: `One answer from ${agent.name}`, mimeType: "application/json" },
    accepts: [
      requirementsOf(connection, domain, { asset: price.asset, to: agent.account, value: price.amount }),
    ],
  });
  return new PaymentRequired(error, { "payment-required": header, "cache-control": "no-store" });
}

const Payload = z.object({
  x402Version: z.literal(2),
  accepted: z.object({ scheme: z.literal("exact"), network: z.string(), asset: schema.address }),
  payload: z.object({
    signature: schema.hex,
    authorization: z.object(SignedTransfer.omit({ asset: true, signature: true }).shape),
  }),
});

/** The transfer in a `PAYMENT-SIGNATURE` header, if that is an exact payment on this chain. */
export function readPayment(connection: Connection, header: string): SignedTransfer | undefined {
  try {
    const { accepted, payload } = Payload.parse(decodePaymentSignatureHeader(header));
    if (accepted.network !== networkOf(connection)) return undefined;
    return { ...payload.authorization, asset: accepted.asset, signature: payload.signature };
  } catch {
    return undefined;
  }
}

/** What a facilitator is told. It is made anew, so that nothing else of a caller's reaches it. */
export function facilitatorArguments(
  connection: Connection,
  domain: TokenDomain,
  transfer: SignedTransfer,
): [PaymentPayload, PaymentRequirements] {
  const { asset: _asset, signature, ...authorization } = transfer;
  const accepted = requirementsOf(connection, domain, transfer);
  return [
    { x402Version: 2, accepted, payload: { signature, authorization: toJson(authorization) } },
    accepted,
  ];
}

export function settledHeaders(
  connection: Connection,
  { from }: SignedTransfer,
  txHash: Hash,
): Record<string, string> {
  const settled = { success: true, transaction: txHash, network: networkOf(connection), payer: from };
  return { "payment-response": encodePaymentResponseHeader(settled), "cache-control": "no-store" };
}
