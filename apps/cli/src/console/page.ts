import { readFile } from "node:fs/promises";
import { type Connection, getCommittee } from "@quorate/sdk";
import { Hono } from "hono";

const BUILT = new URL("../../../console/dist/", import.meta.url);

/** How long the members' endpoints are remembered. */
const ENDPOINTS_MS = 10_000;

const mediaTypes: Record<string, string> = {
  html: "text/html; charset=utf-8",
  js: "text/javascript; charset=utf-8",
  css: "text/css; charset=utf-8",
  md: "text/plain; charset=utf-8",
  svg: "image/svg+xml",
};

/** The page loads only its own files, and calls only its own server and `endpoints`. */
export function policyOf(endpoints: readonly string[]): string {
  // An endpoint is a member's own text, and a URL's host may hold the marks that a policy is made of.
  const origins = endpoints
    .map((endpoint) => URL.parse(endpoint)?.origin ?? "")
    .filter((origin) => /^https?:\/\/[a-z\d.-]+(:\d+)?$/.test(origin));
  return [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    ["connect-src 'self'", ...new Set(origins)].join(" "),
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
}

async function serveFile(name: string, own: Record<string, string>): Promise<Response> {
  const body = await readFile(new URL(name, BUILT)).catch(() => undefined);
  if (!body) {
    const isIndex = name === "index.html";
    const message = isIndex
      ? "The console is not built. Run: npm run build"
      : "There is no such file. Reload the page.";
    return new Response(message, { status: isIndex ? 503 : 404 });
  }
  const headers = {
    "content-type": mediaTypes[name.replace(/.*\./, "")] ?? "application/octet-stream",
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    ...own,
  };
  return new Response(body, { headers });
}

/** Serves the built page: its assets, and at `/` its HTML, to a caller that asks for HTML. */
export function createPage(connection: Connection, committees: readonly number[]): Hono {
  let known = { until: 0, endpoints: Promise.resolve<string[]>([]) };

  async function serveIndex(): Promise<Response> {
    if (Date.now() > known.until) {
      const last = known.endpoints;
      const endpoints = Promise.all(committees.map((id) => getCommittee(connection, id))).then(
        (all) => all.flatMap(({ members }) => members.map(({ endpoint }) => endpoint)),
        // With the RPC down the page still loads, and says so.
        () => last,
      );
      known = { until: Date.now() + ENDPOINTS_MS, endpoints };
    }
    const policy = policyOf(await known.endpoints);
    return serveFile("index.html", { "content-security-policy": policy, "cache-control": "no-store" });
  }

  const page = new Hono();
  page.get("/", async ({ req }, next) =>
    req.header("accept")?.includes("text/html") ? serveIndex() : next(),
  );
  /**
   * The console's scripts and styles. The build puts a hash of each in its name.
   * @route GET /assets/:name
   * @caller Whoever can reach the front.
   * @reply The file.
   */
  page.get("/assets/:name{[\\w-][\\w.-]*\\.\\w+}", ({ req }) =>
    serveFile(`assets/${req.param("name")}`, { "cache-control": "max-age=86400" }),
  );
  return page;
}
