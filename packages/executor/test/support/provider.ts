// A server that speaks each provider's format, and refuses what that provider refuses.
import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { formats } from "./formats.ts";

export const KEY = "sk-proj-Zq7Lw2Xv9Tb4Nc8Rd1Hf6Jk3Mp5Ys0Ue";

/** A reply of text. */
export const say = (text) => ({ text });
/** A reply with one call. `args` is the text that the model writes, or a value that is sent as it is. */
export const call = (name, args = "{}") => ({ calls: [{ name, args }] });
export const introduce = call("introduce_decision");
export const approve = call("reply_decision", '{"approval": true}');
export const reject = call("reply_decision", '{"approval": false}');
export const hang = () => new Promise(() => {});

/**
 * `script` gives the replies in order, and the last again and again. A reply may be a function of the
 * request, and one with a `status` is sent as it is. One with `edit` has its body changed by that.
 */
export async function startProvider() {
  let replies = [];
  let routes = {};
  const requests = [];

  const server = createServer(async (incoming, outgoing) => {
    const { url: path, headers } = incoming;
    const text = await readText(incoming);
    const format = formats[path.replace(/[^/]+:generateContent$/, "*")];
    if (!format) {
      const route = routes[path.replace(/\?.*/, "")];
      const found = typeof route === "function" ? route({ headers }) : route;
      outgoing.writeHead(found ? 200 : 404, { "content-type": "application/json" });
      return outgoing.end(JSON.stringify(found ?? { error: { message: "Unknown path" } }));
    }
    const request = { path, headers, text, body: JSON.parse(text), at: performance.now() };
    requests.push(request);

    const message = format.complaint(request.body, headers);
    const next = replies.length > 1 ? replies.shift() : replies[0];
    const reply = message
      ? { status: 400, body: { type: "error", error: { type: "invalid_request_error", message } } }
      : await (typeof next === "function" ? next(request) : next);
    const body = reply.status ? reply.body : (reply.edit ?? ((it) => it))(format.reply(reply, request.body));
    outgoing.writeHead(reply.status ?? 200, { "content-type": "application/json", ...reply.headers });
    outgoing.end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}/v1`,
    requests,
    script(...given) {
      replies = given;
      requests.length = 0;
    },
    /** What it says of itself, by path. */
    describe(given) {
      routes = given;
    },
    async stop() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
