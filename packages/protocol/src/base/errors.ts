/**
 * Every error code. Scripts match on these, so a code never changes its meaning. The reference
 * takes each comment's first sentence as the meaning, and the rest as what to do.
 */
export const errorCodes = [
  /** An argument or a file is wrong. Correct what the message names. */
  "invalid_input",
  /** There is no such agent, decision, request or key. Check the name, and that this is the right deployment. */
  "not_found",
  /** A signature, passphrase or token is missing or wrong. Check it, and this machine's clock. */
  "unauthenticated",
  /** The caller may not do this. Use a key that may, or ask the agent's owner to list yours. */
  "forbidden",
  /** A body or an answer is over a limit. Send less, or ask for less. */
  "too_large",
  /** A node or the RPC is over a limit. Try again later. */
  "rate_limited",
  /** The agent is paused, is not served, or has no executors that can run it. Ask its owner or its operators. */
  "agent_unavailable",
  /** The key has a decision that stands in the way. Look that up, and use another key only for another payment. */
  "already_decided",
  /** Something else changed first. Read it again. */
  "conflict",
  /** A node or the RPC declined. Fix the cause that the message gives. */
  "refused",
  /** The deadline passed, and the request will never be committed. Make a new one, with a longer deadline if need be. */
  "expired",
  /** The caller stopped waiting. It may still happen, so look before you repeat it. */
  "timeout",
  /** A node, the RPC or a disk cannot serve for now. Try again later, or fix what the message names. */
  "unavailable",
  /** The RPC, or every member of the committee, cannot be reached. Check the URL, and that the network is running. */
  "network_down",
  /** Another program has the port. Stop it, or choose another port. */
  "port_in_use",
  /** The chain is not the deployment's, or was reset. Use an RPC and a deployment's record of the same chain. */
  "wrong_chain",
  /** A format or a contract is newer than this release. Upgrade Quorate. */
  "unsupported_version",
  /** The sender cannot pay for the transaction. Fund the sender's address. */
  "insufficient_funds",
  /** A contract refused the call. Fix the cause that the message gives. */
  "reverted",
  /** Stored data is damaged, or a receipt is false. Restore the data from a backup, or reject the receipt. */
  "corrupt",
  /** Quorate has a fault. Report it, with the stack that `QUORATE_DEBUG=1` prints. */
  "internal",
] as const;

/** The cause of a {@link QuorateError}. A code keeps its meaning, and the message beside it may change. */
export type ErrorCode = (typeof errorCodes)[number];

/** What became of something that was sent, when an error came in place of its result. */
export type ErrorOutcome =
  /** It is in history, so what its answer proposes may be paid, and a later step failed. Look it up. Do not repeat it. */
  | "happened"
  /** It was not carried out, and never will be. Fix the cause, and send it again. */
  | "did-not"
  /** It may have landed, or may yet until its deadline. Look it up, now or after the deadline. A proposal can be withdrawn. */
  | "may-still";

/** What to look a request up by. `key` is that of its proposal, and `seq` its place in history. */
export type ErrorSubject = { agentId?: number; requestId?: string; key?: string; seq?: number };

type Told = { outcome?: ErrorOutcome | undefined; subject?: ErrorSubject | undefined };

/** A failure whose message is one line, safe to show: the cause, then the fix. */
export class QuorateError extends Error {
  override readonly name = "QuorateError";
  readonly code: ErrorCode;
  /** Set by whatever sends a request. Only after `did-not` is it safe to send the request again. */
  declare readonly outcome?: ErrorOutcome;
  declare readonly subject?: ErrorSubject;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions & Told) {
    super(message, options);
    this.code = code;
    if (options?.outcome) this.outcome = options.outcome;
    if (options?.subject) this.subject = options.subject;
  }
}

export function invalidInput(message: string): QuorateError {
  return new QuorateError("invalid_input", message);
}

/** An error as scripts read it. */
export type ErrorJson = { code: ErrorCode; message: string; outcome?: ErrorOutcome } & ErrorSubject;

export function errorJson(error: unknown): ErrorJson {
  if (!isQuorateError(error)) return { code: "internal", message: describeError(error) };
  const { code, message, outcome, subject } = error;
  return { code, message, ...(outcome && { outcome }), ...subject };
}

