export { type Authority, createAuthority, serveHttps } from "./authority.ts";
