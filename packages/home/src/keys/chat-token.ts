import { randomBytes } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { QuorateError } from "@quorate/protocol";
import { paths } from "../files.ts";
import { requirePrivate } from "./index.ts";

/** Makes the home's bearer token for Chat Completions, unless it has one. */
export function ensureChatToken(home: string): void {
  const token = `quorate-${randomBytes(32).toString("base64url")}`;
  try {
    writeFileSync(paths.chatToken(home), `${token}\n`, { flag: "wx", mode: 0o600, flush: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

/** Read for every call, so that deleting the file ends the old token at once. */
export function readChatToken(home: string): string {
  const path = paths.chatToken(home);
  ensureChatToken(home);
  requirePrivate(path);
  const token = readFileSync(path, "utf8").trim();
  if (/^[!-~]{32,}$/.test(token)) return token;
  throw new QuorateError(
    "corrupt",
    `${path} is not a token of 32 characters or more. Delete it to get a new one.`,
  );
}
