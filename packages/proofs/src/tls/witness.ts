// A notary's side of a session: TLSNotary's verifier, and the bridge that carries the executor's TLS to the host.
import type { Socket } from "node:net";
import { type Frame, type NotarizedSite, SessionFailure, Transcript } from "@quorate/protocol";
import type { Witness } from "@quorate/tools";
import type { VerifierOutput } from "tlsn-wasm";
import { type Dialer, hostnameOf } from "../web/dial.ts";
import { ReadError } from "../web/failures.ts";
import type { WebSettings } from "../web/settings.ts";
import { receivedBytesOf, sessionMsOf, startParty } from "./party.ts";
import { createSendQueue } from "./send-queue.ts";
import { withoutCookies } from "./transcript.ts";

const PROBE_MS = 15_000;
/** An executor polls all the time, so one that is silent for this long is gone. */
const IDLE_MS = 60_000;
/** Room for the handshake and the records' own bytes, in each direction. */
const TLS_OVERHEAD_BYTES = 32_768;
/** Bounds what an executor can make this node buffer. A small session sends about 25 MB. */
const MAX_MPC_BYTES = 2 ** 29;

/** All that TLSNotary's client offers. */
const SUITES = "ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-RSA-AES128-GCM-SHA256";

type Session = { site: NotarizedSite; sentBytes: number; dialer: Dialer; settings: WebSettings };
type Ending = { transcript: Transcript } | { failure: SessionFailure };

function failureOf(error: unknown): Ending & { failure: SessionFailure } {
  return {
    failure: SessionFailure.safeParse(error instanceof ReadError && error.kind).data ?? "proof_failed",
  };
}

export async function witness(
  session: Session,
  stop: AbortSignal,
): Promise<Witness | { failure: SessionFailure }> {
  const { site, dialer } = session;
  try {
    // An ordinary handshake finds in milliseconds what a session would find after all its set-up. It vouches for nothing.
    const signal = AbortSignal.any([stop, AbortSignal.timeout(PROBE_MS)]);
    (await dialer.tls(site.host, signal, { maxVersion: "TLSv1.2", ciphers: SUITES })).destroy();
  } catch (error) {
    return failureOf(error);
  }
  return start(session, stop);
}

function start({ site, sentBytes, dialer, settings }: Session, stop: AbortSignal): Witness {
  const over = new AbortController();
  const signal = AbortSignal.any([stop, over.signal]);
  const queue = createSendQueue();
  const receivedBytes = receivedBytesOf(site);
  const room = {
    mpc: MAX_MPC_BYTES,
    server: sentBytes + TLS_OVERHEAD_BYTES,
    host: receivedBytes + TLS_OVERHEAD_BYTES,
  };
  let ending: Ending | undefined;
  let bridge: Promise<Socket | undefined> | undefined;
  let dialledAt = 0;

  function end(result: Ending): undefined {
    ending ??= result;
    over.abort();
  }
  function fits(stream: keyof typeof room, length: number): boolean {
    room[stream] -= length;
    return room[stream] >= 0 || Boolean(end({ failure: "too_large" }));
  }

  const timeUp = (): void => end({ failure: "timeout" });
  const [timeLimit, idle] = [setTimeout(timeUp, sessionMsOf(settings)), setTimeout(timeUp, IDLE_MS)];
  const part = { role: "verifier", sentBytes, receivedBytes, build: settings.tlsnBuild } as const;
  const party = startParty(part, signal, (report) => {
    if ("frame" in report) queue.push(report.frame);
    else if ("verified" in report) end(endingOf(report.verified, site.host, dialledAt));
    else if ("error" in report) end({ failure: failureIn(report.error) });
  });

  async function dial(): Promise<Socket> {
    dialledAt = Math.floor(Date.now() / 1_000);
    return (await dialer.tcp(site.host, signal))
      .on("data", (bytes: Buffer) => {
        if (fits("host", bytes.length)) queue.push({ channel: "server", data: bytes.toString("base64") });
      })
      .on("close", () => queue.push({ channel: "server" }));
  }

  function forward(frame: Frame): void {
    const { channel, data } = frame;
    if (signal.aborted || !fits(channel, Buffer.byteLength(data ?? "", "base64") || 1)) return;
    if (channel === "mpc") party.tell({ frame });
    else toHost(data);
  }

  function toHost(data: string | undefined): void {
    bridge ??= dial().catch((error) => end(failureOf(error)));
    void bridge.then((socket) => (data === undefined ? socket?.end() : socket?.write(data, "base64")));
  }

  return {
    send: (frames) => frames.forEach(forward),
    async receive(waitMs) {
      idle.refresh();
      const frames = await queue.take(AbortSignal.any([signal, AbortSignal.timeout(waitMs)]));
      if (ending) return ending;
      return signal.aborted ? { failure: "proof_failed" } : { frames };
    },
    ended: party.exited.finally(() => [timeLimit, idle].forEach(clearTimeout)),
  };
}

/** What the library's error says of the cause. */
export function failureIn(error: string): SessionFailure {
  if (/certificate|server identity/i.test(error)) return "bad_certificate";
  return /more data than|exceed/i.test(error) ? "too_large" : "proof_failed";
}

/** The time is this node's own, since the session's is the prover's to choose. */
function endingOf({ server_name, transcript: seen }: VerifierOutput, host: string, time: number): Ending {
  // The library checks a certificate only if the prover names the server.
  if (server_name !== hostnameOf(host)) return { failure: "bad_certificate" };
  if (!seen || time === 0) return { failure: "proof_failed" };
  const { data: transcript } = Transcript.safeParse({
    host,
    time,
    sent: { bytes: Buffer.from(seen.sent).toString("base64"), revealed: seen.sent_authed },
    received: {
      bytes: withoutCookies(Buffer.from(seen.recv)).toString("base64"),
      revealed: seen.recv_authed,
    },
  });
  return transcript ? { transcript } : { failure: "proof_failed" };
}
