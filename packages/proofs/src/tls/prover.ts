// An executor's side of its sessions. The secret stays between this module and the party's process.
import {
  type Claim,
  describeError,
  isQuorateError,
  MAX_SENT_BYTES,
  type Member,
  type NotarizedSite,
  notaryRoutes,
  QuorateError,
} from "@quorate/protocol";
import type { Outcome, ToolContext, WebQuery } from "@quorate/tools";
import { observationOfError, ReadError } from "../web/failures.ts";
import { parseResponse } from "../web/http.ts";
import type { Secret, WebSettings } from "../web/settings.ts";
import { faultInClaim, notariesOf, observeClaims } from "./claims.ts";
import { receivedBytesOf, sessionMsOf, startParty } from "./party.ts";
import { createSendQueue } from "./send-queue.ts";
import { holdsSecret, rangesToReveal, requestFor, secretHeaderOf } from "./transcript.ts";
import { failureIn } from "./witness.ts";

const POLL_MS = 10_000;
const CLOSE_MS = 5_000;

type Query = WebQuery<NotarizedSite>;
type Session = {
  context: ToolContext;
  query: Query;
  notary: Member;
  secret: Secret | undefined;
  settings: WebSettings;
};

export function createProver(
  settings: WebSettings,
): (context: ToolContext, query: Query) => Promise<Outcome> {
  const secrets = new Map(Object.entries(settings.secrets ?? {}));
  // A session takes every core, so they run one after another.
  let queue: Promise<unknown> = Promise.resolve();

  function secretFor(site: NotarizedSite): Secret | undefined {
    if (site.secret === undefined) return undefined;
    const secret = secrets.get(site.secret);
    if (secret?.host === site.host && secret.header === secretHeaderOf(site)) return secret;
    throw new ReadError("no_secret");
  }

  async function prove(context: ToolContext, query: Query): Promise<Outcome> {
    const secret = secretFor(query.site);
    const claims: Claim[] = [];
    for (const notary of await notariesOf(context, query.site)) {
      const turn = queue.then(() => holdSession({ context, query, notary, secret, settings }));
      queue = turn.catch(() => {});
      const claim = await turn;
      // Recording a bad claim would have this executor accused of the notary's fault.
      const fault = await faultInClaim(context, query, { claim, notary });
      if (fault)
        throw new QuorateError("refused", `The claim of notary ${notary.account} ${fault}. Ask again.`);
      claims.push(claim);
    }
    return { observation: await observeClaims(context, query, claims), evidence: { claims } };
  }

  return (context, query) =>
    prove(context, query).catch((error) => ({ observation: observationOfError(error) }));
}

/** Throws {@link ReadError} for what the lobe should be told, and anything else to cast no vote. */
async function holdSession(session: Session): Promise<Claim> {
  const { context, query, notary, secret, settings } = session;
  const { nodes, job, signal: stop } = context;
  const { site, url } = query;
  const { headers, text } = requestFor(query, secret ? secret.prefix + secret.value : "");
  const sentBytes = text.length;
  if (sentBytes > MAX_SENT_BYTES) throw new ReadError("too_large");

  const absent = (cause: unknown): never => {
    stop?.throwIfAborted();
    const fix = isQuorateError(cause, "unavailable")
      ? " Send a new request, which may draw another notary."
      : "";
    throw new QuorateError(
      "unavailable",
      `The notary ${notary.account} is unavailable. ${describeError(cause)}${fix}`,
      {
        cause,
      },
    );
  };
  stop?.throwIfAborted();
  const opened = await nodes
    .call(notary, notaryRoutes.open, { job, host: site.host, sentBytes }, { signal: stop })
    .catch(absent);
  if ("failure" in opened) throw new ReadError(opened.failure);
  const { session: id } = opened;

  const over = new AbortController();
  const signal = AbortSignal.any(stop ? [stop, over.signal] : [over.signal]);
  const fail = (error: unknown): void => over.abort(error);
  const timeLimit = setTimeout(() => fail(new ReadError("timeout")), sessionMsOf(settings));
  const queue = createSendQueue();
  const limits = { sentBytes, receivedBytes: receivedBytesOf(site), build: settings.tlsnBuild };
  const party = startParty(
    { role: "prover", ...limits, serverName: url.hostname, uri: url.href, headers },
    signal,
    (report) => {
      if ("frame" in report) queue.push(report.frame);
      else if ("exchanged" in report) reveal(report.exchanged).catch(fail);
      else if ("error" in report) fail(new ReadError(failureIn(report.error)));
    },
  );

  async function reveal({ sent, recv }: { sent: number[]; recv: number[] }): Promise<void> {
    const received = Buffer.from(recv);
    // A chunk's edge can split the secret, so the body is searched too.
    const texts = [received, (await parseResponse(received, url))?.body ?? ""].map(String);
    if (secret && texts.some((it) => holdsSecret(it, secret.value))) throw new ReadError("secret_echoed");
    const ranges = rangesToReveal(site, Buffer.from(sent).toString("latin1"));
    if (secret && ranges.length === 1) throw new ReadError("proof_failed");
    party.tell({ reveal: { sent: ranges, recv: [{ start: 0, end: received.length }] } });
  }

  async function push(): Promise<void> {
    for (;;) {
      const frames = await queue.take(signal);
      await nodes.call(notary, notaryRoutes.send, { session: id, frames }, { signal }).catch(absent);
    }
  }

  try {
    push().catch(fail);
    for (;;) {
      const reply = await nodes
        .call(notary, notaryRoutes.receive, { session: id, waitMs: POLL_MS }, { signal })
        .catch(absent);
      if ("claim" in reply) return reply.claim;
      if ("failure" in reply) throw new ReadError(reply.failure);
      for (const frame of reply.frames) party.tell({ frame });
    }
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    clearTimeout(timeLimit);
    over.abort();
    const closing = nodes.call(notary, notaryRoutes.close, { session: id }, { timeoutMs: CLOSE_MS });
    await Promise.allSettled([party.exited, closing]);
  }
}
