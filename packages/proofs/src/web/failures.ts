import type { Observation } from "@quorate/protocol";
import { failure } from "@quorate/tools";

// Nobody can prove these, so each has one fixed text: an executor that makes one up can add no word of its own.
const messages = {
  address_refused: "The host has no public address. A node's operator can allow a private one.",
  unreachable: "The host could not be reached, or hung up. Check its name and that it is running.",
  bad_certificate: "The host's certificate is not trusted for its name. Check the host.",
  unsupported_tls: "The host does not speak a kind of TLS that can be used. A proof needs TLS 1.2.",
  too_large: "The request or its response is over the size limit. Ask the host for less.",
  timeout: "The host, or the proof, did not finish in time. Try again later.",
  proof_failed: "The session with the notary broke down, so nothing was proved. Try again later.",
  no_secret:
    "The executor has no such secret for this host and header. Its operator can add one to web.json.",
  secret_echoed: "The response held the secret, and was shown to nobody. Use another URL.",
};

export type ReadFailure = keyof typeof messages;

/** Ends a read with no response to show for it. */
export class ReadError extends Error {
  override readonly name = "ReadError";
  readonly kind: ReadFailure;

  constructor(kind: ReadFailure, options?: ErrorOptions) {
    super(messages[kind], options);
    this.kind = kind;
  }
}

/** The observation for a {@link ReadError}. It throws any other error again. */
export function observationOfError(error: unknown): Observation {
  if (error instanceof ReadError) return failure(error.kind, error.message);
  throw error;
}

export function isReadFailure(observation: Observation): boolean {
  if (observation.ok) return false;
  return Object.entries(messages).some(
    ([code, text]) => code === observation.error && text === observation.message,
  );
}
