import { createSocket } from "node:dgram";
import { once } from "node:events";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { createBrowserAccess } from "../../src/browser/index.ts";
import { findChromium, refOf, serveSite } from "../../src/browser/testing.ts";
import { createAuthority, serveHttps } from "../../src/testing/authority.ts";

const path = findChromium(process.env.PATH);
if (!path) console.warn("Skipped the tests of the browser: there is no chromium on PATH.");

describe.skipIf(!path)("a session", () => {
  const aborted = new AbortController();
  const chromium = { path, sandbox: false, env: { PATH: process.env.PATH } };
  const access = createBrowserAccess({
    chromium,
    maxSessions: 1,
    allowAddresses: ["127.0.0.1"],
    resolve: async () => ["127.0.0.1"],
  });
  const context = { connection: { deployment: { chainId: 5 } }, agent: {}, pin: { number: 1 } };
  const udp = createSocket("udp4");
  const strays = [];
  let [site, outside, impostor, session] = [];
  const open = (page, until) => session.step({ action: "open", url: `${site.origin}${page}`, until });

  /** Tries each way out, towards `origin`, and says when all have ended. */
  const waysOut = (origin) => `<body><script>
    const origin = "${origin}";
    const loads = (tag, name) => new Promise((end) => document.body.append(
      Object.assign(document.createElement(tag), { src: origin + name, onload: end, onerror: end })));
    const worker = new Worker(URL.createObjectURL(new Blob(["fetch('" + origin + "/worker').catch(() => {}).then(() => postMessage(0))"])));
    const peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${udp.address().port}" }] });
    peer.createDataChannel("out");
    peer.setLocalDescription();
    Promise.allSettled([
      loads("img", "/image"), loads("iframe", "/frame"), fetch(origin + "/fetch"), fetch("/redirect?" + origin),
      new Promise((end) => { new WebSocket(origin.replace("http", "ws") + "/socket").onclose = end; }),
      new Promise((end) => { worker.onmessage = end; }),
      new Promise((end) => { peer.onicecandidate = ({ candidate }) => candidate || end(); }),
      navigator.serviceWorker.register("/service.js?" + origin).then(({ installing }) => new Promise((end) => { installing.onstatechange = end; })),
    ]).then(() => document.body.append("All " + "ended"));
  </script>`;

  beforeAll(async () => {
    await once(udp.on("message", () => strays.push("UDP")).bind(0, "127.0.0.1"), "listening");
    outside = await serveSite();
    outside.server.on("connection", () => strays.push("TCP"));
    impostor = await serveHttps(await (await createAuthority()).issue("shop.test"), () =>
      strays.push("HTTPS"),
    );
    const query = ({ url }) => url.split("?")[1];
    site = await serveSite({
      "/form": `<title>Order</title><form action="/done"><input aria-label="Name" name="name">
        <select aria-label="Size" name="size"><option>Small<option>Large</select></form>`,
      "/done": "<h1>Thank you</h1>",
      "/long": Array.from({ length: 300 }, (_, line) => `<p>Line ${line} of a long page</p>`).join(""),
      "/ways-out": (request, response) =>
        response.setHeader("content-type", "text/html").end(waysOut(query(request))),
      "/redirect": (request, response) =>
        response.writeHead(302, { location: `${query(request)}/redirected` }).end(),
      "/service.js": (request, response) =>
        response
          .setHeader("content-type", "text/javascript")
          .end(`oninstall = (event) => event.waitUntil(fetch("${query(request)}/service"))`),
      "/links": `<a href="/file">File</a> <a href="/done" target="_blank">Inside</a> <a href="${outside.origin}" target="_blank">Outside</a>`,
      "/file": (_, response) => response.setHeader("content-disposition", "attachment").end("Saved"),
    });
    const hosts = [site.origin, `https://shop.test:${impostor.port}`];
    session = await access.open({ ...context, signal: aborted.signal }, hosts);
  });
  afterAll(async () => {
    await session?.close();
    for (const server of [site, outside, impostor, udp]) server?.close();
  });

  test("fills in a form, and keeps a picture of each step", async () => {
    const { view, picture } = await open("/form");
    expect(view).toMatchObject({ title: "Order", events: [] });
    await session.step({ action: "type", ref: refOf(view.content, "Size"), text: "Large" });
    await session.step({
      action: "type",
      ref: refOf(view.content, "Name"),
      text: "Ada",
      submit: true,
      until: "Thank you",
    });
    expect(site.requests).toContain("GET /done?name=Ada&size=Large");

    const sharp = await session.step({ action: "screenshot" });
    for (const it of [picture, sharp.picture]) expect(atob(it)).toMatch(/^RIFF.{4}WEBP/s);
    expect(await session.step({ action: "click", ref: "e999" })).toMatchObject({ error: "no_element" });
  });

  test("reads a long page in pieces", async () => {
    const { view } = await open("/long");
    const { view: rest } = await session.step({ action: "read", from: view.next });
    const lines = [...`${view.content}${rest.content}`.matchAll(/Line (\d+) of a long page/g)].map((it) =>
      Number(it[1]),
    );
    expect(lines.length).toBeGreaterThan(view.content.split("\n").length);
    expect(lines).toEqual(lines.map((_, index) => index));
  });

  test("lets a page reach a listed host in every way, and no other host in any", async () => {
    await open(`/ways-out?${site.origin}`, "All ended");
    const ways = ["image", "frame", "fetch", "redirected", "socket", "worker", "service"];
    expect(site.requests).toEqual(expect.arrayContaining(ways.map((way) => `GET /${way}`)));

    const { view } = await open(`/ways-out?${outside.origin}`, "All ended");
    expect(view.events).toContain(`A request to "${outside.origin}" was refused: it is not a listed host.`);
    expect(await open(`/redirect?${outside.origin}`)).toMatchObject({ error: "unreachable" });
    expect(strays).toEqual([]);
  });

  test("refuses a download, and follows a popup only on a listed host", async () => {
    const click = async (name, until) =>
      session.step({ action: "click", ref: refOf((await open("/links", "File")).view.content, name), until });
    const events = (await click("File")).view.events;
    await vi.waitFor(async () => {
      if (events.length === 0) events.push(...(await session.step({ action: "read" })).view.events);
      expect(events).toEqual(["A download was refused."]);
    }, 30_000);
    expect((await click("Inside", "Thank you")).view.url).toBe(`${site.origin}/done`);
    await click("Outside");
    expect(strays).toEqual([]);
  });

  test("refuses a certificate that no public authority issued", async () => {
    expect(await session.step({ action: "open", url: `https://shop.test:${impostor.port}` })).toMatchObject({
      error: "unreachable",
      message: expect.stringContaining("ERR_CERT_AUTHORITY_INVALID"),
    });
    expect(strays).toEqual([]);
  });

  test("holds its place among the node's sessions until its run is aborted", async () => {
    await expect(access.open(context, [])).rejects.toMatchObject({ code: "rate_limited" });
    aborted.abort();
    await expect(session.step({ action: "read" })).rejects.toThrow("The browser closed");
    await session.close();
    await (await access.open(context, [])).close();
  });
});
