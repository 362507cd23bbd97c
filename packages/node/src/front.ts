import type { Routes } from "@quorate/host";
import { Hono } from "hono";

/** What an application adds to a front. */
export type FrontApps = {
  console?: Hono | undefined;
  /** Chat Completions and A2A. Each asks for its own token or payment. */
  chat?: Routes | undefined;
  a2a?: Routes | undefined;
};

/** The operator's own port, or the public one. `GET /` gives `about` to anything but a browser. Its caller adds what else it serves. */
export function createFront(about: object, { console: page, chat, a2a }: FrontApps): Hono {
  const front = new Hono();
  if (page) front.route("/", page);
  /**
   * Says what runs here. A browser gets the console instead, where that is served.
   * @route GET /
   * @caller Whoever can reach the port.
   * @reply What `quorate node --json` or `quorate dev --json` prints. The public port gives only `{ "ready":
   * true }`.
   */
  front.get("/", () => Response.json(about));
  if (chat) front.on("ALL", ["/v1/chat/*", "/v1/models/*"], ({ req }) => chat(req.raw));
  if (a2a) front.all("/a2a/*", ({ req }) => a2a(req.raw));
  front.notFound(() => {
    const error = { code: "not_found", message: "There is no such route. Check the URL." };
    return Response.json({ error }, { status: 404 });
  });
  return front;
}
