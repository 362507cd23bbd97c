import { randomHash, Sites } from "@quorate/protocol";
import { runTool, verifyToolCalls } from "@quorate/tools";
import { afterAll } from "vitest";
import { createAuthority, serveHttps } from "../src/testing/authority.ts";
import { createWebAccess } from "../src/web/index.ts";

export const authority = await createAuthority();

/** Every name is this machine, and only the test's authority is added. */
export const local = {
  resolve: async () => ["127.0.0.1"],
  allowAddresses: ["127.0.0.1"],
  certificateAuthorities: [authority.certificate],
  fetchSeconds: 60,
};

const servers = [];
afterAll(() => {
  for (const server of servers) server.close();
});

/** Gives the `host` of a new server, and the paths of its `visits`. */
export async function serve(name, listener, options = {}) {
  const visits = [];
  const server = await serveHttps({ ...(await authority.issue(name)), ...options }, (request, response) => {
    visits.push(request.url);
    listener(request, response);
  });
  servers.push(server);
  return { host: `${name}:${server.port}`, visits };
}

/** The tool as one node has it for one job. */
export function nodeFor(sites, settings = {}) {
  const access = createWebAccess({ ...local, ...settings });
  const context = {
    definition: { tools: ["web"], web: Sites.parse(sites), memory: {} },
    request: {},
    job: { requestId: randomHash() },
    calls: [],
    host: { web: async () => access },
  };
  return {
    context,
    call: (url, path) => runTool(context, "web", { url, path }),
    read: async (url, path) => {
      const { observation } = await runTool(context, "web", { url, path });
      return observation.ok ? observation.output.value : `${observation.error}: ${observation.message}`;
    },
    verify: (...calls) => verifyToolCalls(context, calls),
  };
}
