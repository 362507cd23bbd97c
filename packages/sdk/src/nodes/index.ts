export { type CallOptions, createNodeClient, type NodeClient } from "./client.ts";
