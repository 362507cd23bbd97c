export type { Source } from "./answer.ts";
export { listFolder } from "./folder.ts";
export { EXTENSIONS } from "./formats/extract.ts";
export { createSourceServer, type SourceServerOptions } from "./server.ts";
