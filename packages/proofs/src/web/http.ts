import { once } from "node:events";
import { type IncomingHttpHeaders, type IncomingMessage, request } from "node:http";
import { Duplex } from "node:stream";
import { ReadableStream as WebStream } from "node:stream/web";
import { readCapped } from "@quorate/protocol";
import { ReadError } from "./failures.ts";

export type HttpResponse = { status: number; headers: IncomingHttpHeaders; body: Buffer };

/** The headers of every request. They are few, because a proof pays for each byte. */
export function headersFor(url: URL): Record<string, string> {
  return { host: url.host, connection: "close", "accept-encoding": "identity", "user-agent": "quorate" };
}

/** Makes one GET over an open connection, and closes it. */
export async function get(
  socket: Duplex,
  url: URL,
  maxBytes: number,
  headers: Record<string, string> = {},
): Promise<HttpResponse> {
  try {
    const path = url.pathname + url.search;
    const call = request({
      createConnection: () => socket,
      path,
      headers: { ...headersFor(url), ...headers },
      insecureHTTPParser: false,
    });
    // An upgrade closes the call with neither a response nor an error.
    call.on("error", () => {}).on("close", () => call.emit("error", new Error("There was no response.")));
    const [response] = (await once(call.end(), "response")) as [IncomingMessage];

    // `Readable.toWeb` can end quietly on a response that was cut short. Iterating over it throws.
    const body = await readCapped(WebStream.from(response) as ReadableStream, maxBytes);
    if (!body) throw new ReadError("too_large");
    return { status: response.statusCode ?? 0, headers: response.headers, body: Buffer.from(body) };
  } catch (cause) {
    throw cause instanceof ReadError ? cause : new ReadError("unreachable", { cause });
  } finally {
    socket.destroy();
  }
}

/**
 * The first response in recorded bytes, if it is whole. One that ends only by hanging up is not, since whoever
 * recorded it could have hung up early.
 */
export async function parseResponse(bytes: Buffer, url: URL): Promise<HttpResponse | undefined> {
  const socket = new Duplex({ read() {}, write: (_chunk, _encoding, done) => done() });
  const parsing = get(socket, url, bytes.length).catch(() => undefined);
  socket.push(bytes);
  socket.push(null);

  const response = await parsing;
  const { "content-length": length, "transfer-encoding": encoding } = response?.headers ?? {};
  const isFramed = length !== undefined || encoding?.toLowerCase() === "chunked";
  return isFramed || response?.status !== 200 ? response : undefined;
}