/** An error's cause, without its advice to try again, which is wrong once something may have happened. */
export function describeCause(error: unknown): string {
  const sentences = describeError(error).split(/(?<=[.?!]) /);
  const cause = sentences.filter((it, index) => index === 0 || !/\bagain\b/.test(it)).join(" ");
  return cause.replace(/(?<![.?!])$/, ".");
}

/** What is known so far of something that was sent. Its `words` say that, and how to find out more. */
export type Known = { words: string; outcome: ErrorOutcome; subject?: ErrorSubject };

/** The failure of a step that came after something was sent: what is known of that, and then the cause. */
export function failedAfter(cause: unknown, { words, ...told }: Known): QuorateError {
  const code = isQuorateError(cause) ? cause.code : "internal";
  return new QuorateError(code, `${words} What failed: ${describeCause(cause)}`, { cause, ...told });
}

/** The failure of a step that came before anything was sent. */
export function failedBefore(cause: unknown): never {
  // A wallet's own errors, such as its user's refusal to sign, keep their class.
  if (!isQuorateError(cause) || cause.outcome) throw cause;
  throw new QuorateError(cause.code, cause.message, { cause, outcome: "did-not" });
}

/**
 * Whether `error` is a {@link QuorateError}, with one of `codes` if any are given.
 *
 * @example
 * try {
 *   await ask(connection, nodes, { agentId, text: "Which invoices are due?" });
 * } catch (error) {
 *   if (!isQuorateError(error)) throw error;
 *   console.error(error.code, error.message);
 *   if (error.outcome === "may-still") console.error("Look it up before you ask again:", error.subject);
 * }
 */
export function isQuorateError(error: unknown, ...codes: ErrorCode[]): error is QuorateError {
  return error instanceof QuorateError && (codes.length === 0 || codes.includes(error.code));
}

/** A `transient` error passes by itself, and a `permanent` one only if the caller or its set-up changes. */
const persistence: Partial<Record<ErrorCode, "transient" | "permanent">> = {
  network_down: "transient",
  unavailable: "transient",
  timeout: "transient",
  rate_limited: "transient",
  internal: "transient",
  invalid_input: "permanent",
  forbidden: "permanent",
  wrong_chain: "permanent",
  unsupported_version: "permanent",
};

/**
 * Whether a call that failed with `code` may be retried. A `read` is retried unless the error is permanent, since
 * even `not_found` may come from a node that lags. A `write` is retried only if the error is transient.
 */
export function mayRetry(call: "read" | "write", code: ErrorCode): boolean {
  return call === "read" ? persistence[code] !== "permanent" : persistence[code] === "transient";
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

/** SQLite's primary result codes, which are the low byte of its extended ones. */
const sqlite = { readOnly: 8, io: 10, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 };

/**
 * Why a file could not be used, if `cause` is the disk's fault or the file's. A full disk damages nothing, so it is
 * never `corrupt`: whoever believed that would throw the file away.
 */
export function storageError(
  file: string,
  cause: unknown,
  ifDamaged = "Restore it from a backup.",
): QuorateError | undefined {
  const { code, errcode } = Object(cause) as { code?: string; errcode?: number };
  const primary = (errcode ?? 0) & 0xff;
  const unusable = (why: string): QuorateError =>
    new QuorateError("unavailable", `${file} ${why}`, { cause });
  if (primary === sqlite.full || ["ENOSPC", "EDQUOT", "EFBIG"].includes(code ?? "")) {
    return unusable(
      "cannot be written, because its disk or quota is full. Free some space: nothing is damaged.",
    );
  }
  if ([sqlite.io, sqlite.readOnly, sqlite.cannotOpen].includes(primary)) {
    return unusable(
      `cannot be used (${describeError(cause)}). Check that its disk is not full, and can be written.`,
    );
  }
  if (primary !== sqlite.corrupt && primary !== sqlite.notADatabase) return undefined;
  return new QuorateError("corrupt", `${file} is damaged (${describeError(cause)}). ${ifDamaged}`, { cause });
}
