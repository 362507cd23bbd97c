/** Every way in which Quorate says no. Scripts match on these, so a code keeps its meaning for good. */
export const errorCodes = [
  "invalid_input",
  "not_found",
  "unauthenticated",
  "forbidden",
  "too_large",
  "rate_limited",
  "agent_unavailable",
  "already_decided",
  "conflict",
  "refused",
  "expired",
  "timeout",
  "unavailable",
  "network_down",
  "port_in_use",
  "wrong_chain",
  "unsupported_version",
  "insufficient_funds",
  "reverted",
  "corrupt",
  "internal",
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** A failure whose message is one line, safe to show: the cause, then the fix. */
export class QuorateError extends Error {
  override readonly name = "QuorateError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Whether `error` is a {@link QuorateError}, with one of `codes` if any are given. */
export function isQuorateError(error: unknown, ...codes: ErrorCode[]): error is QuorateError {
  return error instanceof QuorateError && (codes.length === 0 || codes.includes(error.code));
}

/** Catches the failed import of code that needs `name`, a package that a plain install leaves out. */
export function explainMissing(name: string): (error: unknown) => never {
  return (error) => {
    const { code, message } = Object(error) as Record<string, unknown>;
    if (code !== "ERR_MODULE_NOT_FOUND" || !String(message).includes(`'${name}'`)) throw error;
    const fix = `Its operator can add it where Quorate is installed: npm install ${name}`;
    throw new QuorateError("refused", `This node lacks an optional package. ${fix}`, { cause: error });
  };
}

/**
 * One line about any error, fit for a log, a peer or a record. Other libraries' messages lose the
 * path, query and credentials of each URL, because RPC URLs carry API keys there.
 */
export function describeError(error: unknown): string {
  if (error instanceof QuorateError) return error.message;
  const { shortMessage, details, message } = Object(error) as Record<string, unknown>;
  const text = shortMessage ? [shortMessage, details].filter(Boolean).join(" ") : String(message ?? error);
  return text
    .replace(/\b((?:https?|wss?|postgres(?:ql)?):\/\/)(?:[^\s/]*@)?([^\s/?#]+)\S*/gi, "$1$2")
    .replace(/\s+/g, " ")
    .trim();
}
