import { createHmac, randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listen } from "@quorate/host";
import { createEmulator } from "emulate";
import { vi } from "vitest";
import { parse } from "yaml";
import { root } from "./binary.ts";

export const SIGNING_SECRET = "signing-secret";
const manifest = parse(readFileSync(join(root, "examples/slack-manifest.yaml"), "utf8"));

/**
 * A workspace on Vercel's emulator, which gives the bot only the scopes in the manual's manifest. The app
 * reaches it through a proxy, which also stands in for `response_url`. A test may put `faults` in its way.
 */
export async function startWorkspace(people) {
  const names = ["quorate", ...people];
  const tokenOf = (name) => `xox${name === "quorate" ? "b" : "p"}-${name}`;
  const tokens = names.map((user) => ({
    token: tokenOf(user),
    user,
    ...(user === "quorate" && { scopes: manifest.oauth_config.scopes.bot }),
  }));
  const seed = { slack: { strict_scopes: true, users: names.map((name) => ({ name })), tokens } };
  const emulator = await createEmulator({ service: "slack", port: 0, hostname: "127.0.0.1", seed });
  const base = `http://127.0.0.1:${new URL(emulator.url).port}`;

  async function api(name, method, fields = {}) {
    const headers = { authorization: `Bearer ${tokenOf(name)}`, "content-type": "application/json" };
    const response = await fetch(`${base}/api/${method}`, {
      method: "POST",
      headers,
      body: JSON.stringify(fields),
    });
    const body = await response.json();
    if (!body.ok) throw new Error(`${method}: ${body.error}`);
    return body;
  }
  const { members } = await api(people[0], "users.list");
  const ids = Object.fromEntries(members.map(({ name, id }) => [name, id]));

  const calls = [];
  const faults = {};
  const replies = new Map();
  const proxy = await listen({ port: 0 });
  proxy.serve(async (request) => {
    const [, kind, name] = new URL(request.url).pathname.split("/");
    const body = await request.text();
    if (kind === "respond") return Response.json({ ok: Boolean(replies.set(name, JSON.parse(body))) });
    calls.push(name);
    const headers = Object.fromEntries(
      ["authorization", "content-type"].map((it) => [it, request.headers.get(it)]),
    );
    const forward = async () =>
      Response.json(await (await fetch(`${base}/api/${name}`, { method: "POST", headers, body })).json());
    return faults[name]?.shift()?.(forward) ?? forward();
  });

  const workspace = {
    access: { apiUrl: `${proxy.url}/api/`, botToken: tokenOf("quorate") },
    api,
    ids,
    calls,
    faults,
    /** The app's URL for events, which the test sets. */
    url: undefined,

    /** Sends the app a request, signed as Slack signs it, and gives the status. */
    async sendSigned(body, { secret = SIGNING_SECRET, ageSeconds = 0 } = {}) {
      const isForm = body instanceof URLSearchParams;
      const text = isForm ? body.toString() : JSON.stringify(body);
      const timestamp = Math.floor(Date.now() / 1_000) - ageSeconds;
      const headers = {
        "content-type": isForm ? "application/x-www-form-urlencoded" : "application/json",
        "x-slack-request-timestamp": String(timestamp),
        "x-slack-signature": `v0=${createHmac("sha256", secret).update(`v0:${timestamp}:${text}`).digest("hex")}`,
      };
      return (await fetch(workspace.url, { method: "POST", headers, body: text })).status;
    },
    /** A test of Socket Mode replaces this. */
    send: (body, options) => workspace.sendSigned(body, options),
    deliver: (event, options) =>
      workspace.send(
        { type: "event_callback", team_id: "T000000001", event_id: randomUUID(), event },
        options,
      ),

    async createChannel(invited = names) {
      const { channel } = await api(people[0], "conversations.create", {
        name: `c${randomUUID().slice(0, 8)}`,
      });
      const users = invited.filter((name) => name !== people[0]).map((name) => ids[name]);
      await api(people[0], "conversations.invite", { channel: channel.id, users: users.join(",") });
      return channel.id;
    },
    /** Writes a message, and gives the event for it without delivering it. */
    async write(name, channel, text, thread) {
      const { message } = await api(name, "chat.postMessage", { channel, text, thread_ts: thread?.ts });
      return { ...message, channel, channel_type: "channel" };
    },
    async say(...message) {
      const event = await workspace.write(...message);
      await workspace.deliver(event);
      return event;
    },
    /** What the app has posted in a message's thread. */
    async postsIn({ channel, ts }) {
      const { messages } = await api(people[0], "conversations.replies", { channel, ts });
      return messages.filter(({ user }) => user === ids.quorate);
    },
    async command(name, channel, line) {
      const id = randomUUID();
      const [, command, text] = /^(\S+) ?(.*)$/.exec(line);
      const fields = { command, text, user_id: ids[name], channel_id: channel, team_id: "T000000001" };
      await workspace.send(new URLSearchParams({ ...fields, response_url: `${proxy.url}/respond/${id}` }));
      return (await vi.waitUntil(() => replies.get(id), { timeout: 120_000, interval: 10 })).text;
    },
    close: () => Promise.all([proxy.close(), emulator.close()]),
  };
  return workspace;
}
