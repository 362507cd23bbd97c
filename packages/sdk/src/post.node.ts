// biome-ignore-all lint/correctness/noNodejsModules: only Node resolves `#post` to this file
// What `post.ts` gives, without `fetch`, whose streams cost a node more than its signatures do.
import { request as plain } from "node:http";
import { request as secure } from "node:https";
import type { Post, Reply } from "./post.ts";

export function post(url: string, { headers, body, maxBytes, signal }: Post): Promise<Reply> {
  let abort = (): void => {};
  return new Promise<Reply>((resolve, reject) => {
    signal?.throwIfAborted();
    const target = new URL(url);
    const call = (target.protocol === "https:" ? secure : plain)(target, {
      method: "POST",
      headers: { "user-agent": "quorate", ...headers },
    });
    const fail = (error: unknown): void => {
      reject(error);
      call.destroy();
    };
    abort = () => fail(signal?.reason);
    signal?.addEventListener("abort", abort);
    call.on("error", fail);
    // Without a listener, Node would close the call and say nothing.
    call.on("upgrade", (_, socket) => {
      socket.destroy();
      fail(new Error("The answer is not HTTP."));
    });
    call.on("response", (response) => {
      const { statusCode: status = 0, headers } = response;
      if (status >= 300 && status < 400) return fail(new Error("The answer is a redirect."));
      const chunks: Buffer[] = [];
      let bytes = 0;
      response.on("error", fail);
      response.on("data", (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes > maxBytes) fail(new Error("The answer is too long."));
        else chunks.push(chunk);
      });
      response.on("end", () =>
        resolve({
          status,
          header: (name) => headers[name]?.toString(),
          text: Buffer.concat(chunks).toString(),
        }),
      );
    });
    call.end(body);
  }).finally(() => signal?.removeEventListener("abort", abort));
}
