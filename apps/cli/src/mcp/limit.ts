// The SDK's transport closes at a message that is too long, and says nothing. This answers it instead.
import { Transform } from "node:stream";
import { STDIO_DEFAULT_MAX_BUFFER_SIZE as MAX_BYTES } from "@modelcontextprotocol/server";

const NEWLINE = 0x0a;
const INVALID_REQUEST = -32_600;

/** How much is kept of each end of a message that is too long. Clients put its ID at one or the other. */
const END_BYTES = 1_024;
const ID = String.raw`"id"\s*:\s*(-?\d{1,15}|"[^"\\\p{Cc}]*")`;
const PLAIN_FIELD = String.raw`"\w+"\s*:\s*"[^"\\]*"`;
const ID_FIRST = new RegExp(String.raw`^\s*\{(?:\s*${PLAIN_FIELD}\s*,)*\s*${ID}\s*,`, "u");
const ID_LAST = new RegExp(String.raw`,\s*${ID}\s*(?:,\s*${PLAIN_FIELD}\s*)*\}\s*$`, "u");

function refusalOf(head: Buffer, tail: Buffer): object {
  const id = (ID_FIRST.exec(head.toString()) ?? ID_LAST.exec(tail.toString()))?.[1];
  const message = `The message is over ${MAX_BYTES / 2 ** 20} MiB, so nothing was done. Send less: a text may have 200,000 characters.`;
  return {
    jsonrpc: "2.0",
    id: id === undefined ? null : id.startsWith('"') ? id.slice(1, -1) : Number(id),
    error: { code: INVALID_REQUEST, message, data: { code: "too_large", outcome: "did-not" } },
  };
}

/** Passes on each line that fits, and gives `reply` the JSON-RPC error for any other. */
export function limitMessages(reply: (error: object) => void): Transform {
  let pieces: Buffer[] = [];
  let bytes = 0;
  let head: Buffer | undefined;

  return new Transform({
    // Each line stays a chunk of its own, since the transport counts all that it is given at once.
    readableObjectMode: true,
    transform(chunk: Buffer, _encoding, done) {
      for (let start = 0; start < chunk.length; ) {
        const end = chunk.indexOf(NEWLINE, start) + 1 || chunk.length;
        pieces.push(chunk.subarray(start, end));
        bytes += end - start;
        start = end;
        if (bytes > MAX_BYTES) {
          const held = Buffer.concat(pieces);
          head ??= Buffer.from(held.subarray(0, END_BYTES));
          pieces = [held.subarray(-END_BYTES)];
        }
        if (chunk[end - 1] !== NEWLINE) continue;
        const line = Buffer.concat(pieces);
        if (head) reply(refusalOf(head, line));
        else this.push(line);
        [pieces, bytes, head] = [[], 0, undefined];
      }
      done();
    },
  });
}
