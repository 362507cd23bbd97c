// The buyer's side of x402, version 2, with its `exact` scheme over EIP-3009. No redirect is followed.
import { type Observation, type Offer, PAID_CALL_MS, readJson, sameJson, schema } from "@quorate/protocol";
import { clip } from "@quorate/sdk/internal";
import { failure, type Market, success } from "@quorate/tools";
import { z } from "zod";
import type { Dialer } from "./dial.ts";
import { MAX_VALUE_LENGTH, textOf } from "./extract.ts";
import { observationOfError, ReadError } from "./failures.ts";
import { get, type HttpResponse } from "./http.ts";
import type { WebSettings } from "./settings.ts";

const MAX_BYTES = 2 ** 20;
/** How long one look at a price serves for a job's other candidates. */
const KEEP_MS = 30_000;

const PaymentRequired = z.object({
  x402Version: z.literal(2),
  resource: z.unknown().optional(),
  extensions: z.unknown().optional(),
  accepts: z.array(z.unknown()),
});

const Requirement = z.object({
  scheme: z.literal("exact"),
  network: z.string(),
  asset: schema.address,
  payTo: schema.address,
  amount: schema.uint256.refine((amount) => amount > 0n),
  extra: z.object({
    name: z.string(),
    version: z.string(),
    assetTransferMethod: z.literal("eip3009").optional(),
  }),
});

/** An offer, its token's EIP-712 domain, and what a payment must repeat to the seller word for word. */
type Quote = { offer: Offer; domain: { name: string; version: string }; echo: object };

function quotesIn({ status, headers }: HttpResponse, chainId: number): Quote[] | Observation {
  if (status !== 402)
    return failure(
      "not_for_sale",
      `The host asks for no payment there: it answered with HTTP status ${status}.`,
    );
  const json = Buffer.from(String(headers["payment-required"]), "base64").toString();
  const { accepts = [], ...about } = readJson(PaymentRequired, json) ?? {};
  const quotes = accepts.flatMap((accepted) => {
    const { data } = Requirement.safeParse(accepted);
    if (data?.network !== `eip155:${chainId}`) return [];
    const { asset: token, payTo: payee, amount: price, extra } = data;
    const domain = { name: extra.name, version: extra.version };
    return { offer: { token, payee, price }, domain, echo: { ...about, accepted } };
  });
  if (quotes.length > 0) return quotes;
  return failure("no_offer", `The host takes no payment by x402 version 2 and EIP-3009 on chain ${chainId}.`);
}

export function createMarket(dialer: Dialer, { fetchSeconds = 15 }: WebSettings): Market {
  const looks = new Map<string, Promise<Quote[] | Observation>>();

  async function call(url: URL, ms: number, stop?: AbortSignal, headers = {}): Promise<HttpResponse> {
    const signal = AbortSignal.any([AbortSignal.timeout(Math.ceil(ms)), ...(stop ? [stop] : [])]);
    try {
      const response = await get(await dialer.tls(url.host, signal), url, MAX_BYTES, headers);
      // A body with no stated length looks whole when the time limit cuts it off.
      signal.throwIfAborted();
      return response;
    } catch (error) {
      throw signal.aborted ? new ReadError("timeout") : error;
    }
  }

  const getQuotes = (url: URL, chainId: number, stop?: AbortSignal): Promise<Quote[] | Observation> =>
    call(url, fetchSeconds * 1_000, stop).then((it) => quotesIn(it, chainId), observationOfError);

  return {
    async getOffers({ url, chainId, jobId }) {
      const key = `${jobId} ${url}`;
      const look = looks.get(key) ?? getQuotes(url, chainId);
      if (!looks.has(key)) setTimeout(() => looks.delete(key), KEEP_MS).unref();
      looks.set(key, look);
      const quotes = await look;
      return Array.isArray(quotes) ? quotes.map(({ offer }) => offer) : quotes;
    },

    async buy({ url, chainId, offer, authorize, signal }) {
      const quotes = await getQuotes(url, chainId, signal);
      if (!Array.isArray(quotes)) return quotes;
      const quote = quotes.find((it) => sameJson(it.offer, offer));
      if (!quote) return failure("no_offer", "The host's price or payee has changed, so it was not paid.");

      const payment = JSON.stringify({ ...quote.echo, payload: await authorize(quote.domain) });
      const headers = { "payment-signature": Buffer.from(payment).toString("base64") };
      return call(url, PAID_CALL_MS, signal, headers).then((response) => {
        const { status } = response;
        if (status < 200 || status > 299)
          return failure("http_error", `The host answered the payment with HTTP status ${status}.`);
        const text = textOf(response);
        return typeof text === "string" ? success(clip(text, MAX_VALUE_LENGTH)) : text;
      }, observationOfError);
    },
  };
}
