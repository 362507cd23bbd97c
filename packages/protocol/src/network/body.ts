import { concatBytes } from "viem";

/** A whole body, or `undefined` as soon as it passes `maxBytes`, so that no server can fill its caller's memory. */
export async function readCapped(
  body: ReadableStream<Uint8Array> | null,
  maxBytes: number,
): Promise<Uint8Array | undefined> {
  // Safari cannot iterate over a stream.
  const reader = body?.getReader();
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    bytes += chunk.value.length;
    if (bytes > maxBytes) return void (await reader?.cancel());
    chunks.push(chunk.value);
  }
  return concatBytes(chunks);
}
