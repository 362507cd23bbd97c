// One HTTP POST, as any JavaScript runtime can make it. Node takes `post.node.ts` instead.
import { readCapped } from "@quorate/protocol";

export type Post = { headers: Record<string, string>; body: string; maxBytes: number; signal?: AbortSignal };

export type Reply = { status: number; header(name: string): string | undefined; text: string };

/** It follows no redirect, and throws past `maxBytes`, so that no server can fill its caller's memory. */
export async function post(url: string, { maxBytes, ...init }: Post): Promise<Reply> {
  const { status, headers, body } = await fetch(url, { ...init, method: "POST", redirect: "error" });
  const bytes = await readCapped(body, maxBytes);
  if (!bytes) throw new Error("The answer is too long.");
  return { status, header: (name) => headers.get(name) ?? undefined, text: new TextDecoder().decode(bytes) };
}
