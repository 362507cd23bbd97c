export { findChromium, refOf, serveSite, tipJar } from "../browser/testing.ts";
export { createTestPlatform, serveDstack } from "../tee/testing.ts";
export { type Authority, createAuthority, serveHttps } from "./authority.ts";
