// One HTTP POST, as any JavaScript runtime can make it. Node takes `post.node.ts` instead.
export type Post = { headers: Record<string, string>; body: string; maxBytes: number; signal?: AbortSignal };

export type Reply = { status: number; header(name: string): string | undefined; text: string };

/** It follows no redirect, and throws past `maxBytes`, so that no server can fill its caller's memory. */
export async function post(url: string, { maxBytes, ...init }: Post): Promise<Reply> {
  const { status, headers, body } = await fetch(url, { ...init, method: "POST", redirect: "error" });
  const reader = body?.getReader();
  const decoder = new TextDecoder();
  let text = "";
  let bytes = 0;
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    bytes += chunk.value.length;
    if (bytes > maxBytes) {
      await reader?.cancel();
      throw new Error("The answer is too long.");
    }
    text += decoder.decode(chunk.value, { stream: true });
  }
  return { status, header: (name) => headers.get(name) ?? undefined, text };
}
