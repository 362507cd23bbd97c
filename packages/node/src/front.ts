import type { Routes } from "@quorate/host";
import { Hono } from "hono";

/** What an application adds to a front. */
export type FrontApps = {
  console?: Hono | undefined;
  /** Chat Completions. It asks for its own token. */
  chat?: Routes | undefined;
};

/** The operator's own port. `GET /` gives `about` to anything but a browser. Its caller adds what else it serves. */
export function createFront(about: object, { console: page, chat }: FrontApps): Hono {
  const front = new Hono();
  if (page) front.route("/", page);
  front.get("/", () => Response.json(about));
  if (chat) front.on("ALL", ["/v1/chat/*", "/v1/models/*"], ({ req }) => chat(req.raw));
  front.notFound(() => {
    const error = { code: "not_found", message: "There is no such route. Check the URL." };
    return Response.json({ error }, { status: 404 });
  });
  return front;
}
