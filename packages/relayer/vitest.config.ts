// @boundaries-ignore: every package's tests run the same way
import { common } from "../../scripts/vitest.config.ts";

// The files' helpers start a chain or servers as they load, and stop them after the file.
export default { test: { ...common, isolate: true } };
