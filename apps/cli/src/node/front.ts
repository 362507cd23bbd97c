import type { Health, Metrics, Routes } from "@quorate/host";

/** The operator's own port. Nothing that it shows is a secret, and nothing here changes anything. */
export function createNodeFront(node: { about: object; health: Health; metrics: Metrics }): Routes {
  const { about, health, metrics } = node;
  return async (request) => {
    const route = `${request.method} ${new URL(request.url).pathname}`;
    if (route === "GET /") return Response.json(about);
    if (route === "GET /health") return health.respond();
    // The checks are what set the gauges.
    if (route === "GET /metrics") return health.report().then(metrics.respond);
    const error = { code: "not_found", message: "There is no such route. Check the URL." };
    return Response.json({ error }, { status: 404 });
  };
}
